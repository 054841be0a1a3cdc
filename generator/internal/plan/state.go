package plan

import (
	"cmp"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/workload"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// state is one side of a plan: all that some specs, trees or manifests put on their clusters.
type state struct {
	objects []*object
	// byID holds the first of the objects that share an identity, as those of different clusters may, and namesakes the rest.
	byID      map[kube.ID]*object
	namesakes map[ownedID]*object
	// specs holds the merged text of each spec by Kind/name. Trees and manifests have none.
	specs map[string]*document.Node
	// vms is built only if something that VMs use has changed.
	vms func() *vmIndex
	// supplied holds what the objects supply.
	supplied func() map[kube.ID]bool
	// groups holds each entry of vms by Kind/name and key.
	groups func() map[[2]string]*document.Node
	// layouts holds each spec's gitops.layout, as its Applications show it.
	layouts func() map[string]string
}

type ownedID struct {
	owner string
	kube.ID
}

func newState() *state {
	s := &state{namesakes: map[ownedID]*object{}, byID: map[kube.ID]*object{}, specs: map[string]*document.Node{}}
	s.vms = sync.OnceValue(s.indexVMs)
	s.supplied = sync.OnceValue(s.indexSupplied)
	s.groups = sync.OnceValue(s.indexGroups)
	s.layouts = sync.OnceValue(s.inferLayouts)
	return s
}

// isEmpty reports whether nothing was found to compare.
func (s *state) isEmpty() bool { return len(s.objects) == 0 && len(s.specs) == 0 }

// fromBundles returns what specs render to.
func fromBundles(bundles []*bundle.Bundle, shared sharedNames) *state {
	s := newState()
	// A Workload's root Application is in its Cluster's bundle too, where it has an Application above it.
	roots := map[kube.Body]*object{}
	for _, b := range bundles {
		name := b.Owner()
		owner := shared.ownerOf(name, nodeOf(b.Origin))
		s.specs[owner] = nodeOf(b.Origin)
		var root *object
		children := map[string]*object{}
		for _, built := range b.Objects {
			if built.Role == bundle.InstallSecret {
				continue
			}
			o := roots[built.Body]
			if o == nil {
				o = newObject(built)
				o.body, o.built = built.Body, built
				if o.owner == name {
					o.owner = owner
				}
				s.add(o)
			}
			switch {
			case built.Role == bundle.RootApplication:
				root, roots[built.Body], o.built, o.owner = o, o, built, owner
			case built.Role == bundle.ChildApplication:
				children[built.Child], o.app = o, root
			case children[built.Child] != nil:
				o.app = children[built.Child]
			default:
				o.app = root
			}
			if built.Borrowed {
				roots[built.Body] = o
			}
		}
		if c, isCluster := b.Origin.(*spec.Cluster); isCluster {
			s.addUnsynced(owner, b, c)
		}
	}
	return s
}

func (s *state) add(o *object) {
	s.objects = append(s.objects, o)
	s.index(o)
}

func (s *state) index(o *object) {
	if s.byID[o.ID] == nil {
		s.byID[o.ID] = o
	} else {
		s.namesakes[ownedID{o.owner, o.ID}] = o
	}
}

func (s *state) owned(owner string, id kube.ID) *object {
	if o := s.byID[id]; o != nil && o.owner == owner {
		return o
	}
	return s.namesakes[ownedID{owner, id}]
}

// pack frees what the builders made, so that two renders of a fleet are never in memory together.
func (s *state) pack(likeManifests bool) {
	_ = parallel.Each(len(s.objects), func(i int) error {
		if o := s.objects[i]; o.built != nil {
			o.content, o.body, o.built.Body = pack(o.body, likeManifests), nil, nil
		}
		return nil
	})
}

// find returns a core object that another names, preferring one of the same spec.
func (s *state) find(from *object, kind, namespace, name string) *object {
	id := kube.ID{GroupKind: schema.GroupKind{Kind: kind}, Namespace: namespace, Name: name}
	return cmp.Or(s.owned(from.owner, id), s.byID[id])
}

func (s *state) indexGroups() map[[2]string]*document.Node {
	groups := map[[2]string]*document.Node{}
	for owner, root := range s.specs {
		for _, entry := range root.At("spec", "vms").Children {
			groups[[2]string{owner, entry.Key}] = entry
		}
	}
	return groups
}

func (s *state) inferLayouts() map[string]string {
	layouts := map[string]string{}
	for _, o := range s.objects {
		switch {
		case o.application == nil:
		case partOf(o) == argocd.ManifestDir:
			layouts[o.owner] = spec.LayoutSingle
		case partOf(o) == workload.VMLayer.Name || strings.HasPrefix(o.owner, spec.KindCluster):
			layouts[o.owner] = spec.LayoutLayers
		default:
			layouts[o.owner] = cmp.Or(layouts[o.owner], spec.LayoutPerVM)
		}
	}
	for owner, root := range s.specs {
		layouts[owner] = cmp.Or(root.At("spec", "gitops", "layout").Text, spec.LayoutLayers)
	}
	return layouts
}
