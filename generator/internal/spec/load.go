package spec

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// Loader reads the specs of one run, each file once.
type Loader struct {
	// Diags takes the findings that belong to no one spec.
	Diags *diag.List
	// Root is the repository that named files must stay in. By default it is found from each spec's place.
	Root string
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Fetch, if set, is told of each file that a spec names just before it is read, and may put it in place.
	Fetch func(path string)

	files    map[string]*file
	specs    map[*document.Node]Spec
	gitRoots map[string]string
	// machines, disks and bytes count what the run has expanded to.
	machines, disks, bytes int
}

// Paths loads the specs in files, in folders and on standard input.
func (l *Loader) Paths(paths []string) []Spec {
	var documents []*document.Node
	for _, path := range paths {
		if path == "-" {
			documents = append(documents, l.specsIn(l.stdin())...)
		} else if info, err := os.Stat(path); err == nil && info.IsDir() {
			documents = append(documents, l.search(path)...)
		} else {
			documents = append(documents, l.specsIn(l.open(path, l.rootFor(filepath.Dir(path))))...)
		}
	}
	return l.loadAll(documents, strings.Join(paths, ", "))
}

// Named loads the specs in one file that must lie inside the repository, or with no name, those in the working directory itself.
func (l *Loader) Named(name string) []Spec {
	if name == "" {
		return l.loadAll(l.specsBeside("."), ".")
	}
	path, err := confine(&document.Origin{Dir: ".", Root: l.rootFor(".")}, name)
	if err != nil {
		l.Diags.Add(document.RuleFor(err), diag.Location{File: name}, "%s", err)
		return nil
	}
	return l.loadAll(l.specsIn(l.open(path, l.rootFor("."))), name)
}

// Config loads the spec that kustomize or kpt handed over, naming it by kind and name since its file is unknown.
func (l *Loader) Config(config *yaml.RNode) []Spec {
	name := cmp.Or(config.GetKind(), "functionConfig") + "/" + config.GetName()
	origin := &document.Origin{Name: name, Dir: ".", Root: l.rootFor("."), NoPositions: true}
	root := document.FromYAML(config.YNode(), origin, l.Diags)
	if root == nil {
		return nil
	}
	return l.loadAll([]*document.Node{root}, name)
}

func (l *Loader) loadAll(documents []*document.Node, searched string) []Spec {
	var specs []Spec
	seen := map[*document.Node]bool{}
	for _, root := range documents {
		if seen[root] || root.At("spec", "abstract").Plain() == true {
			continue
		}
		seen[root] = true
		if loaded := l.load(root); loaded != nil {
			specs = append(specs, loaded)
		}
	}
	for _, loaded := range specs {
		if cluster, ok := loaded.(*Cluster); ok {
			l.loadWorkloads(cluster)
		}
	}
	if len(specs) == 0 && !l.Diags.HasErrors() {
		l.Diags.Add(diag.NoSpec, diag.Location{File: searched}, "no spec to render; `virtwave init` prints one to start from")
	}
	return specs
}

// specsIn returns the specs of a file that the user named as one.
func (l *Loader) specsIn(f *file) []*document.Node {
	if f.err != nil {
		l.Diags.Add(document.RuleFor(f.err), diag.Location{File: f.origin.Name}, "%s", f.err)
		return nil
	}
	documents, ok := f.parse(l.Diags)
	specs := onlySpecs(documents)
	if ok && len(specs) == 0 {
		l.Diags.Add(diag.NoSpec, diag.Location{File: f.origin.Name, Line: 1, Column: 1},
			"this file holds no spec; start it with apiVersion: %s, or convert manifests with `virtwave import`", APIVersion)
		return nil
	}
	for _, other := range documents {
		if !isSpec(other) {
			l.Diags.Add(diag.IgnoredField, other, "this document is not a spec and is not rendered; move it to a file under resources")
		}
	}
	return specs
}

// isSpec is lenient, so that a mistake in apiVersion is reported and does not hide the spec.
func isSpec(root *document.Node) bool {
	version, kind := root.At("apiVersion").Text, root.At("kind").Text
	return strings.Contains(strings.ToLower(version), "virtwave") ||
		!strings.Contains(version, "/") && (kind == KindWorkload || kind == KindCluster)
}

func onlySpecs(documents []*document.Node) []*document.Node {
	return slices.DeleteFunc(slices.Clone(documents), func(root *document.Node) bool { return !isSpec(root) })
}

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
	merged, complete := l.extend(root, w.Diags, nil)
	if reference := merged.At("spec", "cluster"); reference.Kind == document.String {
		if target := l.referenced(reference, KindCluster, w.Diags); target != nil {
			w.Cluster = l.load(target).(*Cluster)
			merged = declineKeys(inheritGitOps(merged, w.Cluster))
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
	merged, complete := l.extend(root, c.Diags, nil)
	l.decode(merged, c, complete)
	if !c.Unusable {
		c.resolve()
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
			c.Workloads = append(c.Workloads, l.load(target).(*Workload))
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
	finished := decoder.Decode(merged, into)
	if head.Unusable = !finished || common.Node() == nil || common.Node().Kind != document.Mapping; head.Unusable {
		return
	}
	applySilence(common, head.Diags)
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
