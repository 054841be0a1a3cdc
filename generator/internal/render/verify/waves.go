package verify

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// Waves reports the waves that people wrote or patched in that could keep a sync from finishing. vmWave is the one that VMs are given.
func Waves(b *bundle.Bundle, vmWave int, diags *diag.List) {
	type scope struct{ application, group string }
	hasRoot := b.Root() != nil
	scopeOf := func(o *bundle.Object) scope {
		if !hasRoot {
			return scope{group: o.Group}
		}
		return scope{o.Child, o.Group}
	}
	type placed struct {
		*bundle.Object
		wave int
	}
	// last is an Application's latest object, and lastNeed the latest disk or Secret of a group in it.
	last, lastNeed := map[string]placed{}, map[scope]placed{}
	isLater := func(o, than placed) bool { return than.Object == nil || o.wave > than.wave }
	resources := make([]placed, 0, len(b.Objects))
	for _, object := range b.Objects {
		if object.Role != bundle.Resource {
			continue
		}
		o, in := placed{object, waveOf(object)}, scopeOf(object)
		if resources = append(resources, o); isLater(o, last[in.application]) {
			last[in.application] = o
		}
		if kind := kube.KindOf(o.Body); o.Group != "" && (kind == kube.DataVolume || kind == kube.Secret) && isLater(o, lastNeed[in]) {
			lastNeed[in] = o
		}
	}
	for _, o := range resources {
		later := last[scopeOf(o.Object).application]
		if o.wave == later.wave || !mayNeverBeHealthy(o.Object) {
			continue
		}
		switch need := lastNeed[scopeOf(o.Object)]; {
		case o.ID().Is(kube.VirtualMachine) && need.Object != nil && need.wave > o.wave:
			reportDeadlock(o.Object, need.Object, diags)
		case later.wave > vmWave:
			diags.Add(diag.WaveHang, blame(later.Object), "wave %d would wait for ever on one stopped VM or unbound disk before it; "+
				"write %d or less", later.wave, vmWave)
		default:
			diags.Add(diag.WaveHang, blame(o.Object), "a %s may never be healthy, and in wave %d it would hold up what follows; "+
				"put it in wave %d", o.ID().Kind, o.wave, later.wave)
		}
	}
}

func reportDeadlock(vm, need *bundle.Object, diags *diag.List) {
	diags.Add(diag.WaveDeadlock, blame(vm), "wave %d would wait for %s, which needs %s from wave %d; remove the sync-wave",
		waveOf(vm), vm.ID(), need.ID(), waveOf(need))
}

// waveOf takes a missing or malformed wave for 0, as Argo CD does.
func waveOf(o *bundle.Object) (wave int) {
	if written := o.Body.GetAnnotations()[argocd.SyncWave]; written != "" {
		wave, _ = strconv.Atoi(written)
	}
	return wave
}

func mayNeverBeHealthy(o *bundle.Object) bool {
	kind := kube.KindOf(o.Body)
	if kind == kube.Service {
		service := kube.As[corev1.Service](o.Body)
		return service != nil && service.Spec.Type == corev1.ServiceTypeLoadBalancer
	}
	return o.Unawaited || kind == kube.VirtualMachine
}
