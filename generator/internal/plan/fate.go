package plan

import "virtwave.dev/virtwave/generator/internal/kube"

// isDeleted reports whether the sync deletes an old object. One that is still wanted may then be made anew.
func (c *comparison) isDeleted(o *object) bool {
	if o.application == nil && c.isInDeletedNamespace(o) {
		return true
	}
	switch {
	case o.owner == "":
		return o.counterpart == nil && !o.survivesPrune && c.isWithdrawn(o)
	case o.app == nil:
		// A root Application is deleted by hand, once its spec or its name is gone. Other objects are synced by other means.
		return o.counterpart == nil && !o.survivesPrune
	case c.isDeleted(o.app):
		return o.app.cascades() && !o.survivesCascade
	case o.app.counterpart == nil || changesCluster(o):
		return false
	}
	return leavesApplication(o) && !o.survivesPrune
}

func (c *comparison) isInDeletedNamespace(o *object) bool {
	if o.Namespace == "" {
		return false
	}
	namespace := c.before.find(o, kindNamespace, "", o.Namespace)
	return namespace != nil && c.isDeleted(namespace)
}

// isWithdrawn picks, among plain manifests that no spec has, those that the spec is meant to replace: VMs, and the disks
// that it takes from them. The rest were never virtwave's business, and stay wherever they are applied from.
func (c *comparison) isWithdrawn(o *object) bool {
	if !o.isDisk() {
		return o.Kind == kindVM
	}
	key := diskKey(o.ID)
	return c.before.vms().users[key] != nil && c.after.vms().users[key] == nil
}

func leavesApplication(o *object) bool {
	switch now := o.counterpart; {
	case now == nil:
		return true
	case now.app == nil:
		// A manifest may not say who delivers it.
		return now.built != nil
	default:
		return now.app.ID != o.app.ID
	}
}

// losesApplication reports whether an object is still rendered, but by a Workload that its Cluster no longer delivers.
func (c *comparison) losesApplication(o *object) bool {
	root := o.root()
	return root.app != nil && root.counterpart != nil && root.counterpart.app == nil && c.isDeleted(root)
}

// changesCluster reports whether gitops.server sends the object elsewhere. Argo CD leaves the first cluster as it is.
func changesCluster(o *object) bool {
	now := o.counterpart
	return o.application == nil && now != nil && o.app != nil && now.app != nil && serverOf(o.app) != serverOf(now.app)
}

func serverOf(app *object) string {
	if app.application == nil || app.application.Spec.Destination.Server == "" {
		return kube.InCluster
	}
	return app.application.Spec.Destination.Server
}
