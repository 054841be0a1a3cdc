package oracle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

const (
	kindApplication = "Application"
	kindClaim       = "PersistentVolumeClaim"
	kindDataVolume  = "DataVolume"
	kindNamespace   = "Namespace"
	kindVM          = "VirtualMachine"
)

// id is an object's identity. No two groups here share a kind.
type id struct {
	site                  site
	kind, namespace, name string
}

func idOf(at site, m *manifest) id { return id{at, m.Kind, m.Metadata.Namespace, m.Metadata.Name} }

func (i id) String() string {
	return fmt.Sprintf("%s/%s%s on %s", i.kind, i.name, when(i.namespace != "", " in "+i.namespace), i.site)
}

func (i id) isDisk() bool { return i.kind == kindDataVolume || i.kind == kindClaim }

// as is the object of another kind that has the same name.
func (i id) as(kind string) id { return id{i.site, kind, i.namespace, i.name} }

func (i id) compare(other id) int {
	return cmp.Or(cmp.Compare(i.site, other.site), strings.Compare(i.kind, other.kind),
		strings.Compare(i.namespace, other.namespace), strings.Compare(i.name, other.name))
}

// object is what a cluster holds.
type object struct {
	*manifest
	id id
	// tracker names the Application that applied it last, and owner the VM that it is collected with.
	tracker, owner string
	// size is that of a claim, in bytes.
	size int64
}

// destination is the cluster that an Application delivers to.
func (o object) destination() site { return reach(o.id.site, o.Spec.Destination.Server) }

func (o object) tracks(other object) bool {
	return other.tracker == o.id.name && other.id.site == o.destination()
}

// cause is the way in which an object came to be deleted.
type cause string

const (
	pruned          cause = "pruned"
	withApplication cause = "deleted with its Application"
	withNamespace   cause = "deleted with its Namespace"
	withVM          cause = "deleted with its VM"
	withDataVolume  cause = "deleted with its DataVolume"
	byHand          cause = "deleted by hand"
)

func (c cause) isArgoCDs() bool { return c == pruned || c == withApplication }

type deletion struct {
	cause cause
	// story follows the causes back to the first.
	story string
}

// world is every cluster, with an Argo CD in each that follows one repository.
type world struct {
	git     repository
	objects map[id]object
	// deleted has the first deletion of each object, even if it was made again.
	deleted map[id]deletion
	// shrunk has the claims that a sync asked to be smaller, and the Application that asked.
	shrunk map[id]string
	// deletedAsPartial has the claims that Argo CD deleted when all it had applied to them was a size.
	deletedAsPartial map[id]deletion
}

func newWorld(git repository, objects map[id]object) *world {
	return &world{git, objects, map[id]deletion{}, map[id]string{}, map[id]deletion{}}
}

// all is in a fixed order, so that a seed always ends the same way.
func (w *world) all(keep func(object) bool) []object {
	var objects []object
	for o := range maps.Values(w.objects) {
		if keep(o) {
			objects = append(objects, o)
		}
	}
	slices.SortFunc(objects, func(a, b object) int { return a.id.compare(b.id) })
	return objects
}

func (w *world) ofKind(kind string) []object {
	return w.all(func(o object) bool { return o.id.kind == kind })
}

func (w *world) wantedBy(app object) []*manifest {
	return w.git.read(app.Spec.Source.Path, app.Spec.Source.Directory.Recurse)
}

// put creates or updates an object. KubeVirt gives a VM the disks of its templates, and never takes one away.
func (w *world) put(at site, m *manifest, tracker string) {
	i := idOf(at, m)
	if i.kind == kindClaim {
		w.putClaim(i, m, tracker)
		return
	}
	w.objects[i] = object{manifest: m, id: i, tracker: tracker, owner: w.objects[i].owner}
	for _, template := range m.Spec.DataVolumeTemplates {
		diskID := id{at, kindDataVolume, i.namespace, template.Metadata.Name}
		disk, exists := w.objects[diskID]
		if !exists {
			disk = object{manifest: &template, id: diskID}
		}
		disk.owner = cmp.Or(disk.owner, i.name)
		w.objects[diskID] = disk
	}
}

// prune deletes what an Application tracks and its folder lacks.
func (w *world) prune(app object) {
	wanted := w.wantedBy(app)
	// A folder that is gone is an error, and an automatic sync refuses to prune everything.
	if len(wanted) == 0 {
		return
	}
	for _, o := range w.all(app.tracks) {
		stays := slices.ContainsFunc(wanted, func(m *manifest) bool { return idOf(o.id.site, m) == o.id })
		if !stays && !o.hasSyncOption("Prune=false") {
			w.delete(o, pruned, fmt.Sprintf(" by %s, reading %s", app.id, app.Spec.Source.Path))
		}
	}
}

// delete removes an object and all that goes with it.
func (w *world) delete(o object, why cause, details string) {
	if _, exists := w.objects[o.id]; !exists {
		return
	}
	delete(w.objects, o.id)
	story := string(why) + details
	if _, before := w.deleted[o.id]; !before {
		w.deleted[o.id] = deletion{why, story}
	}
	take := func(why cause, goes func(object) bool) {
		for _, other := range w.all(goes) {
			w.delete(other, why, fmt.Sprintf(" %s, which is %s", o.id.name, story))
		}
	}
	switch o.id.kind {
	case kindApplication:
		if slices.Contains(o.Metadata.Finalizers, "resources-finalizer.argocd.argoproj.io") {
			take(withApplication, func(other object) bool {
				return o.tracks(other) && !other.hasSyncOption("Delete=false")
			})
		}
	case kindNamespace:
		take(withNamespace, func(other object) bool {
			return other.id.site == o.id.site && other.id.namespace == o.id.name
		})
	case kindVM:
		take(withVM, func(other object) bool { return other.ownedBy(o.id) })
	case kindDataVolume:
		take(withDataVolume, func(other object) bool { return other.id == o.id.as(kindClaim) })
	case kindClaim:
		if o.isPartial() && why.isArgoCDs() {
			w.deletedAsPartial[o.id] = deletion{why, story}
		}
	}
}

func (o object) ownedBy(vm id) bool { return vm == id{o.id.site, kindVM, o.id.namespace, o.owner} }

// disks are the names of those that a VM attaches. A DataVolume and its claim have one name.
func (o object) disks() (names []string) {
	for _, v := range o.Spec.Template.Spec.Volumes {
		if name := cmp.Or(v.DataVolume.Name, v.PersistentVolumeClaim.ClaimName); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (o object) uses(disk string) bool { return slices.Contains(o.disks(), disk) }
