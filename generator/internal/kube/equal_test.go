package kube

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestEquality(t *testing.T) {
	const stored, meant, different = "stored alike", "meant alike", "different"
	nic := func(entries string) string { return instance("domain: {devices: {interfaces: [{" + entries + "}]}}") }
	for _, c := range []struct {
		kind       schema.GroupKind
		a, b, want string
	}{
		{Service, "spec: {ports: [{port: 80, targetPort: 80, protocol: TCP}]}", "spec: {ports: [{port: 80}]}", stored},
		{Service, "spec: {ports: [{port: 80, targetPort: 81}]}", "spec: {ports: [{port: 80}]}", different},
		{Secret, `type: Opaque, data: {a: "YWJj\nZGVm"}`, "data: {a: YWJjZGVm}", stored},
		{ConfigMap, "type: Opaque", "", different},
		{ConfigMap, "metadata: {labels: {}}", "", stored},
		{ConfigMap, `metadata: {labels: {a: ""}}`, "", different},
		{VirtualMachine, "spec: {running: true}", "spec: {runStrategy: Always}", meant},
		{VirtualMachine, "spec: {running: false}", "spec: {runStrategy: Always}", different},
		{VirtualMachine, "spec: {preference: {name: p, revisionName: r}}", "spec: {preference: {name: p}}", meant},
		{VirtualMachine, nic("name: a, model: virtio"), nic("name: a"), meant},
		{VirtualMachine, nic("macAddress: 02-AB-00-00-00-01"), nic("macAddress: '02:ab:00:00:00:01'"), meant},
		{VirtualMachine, nic("name: a, masquerade: {}"), nic("name: a"), different},
	} {
		a, b, got := parse(t, c.a), parse(t, c.b), different
		DropDefaults(c.kind, a)
		DropDefaults(c.kind, b)
		isStoredAlike := cmp.Equal(a, b)
		Canonical(c.kind, a)
		Canonical(c.kind, b)
		if cmp.Equal(a, b) {
			if got = meant; isStoredAlike {
				got = stored
			}
		}
		if got != c.want {
			t.Errorf("{%s} and {%s} are %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func TestSameQuantity(t *testing.T) {
	for _, c := range []struct {
		field string
		a, b  any
		want  bool
	}{
		{"requests.memory", "1Gi", "1024Mi", true},
		{"limits.cpu", int64(2), "2000m", true},
		{"memory.guest", "1Gi", "1G", false},
		{"labels.size", "1Gi", "1024Mi", false},
		{"requests.memory", "1e9999", "1e9999", false}, // Never parsed, as such exponents can take minutes.
	} {
		if got := SameQuantity(strings.Split(c.field, "."), c.a, c.b); got != c.want {
			t.Errorf("%s: %v and %v give %t", c.field, c.a, c.b, got)
		}
	}
}
