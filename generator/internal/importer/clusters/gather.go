package clusters

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms/importers"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// The kinds that patches call the install configs by.
var (
	installKind = kube.InstallConfig.Kind
	agentKind   = kube.AgentConfig.Kind
)

// source is one document that belongs to a cluster.
type source struct {
	kind   string
	fields draft.Fields
	at     diag.Location
	// isImplied is set for an object that only another one tells of.
	isImplied bool
}

func (s *source) Location() diag.Location { return s.at }

func (s *source) name() string {
	name, _ := draft.Map(s.fields, "metadata")["name"].(string)
	return name
}

// installed is the metadata.json that the installer leaves behind.
type installed struct {
	ClusterName string
	InfraID     string
}

func kindOf(root *document.Node) string {
	provider := root.At("spec", "template", "spec", "providerSpec", "value")
	switch kind := root.At("kind").Text; {
	case kind == installKind || kind == "" && root.At("apiVersion").Present() && root.At("baseDomain").Present():
		return installKind
	case kind == agentKind:
		return agentKind
	case kind == "" && root.At("infraID").Present():
		return "metadata.json"
	case !strings.HasSuffix(strings.Split(root.At("apiVersion").Text, "/")[0], ".openshift.io"):
		return ""
	case kind == "MachineSet" && importers.OfProviderSpec(provider.At("kind").Text) != nil,
		slices.Contains([]string{"MachineAutoscaler", "MachineHealthCheck", "ClusterAutoscaler"}, kind):
		return kind
	}
	return ""
}

// take removes from the set the documents that belong to clusters, and returns them by kind.
func take(set *manifest.Set) map[string][]*source {
	byKind := map[string][]*source{}
	add := func(root *document.Node, fields func() draft.Fields) bool {
		kind, at := kindOf(root), root.Location()
		if at.Path = ""; kind != "" {
			byKind[kind] = append(byKind[kind], &source{kind: kind, fields: fields(), at: at})
		}
		return kind != ""
	}
	set.Others = slices.DeleteFunc(set.Others, func(root *document.Node) bool {
		return add(root, func() draft.Fields { return manifest.Plain(root).(draft.Fields) })
	})
	set.Objects = slices.DeleteFunc(set.Objects, func(o *manifest.Object) bool {
		return add(o.Node, func() draft.Fields { return o.Object })
	})
	return byKind
}

// gathering sorts documents into clusters, by name and else by folder.
type gathering struct {
	clusters []*cluster
	diags    *diag.List
}

func gather(byKind map[string][]*source, diags *diag.List) []*cluster {
	g := &gathering{diags: diags}
	for _, s := range byKind[installKind] {
		installer.Respell(s.fields)
		delete(s.fields, "pullSecret")
		if c := g.start(s.name(), s); c != nil {
			c.install, c.importer = s, cmp.Or(importers.Among(draft.Map(s.fields, "platform")), c.importer)
		}
	}
	for _, s := range byKind[agentKind] {
		if c := g.join(s.name(), s, (*cluster).awaitsAgent); c != nil {
			c.agent = s
		}
	}
	for _, s := range byKind["metadata.json"] {
		g.addMetadata(s, byKind["MachineSet"])
	}
	for _, s := range byKind["MachineSet"] {
		g.addMachineSet(s)
	}
	for _, s := range slices.Concat(byKind["ClusterAutoscaler"], byKind["MachineAutoscaler"], byKind["MachineHealthCheck"]) {
		if prepareMachineObject(s); g.giveToItsSet(s) {
			continue
		}
		if len(g.clusters) == 1 {
			g.clusters[0].resources = append(g.clusters[0].resources, s)
		} else {
			diags.Add(diag.LeftOut, s, "%s/%s is not in the spec: it is unclear whose it is; import it with one cluster's MachineSets", s.kind, s.name())
		}
	}
	return g.clusters
}

// giveToItsSet reports whether the document is the first MachineAutoscaler of one of the MachineSets.
func (g *gathering) giveToItsSet(s *source) bool {
	for _, c := range g.clusters {
		for _, set := range c.sets {
			isFree := set.scaler == nil || set.scaler.isImplied && set.scaler.name() == s.name()
			if s.kind == kube.MachineAutoscaler.Kind && isFree && scalingOf(s).ScaleTargetRef.Name == set.name() {
				set.scaler = s
				return true
			}
		}
	}
	return false
}

func (g *gathering) start(name string, s *source) *cluster {
	if i := slices.IndexFunc(g.clusters, func(c *cluster) bool { return c.Name == name }); i >= 0 {
		g.diags.Add(diag.NotImported, s, "this %s is not in the spec: %s also describes a cluster named %s; import them apart", s.kind, g.clusters[i].first.at, name)
		return nil
	}
	c := newCluster(name, s, g.diags)
	g.clusters = append(g.clusters, c)
	return c
}

// join returns the cluster of that name that has room for the document, or else the only one with room in its folder, or a new one.
func (g *gathering) join(name string, s *source, hasRoom func(*cluster) bool) *cluster {
	var beside []*cluster
	for _, c := range g.clusters {
		switch {
		case !hasRoom(c):
		case c.Name == name:
			return c
		case c.install != nil && (len(g.clusters) == 1 || filepath.Dir(c.first.at.File) == filepath.Dir(s.at.File)):
			beside = append(beside, c)
		}
	}
	if len(beside) == 1 {
		return beside[0]
	}
	return g.start(cmp.Or(name, "cluster"), s)
}

// addMetadata takes a metadata.json that names no platform to be of the one that the other documents have.
func (g *gathering) addMetadata(s *source, machineSets []*source) {
	importer := importers.Among(s.fields)
	for _, c := range g.clusters {
		importer = cmp.Or(importer, draft.Unless(importers.Fallback, c.importer))
	}
	if importer == nil && machineSets != nil {
		importer = importerOfSet(machineSets[0])
	}
	if importer == nil {
		var names []string
		for _, known := range importers.Provisioned {
			names = append(names, known.Name)
		}
		g.diags.Add(diag.LeftOut, s, "this metadata.json is not in the spec: only a cluster on %s needs its infraID",
			strings.Join(names, " or "))
		return
	}
	facts := draft.Decode[installed](s.fields)
	hasRoom := func(c *cluster) bool { return c.awaitsInfraID(importer) }
	if c := g.join(cmp.Or(facts.ClusterName, nameIn(facts.InfraID)), s, hasRoom); c != nil {
		c.importer, c.metadata, c.infraID = importer, s, facts.InfraID
	}
}

// importerOfSet is never nil, since take leaves the MachineSets of other platforms where they are.
func importerOfSet(s *source) *draft.Importer {
	kind, _ := platform.ProviderSpecIn(s.fields)["kind"].(string)
	return importers.OfProviderSpec(kind)
}

func (g *gathering) addMachineSet(s *source) {
	set, importer := newMachineSet(s), importerOfSet(s)
	if _, isReadable := set.problems(); !isReadable {
		g.diags.Add(diag.NotImported, s, "MachineSet/%s is not in the spec: a field of its providerSpec has the wrong type; "+
			"`virtwave check` names it once the file is under a spec's resources", s.name())
		return
	}
	hasRoom := func(c *cluster) bool {
		return c.awaitsInfraID(importer) && importer.Holds(c.install.fields, set.ProviderSpec)
	}
	isNamesake := func(c *cluster) bool {
		return c.Name == nameIn(set.infraID) && c.awaitsInfraID(importer) && !hasRoom(c)
	}
	var c *cluster
	if i := slices.IndexFunc(g.clusters, func(c *cluster) bool { return c.infraID == set.infraID && c.importer == importer }); i >= 0 {
		c = g.clusters[i]
	} else if i = slices.IndexFunc(g.clusters, isNamesake); i >= 0 {
		g.diags.Add(diag.NotImported, s, "MachineSet/%s is not in the spec: its region or server is not the one in %s; "+
			"make them agree, or import them apart", s.name(), g.clusters[i].first.at)
		return
	} else if c = g.join(nameIn(set.infraID), s, hasRoom); c == nil {
		return
	}
	if i := slices.IndexFunc(c.sets, func(other *machineSet) bool { return other.name() == s.name() }); i < 0 {
		c.importer, c.infraID, c.sets = importer, set.infraID, append(c.sets, set)
	} else if draft.Difference(c.sets[i].fields, s.fields) != "" {
		g.diags.Add(diag.NotImported, s, "MachineSet/%s differs from the one at %s, which is used instead; import them apart", s.name(), c.sets[i].at)
	}
}

func (c *cluster) awaitsAgent() bool {
	return c.agent == nil && (c.importer == importers.Fallback || c.importer.HasAgent)
}

func (c *cluster) awaitsInfraID(importer *draft.Importer) bool {
	return c.infraID == "" && c.install != nil && c.importer == importer
}

var randomSuffix = lazy.Regexp(`-[a-z0-9]{5}$`)

// nameIn returns the cluster's name that the installer made an infraID from.
func nameIn(infraID string) string {
	return valid.CleanName(randomSuffix().ReplaceAllString(infraID, ""))
}
