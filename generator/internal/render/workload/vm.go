package workload

import (
	"cmp"
	"maps"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/spec"
)

func (b builder) virtualMachine(group *spec.VMGroup, m spec.Machine) *kubevirtv1.VirtualMachine {
	disks, volumes := b.storage(m)
	vm := &kubevirtv1.VirtualMachine{
		TypeMeta: metav1.TypeMeta{APIVersion: "kubevirt.io/v1", Kind: "VirtualMachine"},
		ObjectMeta: metav1.ObjectMeta{
			Name:        m.Name,
			Namespace:   b.Spec.Namespace,
			Labels:      union(m.Labels, m.VMMetadata.Labels),
			Annotations: union(m.Annotations, m.VMMetadata.Annotations),
		},
		Spec: kubevirtv1.VirtualMachineSpec{
			RunStrategy:         new(kubevirtv1.VirtualMachineRunStrategy(m.RunStrategy)),
			DataVolumeTemplates: dataVolumeTemplates(m),
			Template: &kubevirtv1.VirtualMachineInstanceTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{
					Labels:      templateLabels(group, m),
					Annotations: union(m.Annotations, m.TemplateMetadata.Annotations),
				},
				Spec: kubevirtv1.VirtualMachineInstanceSpec{
					Domain:                        b.domain(m, disks),
					Volumes:                       volumes,
					Networks:                      networks(m.VM),
					AccessCredentials:             accessCredentials(m),
					Architecture:                  m.Architecture,
					Hostname:                      m.Hostname,
					EvictionStrategy:              optional(kubevirtv1.EvictionStrategy(m.EvictionStrategy)),
					TerminationGracePeriodSeconds: m.TerminationGracePeriodSeconds,
					ReadinessProbe:                m.ReadinessProbe,
					LivenessProbe:                 m.LivenessProbe,
					NodeSelector:                  m.NodeSelector,
					Affinity:                      awayFromFormerGuests(m),
					Tolerations:                   m.Tolerations,
					TopologySpreadConstraints:     spread(group, m.Spread),
				},
			},
		},
	}
	if group.Service.Headless && !m.Adopted {
		vm.Spec.Template.Spec.Subdomain = group.Service.Name
	}
	if wanted := m.Instancetype; wanted != nil {
		vm.Spec.Instancetype = &kubevirtv1.InstancetypeMatcher{Name: wanted.Name, Kind: wanted.Kind, InferFromVolume: wanted.InferFromVolume}
	}
	if wanted := m.Preference; wanted != nil {
		vm.Spec.Preference = &kubevirtv1.PreferenceMatcher{Name: wanted.Name, Kind: wanted.Kind, InferFromVolume: wanted.InferFromVolume}
	}
	return vm
}

func (b builder) domain(m spec.Machine, disks []kubevirtv1.Disk) kubevirtv1.DomainSpec {
	domain := kubevirtv1.DomainSpec{
		Machine:  optional(kubevirtv1.Machine{Type: m.MachineType}),
		Firmware: b.firmware(m),
		Devices: kubevirtv1.Devices{
			Disks:                      disks,
			Interfaces:                 b.interfaces(m),
			NetworkInterfaceMultiQueue: m.NetworkMultiqueue,
		},
	}
	if m.CPU != nil {
		domain.CPU = &kubevirtv1.CPU{Sockets: m.CPU.Sockets, Cores: m.CPU.Cores, Threads: m.CPU.Threads}
	}
	switch {
	case m.Memory.IsZero():
	case m.MemoryAsRequest:
		domain.Resources.Requests = corev1.ResourceList{corev1.ResourceMemory: m.Memory}
	default:
		domain.Memory = &kubevirtv1.Memory{Guest: new(m.Memory)}
	}
	if m.Networks != nil && len(m.NICs) == 0 {
		domain.Devices.AutoattachPodInterface = new(false)
	}
	if m.RNG != nil && *m.RNG {
		domain.Devices.Rng = &kubevirtv1.Rng{}
	}
	for _, gpu := range m.GPUs.List {
		domain.Devices.GPUs = append(domain.Devices.GPUs, kubevirtv1.GPU{Name: gpu.Name, DeviceName: gpu.DeviceName})
	}
	if hasTPM(m.VM) {
		domain.Devices.TPM = &kubevirtv1.TPMDevice{Persistent: optional(m.Firmware.Persistent)}
	}
	if m.OS == spec.Windows {
		tuneForWindows(&domain)
	}
	if m.Firmware.Boot == spec.BootSecure {
		domain.Features = cmp.Or(domain.Features, &kubevirtv1.Features{})
		domain.Features.SMM = &kubevirtv1.FeatureState{Enabled: new(true)}
	}
	return domain
}

func (b builder) firmware(m spec.Machine) *kubevirtv1.Firmware {
	firmware := kubevirtv1.Firmware{UUID: types.UID(m.Firmware.UUID)}
	// cloud-init takes the UUID for its instance id, so a VM recreated over its old disk must get the same one.
	if firmware.UUID == "" && !m.Adopted {
		firmware.UUID = types.UID(b.derivedID(m.FirstName()).String())
	}
	switch m.Firmware.Boot {
	case spec.BootBIOS:
		firmware.Bootloader = &kubevirtv1.Bootloader{BIOS: &kubevirtv1.BIOS{}}
	case spec.BootEFI, spec.BootSecure:
		// Always explicit: KubeVirt reads `efi: {}` as secure boot on.
		secure := m.Firmware.Boot == spec.BootSecure
		firmware.Bootloader = &kubevirtv1.Bootloader{EFI: &kubevirtv1.EFI{SecureBoot: &secure, Persistent: optional(m.Firmware.Persistent)}}
	}
	return optional(firmware)
}

// derivedID is the same for a name in every release: VMs' UUIDs and MACs come from it.
func (b builder) derivedID(name string) uuid.UUID {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte(spec.Group+"/"+b.Spec.Namespace+"/"+name))
}

func hasTPM(vm *spec.VM) bool { return vm.Firmware.TPM != nil && *vm.Firmware.TPM }

// templateLabels leaves an adopted VM's alone, unless something that the spec asks for must select it.
func templateLabels(group *spec.VMGroup, m spec.Machine) map[string]string {
	selects := func(vm *spec.VM) bool { return needsService(vm) && vm.Service.Selector == nil }
	if m.Adopted && m.Spread == "" && m.Former == "" && !selects(group.VM) && !selects(m.VM) {
		return union(m.Labels, m.TemplateMetadata.Labels)
	}
	own := map[string]string{VMLabel: m.FirstName(), GroupLabel: group.Name}
	if m.Former != "" {
		own[RenamedLabel] = m.Name
	}
	return union(m.Labels, m.TemplateMetadata.Labels, own)
}

// spread is a preference: a hard rule would leave a drained node's VMs with nowhere to go.
func spread(group *spec.VMGroup, over string) []corev1.TopologySpreadConstraint {
	if over == "" {
		return nil
	}
	key := corev1.LabelHostname
	if over == "zone" {
		key = corev1.LabelTopologyZone
	}
	return []corev1.TopologySpreadConstraint{{
		MaxSkew:           1,
		TopologyKey:       key,
		WhenUnsatisfiable: corev1.ScheduleAnyway,
		LabelSelector:     &metav1.LabelSelector{MatchLabels: map[string]string{GroupLabel: group.Name}},
	}}
}

// union returns a new map, or nil if there is nothing to put in it. Later maps win.
func union(sources ...map[string]string) map[string]string {
	var all map[string]string
	for _, source := range sources {
		if all == nil && len(source) > 0 {
			all = map[string]string{}
		}
		maps.Copy(all, source)
	}
	return all
}
