package spec

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// load returns a Cluster, or a Workload for each target that the run is about.
func (l *Loader) load(root *document.Node) (loaded []Spec) {
	switch root.At("kind").Text {
	case KindWorkload:
		f := l.familyOf(root)
		for _, target := range l.pickTargets(f) {
			loaded = append(loaded, l.loadWorkload(f, target))
		}
	case KindCluster:
		loaded = append(loaded, l.loadCluster(root))
	default:
		reportKind(root, l.Diags)
	}
	return loaded
}

func reportKind(root *document.Node, diags *diag.List) {
	kind := root.At("kind")
	miscased := slices.IndexFunc(root.Children, func(entry *document.Node) bool { return strings.EqualFold(entry.Key, "kind") })
	switch {
	case kind.Present():
		diags.Add(diag.UnknownKind, kind, "%q is not a kind of spec; %s", kind.Text, diag.Instead(kind.Text, []string{KindWorkload, KindCluster}))
	case miscased >= 0:
		diags.Add(diag.UnknownField, root.Children[miscased].KeyLocation(), "field names are case-sensitive; write kind")
	default:
		diags.Add(diag.MissingField, kind, "kind is required; write kind: %s or kind: %s", KindWorkload, KindCluster)
	}
}

func (l *Loader) loadWorkload(f *family, target string) *Workload {
	if known := f.loaded[target]; known != nil {
		return known
	}
	w := &Workload{Header: Header{Diags: &diag.List{}, Chain: f.chain, Target: target}, ClusterByTarget: f.clusters}
	f.loaded[target] = w
	w.Diags.Include(&f.diags)
	merged, isPlaced := f.documentOf(target, w.Diags), true
	if reference := merged.At("spec", "cluster"); reference.Kind == document.String {
		if named := l.referenced(reference, KindCluster, w.Diags); named != nil {
			w.Cluster = l.loadCluster(named)
			merged = declineKeys(inheritGitOps(merged, w.Cluster, w.Diags))
		} else {
			// Without its Cluster, a target would seem to collide with the others.
			isPlaced = target == ""
		}
	}
	merged, withinLimits := l.applyDefaults(merged, w.Diags)
	l.decode(merged, w, f.complete && withinLimits && isPlaced)
	if !w.Unusable {
		w.resolve()
		w.Unusable = !l.weigh(w) || !l.fillVariables(w)
	}
	return w
}

func (l *Loader) loadCluster(root *document.Node) *Cluster {
	if known := l.clusters[root]; known != nil {
		return known
	}
	c := &Cluster{Header: Header{Diags: &diag.List{}}}
	if l.clusters == nil {
		l.clusters = map[*document.Node]*Cluster{}
	}
	l.clusters[root] = c
	merged, complete := l.extend(root, c.Diags, &c.Chain)
	// Only what virtwave installs or adds to needs a platform.
	if platform := merged.At("spec", "platform"); !platform.Present() && merged.At("spec", "managed").Plain() == false {
		c.Diags.Mute(platform)
	}
	l.decode(merged, c, complete)
	if !c.Unusable {
		c.resolve(l.ResolvePlatform)
	}
	return c
}

// loadWorkloads runs after the Cluster is cached, because its Workloads usually name it back.
func (l *Loader) loadWorkloads(c *Cluster) {
	for _, reference := range c.Spec.At("workloads").Children {
		if reference.Kind != document.String {
			continue
		}
		named := l.referenced(reference, KindWorkload, c.Diags)
		if named == nil {
			continue
		}
		f := l.familyOf(named)
		targets := l.targetsOn(c, f)
		if len(targets) == 0 {
			c.Diags.Add(diag.NoTargetHere, reference, "no target of this Workload names the Cluster %s, so none is delivered; "+
				"give a target that cluster, or remove this line", c.Metadata.Name)
		}
		for _, target := range targets {
			w := l.loadWorkload(f, target)
			if c.Workloads = append(c.Workloads, w); !slices.Contains(w.ListedBy, c) {
				w.ListedBy = append(w.ListedBy, c)
			}
		}
	}
}

func (l *Loader) decode(merged *document.Node, into Spec, complete bool) {
	head, common := into.Head(), into.Shared()
	if !complete {
		head.Source, head.Unusable = document.SourceAt(merged), true
		return
	}
	finished := l.decoder(head.Diags).Decode(withOwnGitOps(merged), strings.ToLower(merged.At("kind").Text), into)
	if head.Unusable = !finished || common.Node() == nil || common.Node().Kind != document.Mapping; head.Unusable {
		return
	}
	applySilence(common, head.Diags)
	checkAccept(common, head.Diags)
	head.Unusable = !l.loadResources(head, common)
	if common.GitOps != nil {
		common.GitOps.resolve(treeName(head.Metadata.Name, head.Target))
		if common.GitOps.Delivery == DeliveryPlugin {
			l.locate(head)
		}
	}
}

func applySilence(common *Common, diags *diag.List) {
	for i, id := range common.Silence {
		diags.SilenceID(id, common.At("silence").Item(i))
	}
}

// loadResources reports false once the targets' copies have taken the run past its limit.
func (l *Loader) loadResources(head *Header, common *Common) bool {
	for i := range common.Resources {
		entry := &common.Resources[i]
		var documents []*document.Node
		switch {
		case entry.Inline != nil:
			documents = []*document.Node{entry.Inline}
		case entry.File.Origin != nil:
			documents, _ = l.named(entry.File.Node(), head.Diags).parse(l.Diags)
		}
		entry.Manifests = document.FlattenLists(documents)
		if head.Target == "" {
			continue
		}
		for _, manifest := range entry.Manifests {
			l.bytes += weightOf(manifest)
		}
		if l.bytes > maxBytes {
			head.Diags.Add(diag.LimitExceeded, entry, "with a copy for each target, this run's settings are past the limit of %d MiB; "+
				"render fewer at once, with --target", maxBytes>>20)
			return false
		}
	}
	return true
}
