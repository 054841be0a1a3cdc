package gcp

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

var (
	// An old project has its organisation's domain and a colon before its id.
	projectForm  = lazy.Regexp(`^([a-z0-9.-]+:)?[a-z][a-z0-9-]*$`)
	regionForm   = lazy.Regexp(`^[a-z]+(-[a-z]+)+\d+$`)
	zoneEnd      = lazy.Regexp(`^-[a-z][a-z0-9]*$`)
	instanceName = lazy.Regexp(`^[a-z][^.]*$`)
	labelName    = lazy.Regexp(`^[a-z][a-z0-9_-]{0,62}$`)
	labelValue   = lazy.Regexp(`^[a-z0-9_-]{0,63}$`)
)

func (c cloud) Check() {
	if at := c.gcp.At("project"); at.Present() && !projectForm().MatchString(c.gcp.Project) {
		c.Diags.Add(diag.InvalidValue, at, "%q is not a project's id; write the one in the first column of `gcloud projects list`", at.Text)
	}
	if at := c.gcp.At("region"); at.Present() && !regionForm().MatchString(c.gcp.Region) {
		c.Diags.Add(diag.InvalidValue, at, "%q is not a GCP region; write one such as us-central1, without a zone's letter", at.Text)
	}
	c.pools().CheckZones(c.gcp.At("zones"), c.checkZone)
}

func isInRegion(zone, region string) bool {
	end, isIn := strings.CutPrefix(zone, region)
	return isIn && zoneEnd().MatchString(end)
}

func (c cloud) checkZone(at diag.Locator, zone string) bool {
	// A malformed region is reported by itself.
	if region := c.gcp.Region; !isInRegion(zone, region) && regionForm().MatchString(region) {
		c.Diags.Add(diag.InvalidZone, at, "%q is not a zone of the region %s; write one such as %s-b", zone, region, region)
	}
	return isInRegion(zone, c.gcp.Region)
}

func (c cloud) CheckOperator(operator string, settings *spec.Operator) {
	if operator != spec.OperatorVirtualization {
		return
	}
	c.pools().CheckMetal(settings, name, "c3-highcpu-192-metal")
	if c.Spec.Release.IsBefore(4, 21) || strings.TrimPrefix(c.Spec.Version, "v") == "4.21.0" {
		c.Diags.Add(diag.UnsupportedVirtualization, settings, "on GCP, Red Hat supports OpenShift Virtualization from 4.21.1; "+
			"write that version or a later one, or for a lab add %s to silence", diag.UnsupportedVirtualization.ID)
	}
}

func (c machineSets) Check() {
	pools := c.pools()
	for _, pool := range c.Spec.AllPools {
		if pools.NeedInstanceType(pool, "n2-standard-4") {
			c.checkType(pool.At("instanceType"), pool.InstanceType)
			c.checkDevices(pool)
		}
		if name, at := platform.PoolName(pool); !instanceName().MatchString(name) && (pool.Name != "" || strings.Contains(name, ".")) {
			c.Diags.Add(diag.InvalidName, at, "machines are named after it, and on GCP such a name starts with a letter and has no dot; rename it")
		}
		c.checkImage(pool)
		for _, label := range slices.Sorted(maps.Keys(pool.Tags)) {
			if !isLabel(label, pool.Tags[label]) {
				c.Diags.Add(diag.InvalidPool, pools.Inherited(pool, "tags", label), "%s", badLabel)
			}
		}
		pools.NeedZone(pool)
		pools.CheckZones(pool.At("zones"), c.checkZone)
		pools.CheckOneSubnet(pool)
		pools.CheckDiskSize(pool, maxDiskGiB)
		pools.CheckWindows(pool, "n2-standard-4")
	}
	pools.CheckImageArchitectures("image", c.gcp.Image, func(pool *spec.Pool) string { return pool.Image.ResourceID })
}

func isLabel(label, value string) bool {
	return labelName().MatchString(label) && labelValue().MatchString(value)
}

const badLabel = "GCP would refuse this label; start its name with a letter, and use up to 63 lower-case letters, digits, _ and -"

func (c cloud) checkType(at diag.Locator, instanceType string) {
	if machineType(instanceType).disks() == nil {
		c.Diags.Add(diag.UnknownInstanceType, at, "%q is of no family that virtwave knows, so its size and disk are not checked; "+
			"check its spelling against one such as n2-standard-4", instanceType)
	}
}

func (c cloud) checkDevices(pool *spec.Pool) {
	machine := machineType(pool.InstanceType)
	if problem := machine.diskProblem(pool.Disk.Type); problem != "" {
		c.Diags.Add(diag.InvalidPool, pool.At("disk", "type"), "%s", problem)
	}
	switch gpus := pool.GPUs; {
	case gpus == nil:
	case machine.gpuProblem(gpus.Type) != "":
		c.Diags.Add(diag.InvalidPool, pool.At("gpus"), "%s", machine.gpuProblem(gpus.Type))
	case !slices.Contains([]int32{1, 2, 4, 8}, gpus.Count):
		c.Diags.Add(diag.InvalidPool, pool.At("gpus", "count"), "a machine cannot have %d GPUs; write 1, 2, 4 or 8", gpus.Count)
	}
}

func (c cloud) checkImage(pool *spec.Pool) {
	switch image := pool.Image; {
	case image != spec.MachineImage{ResourceID: image.ResourceID}:
		c.Diags.Add(diag.InvalidPool, pool.At("image"), "these fields are for Azure's marketplace; write the image's path alone")
	case image.ResourceID == "":
		c.Diags.Add(diag.MissingField, c.gcp.At("image"), "Linux pools need image; write what this prints: %s", findImage)
	}
}

var findImage = platform.FindInProviderSpec("disks[0].image")
