package rights

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// syncRoleInfix is in the name of each role, and its binding, that lets Argo CD write some kinds.
const syncRoleInfix = "-sync-"

// IsSyncRole reports whether an object is named like such a role or binding.
func IsSyncRole(id kube.ID) bool {
	return id.Group == rbacv1.GroupName && strings.Contains(id.Name, syncRoleInfix)
}

// Place is where a role goes. An empty namespace is the whole cluster.
type Place struct {
	Namespace string
	Layer     bundle.Layer
	Wave      int
	// Origin is the part of the spec that needs it.
	Origin diag.Locator
}

// Need is what Argo CD lacks to write one object.
type Need struct {
	Place
	Of        kube.Body
	Resources []string
	// WithGroup shares a role with the API group's other kinds, which is safe only if they come and go together:
	// a role that lost a kind could not prune its last object.
	WithGroup bool
	// Kept has the role outlive its Application, where that may be deleted before the object is.
	Kept bool
}

// SyncRoles returns the roles and bindings that meet the needs. Each is in the earliest wave that needs it.
func SyncRoles(g *spec.GitOps, needs []Need) []*bundle.Object {
	type scope struct{ namespace, name string }
	merged := map[scope]Need{}
	for _, need := range needs {
		if len(need.Resources) == 0 {
			continue
		}
		kind := kube.KindOf(need.Of)
		key := scope{need.Namespace, qualified(kind)}
		if need.WithGroup {
			key.name = cmp.Or(kind.Group, "core")
		}
		if earlier, exists := merged[key]; exists {
			need.Resources = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Resources, need.Resources))))
			if earlier.Wave <= need.Wave {
				need.Place = earlier.Place
			}
		}
		merged[key] = need
	}
	var objects []*bundle.Object
	for _, key := range slices.SortedFunc(maps.Keys(merged), func(a, b scope) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
	}) {
		need := merged[key]
		rule := rbacv1.PolicyRule{
			APIGroups: []string{kube.KindOf(need.Of).Group}, Resources: need.Resources,
			Verbs: []string{"create", "delete", "patch", "update"},
		}
		for _, o := range Grant(g.Name+syncRoleInfix+key.name, need.Place, rule, Account(g.Namespace, g.ServiceAccount)) {
			// The commit that removes a kind's last object also removes its role, which Argo CD needs to prune that object.
			o.NeededToPrune, o.Protected = true, need.Kept
			objects = append(objects, o)
		}
	}
	return objects
}

// Granted reports, for the sync roles among some objects, whether they grant a resource of an object's group in its namespace.
func Granted(objects []*bundle.Object) func(of kube.Body, resource string) bool {
	granted := map[[3]string]bool{}
	for _, o := range objects {
		if role, isRole := o.Body.(*rbacv1.Role); isRole && o.NeededToPrune {
			for _, resource := range role.Rules[0].Resources {
				granted[[3]string{role.Namespace, role.Rules[0].APIGroups[0], resource}] = true
			}
		}
	}
	return func(of kube.Body, resource string) bool {
		return granted[[3]string{of.GetNamespace(), kube.KindOf(of).Group, resource}]
	}
}

// Account is a service account as the subject of a binding.
func Account(namespace, name string) rbacv1.Subject {
	return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: namespace, Name: name}
}

// Grant returns a role with one rule, and its binding.
func Grant(name string, place Place, rule rbacv1.PolicyRule, to ...rbacv1.Subject) []*bundle.Object {
	metadata := metav1.ObjectMeta{Name: name, Namespace: place.Namespace}
	kind := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	roleKind := "Role"
	if place.Namespace == "" {
		roleKind = "ClusterRole"
	}
	// The cluster-wide kinds have the same fields as far as they are used here.
	role := &rbacv1.Role{TypeMeta: kind(roleKind), ObjectMeta: metadata, Rules: []rbacv1.PolicyRule{rule}}
	binding := &rbacv1.RoleBinding{
		TypeMeta: kind(roleKind + "Binding"), ObjectMeta: metadata,
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: roleKind, Name: name},
		Subjects: to,
	}
	return []*bundle.Object{
		{Body: role, Origin: place.Origin, Layer: place.Layer, Wave: place.Wave},
		{Body: binding, Origin: place.Origin, Layer: place.Layer, Wave: place.Wave},
	}
}
