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
	// last is an Application's latest object, and lastNeed the latest disk or Secret of a group in it.
	last, lastNeed := map[string]*bundle.Object{}, map[scope]*bundle.Object{}
	isLater := func(o, than *bundle.Object) bool { return than == nil || waveOf(o) > waveOf(than) }
	for _, o := range b.Objects {
		in := scopeOf(o)
		if o.Role == bundle.Resource && isLater(o, last[in.application]) {
			last[in.application] = o
		}
		if id := o.ID(); o.Group != "" && (id.Is(kube.DataVolume) || id.Is(kube.Secret)) && isLater(o, lastNeed[in]) {
			lastNeed[in] = o
		}
	}
	for _, o := range b.Objects {
		later, need := last[scopeOf(o).application], lastNeed[scopeOf(o)]
		switch wave := waveOf(o); {
		case o.Role != bundle.Resource || wave == waveOf(later) || !mayNeverBeHealthy(o):
		case o.ID().Is(kube.VirtualMachine) && need != nil && waveOf(need) > wave:
			diags.Add(diag.WaveDeadlock, blame(o), "wave %d would wait for %s, which needs %s from wave %d; remove the sync-wave", wave, o.ID(), need.ID(), waveOf(need))
		case waveOf(later) > vmWave:
			diags.Add(diag.WaveHang, blame(later), "wave %d would wait for ever on one stopped VM or unbound disk before it; write %d or less", waveOf(later), vmWave)
		default:
			diags.Add(diag.WaveHang, blame(o), "a %s may never be healthy, and in wave %d it would hold up what follows; put it in wave %d", o.ID().Kind, wave, waveOf(later))
		}
	}
}

// waveOf takes a missing or malformed wave for 0, as Argo CD does.
func waveOf(o *bundle.Object) (wave int) {
	if written := o.Body.GetAnnotations()[argocd.SyncWave]; written != "" {
		wave, _ = strconv.Atoi(written)
	}
	return wave
}

func mayNeverBeHealthy(o *bundle.Object) bool {
	if o.ID().Is(kube.Service) {
		service := kube.As[corev1.Service](o.Body)
		return service != nil && service.Spec.Type == corev1.ServiceTypeLoadBalancer
	}
	return o.Unawaited || o.ID().Is(kube.VirtualMachine)
}
