package workload

import (
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// cloneRBAC lets a group's disks be cloned from other namespaces. CDI authorises a DataVolume as whoever applies it,
// and an owned one as the VM's service account.
func (b builder) cloneRBAC(group *spec.VMGroup) []*bundle.Object {
	argoNamespace, argoAccount := b.Spec.ArgoCD()
	subjects := map[string][]rbacv1.Subject{}
	for _, machine := range distinct(group) {
		for _, disk := range machine.AllDisks {
			source := disk.From.Namespace
			if machine.Adopted || !disk.From.IsClone() || slices.Contains([]string{b.Spec.Namespace, spec.GoldenImages, spec.GoldenImagesOKD}, source) {
				continue
			}
			subject := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: argoNamespace, Name: argoAccount}
			if disk.Owned {
				subject.Namespace, subject.Name = b.Spec.Namespace, "default"
			}
			if !slices.Contains(subjects[source], subject) {
				subjects[source] = append(subjects[source], subject)
			}
		}
	}
	var objects []*bundle.Object
	for _, source := range slices.Sorted(maps.Keys(subjects)) {
		meta := metav1.ObjectMeta{Name: "clone-to." + b.Spec.Namespace + "." + group.Name, Namespace: source}
		role := &rbacv1.Role{
			TypeMeta:   metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "Role"},
			ObjectMeta: meta,
			Rules:      []rbacv1.PolicyRule{{APIGroups: []string{"cdi.kubevirt.io"}, Resources: []string{"datavolumes/source"}, Verbs: []string{"create"}}},
		}
		binding := &rbacv1.RoleBinding{
			TypeMeta:   metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "RoleBinding"},
			ObjectMeta: meta,
			RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: meta.Name},
			Subjects:   subjects[source],
		}
		objects = append(objects, config(role, group.Node()), config(binding, group.Node()))
	}
	return objects
}

// distinct returns a group's VMs, with one standing for all that count made.
func distinct(group *spec.VMGroup) []spec.Machine {
	if group.Instances == nil && len(group.Machines) > 1 {
		return group.Machines[len(group.Machines)-1:]
	}
	return group.Machines
}
