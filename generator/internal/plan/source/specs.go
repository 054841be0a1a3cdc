package source

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// specs are those of one side, with what is wrong with them.
type specs struct {
	loader *spec.Loader
	loaded []spec.Spec
	diags  diag.List
	// brought are the documents of those that no path names, and only a Cluster lists.
	brought map[*document.Node]bool
}

func newSpecs(loader spec.Loader) *specs {
	return &specs{loader: platforms.NewLoader(loader), brought: map[*document.Node]bool{}}
}

// load adds the specs in a path. Finding none is for the caller to judge, since the other side may have some.
func (s *specs) load(path string) {
	s.loader.Diags = &diag.List{}
	s.loaded = append(s.loaded, s.loader.Paths([]string{path})...)
	for _, d := range s.loader.Diags.Sorted() {
		if d.Rule != diag.NoSpec {
			s.diags.Add(d.Rule, d.Location, "%s", d.Message)
		}
	}
}

// addListed has each Cluster bring the wanted Workloads that it lists, whose VMs go when it drops them.
func (s *specs) addListed(isWanted func(*spec.Workload) bool) {
	seen := map[spec.Spec]bool{}
	s.loaded = slices.DeleteFunc(s.loaded, func(one spec.Spec) bool {
		defer func() { seen[one] = true }()
		return seen[one]
	})
	for _, loaded := range s.loaded {
		if c, isCluster := loaded.(*spec.Cluster); isCluster {
			for _, w := range c.Workloads {
				if !seen[w] && isWanted(w) {
					s.loaded, seen[w], s.brought[w.Node()] = append(s.loaded, w), true, true
				}
			}
		}
	}
}

func everyWorkload(*spec.Workload) bool { return true }

// render returns the bundles, and lets go of the specs, which take much memory.
func (s *specs) render() []*bundle.Bundle {
	bundles := render.Specs(s.loaded, render.Request{}, &s.diags)
	s.loader, s.loaded = nil, nil
	return bundles
}

// treeOf describes what a spec renders to. Its objects hold their bodies until pack is called.
func treeOf(b *bundle.Bundle) *estate.Tree {
	s := b.Origin.(spec.Spec)
	t := &estate.Tree{Kind: b.Kind, Name: b.Name, Target: b.Target, Path: b.Path, File: s.Location().File}
	t.Spec, t.Chain = s.Head().Node(), s.Head().Chain
	apps := map[string]*estate.Object{}
	for _, built := range b.Objects {
		if built.Role == bundle.InstallSecret {
			continue
		}
		o := estate.NewObject(built.Body)
		o.Built, o.IsBorrowed = built, built.Borrowed && o.IsApplication()
		t.Add(o)
		switch {
		case built.Role == bundle.RootApplication && o.IsApplication():
			apps[""], o.Folder = o, argocd.RootFolder(s.Shared().GitOps.Layout)
			t.SetRoot(o)
		case built.Role == bundle.ChildApplication && o.IsApplication():
			apps[built.Child], o.Folder = o, argocd.FolderOf(built.Child)
			o.DeliverBy(t.Root)
		default:
			o.DeliverBy(apps[built.Child])
		}
	}
	for _, built := range b.Retired {
		if o := estate.NewObject(built.Body); o.Is(kube.VirtualMachine) || o.Is(kube.Claim) || o.Is(kube.Secret) {
			o.Built, o.IsGrowth = built, o.Is(kube.Claim)
			t.AddRetired(o)
		}
	}
	for _, d := range s.Head().Diags.Sorted() {
		if d.Rule.Severity == diag.Error && d.Path != "" {
			t.Mistakes = append(t.Mistakes, d.Path)
		}
	}
	t.Cluster = clusterOf(s)
	if c, isCluster := s.(*spec.Cluster); isCluster && !c.Spec.IsUnmanaged() {
		addUnsynced(t, b, c)
	}
	return t
}

// clusterOf describes the Cluster that a spec is or names.
func clusterOf(s spec.Spec) estate.ClusterSpec {
	c, _ := s.(*spec.Cluster)
	if w, isWorkload := s.(*spec.Workload); isWorkload {
		c = w.Cluster
	}
	switch {
	case c == nil:
		return estate.ClusterSpec{}
	case c.Spec.GitOps == nil:
		return estate.ClusterSpec{Name: c.Metadata.Name}
	}
	return estate.ClusterSpec{Name: c.Metadata.Name, Root: c.Spec.GitOps.Name, Path: c.Spec.GitOps.Path}
}

// addUnsynced adds a Cluster's installer inputs and managed pools.
func addUnsynced(t *estate.Tree, b *bundle.Bundle, c *spec.Cluster) {
	add := func(id kube.ID, value any, built *bundle.Object, isSpecOnly bool) *estate.Object {
		o := estate.NewUnsynced(id, value)
		o.Built, o.IsSpecOnly = built, isSpecOnly
		t.Add(o)
		return o
	}
	for _, document := range b.Documents {
		id, built := kube.ID{Name: b.Name}, &bundle.Object{Origin: c.Spec.Node(), PatchedBy: document.PatchedBy}
		if id.Kind = document.Kind; id.Is(kube.HybridOverlay) {
			id.Name, built.Origin = "cluster", c.Spec.At("network", "hybrid")
		}
		add(id, document.Value, built, document.FolderOnly)
	}
	if managed := platforms.Of(c).ManagedPools(); managed != nil {
		for _, pool := range managed.Pools {
			o := add(kube.ID{GroupKind: kube.ManagedPool, Name: pool.Name}, &pool.Settings, &bundle.Object{Origin: pool.Origin}, true)
			o.Pool = &estate.ManagedPool{Service: managed.Service, Script: managed.Script, Delete: pool.Delete}
		}
	}
}

// pack frees what the builders made, so that two renders of a fleet are never in memory together.
func pack(trees []*estate.Tree, likeManifests bool) {
	var objects []*estate.Object
	for _, t := range trees {
		objects = append(append(objects, t.Objects...), t.Retired...)
	}
	_ = parallel.Each(len(objects), func(i int) error { // An object keeps its own error.
		if objects[i].Pack(likeManifests); objects[i].Built != nil {
			objects[i].Built.Body = nil
		}
		return nil
	})
}
