package workload

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// affinity is the VM's own, with the terms that a rename needs.
func affinity(m spec.Machine) *corev1.Affinity {
	away := awayFromFormerGuests(m)
	if away == nil || m.Affinity == nil {
		return cmp.Or(away, m.Affinity)
	}
	all := m.Affinity.DeepCopy()
	all.PodAntiAffinity = cmp.Or(all.PodAntiAffinity, &corev1.PodAntiAffinity{})
	terms := &all.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	*terms = append(*terms, away.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution...)
	return all
}

// spread is no anti-affinity even when required: with as many VMs as nodes, that would block every drain.
func spread(group *spec.VMGroup, vm *spec.VM) []corev1.TopologySpreadConstraint {
	if vm.Spread == nil {
		return vm.TopologySpreadConstraints
	}
	even := corev1.TopologySpreadConstraint{
		MaxSkew:           1,
		TopologyKey:       corev1.LabelHostname,
		WhenUnsatisfiable: corev1.ScheduleAnyway,
		LabelSelector:     &metav1.LabelSelector{MatchLabels: map[string]string{GroupLabel: group.Name}},
	}
	if vm.Spread.By == "zone" {
		even.TopologyKey = corev1.LabelTopologyZone
	}
	if vm.Spread.Required {
		even.WhenUnsatisfiable = corev1.DoNotSchedule
	}
	return append(slices.Clip(vm.TopologySpreadConstraints), even)
}
