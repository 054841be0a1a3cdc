package plan

import (
	"cmp"

	"k8s.io/apimachinery/pkg/runtime/schema"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/workload"
)

// vmIndex leads from disks and Secrets back to the VMs that use them.
type vmIndex struct {
	// users holds the first use of each Secret and, under its diskKey, each disk.
	users map[kube.ID]*use
	// templates holds the VM that owns each disk in dataVolumeTemplates.
	templates map[kube.ID]*object
	summaries map[*object]*vmSummary
}

type use struct {
	vm     *object
	target kube.ID
	// volume is the name that the VM gives it, if it is one.
	volume string
	// isFirstBoot is set where only cloud-init or Windows setup reads it.
	isFirstBoot bool
	// isClaim is set for a disk that is attached as a claim, and so need not have a DataVolume.
	isClaim bool
	// isOptional is set where the VM starts without it.
	isOptional bool
}

type vmSummary struct {
	// group is its key under vms.
	group string
	// forgets is set if it boots from a disk that starts afresh each time, so that every boot is the first.
	forgets bool
	// bootsFrom is the DataVolume that it boots from, if it is one.
	bootsFrom string
	uses      []use
	owns      []kube.ID
}

// diskKey is the same for a DataVolume and its claim.
func diskKey(id kube.ID) kube.ID {
	return kube.ID{GroupKind: schema.GroupKind{Kind: kindClaim}, Namespace: id.Namespace, Name: id.Name}
}

func (s *state) indexVMs() *vmIndex {
	summaries := make([]*vmSummary, len(s.objects))
	_ = parallel.Each(len(s.objects), func(i int) error {
		if s.objects[i].Kind == kindVM {
			summaries[i] = summarise(s.objects[i])
		}
		return nil
	})
	index := &vmIndex{users: map[kube.ID]*use{}, templates: map[kube.ID]*object{}, summaries: map[*object]*vmSummary{}}
	for i, summary := range summaries {
		if summary == nil {
			continue
		}
		index.summaries[s.objects[i]] = summary
		for j, u := range summary.uses {
			index.users[u.target] = cmp.Or(index.users[u.target], &summary.uses[j])
		}
		for _, disk := range summary.owns {
			index.templates[disk] = s.objects[i]
		}
	}
	return index
}

func summarise(o *object) *vmSummary {
	vm, summary := as[kubevirtv1.VirtualMachine](o), &vmSummary{group: o.Name}
	for _, template := range vm.Spec.DataVolumeTemplates {
		summary.owns = append(summary.owns, kube.ID{GroupKind: schema.GroupKind{Kind: kindClaim}, Namespace: o.Namespace, Name: template.Name})
	}
	if vm.Spec.Template == nil {
		return summary
	}
	summary.group = cmp.Or(vm.Spec.Template.ObjectMeta.Labels[workload.GroupLabel], o.Name)
	boot := bootVolume(vm.Spec.Template.Spec)
	summary.forgets = boot.ContainerDisk != nil || boot.Ephemeral != nil
	if boot.DataVolume != nil {
		summary.bootsFrom = boot.DataVolume.Name
	}
	add := func(kind, name string, u use) {
		u.vm, u.target = o, kube.ID{GroupKind: schema.GroupKind{Kind: kind}, Namespace: o.Namespace, Name: name}
		summary.uses = append(summary.uses, u)
	}
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		switch {
		case volume.DataVolume != nil:
			add(kindClaim, volume.DataVolume.Name, use{volume: volume.Name})
		case volume.PersistentVolumeClaim != nil:
			add(kindClaim, volume.PersistentVolumeClaim.ClaimName, use{volume: volume.Name, isClaim: true})
		case volume.Ephemeral != nil && volume.Ephemeral.PersistentVolumeClaim != nil:
			add(kindClaim, volume.Ephemeral.PersistentVolumeClaim.ClaimName, use{volume: volume.Name})
		case volume.Secret != nil:
			add(kindSecret, volume.Secret.SecretName, use{volume: volume.Name, isOptional: *cmp.Or(volume.Secret.Optional, new(false))})
		case volume.ConfigMap != nil:
			add("ConfigMap", volume.ConfigMap.Name, use{volume: volume.Name, isOptional: *cmp.Or(volume.ConfigMap.Optional, new(false))})
		case volume.Sysprep != nil && volume.Sysprep.Secret != nil:
			add(kindSecret, volume.Sysprep.Secret.Name, use{volume: volume.Name, isFirstBoot: true})
		case volume.Sysprep != nil && volume.Sysprep.ConfigMap != nil:
			add("ConfigMap", volume.Sysprep.ConfigMap.Name, use{volume: volume.Name, isFirstBoot: true})
		}
		for _, data := range cloudInitOf(volume) {
			if data.secret != nil {
				add(kindSecret, data.secret.Name, use{volume: volume.Name, isFirstBoot: true})
			}
		}
	}
	for _, credential := range vm.Spec.Template.Spec.AccessCredentials {
		if key := credential.SSHPublicKey; key != nil && key.Source.Secret != nil {
			add(kindSecret, key.Source.Secret.SecretName, use{isFirstBoot: key.PropagationMethod.QemuGuestAgent == nil})
		}
		if password := credential.UserPassword; password != nil && password.Source.Secret != nil {
			add(kindSecret, password.Source.Secret.SecretName, use{})
		}
	}
	return summary
}

func bootVolume(instance kubevirtv1.VirtualMachineInstanceSpec) kubevirtv1.Volume {
	boot, lowest := "", uint(0)
	for i, disk := range instance.Domain.Devices.Disks {
		if disk.BootOrder != nil && (lowest == 0 || *disk.BootOrder < lowest) {
			boot, lowest = disk.Name, *disk.BootOrder
		} else if i == 0 {
			boot = disk.Name
		}
	}
	for _, volume := range instance.Volumes {
		if volume.Name == boot || boot == "" {
			return volume
		}
	}
	return kubevirtv1.Volume{}
}
