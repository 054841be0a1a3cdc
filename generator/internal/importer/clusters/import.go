// Package clusters turns install configs, metadata.json and MachineSets into Clusters,
// by the method of package vms: named fields, patches for the rest, and a proof.
package clusters

import (
	"cmp"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/platform/platforms/importers"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// cluster is the documents of one cluster, and the draft that is to give them back.
type cluster struct {
	*draft.Spec
	diags *diag.List
	// importer is settled while the documents are gathered, and platform made from it when they are described.
	importer *draft.Importer
	platform draft.Platform

	// first is where findings about the whole go.
	first, install, agent, metadata *source
	infraID                         string
	// sets are rendered from pools, and resources as they are.
	sets      []*machineSet
	resources []*source
	// firstPatches are known before any trial.
	firstPatches []any
}

func newCluster(name string, first *source, diags *diag.List) *cluster {
	return &cluster{
		Spec: &draft.Spec{Kind: spec.KindCluster, Name: name, Comments: map[string]string{}}, first: first, diags: diags,
		importer: importers.Fallback,
	}
}

// Import takes out of the set what belongs to clusters. It returns the proven Clusters, and the documents that they give back.
func Import(set *manifest.Set, version string, diags *diag.List) (specs []*draft.Spec, carried []draft.Fields) {
	for _, c := range gather(take(set), diags) {
		if problem := c.write(version, specs); problem != "" {
			diags.Add(diag.NotImported, c.first, "the cluster %s is not in the spec: %s", c.Name, problem)
			continue
		}
		specs = append(specs, c.Spec)
		for _, s := range append([]*source{c.install, c.agent, c.metadata}, c.objects()...) {
			if s != nil && !s.isImplied {
				carried = append(carried, s.fields)
			}
		}
	}
	return specs, carried
}

// write works out the draft, beside the finished ones. If there can be none, it says why.
func (c *cluster) write(version string, beside []*draft.Spec) (problem string) {
	diags, sets := c.diags, slices.Clone(c.sets)
	attempt := func() string {
		c.diags = &diag.List{}
		c.describe(version)
		c.keepRefused(sets)
		return c.settle(beside)
	}
	if c.withholdPasswords(); c.agent != nil {
		c.useFallback()
	}
	if problem = attempt(); problem != "" {
		// Files with a placeholder for the region, say, still make a spec.
		if c.importer == importers.Fallback || c.install == nil && len(c.objects()) == 0 {
			return problem
		}
		name := c.importer.Name
		if c.useFallback(); attempt() != "" {
			return problem
		}
		c.diags.Add(diag.ImportAdjusted, c.first, "the spec has platform none, and keeps what is for %s as it is written: %s", name, problem)
	}
	c.reportSecrets()
	c.reportClusterAutoscaler()
	diags.Include(c.diags)
	return ""
}

// keepRefused carries the MachineSets that today's Machine API refuses, since an older one may have taken them.
func (c *cluster) keepRefused(sets []*machineSet) {
	for _, set := range sets {
		problems, _ := set.problems()
		for _, problem := range problems {
			c.Silence(draft.Finding{Rule: diag.InvalidObject, Message: "the cluster would refuse MachineSet/" + set.name() + ": " + problem}, set, c.diags)
		}
	}
}

func (c *cluster) hasAutoscale() bool {
	return slices.ContainsFunc(c.sets, func(set *machineSet) bool { return set.scaler != nil })
}

// isRendered is true of the ClusterAutoscaler that autoscale brings, which patches then make the source's.
func (c *cluster) isRendered(s *source) bool {
	return s.kind == kube.ClusterAutoscaler.Kind && s.name() == "default" && c.hasAutoscale()
}

func (c *cluster) reportClusterAutoscaler() {
	if c.hasAutoscale() && !slices.ContainsFunc(c.resources, c.isRendered) {
		c.diags.Add(diag.ImportAdjusted, c.first, "autoscale also renders ClusterAutoscaler/default, which is not among the files; "+
			"if the cluster has one, import it too, so that its settings stay")
	}
}

func (c *cluster) objects() []*source {
	all := slices.Clone(c.resources)
	for _, set := range c.sets {
		all = append(all, set.objects()...)
	}
	return all
}

// files is the cluster as its platform sees it.
func (c *cluster) files() *draft.Cluster {
	fields := func(s *source) draft.Fields { return kube.ValueOf(s).fields }
	files := &draft.Cluster{
		Spec: c.Spec, Install: fields(c.install), Agent: fields(c.agent), Metadata: fields(c.metadata), InfraID: c.infraID,
	}
	for _, set := range c.sets {
		files.Sets = append(files.Sets, &set.MachineSet)
	}
	return files
}

// describe works out the named fields.
func (c *cluster) describe(version string) {
	c.platform = c.importer.New(c.files())
	var config installConfig
	s := &spec.ClusterSpec{}
	if c.install != nil {
		completeInstall(c.install.fields, c.platform)
		config = draft.Decode[installConfig](c.install.fields)
		config.describe(s)
	} else if c.agent != nil {
		s.BaseDomain, c.Comments["baseDomain"] = "example.com", "Assumed, like the rest of install-config.yaml: import that too."
	}
	c.platform.Describe(s)
	if s.Version = cmp.Or(version, config.likelyVersion(s.Version)); version == "" {
		c.Comments["version"] = "Assumed: change it, or import with --version."
	} else if strings.Contains(version, spec.OKD) {
		s.Distribution = spec.OKD
	}
	c.Body = draft.FieldsOf(s)
	c.addOtherForms(config, s)
}

// addOtherForms writes the shorthands, and the fields whose Go types do not marshal as they are written.
func (c *cluster) addOtherForms(config installConfig, s *spec.ClusterSpec) {
	if s.Mirrors.List != nil {
		c.Body["mirrors"] = draft.FieldsOf(draft.Fields{"list": s.Mirrors.List})["list"]
	}
	if len(c.sets) > 0 {
		c.Body["pools"] = c.describePools()
	}
	draft.Unwrap(draft.Map(c.Body, "network"), "machine", "cluster", "service", "gateway", "dns", "ntp")
	c.platform.Finish()
	if config.ImageDigestSources == nil && config.ImageContentSources != nil && spec.ParseVersion(s.Version).AtLeast(4, 14) {
		rename := draft.Fields{"op": "move", "from": "/imageDigestSources", "path": "/imageContentSources"}
		c.firstPatches = []any{draft.Fields{"target": draft.Fields{"kind": installKind}, "patch": []any{rename}}}
	}
}

// settle tries the draft, beside the finished ones, until it is proven. If it cannot be, it says why.
func (c *cluster) settle(beside []*draft.Spec) (problem string) {
	specs := append(slices.Clone(beside), c.Spec)
	for problem == "" {
		c.writeNamedFields()
		trial := c.tryNamedFields(specs)
		if len(trial.Errors) == 0 {
			if !c.addPatches(trial.Bundles[c.Spec]) {
				continue
			}
			trial = draft.Try(specs...)
		}
		if len(trial.Errors) == 0 {
			return c.prove(trial.Bundles[c.Spec])
		}
		problem = c.fallBack(trial.Errors)
	}
	return problem
}

// tryNamedFields overlooks the errors that can be silenced, since the patches that are still to come may cure them.
func (c *cluster) tryNamedFields(specs []*draft.Spec) draft.Trial {
	body := c.Body
	c.Body = maps.Clone(body)
	defer func() { c.Body = body }()
	for {
		trial := draft.Try(specs...)
		if len(trial.Errors) == 0 || slices.ContainsFunc(trial.Errors, c.cannotSilence) {
			return trial
		}
		for _, found := range trial.Errors {
			c.Silence(found, c.first, &diag.List{})
		}
	}
}

func (c *cluster) writeNamedFields() {
	var inline []any
	for _, s := range c.resources {
		if !c.isRendered(s) {
			inline = append(inline, s.fields)
		}
	}
	c.Body["resources"] = inline
	c.setPatches(nil)
	draft.DropEmpty(c.Body, "network", "hosts", "pools", "controlPlane", "workers")
	if inline == nil {
		delete(c.Body, "resources")
	}
}

func (c *cluster) setPatches(patches []any) {
	if c.Body["mirrors"] != nil {
		patches = append(slices.Clone(c.firstPatches), patches...)
	}
	if c.Body["patches"] = patches; patches == nil {
		delete(c.Body, "patches")
	}
}

// pair is a source and what stands for it in a render, both rid of what makes no difference.
type pair struct {
	*source
	got, want draft.Fields
}

func (c *cluster) pairs(rendered *bundle.Bundle) []pair {
	byName := map[string]any{}
	for _, document := range rendered.Documents {
		byName[document.Kind] = document.Value
	}
	for _, o := range rendered.Objects {
		byName[o.ID().String()] = o.Body
	}
	var all []pair
	for _, s := range append([]*source{c.install, c.agent}, c.objects()...) {
		if s == nil {
			continue
		}
		p := pair{s, draft.FieldsOf(cmp.Or(byName[s.kind], byName[s.kind+"/"+s.name()])), draft.FieldsOf(s.fields)}
		switch s.kind {
		case installKind:
			alignInstall(p.got, p.want, c.importer.Key)
		case agentKind:
		default:
			alignMachineObject(p.got, p.want)
			if c.isSizedByAutoscaler(s) {
				draft.Remove(p.got, "spec", "replicas")
				draft.Remove(p.want, "spec", "replicas")
			}
		}
		c.platform.Align(s.kind, p.got, p.want)
		all = append(all, p)
	}
	return all
}

func (c *cluster) isSizedByAutoscaler(s *source) bool {
	return slices.ContainsFunc(c.sets, func(set *machineSet) bool { return set.source == s && set.scaler != nil })
}

// addPatches reports false if it changed the named fields instead.
func (c *cluster) addPatches(rendered *bundle.Bundle) bool {
	var patches []any
	for _, p := range c.pairs(rendered) {
		if c.platform.Refit(p.kind, p.got) {
			return false
		}
		isIts := func(set *machineSet) bool { return slices.Contains(set.objects(), p.source) }
		if i := slices.IndexFunc(c.sets, isIts); i >= 0 && p.got == nil {
			c.listAsResources(c.sets[i].Pool)
			return false
		}
		target := draft.Fields{"kind": p.kind}
		if p.kind != installKind && p.kind != agentKind {
			target["name"] = regexp.QuoteMeta(p.name())
		}
		for _, patch := range draft.Patches(maps.Clone(target), p.got, p.want) {
			patches = addOrWiden(patches, draft.FieldsOf(patch))
		}
	}
	c.setPatches(patches)
	return true
}

// addOrWiden writes a patch that several MachineSets need only once. One set's two patches touch different fields, so order is free.
func addOrWiden(patches []any, patch draft.Fields) []any {
	target := draft.Map(patch, "target")
	for _, entry := range patches {
		earlier := entry.(draft.Fields)
		if other := draft.Map(earlier, "target"); other["kind"] == target["kind"] && target["name"] != nil && reflect.DeepEqual(earlier["patch"], patch["patch"]) {
			other["name"] = other["name"].(string) + "|" + target["name"].(string)
			return patches
		}
	}
	return append(patches, patch)
}

func (c *cluster) prove(rendered *bundle.Bundle) (problem string) {
	for _, p := range c.pairs(rendered) {
		if p.got == nil {
			return "rendering would not give its " + p.kind + "; import that apart"
		}
		if path := draft.Difference(p.got, p.want); path != "" {
			return "rendering would change " + path + " in its " + p.kind + "; import the files without that field"
		}
	}
	return ""
}
