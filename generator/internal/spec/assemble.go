package spec

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// load returns nil for a document that is of neither kind.
func (l *Loader) load(root *document.Node) Spec {
	if known, ok := l.specs[root]; ok {
		return known
	}
	var loaded Spec
	switch root.At("kind").Text {
	case KindWorkload:
		loaded = l.loadWorkload(root)
	case KindCluster:
		loaded = l.loadCluster(root)
	default:
		reportKind(root, l.Diags)
	}
	if l.specs == nil {
		l.specs = map[*document.Node]Spec{}
	}
	l.specs[root] = loaded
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

func (l *Loader) loadWorkload(root *document.Node) *Workload {
	w := &Workload{Header: Header{Diags: &diag.List{}}}
	merged, complete := l.extend(root, w.Diags, &w.Chain)
	if reference := merged.At("spec", "cluster"); reference.Kind == document.String {
		if target := l.referenced(reference, KindCluster, w.Diags); target != nil {
			w.Cluster = l.load(target).(*Cluster)
			merged = declineKeys(inheritGitOps(merged, w.Cluster, w.Diags))
		}
	}
	merged, withinLimits := l.applyDefaults(merged, w.Diags)
	l.decode(merged, w, complete && withinLimits)
	if !w.Unusable {
		w.resolve()
		w.Unusable = !l.weigh(w)
	}
	return w
}

func (l *Loader) loadCluster(root *document.Node) *Cluster {
	c := &Cluster{Header: Header{Diags: &diag.List{}}}
	merged, complete := l.extend(root, c.Diags, &c.Chain)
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
		if target := l.referenced(reference, KindWorkload, c.Diags); target != nil {
			w := l.load(target).(*Workload)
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
	decoder := document.Decoder{Diags: head.Diags, ReadFile: func(path *document.Node) (*document.Origin, []byte) {
		if f := l.named(path, head.Diags); f != nil {
			return f.origin, f.text
		}
		return nil, nil
	}}
	finished := decoder.Decode(withOwnGitOps(merged), into)
	if head.Unusable = !finished || common.Node() == nil || common.Node().Kind != document.Mapping; head.Unusable {
		return
	}
	applySilence(common, head.Diags)
	checkAccept(common, head.Diags)
	l.loadResources(common, head.Diags)
	if common.GitOps != nil {
		common.GitOps.resolve(head.Metadata.Name)
		if common.GitOps.Delivery == DeliveryPlugin {
			l.locate(head)
		}
	}
}

func applySilence(common *Common, diags *diag.List) {
	for i, id := range common.Silence {
		at := common.At("silence").Item(i)
		switch rule := diag.Lookup(id); {
		case rule == nil:
			diags.Add(diag.InvalidSilence, at, "%q is not a rule; write %s", id,
				cmp.Or(diag.Nearest(id, diag.RuleIDs()), "the id in brackets at the end of the warning"))
		case !rule.CanSilence:
			diags.Add(diag.InvalidSilence, at, "%s is an error and cannot be silenced; fix what it reports", id)
		default:
			diags.Silence(rule)
		}
	}
}

func (l *Loader) loadResources(common *Common, diags *diag.List) {
	for i := range common.Resources {
		entry := &common.Resources[i]
		var documents []*document.Node
		switch {
		case entry.Inline != nil:
			documents = []*document.Node{entry.Inline}
		case entry.File.Origin != nil:
			documents, _ = l.named(entry.File.Node(), diags).parse(l.Diags)
		}
		entry.Manifests = document.FlattenLists(documents)
	}
}
