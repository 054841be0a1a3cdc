package verify

import (
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// apiType says how to check one kind.
type apiType struct {
	new func() any
	// partial is set where the Go type has only the fields that virtwave writes.
	partial bool
}

func typeOf[T any]() apiType { return apiType{new: func() any { return new(T) }} }

// partOf is for a custom resource of whose spec virtwave knows only some fields.
func partOf[Spec any]() apiType {
	return apiType{new: func() any { return new(apis.Object[Spec]) }, partial: true}
}

var apiTypes = map[string]apiType{
	"v1 ConfigMap":                             typeOf[corev1.ConfigMap](),
	"v1 Namespace":                             typeOf[corev1.Namespace](),
	"v1 PersistentVolumeClaim":                 typeOf[corev1.PersistentVolumeClaim](),
	"v1 Secret":                                typeOf[corev1.Secret](),
	"v1 Service":                               typeOf[corev1.Service](),
	"apps/v1 Deployment":                       typeOf[appsv1.Deployment](),
	"apps/v1 StatefulSet":                      typeOf[appsv1.StatefulSet](),
	"argoproj.io/v1alpha1 Application":         {new: func() any { return new(argocd.Application) }, partial: true},
	"cdi.kubevirt.io/v1beta1 DataVolume":       typeOf[cdiv1.DataVolume](),
	"kubevirt.io/v1 VirtualMachine":            typeOf[kubevirtv1.VirtualMachine](),
	"rbac.authorization.k8s.io/v1 Role":        typeOf[rbacv1.Role](),
	"rbac.authorization.k8s.io/v1 RoleBinding": typeOf[rbacv1.RoleBinding](),
	"route.openshift.io/v1 Route":              typeOf[routev1.Route](),

	"argoproj.io/v1beta1 ArgoCD":                         partOf[argocd.InstanceSpec](),
	"autoscaling.openshift.io/v1 ClusterAutoscaler":      partOf[apis.ClusterAutoscalerSpec](),
	"autoscaling.openshift.io/v1beta1 MachineAutoscaler": typeOf[apis.Object[apis.MachineAutoscalerSpec]](),
	"hco.kubevirt.io/v1beta1 HyperConverged":             partOf[apis.HyperConvergedSpec](),
	"machine.openshift.io/v1beta1 MachineHealthCheck":    typeOf[machinev1.MachineHealthCheck](),
	"machine.openshift.io/v1beta1 MachineSet":            typeOf[machinev1.MachineSet](),
	"nfd.openshift.io/v1 NodeFeatureDiscovery":           partOf[apis.NodeFeatureDiscoverySpec](),
	"nvidia.com/v1 ClusterPolicy":                        partOf[apis.ClusterPolicySpec](),
	"ocs.openshift.io/v1 StorageCluster":                 partOf[apis.StorageClusterSpec](),
	"odf.openshift.io/v1alpha1 StorageSystem":            partOf[apis.StorageSystemSpec](),
	"operator.openshift.io/v1 ClusterCSIDriver":          partOf[apis.ClusterCSIDriverSpec](),
	"operators.coreos.com/v1 OperatorGroup":              partOf[apis.OperatorGroupSpec](),
	"operators.coreos.com/v1alpha1 Subscription":         partOf[apis.SubscriptionSpec](),
	"rbac.authorization.k8s.io/v1 ClusterRole":           typeOf[rbacv1.ClusterRole](),
	"rbac.authorization.k8s.io/v1 ClusterRoleBinding":    typeOf[rbacv1.ClusterRoleBinding](),
	"storage.k8s.io/v1 StorageClass":                     typeOf[storagev1.StorageClass](),
}

var anyObject = apiType{new: func() any { return new(metav1.PartialObjectMetadata) }, partial: true}

// Object checks an object's types and metadata, and if admit is set, the rules that its webhook would apply.
// It reports whether the types are right.
func Object(o *bundle.Object, admit bool, diags *diag.List) bool {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	known, ok := apiTypes[kind.GroupVersion().String()+" "+kind.Kind]
	if !ok {
		known = anyObject
	}
	typed := known.new()
	if !Decode(o.Body, typed, known.partial, o.ID().String(), authorsOf(o), diags) {
		return false
	}
	if !admit {
		return true
	}
	var found problems
	found.inMetadata(o)
	switch typed := typed.(type) {
	case *kubevirtv1.VirtualMachine:
		found.inVM(typed)
		if blocker := migrationBlocker(typed); blocker != "" {
			diags.Add(diag.NotMigratable, blame(o), "%s must live-migrate but cannot, because of %s; remove that, or turn off liveMigration", o.ID(), blocker)
		}
	case *cdiv1.DataVolume:
		found.inDataVolume(typed.Spec)
	case *corev1.Service:
		found.inService(typed)
	case *machinev1.MachineSet:
		found.inMachineSet(typed)
		found.inProvider(typed, o, diags)
	case *routev1.Route:
		found.inRoute(typed)
	}
	for _, problem := range found {
		diags.Add(diag.InvalidObject, blame(o), "the cluster would refuse %s: %s", o.ID(), problem)
	}
	return true
}

func (p *problems) inMetadata(o *bundle.Object) {
	id := o.ID()
	p.when(id.Kind == "", "it has no apiVersion or kind; keep both")
	badName := len(validation.IsDNS1123Subdomain(id.Name)) > 0
	if id.Group == rbacv1.GroupName {
		badName = id.Name == "" || strings.ContainsAny(id.Name, `/%\`)
	}
	p.when(badName, "its name is not valid; use lower-case letters, digits, dashes and dots")
	p.when(id.Namespace != "" && len(validation.IsDNS1123Label(id.Namespace)) > 0, "its namespace is not valid; use lower-case letters, digits and dashes")
	p.inLabels(o.Body.GetLabels())
}
