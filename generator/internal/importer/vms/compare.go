package vms

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// pair is a rendered object and the source that it must equal.
type pair struct {
	// machine is the entry of vms that rendered it, if any.
	machine *machine
	// source is nil for an object that should not have been rendered.
	source   *manifest.Object
	rendered *bundle.Object
	id       kube.ID
	// difference points at the first field that differs in meaning, if any, and patches would mend them all.
	difference string
	patches    []any
}

// pairs accounts for every rendered object.
func (w *workload) pairs(rendered *bundle.Bundle) []pair {
	secrets := map[*machine]*corev1.Secret{}
	var all []pair
	for _, o := range rendered.Objects {
		if o.Role != bundle.Resource {
			continue
		}
		p := pair{machine: w.machines[o.Group], id: o.ID(), rendered: o}
		p.source = w.find(p.id.GroupKind, p.id.Name)
		switch {
		case p.machine == nil:
		case p.id.Is(kube.VirtualMachine):
			p.source = p.machine.source
		case p.id.Is(kube.Secret) && p.id.Name == p.machine.secretName() && p.source == nil:
			secrets[p.machine] = kube.As[corev1.Secret](o.Body)
			continue
		}
		all = append(all, p)
	}
	return parallel.Map(all, func(p pair) pair { return p.compared(secrets[p.machine]) })
}

// compared takes the Secret that holds what the source's VM has inline, if there is one.
func (p pair) compared(secret *corev1.Secret) pair {
	if p.source == nil {
		return p
	}
	got, want := forComparison(p.rendered, p.source)
	if secret != nil && p.id.Is(kube.VirtualMachine) && !moveCloudInit(want, secret) {
		p.source, p.id = nil, kube.IDOf(secret)
	}
	if !untyped.Equal(got, want) {
		p.difference, p.patches = draft.Difference(got, want), draft.Patches(p.target(), got, want)
	}
	return p
}

// forComparison rids both of what makes no difference.
func forComparison(rendered *bundle.Object, source *manifest.Object) (got, want draft.Fields) {
	got, want = draft.FieldsOf(rendered.Body), source.DeepCopy().Object
	kube.DropDefaults(source.ID().GroupKind, got)
	kube.DropDefaults(source.ID().GroupKind, want)
	draft.AllowDelivery(got, want)
	// Where a patch brings the disks, it must bring their protection too.
	if kube.DataOf(source.Decoded, kube.FindNone).Any() && !kube.IsDisposable(source) {
		draft.Mark(want, "annotations", argocd.SyncOptions, argocd.Protection)
		draft.Mark(want, "annotations", argocd.CompareOptions, argocd.IgnoreExtraneous)
	}
	draft.FollowOrder(draft.Map(got, "spec"), draft.Map(want, "spec"), "dataVolumeTemplates")
	draft.FollowOrder(draft.Map(got, "spec"), draft.Map(want, "spec"), "ports")
	return got, want
}

// target returns what a patch needs to find the object, which for a VM's own VirtualMachine is nothing.
func (p pair) target() draft.Fields {
	switch p.id.GroupKind {
	case kube.VirtualMachine:
		return nil
	case kube.Namespace, kube.Service:
		return draft.Fields{"kind": p.id.Kind}
	}
	return draft.Fields{"kind": p.id.Kind, "name": regexp.QuoteMeta(p.id.Name)}
}
