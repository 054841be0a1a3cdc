package aws

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c machineSets) Check() {
	for _, pool := range c.Spec.AllPools {
		c.checkPool(pool)
		c.checkImage(pool)
		c.checkNetwork(pool)
		c.checkRootVolume(pool)
		c.checkEC2Limits(pool)
		c.pools().CheckWindows(pool, "m6a.large")
	}
	c.pools().CheckImageArchitectures("ami", c.aws.AMI, func(pool *spec.Pool) string { return pool.AMI })
}

func (c cloud) checkImage(pool *spec.Pool) {
	switch {
	case pool.AMI == "" && pool.OS == spec.Windows:
		c.Diags.Add(diag.MissingField, pool.At("ami"), "a Windows pool needs its own ami; write what this prints: %s", findWindowsAMI(c.aws.Region))
	case pool.AMI == "":
		c.Diags.Add(diag.MissingField, c.aws.At("ami"), "Linux pools need ami; write what this prints: %s", findAMI)
	case !strings.HasPrefix(pool.AMI, "ami-"):
		c.Diags.Add(diag.InvalidPool, c.pools().Inherited(pool, "ami"), "%q is not an image's id; write one such as ami-0123456789abcdef0", pool.AMI)
	}
}

func (c cloud) checkNetwork(pool *spec.Pool) {
	if !*pool.InstallerGroups && len(pool.SecurityGroups) == 0 {
		c.Diags.Add(diag.InvalidPool, pool.At("installerGroups"), "the machines would be in no security group of the cluster; add securityGroups")
	}
	if !c.pools().NeedZone(pool) {
		return
	}
	at, zones := c.pools().Inherited(pool, "subnets"), len(pool.Shares)
	if !pool.Has("subnets") {
		zones = max(zones, len(c.aws.Zones))
	}
	if listed := len(pool.Subnets.List); listed > 0 && listed != zones {
		c.Diags.Add(diag.NoSubnet, at, "this list does not tell which is the private subnet of each zone; write it by zone, as {%s: subnet-...}", pool.Shares[0].Zone)
	}
	for _, share := range pool.Shares {
		if len(pool.Subnets.ByZone) > 0 && len(pool.Subnets.ByZone[share.Zone]) == 0 && ec2.InRegion(share.Zone, c.aws.Region) {
			c.Diags.Add(diag.NoSubnet, at, "the pool %s has machines in %s, and no subnet there; add one, or take the zone out of the pool", pool.Key, share.Zone)
		}
	}
}

const maxRootGiB = 64 << 10

func (c cloud) checkRootVolume(pool *spec.Pool) {
	disk := pool.Disk
	c.pools().CheckDiskSize(pool, maxRootGiB)
	if disk.IOPS == 0 && strings.HasPrefix(disk.Type, "io") {
		c.Diags.Add(diag.InvalidPool, pool.At("disk", "iops"), "a volume of type %s needs iops above 0; write a number such as 3000", disk.Type)
	}
	if disk.KMSKey != "" && !*disk.Encrypted {
		c.Diags.Add(diag.Conflict, pool.At("disk", "kmsKey"), "a volume that is not encrypted takes no key; remove one of the two")
	}
}

// What EC2 allows an instance. The Machine API adds two tags of its own: the machine's name and its cluster.
const maxGroups, maxTags, ownTags = 16, 50, 2

func (c cloud) checkEC2Limits(pool *spec.Pool) {
	if len(pool.SecurityGroups) > maxGroups {
		c.Diags.Add(diag.InvalidPool, c.pools().Inherited(pool, "securityGroups"),
			"an instance can be in %d security groups at most, the installer's included; remove some", maxGroups)
	}
	if len(pool.Tags) > maxTags-ownTags {
		c.Diags.Add(diag.InvalidPool, c.pools().Inherited(pool, "tags"),
			"an instance has room for %d tags of yours, and would get %d; remove some", maxTags-ownTags, len(pool.Tags))
	}
}
