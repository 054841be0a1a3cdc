package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// RenamedLabel holds a renamed VM's present name. Its vmLabel keeps the first, so whatever selected it still does.
const RenamedLabel = spec.Group + "/renamed-to"

// FirstNameIn returns the name that a renamed VM was created under, given the labels of its template, or else "".
func FirstNameIn(labels map[string]string) string {
	if labels[RenamedLabel] == "" {
		return ""
	}
	return labels[vmLabel]
}

// awayFromFormerGuests keeps a renamed VM's pod from being scheduled while the same VM has one under another name.
// Argo CD creates the new VM while the old guest is still shutting down, and two guests corrupt a disk.
// The pod that the VM itself migrates to is not held up.
func awayFromFormerGuests(m spec.Machine) *corev1.Affinity {
	if m.Former == "" {
		return nil
	}
	// One term where one will do: the scheduler tries again at once only if the pod that went matched every term.
	pods := []*metav1.LabelSelector{{
		MatchLabels:      map[string]string{vmLabel: m.Former},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: RenamedLabel, Operator: metav1.LabelSelectorOpNotIn, Values: []string{m.Name}}},
	}}
	if m.Adopted {
		// Its old pod may have only KubeVirt's label, which holds the host name.
		pods = append(pods, &metav1.LabelSelector{
			MatchLabels:      map[string]string{kubevirtv1.VirtualMachineNameLabel: cmp.Or(m.Hostname, m.Former)},
			MatchExpressions: []metav1.LabelSelectorRequirement{{Key: vmLabel, Operator: metav1.LabelSelectorOpDoesNotExist}},
		})
	}
	var terms []corev1.PodAffinityTerm
	for _, selector := range pods {
		// Every node that runs VMs has the same value for this key, so the rule spans the cluster.
		terms = append(terms, corev1.PodAffinityTerm{LabelSelector: selector, TopologyKey: corev1.LabelOSStable})
	}
	return &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
}

func (c checker) checkFormerly(group *spec.VMGroup, m spec.Machine) {
	switch at := m.At("formerly"); {
	case !m.Has("formerly"), !valid.Label(c.Diags, at, m.Formerly):
	case m.Formerly == m.Name:
		c.Diags.Add(diag.NameCollision, at, "the VM is still called %s; remove formerly", m.Name)
	case m.Former == "":
		c.Diags.Add(diag.SharedIdentity, at, "only one VM can be the former %s, and this group has %d; list them under instances, "+
			`where the keys "0", "1" and so on give the names that count does, and write formerly there`, m.Formerly, len(group.Machines))
	}
}
