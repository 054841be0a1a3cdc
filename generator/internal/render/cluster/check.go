package cluster

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

type checker struct {
	*spec.Cluster
	// aws is nil on other platforms.
	aws *spec.AWS
}

// CheckBasics checks what the installer's files rest on too: the version, the zones, the tags, and the pools of ROSA.
func CheckBasics(cluster *spec.Cluster) {
	c := checker{cluster, cluster.Spec.Platform.AWS}
	if at := c.Spec.At("version"); c.Spec.Release == (spec.Version{}) {
		c.Diags.Add(diag.InvalidVersion, at, `%q is not an OpenShift version; write one such as "4.17" or 4.17.3`, c.Spec.Version)
	}
	if c.aws == nil {
		return
	}
	c.checkZones(c.aws.At("zones"))
	c.checkSubnetZones(c.aws.At("subnets"))
	c.checkTags(c.aws.At("tags"))
	if c.Spec.IsROSA() {
		for _, pool := range c.Spec.AllPools {
			c.checkPool(pool)
			c.checkROSAPool(pool)
		}
		c.checkROSANames()
	}
}

// CheckAdditions checks all that is added after the install.
func CheckAdditions(cluster *spec.Cluster) {
	c := checker{cluster, cluster.Spec.Platform.AWS}
	switch at := c.Spec.At("pools"); {
	case len(c.Spec.AllPools) == 0:
	case c.aws == nil:
		c.Diags.Add(diag.InvalidPool, at, "pools are made only on platform aws; add these machines under hosts, or their MachineSets under resources")
	case c.Spec.IsROSA():
		c.Diags.Add(diag.ROSAPools, at, "ROSA makes its own machines, so no MachineSet is rendered for the pools %s; `virtwave installer` writes rosa/machinepools.sh and Terraform that create them",
			strings.Join(slices.Sorted(maps.Keys(c.Spec.Pools)), ", "))
	default:
		for _, pool := range c.Spec.AllPools {
			c.checkPool(pool)
			c.checkMachineSets(pool)
		}
		c.checkImageArchitectures()
	}
	c.checkOperators()
	c.checkStorage()
	if g := c.Spec.GitOps; g != nil && g.Layout == spec.LayoutSingle && g.Server != kube.InCluster && len(c.Workloads) > 0 {
		c.Diags.Add(diag.InvalidGitOps, g.At("layout"), "one Application cannot put objects on another cluster and the Workloads' Applications on Argo CD's own; write layers")
	}
}

// checkZones takes one zone, a list of them, or a mapping by zone.
func (c checker) checkZones(zones *document.Node) {
	entries, seen := zones.Children, map[string]bool{}
	if zones.Kind == document.String {
		entries = []*document.Node{zones}
	}
	for _, entry := range entries {
		zone, at := entry.Text, entry.Location()
		if zones.Kind == document.Mapping {
			zone, at = entry.Key, entry.KeyLocation()
		}
		switch {
		case c.aws.Region == "":
		case !ec2.InRegion(zone, c.aws.Region):
			c.Diags.Add(diag.InvalidZone, at, "%q is not a zone of the region %s; write one such as %sa", zone, c.aws.Region, c.aws.Region)
		case seen[zone]:
			c.Diags.Add(diag.InvalidZone, at, "%s is listed twice; remove one", zone)
		}
		seen[zone] = true
	}
}

func (c checker) checkSubnetZones(subnets *document.Node) {
	if subnets.Kind == document.Mapping {
		c.checkZones(subnets)
	}
}

func (c checker) checkStorage() {
	storage := c.Spec.Storage
	if storage.RWX != nil && *storage.RWX && ec2.IsEBSClass(storage.Class) {
		c.Diags.Add(diag.NotReadWriteMany, c.Spec.At("storage", "rwx"), "%s is an EBS class, whose volumes attach to one node; remove rwx, or name a class of ODF or EFS", storage.Class)
	}
}
