package plan

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
)

// Each Application syncs by itself, so a commit reaches them in any order. Where that matters, the worst order counts.

// fates records the deletions that take other objects along.
type fates struct {
	// deletedParents are the old Applications and namespaces that are deleted.
	deletedParents map[*estate.Object]bool
	// deletedNamespaces has those namespaces by name.
	deletedNamespaces map[string][]*estate.Object
	// takenOverBy gives, for an old object, the Application that may apply it once more and then delete it.
	takenOverBy map[*estate.Object]*estate.Object
}

func isParent(o *estate.Object) bool { return o.IsApplication() || o.Underlying().Is(kube.Namespace) }

// settleFates repeats until nothing more is deleted, since a parent may be deleted through its own descendants.
func (c *comparison) settleFates() {
	c.fates = fates{map[*estate.Object]bool{}, map[string][]*estate.Object{}, map[*estate.Object]*estate.Object{}}
	parents := slices.DeleteFunc(slices.Clone(c.before.Objects), func(o *estate.Object) bool { return !isParent(o) })
	for known := -1; known < len(c.deletedParents)+len(c.takenOverBy); {
		known = len(c.deletedParents) + len(c.takenOverBy)
		for _, o := range parents {
			if !c.deletedParents[o] && c.wouldBeDeleted(o) {
				if c.deletedParents[o] = true; !o.IsApplication() {
					c.deletedNamespaces[o.Name] = append(c.deletedNamespaces[o.Name], o)
				}
			}
			if o.IsApplication() && o.Folder != "" {
				c.takeFolder(o)
			}
		}
	}
}

// takeFolder allows for the last sync of an Application that the commit deletes or points elsewhere. That sync may still
// read the old folder at the new commit: it takes over what is there now, unprotected if the commit says so, and then deletes it.
func (c *comparison) takeFolder(app *estate.Object) {
	next := app.Counterpart
	cascades := c.deletedParents[app] && app.Cascades()
	movesOn := next != nil && next.Source() != app.Source() && next.Server() == app.Server()
	if !cascades && !movesOn {
		return
	}
	for _, now := range c.after.InFolder(app.Source()) {
		isPruned := movesOn && !now.SurvivesPrune && !c.after.FolderHolds(next.Source(), now)
		if isPruned || cascades && !now.SurvivesCascade {
			c.take(now, app.Server(), app)
		}
	}
}

// take notes that an old Application has an object of the new side applied to a server, and then deleted.
func (c *comparison) take(now *estate.Object, server string, by *estate.Object) {
	old := c.before.Find(now.On(kube.Cluster{Name: by.Cluster.Name, Server: server}))
	// Every Argo CD reaches the same cluster by a URL, whatever Cluster it is on itself.
	if old == nil && server != kube.InCluster && now.Cluster.Server == server {
		old = now.Counterpart
	}
	if old != nil && old != by && c.takenOverBy[old] == nil {
		c.takenOverBy[old] = by
	}
	if now.Cascades() {
		for _, below := range now.Syncs {
			if !below.SurvivesCascade {
				c.take(below, now.Server(), by)
			}
		}
	}
}

// isDeleted reports whether Argo CD deletes an old object. One that is still wanted may then be made anew.
func (c *comparison) isDeleted(o *estate.Object) bool {
	if isParent(o) {
		return c.deletedParents[o]
	}
	return c.wouldBeDeleted(o)
}

// wouldBeDeleted reports whether an old object is deleted, given the parents that are known to be.
func (c *comparison) wouldBeDeleted(o *estate.Object) bool {
	return c.takenOverBy[o] != nil || c.isDeletedAsItIs(o)
}

// isDeletedAsItIs reports whether an old object is deleted as the cluster has it now, without being applied again.
func (c *comparison) isDeletedAsItIs(o *estate.Object) bool {
	switch {
	case c.deletedNamespaceOf(o) != nil:
		return true
	case o.IsPlain():
		return o.Counterpart == nil && !o.SurvivesPrune && c.isWithdrawn(o)
	case o.App == nil:
		// A root Application is deleted by hand, once its spec or its name is gone. Other objects are synced by other means.
		return o.Counterpart == nil && !movesWithItsSpec(o) && !o.SurvivesPrune
	case isRecreatedApplication(o), !o.SurvivesPrune && c.after.Displaces(o) != nil:
		return true
	}
	cascades := c.deletedParents[o.App] && o.App.Cascades() && !o.SurvivesCascade
	if next := o.App.Counterpart; next == nil || next.Server() != o.App.Server() {
		// Once an Application names another server, Argo CD leaves alone what it delivered to the first.
		return cascades && (next == nil || c.isDeletedAsItIs(o.App))
	}
	return cascades || (leavesApplication(o) || isDiverted(o.App)) && !o.SurvivesPrune
}

// deletedNamespaceOf returns the Namespace or Project that takes an old object along, or nil.
func (c *comparison) deletedNamespaceOf(o *estate.Object) *estate.Object {
	for _, namespace := range c.deletedNamespaces[o.Namespace] {
		if namespace.Cluster.Is(o.Cluster) {
			return namespace
		}
	}
	return nil
}

// isWithdrawn picks, among plain manifests that no spec has, those that the spec is meant to replace: VMs, and the
// disks that it takes from them. The rest were never virtwave's business, and stay wherever they are applied from.
func (c *comparison) isWithdrawn(o *estate.Object) bool {
	if !o.IsDisk() {
		return o.Is(kube.VirtualMachine)
	}
	return c.before.FirstVMUsing(o.ID) != nil && c.after.FirstVMUsing(o.ID) == nil
}

// movesWithItsSpec reports whether the object's spec still renders it, but for another cluster.
func movesWithItsSpec(o *estate.Object) bool {
	return o.MovedTo != nil && o.MovedTo.Tree == o.Tree.Counterpart
}

func leavesApplication(o *estate.Object) bool {
	switch now := o.Counterpart; {
	case now == nil:
		return true
	case now.App == nil:
		// A stream or a plain manifest may not say who delivers it.
		return now.Tree.Form == estate.Built || now.Tree.Form == estate.Files
	default:
		return now.App.ID != o.App.ID
	}
}

// isDiverted reports whether a patch points an old Application away from what it delivered, which it then prunes.
func isDiverted(app *estate.Object) bool {
	return app.Counterpart.Source() != app.Source() && !app.Counterpart.ReadsOwnFolder()
}

// isRecreatedApplication reports whether a sync applies an edit to an Application by deleting it first.
func isRecreatedApplication(o *estate.Object) bool {
	now := o.Counterpart
	return o.IsApplication() && now != nil && now.IsRecreatedOnEdit() && (!o.IsRecreatedOnEdit() || !o.IsIdentical(now))
}

// isUnlisted reports whether an old object is still rendered, but by a Workload that its Cluster no longer delivers.
func (c *comparison) isUnlisted(o *estate.Object) bool {
	root := o.Tree.Root
	return root != nil && root.App != nil && root.Counterpart != nil && root.Counterpart.App == nil && c.isDeleted(root)
}

// isGone reports whether an old object is deleted and nothing makes it again.
func (c *comparison) isGone(o *estate.Object) bool {
	return (o.Counterpart == nil || c.isUnlisted(o)) && c.isDeleted(o)
}

// anyBelow reports whether an Application delivers, itself or through others, an object that passes the test.
func anyBelow(app *estate.Object, test func(*estate.Object) bool) bool {
	return slices.ContainsFunc(app.Syncs, func(o *estate.Object) bool { return test(o) || o.IsApplication() && anyBelow(o, test) })
}
