package platform

import (
	"cmp"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Pools holds the checks of a Cluster's pools that several platforms make.
type Pools struct {
	*spec.Cluster
	// Entry is the platform's own under spec.platform.
	Entry *document.Node
	// Hardware is the platform's method of that name.
	Hardware func(*spec.Pool) Hardware
}

// Inherited finds where a value was written that a pool may take from the platform.
func (p Pools) Inherited(pool *spec.Pool, keys ...string) *document.Node {
	if at := p.Entry.At(keys...); at.Present() && !pool.At(keys...).Present() {
		return at
	}
	return pool.At(keys...)
}

// CheckZones takes one zone, a list of them, or a mapping by zone. check reports a bad one, and returns false for it.
func (p Pools) CheckZones(zones *document.Node, check func(at diag.Locator, zone string) bool) {
	entries, seen := zones.Children, map[string]bool{}
	if zones.Kind == document.String {
		entries = []*document.Node{zones}
	}
	for _, entry := range entries {
		zone, at := entry.Text, entry.Location()
		if zones.Kind == document.Mapping {
			zone, at = entry.Key, entry.KeyLocation()
		}
		if check(at, zone) && seen[zone] {
			p.Diags.Add(diag.InvalidZone, at, "%s is listed twice; remove one", zone)
		}
		seen[zone] = true
	}
}

// NeedZone reports a pool without one, and returns false for it.
func (p Pools) NeedZone(pool *spec.Pool) bool {
	if pool.Shares[0].Zone == "" {
		p.Diags.Add(diag.MissingField, pool.At("zones"),
			"a MachineSet needs a zone; add zones here or under platform.%s, from those that this prints: %s", p.Entry.Key, FindZones)
	}
	return pool.Shares[0].Zone != ""
}

// NeedInstanceType reports a pool without one, and returns false for it.
func (p Pools) NeedInstanceType(pool *spec.Pool, example string) bool {
	if pool.InstanceType == "" {
		p.Diags.Reject(diag.MissingField, pool.At("instanceType"), "instanceType is required; write one such as %s", example)
	}
	return pool.InstanceType != ""
}

// CheckSpotPrice checks a pool's, if it has one.
func (p Pools) CheckSpotPrice(pool *spec.Pool) {
	if pool.IsSpot() && pool.Spot.MaxPrice != "" && !spec.IsPrice(pool.Spot.MaxPrice) {
		p.Diags.Add(diag.InvalidPool, pool.At("spot", "maxPrice"), `%q is not a price; write dollars an hour, such as "0.50"`, pool.Spot.MaxPrice)
	}
}

// minRootGiB is what CoreOS's image needs.
const minRootGiB = 16

// CheckDiskSize checks a pool's root volume against the platform's largest.
func (p Pools) CheckDiskSize(pool *spec.Pool, mostGiB int64) {
	if size := pool.Disk.GiB(); size < minRootGiB || size > mostGiB {
		p.Diags.Add(diag.InvalidPool, pool.At("disk"), "a root volume of %s is outside %dGi to %s; write a size such as 120Gi",
			&pool.Disk.Size, minRootGiB, new(spec.GiB(mostGiB)))
	}
}

// CheckOneSubnet is for a cloud whose subnets span the region.
func (p Pools) CheckOneSubnet(pool *spec.Pool) {
	if pool.Has("subnets") && len(pool.Subnets.List) != 1 {
		p.Diags.Add(diag.InvalidPool, pool.At("subnets"), "a subnet here spans every zone; write the name of one")
	}
}

// CheckWindows checks the architecture of a pool, if it runs Windows. example is an instance type that would do.
func (p Pools) CheckWindows(pool *spec.Pool, example string) {
	switch architecture := p.statedArchitecture(); {
	case pool.OS != spec.Windows:
	case p.Hardware(pool).Architecture == "arm64":
		p.Diags.Add(diag.WindowsPool, pool.At("instanceType"), "%s is arm64, and Windows nodes must be amd64; write a type such as %s",
			pool.InstanceType, example)
	case architecture != "" && architecture != "amd64":
		p.Diags.Add(diag.WindowsPool, pool.At("os"),
			"the cluster is %s, and Windows nodes join only amd64 clusters; install it on amd64 instance types", architecture)
	}
}

// statedArchitecture is "" where the spec says nothing of the installer's machines.
func (p Pools) statedArchitecture() string {
	if p.Spec.Has("architecture") {
		return p.Spec.Architecture
	}
	return cmp.Or(p.Hardware(AsPool(p.Spec.Workers)).Architecture, p.Hardware(AsPool(p.Spec.ControlPlane)).Architecture)
}

// architectureIn returns the one that ends an image's name, as in CoreOS's own, or "".
func architectureIn(image string) string {
	for end, architecture := range map[string]string{"-x86-64": "amd64", "-aarch64": "arm64", "-arm": "arm64"} {
		if strings.HasSuffix(image, end) {
			return architecture
		}
	}
	return ""
}

// CheckImageArchitectures goes by an image's name. Where that does not tell, it takes the platform's image to be of the
// cluster's architecture, and any other of its first pool's.
// field is what a pool calls its image.
func (p Pools) CheckImageArchitectures(field, shared string, imageOf func(*spec.Pool) string) {
	architectures := map[string]string{shared: p.statedArchitecture()}
	for _, pool := range p.Spec.AllPools {
		image, own := imageOf(pool), p.Hardware(pool).Architecture
		if image == "" || own == "" || pool.OS == spec.Windows {
			continue
		}
		if architectures[image] = cmp.Or(architectureIn(image), architectures[image], own); architectures[image] != own {
			p.Diags.Add(diag.ImageArchitecture, pool.At("instanceType"),
				"%s is %s, but %s also boots this cluster's %s machines; give each architecture's pools their own %s",
				pool.InstanceType, own, image, architectures[image], field)
		}
	}
}

// CheckMetal is for a cloud whose own virtual machines cannot run others. example is an instance type that can.
func (p Pools) CheckMetal(virtualization *spec.Operator, cloud, example string) {
	for _, pool := range append([]*spec.Pool{AsPool(p.Spec.Workers)}, p.Spec.AllPools...) {
		if p.Hardware(pool).IsMetal && pool.OS != spec.Windows {
			return
		}
	}
	p.Diags.Add(diag.NoMetal, virtualization, "on %s, VMs run only on bare-metal nodes, and this cluster has none; "+
		"add a pool such as metal: {instanceType: %s}", cloud, example)
}
