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

// Loader reads the specs of one run, each file once. Make one with platforms.NewLoader.
type Loader struct {
	// Diags takes the findings that belong to no one spec.
	Diags *diag.List
	// Root is the repository that named files must stay in. By default it is found from each spec's place.
	Root string
	// AllowEmpty makes it no error to find no spec in a folder.
	AllowEmpty bool
	// Target, if set, is the only one loaded of each Workload that has targets, apart from those that a Cluster lists.
	Target string
	// OneTarget is for a stream. Without Target, a Workload that has several must then pick one by its annotation.
	OneTarget bool
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Fetch, if set, is told of each file that a spec names just before it is read, and may put it in place.
	Fetch func(path string)
	// ResolvePlatform applies the defaults that depend on a Cluster's platform, which this package does not know.
	ResolvePlatform func(*Cluster)

	files    map[string]*file
	clusters map[*document.Node]*Cluster
	families map[*document.Node]*family
	lastRoot struct{ dir, root string }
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
	// Checked even for a run without a Cluster, so that the first test of a new caller finds the mistake.
	if l.ResolvePlatform == nil {
		panic("spec: this Loader was not made by platforms.NewLoader")
	}
	var specs []Spec
	seen := map[*document.Node]bool{}
	for _, root := range documents {
		if seen[root] || isAbstract(root) {
			continue
		}
		seen[root] = true
		specs = append(specs, l.load(root)...)
	}
	for _, loaded := range specs {
		if cluster, ok := loaded.(*Cluster); ok {
			l.loadWorkloads(cluster)
		}
	}
	l.checkPicked(searched)
	if len(specs) == 0 && !l.AllowEmpty && !l.Diags.HasErrors() {
		l.Diags.Add(diag.NoSpec, diag.Location{File: searched}, "no spec to render; `virtwave init` prints one to start from, and one with abstract: true is read only through those that extend it")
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
