package spec

import "virtwave.dev/virtwave/generator/internal/document"

// Entry holds the fields that say which VMs an entry of vms stands for.
type Entry struct {
	// Makes <name>-0, <name>-1 and so on, behind one Service. Adding it, even as 1, renames the VM.
	Count *int `json:"count,omitempty"`
	// Makes <name>-<key> for each key, behind one Service. Each entry holds that VM's own fields.
	Instances map[string]*VM `json:"instances,omitempty"`
	// Values for ${vars.NAME} in first-boot data, the answer file, hostname, labels, annotations and route hosts. Even {} turns on ${vm.name} there.
	Vars map[string]document.Word `json:"vars,omitempty"`
	// The name that the VM was created under. It keeps that name's disks, UUID and derived MACs, so the line must stay.
	Formerly string `json:"formerly,omitempty"`
	// Deletes the VM, with its Secrets, Service and Routes, and keeps its disks. Without the line, the same VM comes back.
	Retired bool `json:"retired,omitempty"`
	// For a VM that existed before its spec: render only what is written, without virtwave's own UUID, CPU, size, network, bus, serial, device or label defaults.
	Adopted bool `json:"adopted,omitempty"`
}
