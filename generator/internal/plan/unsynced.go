package plan

import (
	"encoding/json"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/kube/oc"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/shell"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The parts of a Cluster that no sync delivers. They are compared like objects all the same.
const (
	kindInstallConfig = "InstallConfig"
	kindAgentConfig   = "AgentConfig"
	kindOverlay       = "Network"
	kindROSAPool      = "MachinePool"
)

// addUnsynced adds a Cluster's installer inputs and ROSA pools.
func (s *state) addUnsynced(owner string, b *bundle.Bundle, c *spec.Cluster) {
	add := func(kind, name string, body any, built *bundle.Object, isInTree bool) {
		s.add(&object{ID: kube.ID{GroupKind: schema.GroupKind{Kind: kind}, Name: name}, owner: owner, body: body, built: built, isUnsynced: true, isSpecOnly: !isInTree})
	}
	for _, document := range b.Documents {
		built := &bundle.Object{Origin: c.Spec.Node(), PatchedBy: document.PatchedBy}
		if document.Kind == kindOverlay {
			built.Origin = c.Spec.At("network", "hybrid")
			add(document.Kind, "cluster", document.Value, built, false)
		} else {
			add(document.Kind, b.Name, document.Value, built, true)
		}
	}
	if managed := platforms.Of(c).ManagedPools(); managed != nil {
		for _, pool := range managed.Pools {
			add(kindROSAPool, pool.Name, &pool.Settings, &bundle.Object{Origin: pool.Origin}, false)
		}
	}
}

// installConfigs returns the install configs among a file's documents, whether they stand alone or in a stream's Secret.
func installConfigs(set *manifest.Set, owner string) []*object {
	var found []*object
	add := func(kind, name string, fields map[string]any) {
		delete(fields, "pullSecret")
		found = append(found, &object{ID: kube.ID{GroupKind: schema.GroupKind{Kind: kind}, Name: name}, owner: owner, content: manifestContent(fields), isUnsynced: true})
	}
	for _, other := range set.Others {
		if fields, ok := manifest.Plain(other).(map[string]any); ok && other.At("baseDomain").Present() && other.At("platform").Present() {
			add(kindInstallConfig, other.At("metadata", "name").Text, fields)
		}
	}
	for _, o := range set.Objects {
		if o.GetKind() == kindAgentConfig {
			add(kindAgentConfig, o.GetName(), o.Object)
		} else if isInstallSecret(o) {
			var inner manifest.Set
			for _, file := range o.Node.At("stringData").Children {
				inner.Add(file.Key, []byte(file.Text), &diag.List{})
			}
			found = append(found, installConfigs(&inner, o.GetAnnotations()[bundle.SpecAnnotation])...)
		}
	}
	return found
}

func isInstallSecret(o *manifest.Object) bool {
	name, isOne := strings.CutSuffix(o.GetName(), "-install")
	return isOne && o.GetKind() == kindSecret && o.GetAnnotations()[bundle.SpecAnnotation] == spec.KindCluster+"/"+name
}

// dropSpecOnly leaves out what only a spec holds, of the Clusters that the other side has as a tree or stream.
func (s *state) dropSpecOnly(other *state, diags *diag.List) {
	rendered := map[string]bool{}
	for _, o := range other.objects {
		rendered[nameOf(o.owner)] = other.specs[o.owner] == nil
	}
	kept := s.objects[:0]
	for _, o := range s.objects {
		if o.isSpecOnly && rendered[nameOf(o.owner)] {
			diags.Add(diag.DoubtfulBase, s.specs[o.owner], "a tree holds no ROSA pools and no hybrid overlay, so changes to them are not shown; compare two specs, or use --base")
		} else {
			kept = append(kept, o)
		}
	}
	s.objects = kept
}

const runPoolScript = "no sync does this, so run rosa/machinepools.sh from `virtwave installer`"

func (c *comparison) createdUnsynced(o *object) Change {
	path := c.pathOfNew(o)
	switch {
	case o.Kind == kindROSAPool:
		return change(o.ID, Create, path, "it is new; %s", runPoolScript)
	case o.Kind != kindOverlay:
		return change(o.ID, Create, "spec.baseDomain", "it is new, and only the installer reads it")
	case c.before.specs[o.owner] == nil:
		return change(o.ID, Create, path, "it is new, and only the installer reads it")
	}
	patch, _ := json.Marshal(map[string]any{"spec": o.plain()["spec"]}) // It was JSON a moment ago.
	return change(o.ID, Manual, path, "no sync turns on the hybrid overlay that Windows nodes need; if the cluster is installed already, do it by hand").
		run(oc.Command([]string{"oc", "patch", "network.operator.openshift.io"}, o.ID, "--type", "merge", "-p", string(patch)))
}

func (c *comparison) removedUnsynced(o *object) Change {
	switch o.Kind {
	case kindROSAPool:
		_, name, _ := strings.Cut(nameOf(o.owner), "/")
		return change(o.ID, Outage, c.pathOfOld(o), "its nodes are removed, with whatever runs on them; no sync does this, so delete the pool").
			run(shell.Command("rosa", "delete", "machinepool", o.Name, "--cluster", name))
	case kindOverlay:
		if o.origin().Present() && c.after.specs[o.owner].At("spec", "baseDomain").Present() {
			return change(o.ID, Rejected, c.pathOfOld(o), "a running hybrid overlay cannot be turned off; undo that, unless the cluster is not installed yet")
		}
		return change(o.ID, NoEffect, c.pathOfOld(o), "a running cluster keeps its hybrid overlay")
	}
	return change(o.ID, NoEffect, "spec.baseDomain", "only the installer read it, and an installed cluster stays as it is")
}
