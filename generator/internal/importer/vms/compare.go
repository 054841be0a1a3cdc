package vms

import (
	"encoding/base64"
	"regexp"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// pair is a rendered object and the source that it must equal, both rid of what makes no difference.
type pair struct {
	// machine is the entry of vms that rendered it, if any.
	machine *machine
	// source is nil for an object that should not have been rendered.
	source    *manifest.Object
	id        bundle.ID
	got, want draft.Fields
}

// pairs accounts for every rendered object.
func (w *workload) pairs(rendered *bundle.Bundle) []pair {
	secrets := map[*machine]*corev1.Secret{}
	var all []pair
	for _, o := range rendered.Objects {
		if o.Role != bundle.Resource {
			continue
		}
		p := pair{machine: w.machines[o.Group], id: o.ID()}
		p.source = w.find(p.id.Kind, p.id.Name)
		switch {
		case p.machine == nil:
		case p.id.Kind == "VirtualMachine":
			p.source = p.machine.source
		case p.id.Kind == "Secret" && p.id.Name == p.machine.secretName() && p.source == nil:
			secrets[p.machine] = bundle.As[corev1.Secret](o)
			continue
		}
		if p.source != nil {
			p.got, p.want = forComparison(o, p.source)
		}
		all = append(all, p)
	}
	for i, p := range all {
		if secret := secrets[p.machine]; secret != nil && p.id.Kind == "VirtualMachine" && !moveCloudInit(p.want, secret) {
			all[i].source, all[i].id = nil, bundle.ID{Kind: "Secret", Name: secret.Name}
		}
	}
	return all
}

func forComparison(rendered *bundle.Object, source *manifest.Object) (got, want draft.Fields) {
	got, want = draft.FieldsOf(rendered.Body), source.DeepCopy().Object
	normalise(got)
	normalise(want)
	draft.AllowDelivery(got, want)
	// Where a patch brings the disks, it must bring their protection too.
	if bundle.NeedsProtection(&bundle.Object{Body: source.Unstructured}) {
		draft.Mark(want, "annotations", argocd.SyncOptions, "Prune=false,Delete=false")
		draft.Mark(want, "annotations", argocd.CompareOptions, "IgnoreExtraneous")
	}
	draft.FollowOrder(draft.Map(got, "spec"), draft.Map(want, "spec"), "dataVolumeTemplates")
	draft.FollowOrder(draft.Map(got, "spec"), draft.Map(want, "spec"), "ports")
	return got, want
}

// normalise removes what the API server would fill in or ignore.
func normalise(object draft.Fields) {
	draft.Tidy(object)
	body := draft.Map(object, "spec")
	switch object["kind"] {
	case "VirtualMachine":
		for _, template := range draft.Maps(body, "dataVolumeTemplates") {
			delete(template, "apiVersion")
			delete(template, "kind")
		}
		draft.DropDefaults(draft.Map(body, "instancetype"), draft.Fields{"revisionName": ""})
		draft.DropDefaults(draft.Map(body, "preference"), draft.Fields{"revisionName": ""})
	case "Service":
		draft.DropDefaults(body, draft.Fields{"type": "ClusterIP", "sessionAffinity": "None", "internalTrafficPolicy": "Cluster",
			"externalTrafficPolicy": "Cluster", "allocateLoadBalancerNodePorts": true})
		for _, port := range draft.Maps(body, "ports") {
			draft.DropDefaults(port, draft.Fields{"protocol": "TCP", "targetPort": port["port"]})
		}
	case "Route":
		draft.DropDefaults(body, draft.Fields{"wildcardPolicy": "None", "host": ""})
		draft.DropDefaults(draft.Map(body, "to"), draft.Fields{"kind": "Service", "weight": int64(100)})
	case "Secret":
		draft.DropDefaults(object, draft.Fields{"type": "Opaque"})
		for key, value := range draft.Map(object, "data") {
			if text, ok := value.(string); ok {
				decoded, _ := base64.StdEncoding.DecodeString(text) // It was checked on the way in.
				draft.Map(object, "data")[key] = base64.StdEncoding.EncodeToString(decoded)
			}
		}
	case "Namespace":
		delete(object, "spec")
		draft.Remove(object, "metadata", "labels", corev1.LabelMetadataName)
		draft.Tidy(object)
	}
}

// target returns what a patch needs to find the object, which for a VM's own VirtualMachine is nothing.
func (p pair) target() draft.Fields {
	switch p.id.Kind {
	case "VirtualMachine":
		return nil
	case "Namespace", "Service":
		return draft.Fields{"kind": p.id.Kind}
	}
	return draft.Fields{"kind": p.id.Kind, "name": regexp.QuoteMeta(p.id.Name)}
}
