package handwritten

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// respelt has the fields of a spec that an object holds under another key, or in another form, with where they land.
// Any other field is known by its key and value. Presets such as os are left out, since patches are how they are tuned.
var respelt = []struct{ field, lands string }{
	{"memory", "memory.guest"}, {"memory", "requests.memory"}, {"cpu", "cpu.sockets"}, {"cpu.dedicated", "dedicatedCpuPlacement"},
	{"hugepages", "pageSize"}, {"instancetype", "instancetype.name"}, {"preference", "preference.name"}, {"machineType", "machine.type"},
	{"firmware.boot", "bootloader"}, {"firmware.tpm", "tpm"}, {"rng", "rng"}, {"tablet", "inputs"}, {"gpus", "gpus"},
	{"hostDevices", "hostDevices"}, {"network", "networkName"},
	{"networkMultiqueue", "networkInterfaceMultiqueue"}, {"liveMigration", "evictionStrategy"}, {"spread", "topologyKey"},
	{"image", "sourceRef.name"}, {"image", "url"}, {"image", "source.pvc.name"}, {"image", "source.snapshot.name"},
	{"size", "requests.storage"}, {"storageClass", "storageClassName"}, {"accessMode", "accessModes"},
	{"claim", "claimName"}, {"dataVolume", "dataVolume.name"}, {"containerDisk", "containerDisk.image"}, {"cdrom", "cdrom"},
	{"mac", "macAddress"}, {"multus", "networkName"}, {"binding", "bridge"}, {"binding", "masquerade"}, {"binding", "sriov"},
	{"cloudInit", "data.userData"}, {"cloudInitFile", "data.userData"}, {"userData", "data.userData"}, {"networkData", "data.networkData"},
	{"tls", "termination"}, {"revision", "targetRevision"},
}

// overridden returns the fields of the spec whose values a patch took out of an object.
func (p *Patches) overridden(o *bundle.Object, before, after untyped.Map) (fields []*document.Node) {
	lasting := sync.OnceValue(func() []untyped.Loss { return lastingLosses(kube.KindOf(o.Body), before, after) })
	for _, loss := range untyped.Losses(before, after) {
		isSame := func(other untyped.Loss) bool { return slices.Equal(other.Field, loss.Field) }
		if field := cmp.Or(writerOf(o, before, loss), p.platformFieldOf(o, after, loss)); field != nil && (!loss.IsRemoved || slices.ContainsFunc(lasting(), isSame)) {
			fields = append(fields, field)
		}
	}
	return fields
}

// lastingLosses leaves out the values that the cluster fills in again.
func lastingLosses(kind schema.GroupKind, before, after untyped.Map) []untyped.Loss {
	before, after = runtime.DeepCopyJSON(before), runtime.DeepCopyJSON(after)
	kube.Canonical(kind, before)
	kube.Canonical(kind, after)
	return untyped.Losses(before, after)
}

func writerOf(o *bundle.Object, before untyped.Map, loss untyped.Loss) (writer *document.Node) {
	key, path := loss.Field[len(loss.Field)-1], "."+strings.Join(loss.Field, ".")+"."
	isItemName := strings.HasSuffix(path, fmt.Sprintf(".%v.name.", loss.Was))
	// Only without its volume or network is a disk or NIC gone. KubeVirt gives a volume a disk if it has none.
	if isItemName && (!loss.IsRemoved || !slices.Contains(loss.Field, "volumes") && !slices.Contains(loss.Field, "networks")) {
		return nil
	}
	// firmware.persistent is for both EFI and the TPM, and a patch may keep it from one.
	if key == "persistent" && loss.IsRemoved {
		return nil
	}
	// The only built claim is the one that asks for a growth.
	if origin, _ := o.Origin.(*document.Node); kube.KindOf(o.Body) == kube.Claim && key == "storage" {
		return origin
	}
	for _, part := range partsBehind(o, before, loss.Field) {
		// A disk or NIC has its key for a name, and a port may be written as its number alone.
		if isItemName && part.Present() && loss.Was == part.Key || key == "port" && part.Kind == document.Int {
			return part
		}
		part.Walk(func(n *document.Node) {
			if writer == nil && n.Key == key && len(n.Children) == 0 && n.Text == fmt.Sprint(loss.Was) {
				writer = n
			}
		})
		for _, r := range respelt {
			if writer == nil && strings.Contains(path, "."+r.lands+".") {
				// A mapping of a topology or a matcher has the object's own keys, which were looked for above.
				if n := part.At(strings.Split(r.field, ".")...); n.Present() && (n.Kind != document.Mapping || !strings.HasPrefix(r.lands, r.field+".")) {
					writer = n
				}
			}
		}
	}
	return writer
}

// platformFieldOf returns the field of the Cluster's platform that gave a MachineSet a value of the same key, such as
// its datastore. A patch that only shortens the value's path to a name agrees with the field.
func (p *Patches) platformFieldOf(o *bundle.Object, after untyped.Map, loss untyped.Loss) *document.Node {
	was, _ := loss.Was.(string)
	is, _ := untyped.At(after, loss.Field...).(string)
	if p.platform == nil || kube.KindOf(o.Body) != kube.MachineSet || strings.HasSuffix(was, "/"+is) {
		return nil
	}
	for _, entry := range p.platform.Children {
		if field := entry.At(loss.Field[len(loss.Field)-1]); field.Text != "" && strings.HasSuffix(was, field.Text) {
			return field
		}
	}
	return nil
}

// partsBehind narrows the spec to what can have given a field of the object its value.
func partsBehind(o *bundle.Object, before untyped.Map, field []string) []*document.Node {
	origin, _ := o.Origin.(*document.Node)
	if decoded, isDecoded := o.Origin.(interface{ Node() *document.Node }); isDecoded {
		origin = decoded.Node()
	}
	item := func(lists ...string) string {
		if i := slices.IndexFunc(field[:len(field)-1], func(key string) bool { return slices.Contains(lists, key) }); i >= 0 {
			return field[i+1]
		}
		return ""
	}
	switch kind, entry := kube.KindOf(o.Body), o.Entry; {
	case entry == nil || kind == kube.Route:
		return []*document.Node{origin.At()}
	case kind == kube.DataVolume:
		return diskParts(entry, origin)
	case kind == kube.Service && item("ports") != "":
		return []*document.Node{entry.At("ports", item("ports")).Without("route")}
	case kind == kube.Service:
		return []*document.Node{entry.At("service")}
	case kind == kube.Secret:
		return []*document.Node{only(entry, "cloudInit", "cloudInitFile", "userData", "networkData")}
	case kind != kube.VirtualMachine:
		return nil
	case item("dataVolumeTemplates") != "":
		return diskParts(entry, spec.DiskAt(entry, volumeOf(before, item("dataVolumeTemplates"))))
	case item("disks", "volumes") != "":
		return diskParts(entry, spec.DiskAt(entry, item("disks", "volumes")))
	case item("interfaces", "networks") != "":
		return []*document.Node{entry.At("networks", item("interfaces", "networks"))}
	default:
		return []*document.Node{entry.Without("disk", "disks", "networks", "ports", "service", "instances", "patches", "cloudInit", "vars")}
	}
}

// diskParts allows for the root disk's image, which is a field of the VM.
func diskParts(entry, disk *document.Node) []*document.Node {
	if disk != nil && disk.Key == "disk" {
		return []*document.Node{disk, only(entry, "image")}
	}
	return []*document.Node{disk.At()}
}

func only(entry *document.Node, keys ...string) *document.Node {
	return entry.WithChildren(slices.DeleteFunc(slices.Clone(entry.Children), func(n *document.Node) bool { return !slices.Contains(keys, n.Key) }))
}

func volumeOf(vm untyped.Map, dataVolume string) (name string) {
	volumes, _ := untyped.At(vm, "spec", "template", "spec", "volumes").([]any)
	for _, i := range untyped.Picked(volumes, "[dataVolume.name="+dataVolume+"]") {
		found, _ := untyped.At(volumes[i], "name").(string)
		name = cmp.Or(name, found)
	}
	return name
}
