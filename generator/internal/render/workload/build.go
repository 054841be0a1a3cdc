// Package workload checks a Workload and builds its objects.
package workload

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/backup"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/render/handwritten"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The layers of a Workload.
var (
	namespaceLayer = bundle.Layer{Name: "namespace", Wave: 1}
	configsLayer   = bundle.Layer{Name: "configs", Wave: 2}
	diskLayer      = bundle.Layer{Name: "datavolume", Wave: 3}
	// VMLayer is last because a stopped VM never becomes healthy, and would hold up any later wave.
	VMLayer = bundle.Layer{Name: "virtualmachine", Wave: 4}

	layers = []bundle.Layer{namespaceLayer, configsLayer, diskLayer, VMLayer}
)

// IsLayer reports whether a child Application of that name delivers a layer.
func IsLayer(name string) bool {
	return slices.ContainsFunc(layers, func(layer bundle.Layer) bool { return layer.Name == name })
}

// The labels that Services and spreading select VMs by.
const (
	VMLabel    = spec.Group + "/vm"
	GroupLabel = spec.Group + "/group"
)

// PrimaryNetworkLabel lets a Namespace have a primary user-defined network. It can be neither added nor removed later.
const PrimaryNetworkLabel = "k8s.ovn.org/primary-user-defined-network"

type builder struct {
	*spec.Workload
	diags   *diag.List
	bundle  *bundle.Bundle
	patches *handwritten.Patches
	// cloudConfigs holds the text of each cloudInit, which many VMs usually share.
	cloudConfigs map[*document.Node][]byte
	listed       listed
}

// Build adds the objects and patches of the given groups, and those that belong to none, to the bundle.
// It copes with a spec that has errors, so that the mistakes in its patches are found in the same run.
// It reports to diags, and leaves the Workload's own list to the checks.
func Build(w *spec.Workload, groups []*spec.VMGroup, into *bundle.Bundle, diags *diag.List) {
	b := builder{w, diags, into, handwritten.NewPatches(diags), map[*document.Node][]byte{}, listedIn(w)}
	if *w.Spec.CreateNamespace {
		into.Add(b.namespace())
	}
	into.Add(b.attachments()...)
	for _, group := range groups {
		b.addGroup(group)
	}
	if w.Spec.Backup != nil {
		into.Add(b.schedule())
	}
	resources := handwritten.Resources(w, w.Spec.Namespace, layers, VMLayer, diags)
	b.growListedClaims(resources)
	into.Add(resources...)
	into.Add(b.syncRBAC()...)
	into.Patches = append(into.Patches, b.patches.ForSpec(w.Spec.Patches)...)
}

func (b builder) addGroup(group *spec.VMGroup) {
	shared := b.published(group.Name, group.VM, GroupLabel, group.Name)
	if group.IsRetired() {
		retire(shared, group.Machines[0])
	}
	objects := append(b.cloneRBAC(group), shared...)
	for i, machine := range group.Machines {
		own := append(b.secrets(machine), b.dataVolumes(machine)...)
		if machine.VM != group.VM {
			own = append(own, b.published(machine.Name, machine.VM, VMLabel, machine.FirstName())...)
		}
		vm := &bundle.Object{Origin: machine.Node(), Layer: VMLayer, Wave: VMLayer.Wave}
		vm.Body = withFalseSpeltOut(b.virtualMachine(group, machine), machine.VM)
		vm.Unretained = unretained(machine.AllDisks...)
		vm.RetainsADisk = len(vm.Unretained) < len(machine.AllDisks)
		vm.MayGetPartial = slices.ContainsFunc(machine.AllDisks, b.isOthersClaim)
		own = append(append(own, vm), b.growths(machine)...)
		if machine.Retired {
			retire(own, machine)
		}
		for _, o := range own {
			o.Entry = machine.Node()
		}
		objects = append(objects, own...)
		// What the group shares is patched once, along with its first VM.
		if i == 0 {
			own = append(own, shared...)
		}
		b.bundle.Patches = append(b.bundle.Patches, b.patches.ForVM(machine.Patches, own)...)
	}
	for _, o := range objects {
		o.Group, o.Entry = group.Name, cmp.Or(o.Entry, group.Node())
	}
	b.bundle.Add(objects...)
}

// retire withholds all but the disks. That includes a disk's growth: its claim keeps the size, and on a new cluster
// a claim that no VM ever uses may never be bound, and so could not grow.
func retire(objects []*bundle.Object, m spec.Machine) {
	for _, o := range objects {
		if kube.KindOf(o.Body) != kube.DataVolume {
			o.RetiredBy = m.At("retired")
		}
	}
}

func (b builder) namespace() *bundle.Object {
	argoNamespace, _ := b.Spec.ArgoCD()
	labels := map[string]string{argocd.ManagedByLabel: argoNamespace}
	o := &bundle.Object{Origin: b.Spec.At("namespace"), Layer: namespaceLayer, Wave: namespaceLayer.Wave}
	if nic := firstUserDefinedNIC(b.Workload); nic != nil {
		labels[PrimaryNetworkLabel], o.LabelOrigins = "", map[string]diag.Locator{PrimaryNetworkLabel: nic.At("binding")}
	}
	o.Body = &corev1.Namespace{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: b.Spec.Namespace, Labels: labels},
	}
	return o
}

// schedule is in the last layer, so that no VM waits for Velero. Backups inherit its annotations, Argo CD's tracking id among them.
// A sync sees through that copy, but an Application's deletion would take the Backups along, or hang for want of the right to.
func (b builder) schedule() *bundle.Object {
	return &bundle.Object{
		Body: backup.Schedule(b.Workload, cluster.OperatorNamespace(b.Cluster, spec.OperatorOADP)), Origin: b.Spec.Backup.Node(),
		Layer: VMLayer, Wave: VMLayer.Wave, AwaitsCRD: true, OutlivesApplication: true,
	}
}

func (b builder) objectMeta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Namespace: b.Spec.Namespace}
}

func config(body kube.Body, origin *document.Node) *bundle.Object {
	return &bundle.Object{Body: body, Origin: origin, Layer: configsLayer, Wave: configsLayer.Wave}
}

// optional turns a zero value into an absent field.
func optional[T comparable](value T) *T {
	if value == *new(T) {
		return nil
	}
	return &value
}
