package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// A DataVolume cannot be edited, so growTo asks the claim itself for more.

// growths returns a partial claim for each disk that is to grow. With only a size it cannot be created, so a DataVolume
// never finds it there first and adopts it empty. It shares the VM's wave, as a later one would wait for a stopped VM.
func (b builder) growths(m spec.Machine) []*bundle.Object {
	var objects []*bundle.Object
	for _, disk := range m.AllDisks {
		if !disk.Grows() || b.listed.claim(m.ClaimName(disk)) != nil {
			continue
		}
		claim := &corev1.PersistentVolumeClaim{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: kube.Claim.Kind},
			ObjectMeta: b.objectMeta(m.ClaimName(disk)),
		}
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: grownSize(disk)}
		objects = append(objects, &bundle.Object{Body: claim, Origin: disk.At("growTo"), Layer: VMLayer, Wave: VMLayer.Wave, Partial: true})
	}
	return objects
}

// isOthersClaim reports whether the disk is a claim that someone may have made with oc apply.
func (b builder) isOthersClaim(disk *spec.Disk) bool {
	return disk.Claim != "" && b.listed.claim(disk.Claim) == nil
}

func grownSize(disk *spec.Disk) resource.Quantity {
	switch {
	case disk.Claim != "":
		return disk.GrowTo
	case disk.External:
		return kube.GrownSize(cdiv1.DataVolumeSpec{}, disk.GrowTo)
	}
	return kube.GrownSize(dataVolumeSpec(disk), disk.GrowTo)
}

// growListedClaims gives the new size to the claims among resources, since one object cannot be rendered twice.
func (b builder) growListedClaims(resources []*bundle.Object) {
	if len(b.listed) == 0 {
		return
	}
	sizes := map[kube.ID]resource.Quantity{}
	for _, group := range b.Groups {
		for _, m := range group.Machines {
			for _, disk := range m.AllDisks {
				if !disk.Grows() {
					continue
				}
				id := kube.ID{GroupKind: kube.Claim, Namespace: b.Spec.Namespace, Name: m.ClaimName(disk)}
				if new(disk.GrowTo).Cmp(sizes[id]) > 0 {
					sizes[id] = disk.GrowTo
				}
			}
		}
	}
	for _, o := range resources {
		if size, grows := sizes[o.ID()]; grows {
			// This fails only for a spec of the wrong shape, which is reported with the finished object.
			_ = unstructured.SetNestedField(o.Body.(*unstructured.Unstructured).Object, size.String(), "spec", "resources", "requests", "storage")
		}
	}
}

func (c checker) checkGrowth(vm *spec.VM, disk *spec.Disk) {
	if disk.GrowTo.IsZero() {
		return
	}
	size := disk.Size
	if !disk.IsProvisioned() {
		listed := c.listed.claim(cmp.Or(disk.Claim, disk.DataVolume))
		size = kube.ValueOf(kube.Quantity(listed.At("spec", "resources", "requests", "storage").Plain()))
	}
	switch {
	case !disk.Grows():
		c.Diags.Add(diag.InvalidGrowth, disk.At("growTo"), "this disk has no claim that could grow; remove growTo")
	case new(disk.GrowTo).Cmp(size) < 0:
		c.Diags.Add(diag.InvalidGrowth, disk.At("growTo"), "a disk cannot shrink, and %s is less than its size of %s; write more, or remove growTo",
			new(disk.GrowTo), &size)
	case kube.WaitsForStart(kubevirtv1.VirtualMachineRunStrategy(vm.RunStrategy)) && !vm.Retired:
		c.Diags.Add(diag.UnboundGrowth, disk.At("growTo"), "only a bound claim can grow, and if this VM has never run, as on a new cluster, "+
			"syncs may fail until it does; for a disk that does not exist yet, write size")
	}
}
