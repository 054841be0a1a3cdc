package vms

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// workload is the objects of one namespace, and the draft that is to give them back.
type workload struct {
	*draft.Spec
	namespace string
	diags     *diag.List

	// objects are in reading order, and include those given up on; byName has only those still carried.
	objects []*manifest.Object
	byName  map[kube.ID]*manifest.Object
	// machines are by their key under vms.
	machines map[string]*machine
	// resources are the objects that no named field renders, as the draft lists them.
	resources []*manifest.Object
	// proven is a render that needed no patch to equal the objects.
	proven *bundle.Bundle

	// attached counts the volumes that use each DataVolume; routes lists the Routes to each Service.
	attached map[string]int
	routes   map[string][]*routev1.Route
}

// machine is one entry of vms.
type machine struct {
	key    string
	source *manifest.Object
	typed  *kubevirtv1.VirtualMachine
	// service is the first Service that selects this VM and no other.
	service *corev1.Service
	fields  draft.Fields
	// firstProblem is set once the named fields are given up for one patch, and says why.
	firstProblem string
}

// inWorkload is an object's identity among those of one namespace, which its manifest may or may not name.
func inWorkload(id kube.ID) kube.ID { return kube.ID{GroupKind: id.GroupKind, Name: id.Name} }

func (w *workload) find(kind schema.GroupKind, name string) *manifest.Object {
	return w.byName[kube.ID{GroupKind: kind, Name: name}]
}

func (w *workload) carries(o *manifest.Object) bool { return w.byName[inWorkload(o.ID())] == o }

func typed[T any](o *manifest.Object) *T {
	if o == nil {
		return nil
	}
	return kube.As[T](o.Decoded)
}

// describe works out every VM's named fields.
func (w *workload) describe() {
	w.byName, w.machines = map[kube.ID]*manifest.Object{}, map[string]*machine{}
	w.attached, w.routes = map[string]int{}, map[string][]*routev1.Route{}
	for _, o := range w.objects {
		w.byName[inWorkload(o.ID())] = o
	}
	var services []*corev1.Service
	for _, o := range w.objects {
		switch o.ID().GroupKind {
		case kube.VirtualMachine:
			m := &machine{key: w.keyFor(o.GetName()), source: o, typed: typed[kubevirtv1.VirtualMachine](o)}
			w.machines[m.key] = m
			for _, volume := range m.typed.Spec.Template.Spec.Volumes {
				w.attached[kube.ValueOf(volume.DataVolume).Name]++
			}
		case kube.Service:
			services = append(services, typed[corev1.Service](o))
		case kube.Route:
			route := typed[routev1.Route](o)
			w.routes[route.Spec.To.Name] = append(w.routes[route.Spec.To.Name], route)
		}
	}
	w.assignServices(services)
	parallel.ForEach(slices.Collect(maps.Values(w.machines)), func(m *machine) { m.fields = w.namedFields(m) })
}

// keyFor returns the name, or for one that a VM may have but an entry of vms may not, a stand-in.
func (w *workload) keyFor(name string) string {
	if len(validation.IsDNS1123Label(name)) == 0 {
		return name
	}
	stem := valid.CleanName(name)
	stem = strings.Trim(stem[:min(len(stem), 50)], "-")
	key := stem
	for i := 2; w.find(kube.VirtualMachine, key) != nil || w.machines[key] != nil; i++ {
		key = stem + "-" + strconv.Itoa(i)
	}
	return key
}

// assignServices leaves a Service that several VMs stand behind to resources, so that it outlives each of them.
func (w *workload) assignServices(services []*corev1.Service) {
	labelled := map[[2]string][]*machine{}
	for _, m := range w.machines {
		for key, value := range m.typed.Spec.Template.ObjectMeta.Labels {
			labelled[[2]string{key, value}] = append(labelled[[2]string{key, value}], m)
		}
	}
	for _, service := range services {
		var candidates, selected []*machine
		first := true
		for key, value := range service.Spec.Selector {
			if having := labelled[[2]string{key, value}]; first || len(having) < len(candidates) {
				candidates, first = having, false
			}
		}
		for _, m := range candidates {
			if labels.ValidatedSetSelector(service.Spec.Selector).Matches(labels.Set(m.typed.Spec.Template.ObjectMeta.Labels)) {
				selected = append(selected, m)
			}
		}
		if len(selected) == 1 && selected[0].service == nil && len(service.Spec.Ports) > 0 {
			selected[0].service = service
		}
	}
}
