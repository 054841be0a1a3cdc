package workload

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// RenamedLabel holds a renamed VM's present name. Its VMLabel keeps the first, so whatever selected it still does.
const RenamedLabel = spec.Group + "/renamed-to"

// awayFromFormerGuests keeps a renamed VM's pod from being scheduled while the same VM has one under another name.
// Argo CD creates the new VM while the old guest is still shutting down, and two guests corrupt a disk.
// The pod that the VM itself migrates to is not held up.
func awayFromFormerGuests(m spec.Machine) *corev1.Affinity {
	if m.Former == "" {
		return nil
	}
	// One term where one will do: the scheduler tries again at once only if the pod that went matched every term.
	pods := []*metav1.LabelSelector{{
		MatchLabels: map[string]string{VMLabel: m.Former},
		MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: RenamedLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{m.Name}},
		},
	}}
	if m.Adopted {
		// Its old pod may have only KubeVirt's label, which holds the host name.
		pods = append(pods, &metav1.LabelSelector{
			MatchLabels:      map[string]string{kubevirtv1.VirtualMachineNameLabel: cmp.Or(m.Hostname, m.Former)},
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: VMLabel, Operator: metav1.LabelSelectorOpDoesNotExist}},
		})
	}
	var terms []corev1.PodAffinityTerm
	for _, selector := range pods {
		// Every node that runs VMs has the same value for this key, so the rule spans the cluster.
		terms = append(terms, corev1.PodAffinityTerm{LabelSelector: selector, TopologyKey: corev1.LabelOSStable})
	}
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
}

// CheckPatchedRenames reports a renamed VM whose anti-affinity a patch has replaced.
func CheckPatchedRenames(b *bundle.Bundle, diags *diag.List) {
	isOurs := func(term corev1.PodAffinityTerm) bool {
		rules := kube.ValueOf(term.LabelSelector).MatchExpressions
		return slices.ContainsFunc(rules, func(r metav1.LabelSelectorRequirement) bool { return r.Key == RenamedLabel })
	}
	for _, o := range b.Objects {
		entry, _ := o.Origin.(*document.Node)
		if o.PatchedBy == nil || o.Handwritten || !entry.Has("formerly") || !o.ID().Is(kube.VirtualMachine) {
			continue
		}
		template := kube.ValueOf(kube.ValueOf(kube.As[kubevirtv1.VirtualMachine](o.Body)).Spec.Template)
		terms := kube.ValueOf(kube.ValueOf(template.Spec.Affinity).PodAntiAffinity).RequiredDuringSchedulingIgnoredDuringExecution
		if template.ObjectMeta.Labels[RenamedLabel] != "" && !slices.ContainsFunc(terms, isOurs) {
			diags.Add(diag.SharedClaim, entry.At("formerly"), "a patch replaces the pod anti-affinity that keeps this VM from starting "+
				"while its old guest still has the disks; have the patch add to that list, or rename the VM only once it has stopped")
		}
	}
}

func (c checker) checkFormerly(group *spec.VMGroup, m spec.Machine) {
	if !m.Has("formerly") {
		return
	}
	switch at := m.At("formerly"); {
	case !valid.Label(c.Diags, at, m.Formerly):
	case m.Formerly == m.Name:
		c.Diags.Add(diag.NameCollision, at, "the VM is still called %s; remove formerly", m.Name)
	case m.Former == "":
		c.Diags.Add(diag.SharedIdentity, at, "only one VM can be the former %s, and this group has %d; list them under instances, "+
			`where the keys "0", "1" and so on give the names that count does, and write formerly there`, m.Formerly, len(group.Machines))
	}
}
