package cluster

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// maxMachines is the most nodes that OpenShift is tested with.
const maxMachines = 2000

// checkPool checks what holds for MachineSets and ROSA alike.
func (c checker) checkPool(pool *spec.Pool) {
	c.checkInstanceType(pool)
	c.checkZones(pool.At("zones"))
	c.checkSubnetZones(pool.At("subnets"))
	c.checkSize(pool)
	c.checkNodes(pool)
	c.checkTags(pool.At("tags"))
	for _, share := range pool.Shares {
		known := len(c.aws.Zones) == 0 || slices.Contains(c.aws.Zones, share.Zone) || len(pool.Subnets.ByZone) > 0 || pool.Has("subnets")
		if !known && ec2.InRegion(share.Zone, c.aws.Region) {
			c.Diags.Add(diag.NoSubnet, pool.At("zones"), "the cluster has no subnet in %s, which is not among platform.aws.zones; write one of %s, or give the pool subnets",
				share.Zone, strings.Join(c.aws.Zones, ", "))
		}
	}
	if pool.IsSpot() && pool.Spot.MaxPrice != "" {
		if price, err := strconv.ParseFloat(pool.Spot.MaxPrice, 64); err != nil || price <= 0 || strings.Trim(pool.Spot.MaxPrice, "0123456789.") != "" {
			c.Diags.Add(diag.InvalidPool, pool.At("spot", "maxPrice"), `%q is not a price; write dollars an hour, such as "0.50"`, pool.Spot.MaxPrice)
		}
	}
}

func (c checker) checkInstanceType(pool *spec.Pool) {
	at := pool.At("instanceType")
	if pool.InstanceType == "" {
		c.Diags.Add(diag.MissingField, at, "instanceType is required; write one such as m6i.xlarge")
	} else if _, known := ec2.Lookup(pool.InstanceType); !known {
		advice := "check its spelling"
		if nearest := diag.Nearest(pool.InstanceType, ec2.Types()); nearest != "" {
			advice = "did you mean " + nearest + "?"
		}
		c.Diags.Add(diag.UnknownInstanceType, at, "%q is not an instance type that virtwave knows, so its size is not checked; %s", pool.InstanceType, advice)
	}
}

func (c checker) checkSize(pool *spec.Pool) {
	inRange := true
	count := func(at *document.Node, machines int) {
		if machines > maxMachines {
			c.Diags.Add(diag.InvalidPool, at, "%d machines are more than a cluster holds; write at most %d", machines, maxMachines)
			inRange = false
		}
	}
	total := 0
	for _, zone := range slices.Sorted(maps.Keys(pool.Zones.Replicas)) {
		count(pool.At("zones", zone), pool.Zones.Replicas[zone])
		total += pool.Zones.Replicas[zone]
	}
	if pool.Replicas != nil {
		count(pool.At("replicas"), *pool.Replicas)
		if len(pool.Zones.Replicas) > 0 && total != *pool.Replicas {
			c.Diags.Add(diag.Conflict, pool.At("replicas"), "replicas is %d, but zones add up to %d; remove replicas", *pool.Replicas, total)
		}
	}
	scale := pool.Autoscale
	if scale == nil || !pool.At("autoscale", "max").Present() {
		return
	}
	count(pool.At("autoscale", "min"), scale.Min)
	count(pool.At("autoscale", "max"), scale.Max)
	switch {
	case !inRange:
	case scale.Max < max(scale.Min, 1):
		c.Diags.Add(diag.InvalidPool, pool.At("autoscale", "max"), "max is %d; write at least %d", scale.Max, max(scale.Min, 1))
	case slices.ContainsFunc(pool.Shares, func(share spec.Share) bool { return share.Replicas < share.Min || share.Replicas > share.Max }):
		c.Diags.Add(diag.Conflict, pool.At("autoscale"), "the pool would start outside these bounds, which are divided evenly among its zones; remove its replicas, or widen them")
	}
}

func (c checker) checkNodes(pool *spec.Pool) {
	valid.Labels(c.Diags, pool.At("labels"), pool.Labels)
	if pool.Role == "master" || pool.Role == "control-plane" {
		c.Diags.Add(diag.InvalidPool, pool.At("role"), "a pool's machines are workers; size the control plane with controlPlane")
	} else if pool.Role != "" {
		valid.Key(c.Diags, pool.At("role"), spec.RoleLabelPrefix+pool.Role)
	}
	seen := map[corev1.Taint]bool{}
	for i, taint := range pool.Taints {
		at := pool.At("taints").Item(i)
		valid.Key(c.Diags, at.At("key"), taint.Key)
		valid.LabelValue(c.Diags, at.At("value"), taint.Value)
		valid.TaintEffect(c.Diags, at.At("effect"), taint.Effect)
		identity := corev1.Taint{Key: taint.Key, Effect: taint.Effect}
		if seen[identity] {
			c.Diags.Add(diag.InvalidPool, at, "a node can have the taint %s:%s only once; remove one", taint.Key, taint.Effect)
		}
		seen[identity] = true
	}
}

func (c checker) checkTags(tags *document.Node) {
	for _, tag := range tags.Children {
		if key := tag.Key; key == "" || len([]rune(key)) > 128 || len([]rune(tag.Text)) > 256 || strings.HasPrefix(strings.ToLower(key), "aws:") {
			c.Diags.Add(diag.InvalidValue, tag, "EC2 would refuse this tag; keep its key to 128 characters that do not start with aws:, and its value to 256")
		}
	}
}

// inherited finds where a value was written that a pool may take from the platform.
func (c checker) inherited(pool *spec.Pool, keys ...string) *document.Node {
	if at := c.aws.At(keys...); at.Present() && !pool.At(keys...).Present() {
		return at
	}
	return pool.At(keys...)
}

// nameOf locates the pool's name, which is its key unless it has another.
func nameOf(pool *spec.Pool) (string, diag.Locator) {
	if pool.Name != "" {
		return pool.Name, pool.At("name")
	}
	return pool.Key, pool
}
