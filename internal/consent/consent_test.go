package consent

import (
	"slices"
	"strings"
	"testing"
)

var sameName = []Subject{
	{"outage", "east", "kubevirt.io", "VirtualMachine", "shop", "web"},
	{"outage", "https://west:6443", "kubevirt.io", "VirtualMachine", "shop", "web"},
	{"outage", "", "kubevirt.io", "VirtualMachine", "shop", "web"},
	{"outage", "east", "kubevirt.io", "VirtualMachine", "mail", "web"},
	{"outage", "east", "", "Service", "shop", "web"},
	{"outage", "east", "serving.knative.dev", "Service", "shop", "web"},
	{"outage", "east", "rbac.authorization.k8s.io", "ClusterRole", "", "system:auditor"},
}

func allOfThem() Subjects {
	all := NewSubjects()
	for _, s := range slices.Concat(sameName, sameName) {
		all.Add(s)
	}
	return all
}

// fitting returns the indexes in sameName of the subjects that a line fits.
func fitting(t *testing.T, line string) (indexes []int) {
	t.Helper()
	a, err := ParseLine(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	for _, s := range allOfThem().Fitting(a) {
		indexes = append(indexes, slices.Index(sameName, s))
	}
	return indexes
}

func TestEachPartNarrowsAName(t *testing.T) {
	for line, want := range map[string][]int{
		"orphan:mail/VirtualMachine/web":                          nil,
		"outage:VirtualMachine/web":                               {0, 1, 2, 3},
		"outage:east:VirtualMachine/web":                          {0, 3},
		"outage:mail/virtualmachine/web":                          {3},
		"outage:east:shop/VirtualMachine/web":                     {0},
		"outage:east:shop/VirtualMachine/web  see a/b: c, and *":  {0},
		"outage:https://west:6443:VirtualMachine.kubevirt.io/web": {1},
		"outage:Service.serving.knative.dev/web":                  {5},
		"outage:ClusterRole/system:auditor":                       {6},
		"outage:east:ClusterRole/system:auditor":                  {6},
	} {
		if got := fitting(t, line); !slices.Equal(got, want) {
			t.Errorf("%s fits %v, want %v", line, got, want)
		}
	}
}

func TestThePrintedFormFitsItsSubjectAlone(t *testing.T) {
	for i, s := range sameName {
		if form := allOfThem().ShortForm(s).String(); !slices.Equal(fitting(t, form), []int{i}) {
			t.Errorf("%s fits %v, want %d", form, fitting(t, form), i)
		}
	}
}

func TestALineNamesOneObject(t *testing.T) {
	for line, want := range map[string]string{
		"":                           "the effect must be",
		"VirtualMachine/web":         "the effect must be",
		"Outage:VirtualMachine/web":  "the effect must be",
		"outage":                     "name the object",
		"outage VirtualMachine/web":  "name the object",
		"outage: VirtualMachine/web": "name the object",
		"outage:web":                 "name the object",
		"outage:VirtualMachine/":     "name the object",
		"outage:VirtualMachine/*":    "a line of its own",
		"outage:VirtualMachine/web,orphan:DataVolume/web-root": "a line of its own",
	} {
		if _, err := ParseLine(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}
