package oracle

import (
	"maps"
	"slices"
)

// snapshot is one commit's trees, and the root Applications in them that are applied by hand.
type snapshot struct {
	git   repository
	roots []root
	// attached are claims that are there even if no tree makes them.
	attached []id
}

// install is the clusters once everything in the commit has synced.
func (s snapshot) install() *world {
	w := newWorld(s.git, map[id]object{})
	for _, claim := range s.attached {
		w.objects[claim] = object{manifest: &manifest{Kind: kindClaim}, id: claim}
	}
	s.applyRoots(w)
	w.settle(w.applyThenPrune)
	return w
}

func (s snapshot) applyRoots(w *world) {
	for _, r := range s.roots {
		w.put(r.argoCD, s.git.rootApplication(r.folder), "")
	}
}

// rollout is a commit on its way to the clusters.
type rollout struct {
	// before and after are the clusters as each commit alone would leave them.
	before, after *world
	next          snapshot
}

// order is one way for the races between Applications to turn out. Each syncs by itself, so any order can happen.
type order struct {
	name string
	play func(rollout, *world)
}

// orders are the extremes. What any of them deletes is a loss.
var orders = []order{
	// Nothing is taken over or newly protected until all that can be deleted has been.
	{"deletions first", rollout.deleteFirst},
	// An Application on its way out first syncs its old folder, which can lift an object's protection,
	// or, if another tree is there now, make that tree's objects its own.
	{"applies first", func(r rollout, w *world) {
		w.settle(func(apps []object) { w.applyThenPrune(r.staleLast(apps)) })
		r.deleteRetiredRoots(w)
		r.next.applyRoots(w)
		w.pruneAll(w.ofKind(kindApplication))
	}},
	// The same, but nothing takes its objects back before they are deleted.
	{"one stale sync first", func(r rollout, w *world) {
		for _, app := range w.ofKind(kindApplication) {
			if r.isStale(app) {
				w.applyThenPrune([]object{app})
			}
		}
		r.deleteFirst(w)
	}},
}

func (r rollout) deleteFirst(w *world) {
	r.deleteRetiredRoots(w)
	w.settle(w.pruneThenApplyChildren)
	// A root that is being unlisted is applied by hand only later, which would save it from its Cluster.
	for _, root := range r.next.roots {
		if app := r.next.git.rootApplication(root.folder); w.objects[idOf(root.argoCD, app)].tracker == "" {
			w.put(root.argoCD, app, "")
		}
	}
	w.settle(w.pruneThenApplyChildren)
}

// play is the clusters after the commit has synced in one order.
func (r rollout) play(o order) *world {
	w := newWorld(r.next.git, maps.Clone(r.before.objects))
	o.play(r, w)
	// A root that was unlisted has been pruned by now, and is applied by hand.
	r.next.applyRoots(w)
	w.settle(w.applyThenPrune)
	// What an Application was refused on its way elsewhere is over by now. Only a sync that goes on failing counts.
	clear(w.shrunk)
	w.applyThenPrune(w.ofKind(kindApplication))
	return w
}

// deleteRetiredRoots deletes each hand-applied root that the commit drops.
// One that turns up in another Argo CD has moved: it stays behind, and goes on syncing.
func (r rollout) deleteRetiredRoots(w *world) {
	for _, old := range r.before.ofKind(kindApplication) {
		kept := slices.ContainsFunc(r.after.ofKind(kindApplication), func(app object) bool {
			_, existed := r.before.objects[app.id]
			return app.id == old.id || app.id.name == old.id.name && !existed
		})
		if live, exists := w.objects[old.id]; exists && old.tracker == "" && !kept {
			w.delete(live, byHand, "")
		}
	}
}

// isStale reports whether an Application is yet to be pointed elsewhere, or deleted.
func (r rollout) isStale(app object) bool {
	final, stays := r.after.objects[app.id]
	return !stays || final.Spec.Source != app.Spec.Source || final.destination() != app.destination()
}

// staleLast lets a stale Application win each fight over an object.
func (r rollout) staleLast(apps []object) []object {
	var current, stale []object
	for _, app := range apps {
		if !r.isStale(app) {
			current = append(current, app)
		} else {
			stale = append(stale, app)
		}
	}
	return append(current, stale...)
}

// settle repeats a round of syncs until it changes nothing. Two Applications can fight over an object for ever.
func (w *world) settle(round func(apps []object)) {
	const rounds = 12
	for range rounds {
		before := maps.Clone(w.objects)
		if round(w.ofKind(kindApplication)); maps.Equal(before, w.objects) {
			return
		}
	}
}

func (w *world) pruneAll(apps []object) {
	for _, app := range apps {
		w.prune(app)
	}
}

func (w *world) applyThenPrune(apps []object) {
	for _, app := range apps {
		for _, m := range w.wantedBy(app) {
			w.put(app.destination(), m, app.id.name)
		}
	}
	w.pruneAll(apps)
}

// pruneThenApplyChildren applies only Applications, and none that another tracks.
func (w *world) pruneThenApplyChildren(apps []object) {
	w.pruneAll(apps)
	for _, app := range apps {
		if _, alive := w.objects[app.id]; !alive {
			continue
		}
		for _, m := range w.wantedBy(app) {
			tracker := w.objects[idOf(app.destination(), m)].tracker
			if m.Kind == kindApplication && (tracker == "" || tracker == app.id.name) {
				w.put(app.destination(), m, app.id.name)
			}
		}
	}
}
