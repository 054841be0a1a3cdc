package kube

import "strings"

var machineTypes = map[string]string{"amd64": "q35", "arm64": "virt", "ppc64le": "pseries", "s390x": "s390-ccw-virtio"}

// MachineType returns the QEMU machine type that an architecture's guests get.
func MachineType(architecture string) string { return machineTypes[architecture] }

// ArchitectureOf returns the architecture of a machine type that KubeVirt allows, such as pc-q35-rhel9.4.0, or "".
func ArchitectureOf(machineType string) string {
	for architecture, usual := range machineTypes {
		if strings.HasPrefix(strings.TrimPrefix(machineType, "pc-"), usual) {
			return architecture
		}
	}
	return ""
}
