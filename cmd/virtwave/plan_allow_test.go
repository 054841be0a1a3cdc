package main

import (
	"slices"
	"testing"

	"virtwave.dev/virtwave/generator"
)

var sameName = []generator.Change{
	{Cluster: "east", Group: "kubevirt.io", Kind: "VirtualMachine", Namespace: "shop", Name: "web"},
	{Cluster: "https://west:6443", Group: "kubevirt.io", Kind: "VirtualMachine", Namespace: "shop", Name: "web"},
	{Group: "kubevirt.io", Kind: "VirtualMachine", Namespace: "shop", Name: "web"},
	{Cluster: "east", Group: "kubevirt.io", Kind: "VirtualMachine", Namespace: "mail", Name: "web"},
	{Cluster: "east", Kind: "Service", Namespace: "shop", Name: "web"},
	{Cluster: "east", Group: "serving.knative.dev", Kind: "Service", Namespace: "shop", Name: "web"},
	{Cluster: "east", Group: "rbac.authorization.k8s.io", Kind: "ClusterRole", Name: "system:auditor"},
}

// accepted returns the indexes in sameName of the objects whose outage a flag's value accepts.
func accepted(t *testing.T, value string) (indexes []int) {
	t.Helper()
	var given allowances
	must(t, given.Set(value))
	usable, _ := given.narrow(outages())
	for i, c := range outages() {
		if usable.cover(c) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func outages() []generator.Change {
	changes := slices.Clone(sameName)
	for i := range changes {
		changes[i].Effect = "outage"
	}
	return changes
}

func TestAllowNamesOneObject(t *testing.T) {
	for value, want := range map[string][]int{
		"outage":                              {0, 1, 2, 3, 4, 5, 6},
		"orphan":                              nil,
		"orphan:mail/VirtualMachine/web":      nil,
		"outage:VirtualMachine/web":           nil,
		"outage:east:VirtualMachine/web":      nil,
		"outage:mail/virtualmachine/web":      {3},
		"outage:east:shop/VirtualMachine/web": {0},
		"outage:https://west:6443:VirtualMachine.kubevirt.io/web": {1},
		"outage:Service.serving.knative.dev/web":                  {5},
		"outage:ClusterRole/system:auditor":                       {6},
		"outage:east:ClusterRole/system:auditor":                  {6},
	} {
		if got := accepted(t, value); !slices.Equal(got, want) {
			t.Errorf("%s accepts %v, want %v", value, got, want)
		}
	}
}

func TestThePrintedFormAcceptsItsObjectAlone(t *testing.T) {
	for i, c := range outages() {
		if form := shortForm(c, outages()).String(); !slices.Equal(accepted(t, form), []int{i}) {
			t.Errorf("%s accepts %v, want %d", form, accepted(t, form), i)
		}
	}
}
