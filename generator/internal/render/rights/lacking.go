// Package rights knows what OpenShift GitOps lets its Argo CD write, and builds the roles for the rest.
package rights

import (
	"slices"
	"strings"

	routev1 "github.com/openshift/api/route/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// What the default controller may write, as whole API groups or as resource.group. It may read everything.
// A right that only some releases give is left out, since granting it again does no harm.
const (
	anywhere = ` config.openshift.io console.openshift.io machine.openshift.io operator.openshift.io operators.coreos.com` +
		` rbac.authorization.k8s.io storage.k8s.io user.openshift.io configmaps namespaces persistentvolumeclaims persistentvolumes `
	asAdmin = ` pods replicationcontrollers secrets serviceaccounts services` +
		` daemonsets.apps deployments.apps replicasets.apps statefulsets.apps cronjobs.batch jobs.batch` +
		` horizontalpodautoscalers.autoscaling poddisruptionbudgets.policy ingresses.networking.k8s.io networkpolicies.networking.k8s.io` +
		` applications.argoproj.io applicationsets.argoproj.io appprojects.argoproj.io argocds.argoproj.io monitoring.coreos.com` +
		` buildconfigs.build.openshift.io imagestreams.image.openshift.io routes.route.openshift.io templates.template.openshift.io` +
		` virtualmachines.kubevirt.io virtualmachineinstances.kubevirt.io virtualmachineinstancereplicasets.kubevirt.io` +
		` virtualmachinepools.pool.kubevirt.io instancetype.kubevirt.io snapshot.kubevirt.io` +
		` dataimportcrons.cdi.kubevirt.io datasources.cdi.kubevirt.io datavolumes.cdi.kubevirt.io `
)

// customHost is what OpenShift asks for when a Route names its host or certificate. An admin may create it, but not update it.
const customHost = "routes/custom-host"

// Managed returns the namespaces where an Argo CD is admin: its own, and those among the objects that are labelled for it.
func Managed(argoNamespace string, objects []*bundle.Object) map[string]bool {
	managed := map[string]bool{argoNamespace: true}
	for _, o := range objects {
		if kube.KindOf(o.Body) == kube.Namespace && o.Body.GetLabels()[argocd.ManagedByLabel] == argoNamespace {
			managed[o.Body.GetName()] = true
		}
	}
	return managed
}

// Lacking returns the resources of an object's API group that Argo CD must be granted to create, edit and delete it.
func Lacking(body kube.Body, isAdmin bool) (resources []string) {
	kind := kube.KindOf(body)
	covers := func(list string) bool {
		return strings.Contains(list, " "+qualified(kind)+" ") || kind.Group != "" && strings.Contains(list, " "+kind.Group+" ")
	}
	if !covers(anywhere) && (!isAdmin || !covers(asAdmin)) {
		resources = plurals(kind)
	}
	if kind == kube.Route && needsCustomHost(kube.As[routev1.Route](body), isAdmin) {
		resources = append(resources, customHost)
	}
	return resources
}

func qualified(kind schema.GroupKind) string {
	return schema.GroupResource{Group: kind.Group, Resource: kube.Plural(kind)}.String()
}

// plurals adds the English plural where Kubernetes' guess differs from it, since only the kind's CRD knows which is right.
func plurals(kind schema.GroupKind) []string {
	singular, names := strings.ToLower(kind.Kind), []string{kube.Plural(kind)}
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(singular, ending) })
	}
	switch {
	case endsIn("ch", "sh", "x"):
		names = append(names, singular+"es")
	case endsIn("ay", "ey", "oy"):
		names = append(names, singular+"s")
	}
	return slices.Compact(names)
}

func needsCustomHost(route *routev1.Route, isAdmin bool) bool {
	if route == nil {
		return false
	}
	tls := route.Spec.TLS
	hasCertificate := tls != nil && tls.Certificate+tls.Key+tls.CACertificate+tls.DestinationCACertificate != ""
	return route.Spec.Host != "" || route.Spec.Subdomain != "" || hasCertificate && !isAdmin
}
