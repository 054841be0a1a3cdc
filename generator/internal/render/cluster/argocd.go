package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	routev1 "github.com/openshift/api/route/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// What the default controller of OpenShift GitOps may write, as API groups or resources of the core group. It may read everything.
var (
	writableAnywhere = strings.Fields(`config.openshift.io console.openshift.io machine.openshift.io operator.openshift.io operators.coreos.com
		rbac.authorization.k8s.io storage.k8s.io user.openshift.io configmaps namespaces persistentvolumeclaims persistentvolumes`)
	// It is admin of its own namespace and of those labelled as managed by it.
	writableAsAdmin = strings.Fields(`apps argoproj.io autoscaling batch cdi.kubevirt.io instancetype.kubevirt.io kubevirt.io monitoring.coreos.com
		networking.k8s.io policy route.openshift.io snapshot.kubevirt.io endpoints pods secrets serviceaccounts services`)
)

// syncRoleInfix is in the name of each role, and its binding, that lets Argo CD write an API group.
const syncRoleInfix = "-sync-"

// IsSyncRole reports whether an object of a Cluster is named like such a role or binding.
func IsSyncRole(id kube.ID) bool {
	return id.Group == rbacv1.GroupName && strings.Contains(id.Name, syncRoleInfix)
}

// grant is the scope of one role. An empty namespace is the whole cluster.
type grant struct{ namespace, group string }

// rights are what one role must allow. origin is the part of the spec that first needs any of it.
type rights struct {
	resources map[string]bool
	origin    diag.Locator
}

// argoSetup returns the health checks, and the RBAC that Argo CD lacks for them, the Cluster's objects and its Workloads'.
func argoSetup(g *spec.GitOps, objects []*bundle.Object, workloads []Listed) []*bundle.Object {
	health := &bundle.Object{Body: argocd.HealthChecks(g.Namespace, g.ServiceAccount), Origin: g, Layer: argoLayer, Wave: argoLayer.Wave, Partial: true}
	var setup []*bundle.Object
	if id := health.ID(); id.Kind == "ArgoCD" {
		rule := rbacv1.PolicyRule{APIGroups: []string{id.Group}, Resources: []string{"argocds"}, ResourceNames: []string{id.Name}, Verbs: []string{"patch", "update"}}
		setup = roleAndBinding(g, g.Name+"-health-checks", g.Namespace, rule, argoLayer)
	}
	lacking := lackingRights(g, objects, workloads)
	for _, scope := range slices.SortedFunc(maps.Keys(lacking), func(a, b grant) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.group, b.group))
	}) {
		layer := argoLayer
		if scope.namespace != "" {
			// The namespace may not exist before then.
			layer = workloadsLayer
		}
		rule := rbacv1.PolicyRule{APIGroups: []string{scope.group}, Resources: slices.Sorted(maps.Keys(lacking[scope].resources)), Verbs: []string{"create", "delete", "patch", "update"}}
		for _, o := range roleAndBinding(g, g.Name+syncRoleInfix+cmp.Or(scope.group, "core"), scope.namespace, rule, layer) {
			// The commit that removes a group's last object also removes its role, which Argo CD needs to prune that object.
			o.NeededToPrune, o.Origin = true, lacking[scope].origin
			setup = append(setup, o)
		}
	}
	return append(setup, health)
}

func lackingRights(g *spec.GitOps, objects []*bundle.Object, workloads []Listed) map[grant]*rights {
	var ofWorkloads []*bundle.Object
	for _, w := range workloads {
		if own := w.Spec.GitOps; own.Server == g.Server && own.Namespace == g.Namespace {
			ofWorkloads = append(ofWorkloads, w.Bundle.Objects...)
		}
	}
	managed := map[string]bool{g.Namespace: true}
	for _, o := range slices.Concat(objects, ofWorkloads) {
		if o.ID().Is(kube.Namespace) && o.Body.GetLabels()[argocd.ManagedByLabel] == g.Namespace {
			managed[o.Body.GetName()] = true
		}
	}
	lacking := map[grant]*rights{}
	need := func(o *bundle.Object, within string, origin diag.Locator) {
		kind := kube.KindOf(o.Body)
		key := cmp.Or(kind.Group, kube.Plural(kind))
		if slices.Contains(writableAnywhere, key) || managed[o.Body.GetNamespace()] && slices.Contains(writableAsAdmin, key) {
			return
		}
		scope := grant{within, kind.Group}
		if lacking[scope] == nil {
			lacking[scope] = &rights{map[string]bool{}, origin}
		}
		lacking[scope].resources[kube.Plural(kind)] = true
		if key == routev1.GroupName && namesItsHost(o) {
			lacking[scope].resources["routes/custom-host"] = true
		}
	}
	for _, o := range objects {
		need(o, "", o.Origin)
	}
	for _, o := range ofWorkloads {
		need(o, o.Body.GetNamespace(), g)
	}
	return lacking
}

func namesItsHost(o *bundle.Object) bool {
	route := kube.As[routev1.Route](o.Body)
	return route != nil && route.Spec.Host != ""
}

func roleAndBinding(g *spec.GitOps, name, namespace string, rule rbacv1.PolicyRule, layer bundle.Layer) []*bundle.Object {
	metadata := metav1.ObjectMeta{Name: name, Namespace: namespace}
	kind := func(kind string) metav1.TypeMeta {
		return metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: kind}
	}
	roleKind := "Role"
	if namespace == "" {
		roleKind = "ClusterRole"
	}
	// The cluster-wide kinds have the same fields as far as they are used here.
	role := &rbacv1.Role{TypeMeta: kind(roleKind), ObjectMeta: metadata, Rules: []rbacv1.PolicyRule{rule}}
	binding := &rbacv1.RoleBinding{
		TypeMeta: kind(roleKind + "Binding"), ObjectMeta: metadata,
		RoleRef:  rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: roleKind, Name: name},
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: g.Namespace, Name: g.ServiceAccount}},
	}
	wave := layer.Wave
	if layer == argoLayer {
		wave--
	}
	return []*bundle.Object{{Body: role, Origin: g, Layer: layer, Wave: wave}, {Body: binding, Origin: g, Layer: layer, Wave: wave}}
}
