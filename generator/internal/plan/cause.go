package plan

import (
	"cmp"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/workload"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// matchSpecs pairs specs by name, and takes a lone one that goes beside a lone one that comes for a rename.
func (c *comparison) matchSpecs() map[string]string {
	successors, gone, kept := map[string]string{}, map[string]bool{}, map[string]bool{}
	for _, o := range c.before.objects {
		if c.after.specs[o.owner] != nil {
			successors[o.owner], kept[o.owner] = o.owner, true
		} else {
			gone[o.owner] = true
		}
	}
	if len(gone) == 1 && len(c.after.specs)-len(kept) == 1 {
		for old := range gone {
			for owner := range c.after.specs {
				if !kept[owner] {
					successors[old] = owner
				}
			}
		}
	}
	return successors
}

func (c *comparison) pathOfNew(o *object) string {
	switch {
	case o.built == nil:
		return ""
	case o.built.Handwritten:
		return resourcesPath
	case o.Kind == kindSecret && strings.HasSuffix(o.Name, "-ssh-keys"):
		return pathOf(o.origin().At("sshKeys"))
	}
	return o.built.Origin.Location().Path
}

// pathOfOld returns the spec field that removes an old object, or moves it.
func (c *comparison) pathOfOld(o *object) string {
	owner := c.successors()[o.owner]
	if o.counterpart != nil {
		owner = o.counterpart.owner
	}
	root := c.after.specs[owner]
	switch {
	case o.application == nil && c.isInDeletedNamespace(o):
		return c.pathOfOld(c.before.find(o, kindNamespace, "", o.Namespace))
	case c.losesApplication(o) || o.application != nil && o.app != nil && o.app.owner != o.owner:
		return "spec.workloads"
	case changesCluster(o):
		return "spec.gitops.server"
	case o.counterpart != nil || o.application != nil:
		if path := c.pathOfDelivery(o, root); path != "" {
			return path
		}
	case root != nil && o.owner != "" && strings.HasPrefix(owner, spec.KindWorkload) && (o.built == nil || !o.built.Handwritten):
		if path := c.pathOfNamespace(o, root); path != "" {
			return path
		}
	}
	if o.isDisk() {
		return c.pathOfOldDisk(disk{ID: o.ID, holder: o})
	}
	if o.Kind == kindVM {
		return c.pathOfOldVM(o)
	}
	if u := c.before.userOf(o); u != nil && u.vm.counterpart == nil {
		return c.pathOfOldVM(u.vm)
	}
	if was := o.origin(); was != nil && (o.Kind == kindMachineSet || o.Kind == kindROSAPool) && root.At("spec", "pools", was.Key).Present() {
		// The pool stays, so it was a zone or a name that went.
		at := site{was: c.before.sourceOf(o, ""), is: source{root: root, entry: root.At("spec", "pools", was.Key)}}
		return at.blame("zones", "name", aws+"zones", aws+"infraID")
	}
	return c.formerPath(o)
}

func (c *comparison) formerPath(o *object) string {
	switch {
	case o.built != nil:
		return c.pathOfNew(o)
	case o.owner == "":
		return resourcesPath
	case o.application != nil:
		return "spec.gitops"
	case o.Kind == kindNamespace && !strings.HasPrefix(o.owner, spec.KindCluster):
		return "spec.namespace"
	case strings.HasPrefix(o.owner, spec.KindWorkload) && (o.Kind == kindSecret || o.Kind == "Service" || o.Kind == "Route"):
		return c.formerPort(o)
	case o.Kind == kindMachineSet:
		return formerPool(o)
	case o.Namespace == "openshift-machine-api":
		return "spec.pools"
	case strings.HasPrefix(o.owner, spec.KindCluster):
		return "spec.operators"
	}
	return resourcesPath
}

// formerPort works out, from a rendered Service or Route, the ports that it came from.
func (c *comparison) formerPort(o *object) string {
	service, field := o, ".ports"
	if o.Kind == "Route" {
		to := as[routev1.Route](o).Spec.To.Name
		service, field = c.before.find(o, "Service", o.Namespace, to), ".ports."+strings.TrimPrefix(o.Name, to+"-")+".route"
	}
	if service == nil || service.Kind != "Service" {
		return "spec.vms"
	}
	if group := as[corev1.Service](service).Spec.Selector[workload.GroupLabel]; group != "" {
		return "spec.vms." + group + field
	}
	return "spec.vms"
}

// formerPool reads the pool out of a rendered MachineSet's name, <infraID>-<pool>-<zone>.
func formerPool(set *object) string {
	zone, _, _ := unstructured.NestedString(set.plain(), strings.Split(provider+"placement.availabilityZone", ".")...)
	pool, hasPrefix := strings.CutPrefix(set.Name, as[machinev1.MachineSet](set).Labels[machinev1.MachineClusterIDLabel]+"-")
	pool, hasSuffix := strings.CutSuffix(pool, "-"+zone)
	if !hasPrefix || !hasSuffix {
		return "spec.pools"
	}
	return "spec.pools." + pool
}

// pathOfDelivery returns the setting that changed an object's Application, or "" if it was something else.
func (c *comparison) pathOfDelivery(o *object, root *document.Node) string {
	if root == nil {
		return ""
	}
	was, gitops := o.root(), root.At("spec", "gitops")
	name := gitops.At("name")
	if !name.Present() {
		name = root.At("metadata", "name")
	}
	switch layout := cmp.Or(gitops.At("layout").Text, spec.LayoutLayers); {
	case !gitops.Present():
		return pathOf(gitops)
	case was.application == nil:
		return ""
	case was.Name != name.Text:
		return pathOf(name)
	case was.counterpart == nil:
		return pathOf(gitops.At("namespace"))
	case layout != c.before.layouts()[o.owner]:
		return pathOf(gitops.At("layout"))
	}
	return ""
}

// pathOfNamespace returns the field that moved a Workload out of the object's namespace, or "" if none did.
func (c *comparison) pathOfNamespace(o *object, root *document.Node) string {
	namespace := root.At("spec", "namespace")
	if !namespace.Present() {
		namespace = root.At("metadata", "name")
	}
	switch was := cmp.Or(o.Namespace, o.Name); {
	case o.Kind == kindNamespace && was == namespace.Text:
		return "spec.createNamespace"
	case was == namespace.Text || strings.HasPrefix(o.Kind, "Role") || o.Namespace == "" && o.Kind != kindNamespace:
		return ""
	case c.before.specs[o.owner].At("spec", "namespace").Present():
		return "spec.namespace"
	}
	return pathOf(namespace)
}

func (c *comparison) pathOfOldVM(vm *object) string {
	group := c.before.vms().summaries[vm].group
	if vm.built != nil {
		group = vm.built.Group
	}
	was, is := c.before.groups()[[2]string{vm.owner, group}], c.after.groups()[[2]string{c.successors()[vm.owner], group}]
	switch {
	case is != nil && is.At("count").Present():
		return pathOf(is.At("count"))
	case is != nil && was.At("count").Present():
		return pathOf(was.At("count"))
	case is != nil && is.At("instances").Present() && !was.At("instances").Present():
		return pathOf(is.At("instances"))
	case vm.built != nil:
		return c.pathOfNew(vm)
	}
	return "spec.vms." + group
}

func (c *comparison) pathOfOldDisk(d disk) string {
	u := c.before.vms().users[diskKey(d.ID)]
	switch {
	case u == nil || d.holder.built != nil && d.holder.built.Handwritten:
		return c.formerPath(d.holder)
	case u.vm.counterpart == nil:
		return c.pathOfOldVM(u.vm)
	}
	at := c.siteOf(u.vm, u.vm.counterpart, u.volume)
	switch {
	case at.is.disk != nil:
		return at.blame("$disk.dataVolume", "$disk.claim", "$disk.containerDisk", "$disk.owned", "$disk.external", "$disk")
	case at.was.disk != nil:
		return pathOf(at.was.disk)
	}
	return at.removedDisk
}
