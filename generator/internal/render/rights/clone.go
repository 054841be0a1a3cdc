package rights

import (
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Clones has, by source namespace, who clones disks out of it. CDI authorises a DataVolume as whoever applies it,
// and KubeVirt one that a VM owns as the VM's service account.
type Clones map[string]*cloners

type cloners struct {
	Place
	subjects []rbacv1.Subject
}

// Add records a clone from the place's namespace into another, unless everyone may make it.
func (c Clones) Add(from Place, into string, by rbacv1.Subject) {
	if slices.Contains([]string{"", into, spec.GoldenImages, spec.GoldenImagesOKD}, from.Namespace) {
		return
	}
	if c[from.Namespace] == nil {
		c[from.Namespace] = &cloners{Place: from}
	}
	known := c[from.Namespace]
	if from.Wave < known.Wave {
		known.Place = from
	}
	if !slices.Contains(known.subjects, by) {
		known.subjects = append(known.subjects, by)
	}
}

// Roles returns a Role and RoleBinding of that name in each source namespace.
func (c Clones) Roles(name string) (objects []*bundle.Object) {
	for _, source := range slices.Sorted(maps.Keys(c)) {
		rule := rbacv1.PolicyRule{APIGroups: []string{kube.DataVolume.Group}, Resources: []string{"datavolumes/source"}, Verbs: []string{"create"}}
		objects = append(objects, Grant(name, c[source].Place, rule, c[source].subjects...)...)
	}
	return objects
}

// HandwrittenClones returns the roles for the clones that a spec's resources make, each in the wave of the first to need it.
func HandwrittenClones(g *spec.GitOps, objects []*bundle.Object) []*bundle.Object {
	clones := Clones{}
	for _, o := range objects {
		if !o.Handwritten || !o.ID().Is(kube.DataVolume) && !o.ID().Is(kube.VirtualMachine) {
			continue
		}
		references, by := kube.References(o.Body), Account(g.Namespace, g.ServiceAccount)
		if o.ID().Is(kube.VirtualMachine) {
			by = Account(o.Body.GetNamespace(), accountOfVM(references))
		}
		for _, r := range references {
			if r.CopiedTo.Name != "" {
				clones.Add(Place{r.To.Namespace, o.Layer, o.Wave, o.Origin}, o.Body.GetNamespace(), by)
			}
		}
	}
	return clones.Roles("clone-for." + g.Name)
}

func accountOfVM(references []kube.Reference) string {
	if i := slices.IndexFunc(references, func(r kube.Reference) bool { return r.To.Is(kube.ServiceAccount) }); i >= 0 {
		return references[i].To.Name
	}
	return "default"
}
