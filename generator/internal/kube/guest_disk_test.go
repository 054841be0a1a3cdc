package kube

import (
	"strings"
	"testing"

	kubevirtv1 "kubevirt.io/api/core/v1"
)

func TestBootDisks(t *testing.T) {
	for devices, want := range map[string]string{
		"disks: [{name: b}, {name: a}]":                                                        "b",
		"disks: [{name: b, cdrom: {}}, {name: a}]":                                             "a",
		"disks: [{name: a, cdrom: {}}]":                                                        "b",
		"filesystems: [{name: a}]":                                                             "b",
		"disks: [{name: a}, {name: b, bootOrder: 3}]":                                          "b",
		"disks: [{name: a, bootOrder: 2}, {name: b, cdrom: {}, bootOrder: 1}]":                 "b a",
		"disks: [{name: a}], interfaces: [{name: lan, bootOrder: 1}]":                          "",
		"disks: [{name: a}, {name: b, bootOrder: 2}], interfaces: [{name: lan, bootOrder: 1}]": "b",
	} {
		body := object(t, vm+instance("volumes: [{name: a}, {name: b}], domain: {devices: {"+devices+"}}"))
		var names []string
		for _, disk := range BootDisks(&As[kubevirtv1.VirtualMachine](body).Spec.Template.Spec) {
			names = append(names, disk.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: got %q, want %q", devices, got, want)
		}
	}
}
