package verify

import (
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

var anyObject = kube.Type{New: func() any { return new(metav1.PartialObjectMetadata) }, Partial: true}

// Object checks an object's types and metadata, and if admit is set, the rules that its webhook would apply.
// It reports whether the types are right.
func Object(o *bundle.Object, admit bool, diags *diag.List) bool {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	known := kube.Lookup(kind.GroupKind()).Type
	if known.New == nil || known.Version != kind.Version {
		known = anyObject
	}
	typed := known.New()
	if !checkOperand(o, diags) || !Decode(o.Body, typed, known.Partial, o.ID().String(), authorsOf(o), diags) {
		return false
	}
	if !admit {
		return true
	}
	var found problems
	found.inMetadata(o)
	switch typed := typed.(type) {
	case *kubevirtv1.VirtualMachine:
		o.AttachedDisks = kube.AttachedDisks(typed)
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
