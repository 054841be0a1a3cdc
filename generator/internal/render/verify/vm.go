package verify

import (
	"encoding/base64"
	"net"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (p *problems) inVM(vm *kubevirtv1.VirtualMachine) {
	p.when((vm.Spec.Running == nil) == (vm.Spec.RunStrategy == nil), "it needs exactly one of running and runStrategy; set runStrategy in the spec")
	if strategy := vm.Spec.RunStrategy; strategy != nil {
		known := []kubevirtv1.VirtualMachineRunStrategy{"Always", "Halted", "Manual", "Once", "RerunOnFailure", "WaitAsReceiver"}
		p.when(!slices.Contains(known, *strategy), "%q is not a run strategy; write RerunOnFailure, Always, Manual, Halted or Once", *strategy)
	}
	if vm.Spec.Template == nil {
		p.when(true, "it has no template; keep spec.template")
		return
	}
	instance := &vm.Spec.Template.Spec
	p.inLabels(vm.Spec.Template.ObjectMeta.Labels)
	p.when(instance.Hostname != "" && len(validation.IsDNS1123Label(instance.Hostname)) > 0, "hostname is not a DNS label; use lower-case letters, digits and dashes")
	if strategy := instance.EvictionStrategy; strategy != nil {
		known := []kubevirtv1.EvictionStrategy{"LiveMigrate", "LiveMigrateIfPossible", "External", "None"}
		p.when(!slices.Contains(known, *strategy), "%q is not an eviction strategy; write LiveMigrate, LiveMigrateIfPossible, External or None", *strategy)
	}
	p.inSize(vm, instance.Domain)
	p.inFirmware(vm, instance.Domain)
	p.inDisks(instance)
	p.inVolumes(vm, instance)
	p.inCredentials(instance)
	p.inNetworks(instance)
	p.inBootOrder(instance.Domain.Devices)
}

func (p *problems) inSize(vm *kubevirtv1.VirtualMachine, domain kubevirtv1.DomainSpec) {
	resources := domain.Resources
	hasGuestMemory := domain.Memory != nil && domain.Memory.Guest != nil
	sized := hasGuestMemory || domain.CPU != nil && domain.CPU.Sockets+domain.CPU.Cores+domain.CPU.Threads > 0
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		request, isRequested := resources.Requests[name]
		limit, isLimited := resources.Limits[name]
		sized = sized || isRequested || isLimited
		p.when(isLimited && request.Cmp(limit) > 0, "its %s request is above its limit; raise the limit", name)
	}
	limit, isLimited := resources.Limits[corev1.ResourceMemory]
	p.when(isLimited && hasGuestMemory && domain.Memory.Guest.Cmp(limit) > 0, "its guest memory is above its limit; raise the limit")
	hasMemory := domain.Memory != nil || isLimited || !resources.Requests.Memory().IsZero()
	p.when(!hasMemory && vm.Spec.Instancetype == nil, "it has no memory, and could not start; keep domain.memory")
	p.when(sized && vm.Spec.Instancetype != nil, "an instancetype excludes CPU topology, guest memory, requests and limits; remove them")
}

func (p *problems) inFirmware(vm *kubevirtv1.VirtualMachine, domain kubevirtv1.DomainSpec) {
	if domain.Firmware == nil || domain.Firmware.Bootloader == nil || domain.Firmware.Bootloader.EFI == nil {
		return
	}
	isOn := func(flag *bool) bool { return flag == nil || *flag }
	loader := domain.Firmware.Bootloader
	hasSMM := domain.Features != nil && domain.Features.SMM != nil && isOn(domain.Features.SMM.Enabled)
	p.when(loader.BIOS != nil, "it has both EFI and BIOS; keep one")
	p.when(isOn(loader.EFI.SecureBoot) && !hasSMM && vm.Spec.Preference == nil, "secure boot, which EFI defaults to, needs features.smm; set firmware.boot in the spec, and patch neither that nor efi.secureBoot")
}

func (p *problems) inDisks(instance *kubevirtv1.VirtualMachineInstanceSpec) {
	names := map[string]bool{}
	for _, disk := range instance.Domain.Devices.Disks {
		hasVolume := slices.ContainsFunc(instance.Volumes, func(volume kubevirtv1.Volume) bool { return volume.Name == disk.Name })
		p.when(!hasVolume && disk.CDRom == nil, "the disk %q has no volume; add one of that name", disk.Name)
		p.when(names[disk.Name] || len(validation.IsDNS1123Label(disk.Name)) > 0, "the disk name %q is repeated or not a DNS label; rename it", disk.Name)
		names[disk.Name] = true
		p.when(countSet(disk.DiskDevice) > 1, "the disk %q is more than one of disk, cdrom and lun; keep one", disk.Name)
		p.when(disk.Serial != "" && !valid.IsDiskSerial(disk.Serial), "the serial of disk %q is malformed; use letters, digits and _.+-", disk.Name)
		buses := []kubevirtv1.DiskBus{"", "sata", "scsi", "usb", "virtio"}
		p.when(disk.Disk != nil && !slices.Contains(buses, disk.Disk.Bus), "the disk %q is on an unsupported bus; write virtio, sata or scsi", disk.Name)
		p.when(disk.CDRom != nil && !slices.Contains(buses[:3], disk.CDRom.Bus), "the CD-ROM %q is on an unsupported bus; write sata or scsi", disk.Name)
	}
}

func (p *problems) inVolumes(vm *kubevirtv1.VirtualMachine, instance *kubevirtv1.VirtualMachineInstanceSpec) {
	names, used := map[string]bool{}, map[string]bool{}
	for _, volume := range instance.Volumes {
		p.when(names[volume.Name] || countSet(volume.VolumeSource) != 1, "the volume %q is repeated or does not have exactly one source; correct it", volume.Name)
		names[volume.Name] = true
		switch {
		case volume.DataVolume != nil:
			used[volume.DataVolume.Name] = true
		case volume.PersistentVolumeClaim != nil:
			used[volume.PersistentVolumeClaim.ClaimName] = true
		}
		if source := kube.CloudInitOf(volume); source != nil {
			users := p.inCloudInit(source.UserDataSecretRef, source.UserData, source.UserDataBase64)
			networks := p.inCloudInit(source.NetworkDataSecretRef, source.NetworkData, source.NetworkDataBase64)
			p.when(users > 1 || networks > 1 || users+networks == 0, "cloud-init needs user or network data, each from one source; use the spec's first-boot fields")
		}
	}
	for _, template := range vm.Spec.DataVolumeTemplates {
		p.when(!used[template.Name], "no volume uses the DataVolume template %q; add one, or remove the template", template.Name)
		p.when(template.Namespace != "" && template.Namespace != vm.Namespace, "the DataVolume template %q is in another namespace; remove its namespace", template.Name)
		p.inDataVolume(template.Spec)
	}
}

const maxInlineCloudInit = 2048

func (p *problems) inCloudInit(secret *corev1.LocalObjectReference, text, encoded string) (sources int) {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	p.when(err != nil, "its cloud-init data is not base64; use the spec's first-boot fields")
	p.when(max(len(text), len(decoded)) > maxInlineCloudInit, "its inline cloud-init data is over %d bytes; put it in a Secret", maxInlineCloudInit)
	for _, isSet := range []bool{secret != nil, text != "", encoded != ""} {
		if isSet {
			sources++
		}
	}
	return sources
}

func (p *problems) inCredentials(instance *kubevirtv1.VirtualMachineInstanceSpec) {
	var hasNoCloud, hasConfigDrive bool
	for _, volume := range instance.Volumes {
		hasNoCloud, hasConfigDrive = hasNoCloud || volume.CloudInitNoCloud != nil, hasConfigDrive || volume.CloudInitConfigDrive != nil
	}
	for _, credential := range instance.AccessCredentials {
		if credential.SSHPublicKey == nil {
			continue
		}
		method := credential.SSHPublicKey.PropagationMethod
		p.when(method.NoCloud != nil && !hasNoCloud || method.ConfigDrive != nil && !hasConfigDrive, "SSH keys travel on a cloud-init volume that it lacks; add the volume")
		p.when(method.QemuGuestAgent != nil && len(method.QemuGuestAgent.Users) == 0, "SSH keys for the guest agent name no users; add users")
	}
}

func (p *problems) inNetworks(instance *kubevirtv1.VirtualMachineInstanceSpec) {
	networks, primaries := map[string]kubevirtv1.Network{}, 0
	for _, network := range instance.Networks {
		networks[network.Name] = network
		if network.Pod != nil || network.Multus != nil && network.Multus.Default {
			primaries++
		}
	}
	devices := instance.Domain.Devices
	p.when(primaries > 1, "it has two pod or default networks; keep one")
	p.when(len(devices.Interfaces) != len(networks) || len(networks) != len(instance.Networks), "its interfaces and networks do not pair up; give each the other")
	for _, card := range devices.Interfaces {
		network, paired := networks[card.Name]
		p.when(!paired, "the interface %q has no network; add one of that name", card.Name)
		p.when(paired && card.Masquerade != nil && network.Pod == nil, "the interface %q is masqueraded off the pod network; write bridge", card.Name)
		bindings := countSet(card.InterfaceBindingMethod)
		p.when(bindings > 1 || bindings == 1 && card.Binding != nil, "the interface %q has several bindings; keep one", card.Name)
		mac, err := net.ParseMAC(card.MacAddress)
		p.when(card.MacAddress != "" && (err != nil || len(mac) != 6 || card.Masquerade != nil && mac.String() == valid.MasqueradeMAC),
			"the interface %q has a malformed or reserved MAC; correct it", card.Name)
		p.when(!slices.Contains([]string{"", "virtio", "e1000", "e1000e", "igb", "ne2k_pci", "pcnet", "rtl8139"}, card.Model),
			"the interface %q has an unknown model; write virtio or e1000e", card.Name)
	}
	hasPodNetwork := primaries > 0 || len(networks) == 0 && (devices.AutoattachPodInterface == nil || *devices.AutoattachPodInterface)
	for _, probe := range []*kubevirtv1.Probe{instance.ReadinessProbe, instance.LivenessProbe} {
		p.when(probe != nil && (probe.HTTPGet != nil || probe.TCPSocket != nil) && !hasPodNetwork, "a network probe needs the pod network; add it")
	}
}

func (p *problems) inBootOrder(devices kubevirtv1.Devices) {
	taken := map[uint]bool{0: true}
	take := func(order *uint) {
		if order != nil {
			p.when(taken[*order], "the boot order %d is 0 or repeated; give each device its own, from 1", *order)
			taken[*order] = true
		}
	}
	for _, disk := range devices.Disks {
		take(disk.BootOrder)
	}
	for _, card := range devices.Interfaces {
		take(card.BootOrder)
	}
}
