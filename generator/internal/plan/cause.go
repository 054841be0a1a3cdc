package plan

import (
	"cmp"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/workload"
	"virtwave.dev/virtwave/generator/internal/spec"

	corev1 "k8s.io/api/core/v1"

	rbacv1 "k8s.io/api/rbac/v1"
)

// These find the spec field that adds, removes or moves a whole object. blame.go does the same for an edit.

func (c *comparison) pathOfNew(o *estate.Object) string {
	switch {
	case o.Built == nil:
		return ""
	case o.Built.Handwritten:
		return resourcesPath
	}
	return o.Built.Origin.Location().Path
}

// pathOfOld returns the spec field that removes an old object, or moves it.
func (c *comparison) pathOfOld(o *estate.Object) string {
	next := o.Tree.Counterpart
	if o.Counterpart != nil {
		next = o.Counterpart.Tree
	}
	if namespace := c.deletedNamespaceOf(o); namespace != nil {
		return c.pathOfOld(namespace)
	}
	switch {
	case o.StrayFile != "":
		return ""
	case isDroppedTarget(o.Tree) && o.Counterpart == nil:
		return pathOf(o.Tree.Chain.TargetEntry(o.Tree.Target))
	case c.takerOf(o) != nil:
		return "spec.gitops.path"
	case movesWithItsSpec(o):
		return c.pathOfMove(o)
	case c.isUnlisted(o) || o.IsBorrowed || o == o.Tree.Root && o.App != nil:
		return "spec.workloads"
	case o.App != nil && o.App.Counterpart != nil && isDiverted(o.App):
		return c.blame(o.App, o.App.Counterpart, "").among()
	case o.Counterpart != nil || o.IsApplication() && o.Folder != "":
		if path := pathOfDelivery(o.Tree, next); path != "" {
			return path
		}
	case next.SpecOrNil() != nil && next.IsWorkload() && (o.Built == nil || !o.Built.Handwritten):
		if path := pathOfNamespace(o, next.Spec); path != "" {
			return path
		}
	}
	switch pool := o.Origin().At(); {
	case o.IsDisk():
		return c.pathOfOldDisk(disk{ID: o.ID, holder: o})
	case o.Is(kube.VirtualMachine):
		return c.pathOfOldVM(o)
	case o.Is(kube.Service) && renamedService(o, next) != nil:
		return pathOf(renamedService(o, next))
	case (o.Is(kube.MachineSet) || o.Is(kube.ManagedPool)) && pool.Present() && next.SpecOrNil().At("spec", "pools", pool.Key).Present():
		// The pool stays, so it was a zone or a name that went.
		b := blame{was: partOf(c.before, o, ""), is: specPart{root: next.Spec, entry: next.Spec.At("spec", "pools", pool.Key)}}
		own := kube.ValueOf(platforms.ProviderSpecOf(platform.ProviderSpecIn(o.Fields()))).NameCauses
		return b.among(slices.Concat([]string{"zones", "name", platformField + "zones", platformField + "infraID"}, own)...)
	}
	if use := c.before.FirstVMUsing(o.ID); use != nil && use.By.Counterpart == nil && (o.Built == nil || !o.Built.Handwritten) {
		return c.pathOfOldVM(use.By)
	}
	return c.formerPath(o)
}

// renamedService returns the service.name that changed in the VM of an old Service, or nil.
func renamedService(o *estate.Object, next *estate.Tree) *document.Node {
	if o.Built == nil || next.VMEntry(o.Built.Group) == nil {
		return nil
	}
	return firstEdit(o.Tree.VMEntry(o.Built.Group).At("service", "name"), next.VMEntry(o.Built.Group).At("service", "name"))
}

// pathOfMove returns the field that sends an object's spec to another cluster.
func (c *comparison) pathOfMove(o *estate.Object) string {
	now := o.MovedTo
	switch {
	case o.Cluster.Name == now.Cluster.Name && now.App != nil && now.App.Built != nil && now.App.Built.PatchedBy != nil &&
		!now.Tree.Spec.At("spec", "gitops", "server").Present():
		return now.App.Built.PatchedBy.Location().Path
	case o.Cluster.Name == now.Cluster.Name || o.Cluster.Server != now.Cluster.Server && now.Tree.Spec.At("spec", "gitops", "server").Present():
		return "spec.gitops.server"
	case o.Tree.IsCluster():
		return "metadata.name"
	case now.Tree.Spec != nil && !now.Tree.Spec.At("spec", "cluster").Present():
		return "spec.workloads"
	case now.Tree.Target != "":
		return pathOf(now.Tree.Spec.At("spec", "cluster"))
	}
	return "spec.cluster"
}

// pathOfRecreation returns the field that asks for an object to be deleted and made again by each edit.
func (c *comparison) pathOfRecreation(old, now *estate.Object) string {
	if !now.IsRecreated && now.App.Built != nil && now.App.Built.PatchedBy != nil {
		return now.App.Built.PatchedBy.Location().Path
	}
	return c.blame(old, now, "").forField(annotationsField, annotationCauses)
}

// formerPath guesses where an old object came from, if only its tree is known.
func (c *comparison) formerPath(o *estate.Object) string {
	switch {
	case o.Built != nil:
		return c.pathOfNew(o)
	case o.IsPlain():
		return resourcesPath
	case o.IsApplication() && o.Folder != "":
		return "spec.gitops"
	case o.Is(kube.Namespace) && o.Tree.IsWorkload():
		return "spec.namespace"
	case o.Tree.IsWorkload() && (o.Is(kube.Secret) || o.Is(kube.Service) || o.Is(kube.Route)):
		return c.formerPort(o)
	case o.Is(kube.MachineSet):
		return formerPool(o)
	case o.Tree.IsWorkload() && o.Is(kube.BackupSchedule):
		return "spec.backup"
	case o.Tree.IsCluster() && formerFields[o.GroupKind] != "":
		return formerFields[o.GroupKind]
	case o.Namespace == kube.MachineNamespace:
		return "spec.pools"
	case o.Tree.IsCluster():
		return "spec.operators"
	}
	return resourcesPath
}

// formerFields are the fields of a Cluster that render each kind, other than operators.
var formerFields = map[schema.GroupKind]string{
	kube.MachineConfig: "spec.hostDevices", kube.ClusterVersion: "spec.upgrade", kube.NodeNetworkPolicy: "spec.bridges",
	kube.OperatorHub: "spec.catalogs", kube.CatalogSource: "spec.catalogs", kube.DigestMirrorSet: "spec.mirrors",
	kube.NetworkAttachment: "spec.migrationNetwork",
}

// formerPort works out, from a rendered Service or Route, the ports that it came from.
func (c *comparison) formerPort(o *estate.Object) string {
	service, field := o, ".ports"
	if o.Is(kube.Route) {
		to := estate.As[routev1.Route](o).Spec.To.Name
		service, field = c.before.Find(o.Sibling(kube.Service, to)), ".ports."+spec.KeyOfDefaultName(o.Name, to)+".route"
	}
	if service == nil || !service.Is(kube.Service) {
		return "spec.vms"
	}
	if group := estate.As[corev1.Service](service).Spec.Selector[workload.GroupLabel]; group != "" {
		return "spec.vms." + group + field
	}
	return "spec.vms"
}

// formerPool reads the pool out of a rendered MachineSet's name.
func formerPool(set *estate.Object) string {
	infraID := estate.As[machinev1.MachineSet](set).Labels[machinev1.MachineClusterIDLabel]
	value := platform.ProviderSpecIn(set.Fields())
	// Where the object does not tell its zone, the end of its name may be the pool's or the zone's.
	if known := platforms.ProviderSpecOf(value); known != nil && known.ZonePath != nil {
		if pool, ok := spec.PoolOfMachineSet(set.Name, infraID, known.SuffixOf(value, known.Zone(value))); ok {
			return "spec.pools." + pool
		}
	}
	return "spec.pools"
}

// pathOfDelivery returns the setting that changed a tree's Applications, or "" if it was something else.
func pathOfDelivery(old, now *estate.Tree) string {
	if now.SpecOrNil() == nil {
		return ""
	}
	gitops := now.Spec.At("spec", "gitops")
	switch {
	case now.Root == nil:
		return pathOf(gitops)
	case old.Root == nil:
		return ""
	case old.Root.Name != now.Root.Name && gitops.At("name").Present():
		return pathOf(gitops.At("name"))
	case old.Root.Name != now.Root.Name && now.Target != "" && now.Target != old.Target:
		return pathOf(now.Chain.TargetEntry(now.Target))
	case old.Root.Name != now.Root.Name:
		return pathOf(now.Spec.At("metadata", "name"))
	case old.Root.Namespace != now.Root.Namespace:
		return pathOf(gitops.At("namespace"))
	case old.Layout() != now.Layout():
		return pathOf(gitops.At("layout"))
	}
	return ""
}

// pathOfNamespace returns the field that moved a Workload out of an old object's namespace, or "" if none did.
func pathOfNamespace(o *estate.Object, now *document.Node) string {
	namespace := now.At("spec", "namespace")
	if !namespace.Present() {
		namespace = now.At("metadata", "name")
	}
	switch was := cmp.Or(o.Namespace, o.Name); {
	case o.Is(kube.Namespace) && was == namespace.Text:
		return "spec.createNamespace"
	case o.Is(kube.BackupSchedule) && !now.At("spec", "backup").Present():
		return "" // It is in Velero's namespace.
	case was == namespace.Text || o.Group == rbacv1.GroupName || o.Namespace == "" && !o.Is(kube.Namespace):
		return ""
	case o.Tree.Spec.At("spec", "namespace").Present():
		return "spec.namespace"
	}
	return pathOf(namespace)
}

func (c *comparison) pathOfOldVM(vm *estate.Object) string {
	if vm.Renamed != nil && vm.Renamed.Built != nil {
		return pathOfRename(vm.Renamed)
	}
	if kept := c.after.Retirement(vm); kept != nil {
		return pathOfRetirement(kept)
	}
	var group string
	if vm.Built != nil {
		group = vm.Built.Group
	} else {
		group = c.before.VM(vm).Group
	}
	switch was, is := vm.Tree.VMEntry(group), vm.Tree.Counterpart.VMEntry(group); {
	case is != nil && is.At("count").Present():
		return pathOf(is.At("count"))
	case is != nil && was.At("count").Present():
		return pathOf(was.At("count"))
	case is != nil && is.At("instances").Present() && !was.At("instances").Present():
		return pathOf(is.At("instances"))
	case vm.Built != nil:
		return c.pathOfNew(vm)
	}
	return "spec.vms." + group
}

func (c *comparison) pathOfOldDisk(d disk) string {
	use := c.before.FirstVMUsing(d.ID)
	switch {
	case use == nil || d.holder.Built != nil && d.holder.Built.Handwritten:
		return c.formerPath(d.holder)
	case use.By.Counterpart == nil:
		return c.pathOfOldVM(use.By)
	}
	switch b := c.blame(use.By, use.By.Counterpart, use.Volume); {
	case b.is.disk != nil:
		return b.among("$disk.dataVolume", "$disk.claim", "$disk.containerDisk", "$disk.owned", "$disk.external", "formerly", "$disk")
	case b.was.disk != nil:
		return pathOf(b.was.disk)
	default:
		return b.removedDisk
	}
}
