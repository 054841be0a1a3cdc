package aws

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// installPool is the AWS settings of one of install-config's pools.
type installPool struct {
	awsPool
	name, architecture string
	isEmpty            bool
	// keys lead to the settings in the config, and source is the field of the spec that the pool comes from.
	keys   []string
	source *document.Node
}

func (c configChecker) installPools() []installPool {
	of := func(pool machinePool, source string, keys ...string) installPool {
		isEmpty := pool.Replicas != nil && *pool.Replicas == 0
		return installPool{pool.Platform.AWS, pool.Name, pool.Architecture, isEmpty, append(keys, "platform", "aws"), c.Spec.At(source)}
	}
	pools := []installPool{of(c.config.ControlPlane, "controlPlane", "controlPlane")}
	for i, pool := range c.config.Compute {
		pools = append(pools, of(pool, "workers", "compute", strconv.Itoa(i)))
	}
	return pools
}

// patchedIn returns where a patch sets one of a pool's settings, or nil.
func (c configChecker) patchedIn(pool installPool, keys ...string) *document.Node {
	return c.in(pool, keys...).Or(nil)
}

// in locates a setting that only a patch can give a pool.
func (c configChecker) in(pool installPool, keys ...string) platform.Setting {
	return c.top.At(pool.keys...).At(keys...)
}

func (c configChecker) checkPools() {
	// The installer holds the defaults to the control plane's size, whichever pools use them.
	defaults := installPool{awsPool: c.own.DefaultMachinePlatform, keys: []string{"platform", "aws", "defaultMachinePlatform"}}
	for _, pool := range append(c.installPools(), defaults) {
		c.checkPoolType(pool)
		c.checkPoolZones(pool)
		c.checkPoolGroups(pool)
		c.checkPoolVolume(pool)
		if pool.IAMRole != "" && pool.IAMProfile != "" {
			c.Diags.Add(diag.InvalidAWSInstall, c.in(pool, "iamRole"), "a profile brings its own role; keep iamRole or iamProfile")
		}
		c.checkImageID(c.in(pool, "amiID"), pool.AMIID)
	}
	c.checkImageID(c.at("amiID"), c.own.AMIID)
	for _, pool := range c.installPools() {
		if pool.Type == "" {
			c.checkPoolArchitecture(c.patchedIn(defaults, "type"), defaults.Type, pool)
		}
	}
}

func (c configChecker) checkImageID(at diag.Locator, id string) {
	if id != "" && !isID("ami-", id) {
		c.Diags.Add(diag.InvalidAWSInstall, at, "%q is not an image's id; write one such as ami-0123456789abcdef0", id)
	}
}

func (c configChecker) checkPoolType(pool installPool) {
	patched, least := c.patchedIn(pool, "type"), platform.MinimumFor(spec.Master)
	if pool.keys[0] == "compute" {
		least = platform.MinimumFor(spec.Worker)
	}
	switch size, isKnown := ec2.Lookup(pool.Type); {
	case pool.Type == "":
	case !isKnown:
		c.Diags.Add(diag.UnknownInstanceType, cmp.Or(patched, pool.source.At("instanceType")),
			"virtwave cannot check the size of %q, a type that it does not know; check its spelling", pool.Type)
	case size.VCPUs < least.CPUs || size.Memory < least.MemoryGiB<<30:
		c.Diags.Add(diag.UndersizedHost, cmp.Or(patched, pool.source.At("instanceType")),
			"%s has %d vCPUs and %d GiB, and %s needs %d and %d; choose a larger type",
			pool.Type, size.VCPUs, size.Memory>>30, least.Role, least.CPUs, least.MemoryGiB)
	default:
		c.checkPoolArchitecture(patched, pool.Type, pool)
	}
}

// checkPoolArchitecture is for a type that a patch gives. The spec's own are checked as on every platform.
func (c configChecker) checkPoolArchitecture(patched *document.Node, instanceType string, pool installPool) {
	actual := ec2.Architecture(instanceType)
	if patched != nil && instanceType != "" && pool.architecture != "" && actual != pool.architecture {
		c.Diags.Add(diag.ArchitectureMismatch, patched, "%s is %s, but the machines are %s; choose another type, or set architecture",
			instanceType, actual, pool.architecture)
	}
}

func (c configChecker) checkPoolZones(pool installPool) {
	isEdge, region, byZone := pool.name == platform.EdgePool, c.own.Region, c.aws.Subnets.ByZone
	if isEdge && len(pool.Zones) == 0 && len(c.own.subnets()) == 0 && !c.in(pool, "zones").IsMisread() {
		c.Diags.Add(diag.InvalidAWSInstall, c.in(pool, "zones"),
			"the edge pool has nowhere to run; list local zones under its platform.aws.zones")
	}
	for i, zone := range pool.Zones {
		switch at := cmp.Or(c.patchedIn(pool, "zones", strconv.Itoa(i)), c.aws.At("zones").Item(i)); {
		case !regionForm().MatchString(region) || !c.checkZone(at.Location(), zone, region):
		case isEdge && !ec2.IsEdgeZone(zone, region):
			c.Diags.Add(diag.InvalidAWSInstall, at,
				"%s is no local or Wavelength zone, which the edge pool needs; write one of those", zone)
		case !isEdge && ec2.IsEdgeZone(zone, region):
			c.Diags.Add(diag.InvalidAWSInstall, at,
				"the installer puts neither control plane nor workers in a local zone; move %s to the zones of a pool", zone)
		case len(byZone) > 0 && len(byZone[zone]) == 0 && c.subnetsAreTheSpecs():
			c.Diags.Add(diag.NoSubnet, at, "the installer has no subnet in %s; add one to platform.aws.subnets, or remove the zone", zone)
		}
	}
}

// maxInstallGroups leaves room for the installer's own within EC2's limit.
const maxInstallGroups = 10

func (c configChecker) checkPoolGroups(pool installPool) {
	groups := pool.AdditionalSecurityGroupIDs
	switch at := cmp.Or(c.patchedIn(pool, "additionalSecurityGroupIDs"), c.aws.At("securityGroups")); {
	case len(groups) > maxInstallGroups:
		c.Diags.Add(diag.InvalidAWSInstall, at,
			"the installer takes %d security groups, and these are %d; remove some", maxInstallGroups, len(groups))
	case len(groups) > 0 && len(c.own.subnets()) == 0:
		c.Diags.Add(diag.InvalidAWSInstall, at,
			"the installer takes security groups only in an existing VPC; add platform.aws.subnets, or remove these")
	}
	for i, group := range groups {
		if !isID("sg-", group) {
			at := cmp.Or(c.patchedIn(pool, "additionalSecurityGroupIDs", strconv.Itoa(i)), c.aws.At("securityGroups").Item(i))
			c.Diags.Add(diag.InvalidAWSInstall, at, "the installer finds a security group only by its id; write the sg-... of %q", group)
		}
	}
}

var volumeTypes = []string{"gp3", "gp2", "io1", "io2", "standard"}

// gp3IOPS is what a gp3 volume has unless it asks for more.
const gp3IOPS = 3000

func (c configChecker) checkPoolVolume(pool installPool) {
	volume := pool.RootVolume
	kind := strings.ToLower(volume.Type)
	isProvisioned := kind == "io1" || kind == "io2"
	report := func(rule *diag.Rule, field, message string) {
		c.Diags.Add(rule, c.in(pool, "rootVolume", field), "%s", message)
	}
	switch {
	case volume.Size < 0:
		report(diag.InvalidAWSInstall, "size", "a root volume's size cannot be negative; write one such as 120")
	case volume.IOPS < 0:
		report(diag.InvalidAWSInstall, "iops", "iops cannot be negative; write a number such as 3000")
	case volume.Throughput != 0 && (volume.Throughput < 125 || volume.Throughput > 2000):
		report(diag.InvalidAWSInstall, "throughput", "a gp3 volume cannot have this throughput; write 125 to 2000")
	case kind == "":
	case kind == "gp3" && volume.Throughput*4 > cmp.Or(volume.IOPS, gp3IOPS):
		report(diag.InvalidAWSInstall, "throughput",
			"throughput may be a quarter of iops at most; lower it, or write iops: "+strconv.Itoa(volume.Throughput*4))
	case kind == "st1" || kind == "sc1":
		report(diag.InvalidAWSInstall, "type", "EC2 boots from no volume of type "+kind+"; write gp3")
	case !slices.Contains(volumeTypes, kind):
		report(diag.InvalidAWSInstall, "type", "EBS has no such type of volume; "+diag.Instead(kind, volumeTypes))
	case isProvisioned && volume.IOPS == 0:
		report(diag.InvalidAWSInstall, "type", "a volume of type "+kind+" needs iops; add a number such as 3000")
	case !isProvisioned && kind != "gp3" && volume.IOPS != 0:
		report(diag.InvalidAWSInstall, "iops", "a volume of type "+kind+" takes no iops; remove them, or write type: gp3")
	case volume.Throughput != 0 && kind != "gp3":
		report(diag.InvalidAWSInstall, "throughput", "a volume of type "+kind+" takes no throughput; remove it, or write type: gp3")
	case volume.Size == 0 && !c.Spec.Release.AtLeast(4, 21):
		report(diag.InvalidAWSInstall, "type", "the installer refuses a root volume that has a type and no size; add size: 120")
	case volume.Size == 0 && !c.Spec.Release.AtLeast(4, 22):
		report(diag.DependsOnRelease, "type", "up to 4.20, and perhaps in 4.21, a root volume that has a type needs a size; add size: 120")
	}
}

// checkMachineSetsFollow is for a patch that keeps the installer from making what a pool's machines look for by default.
func (c configChecker) checkMachineSetsFollow() {
	profile := c.own.DefaultMachinePlatform.IAMProfile
	for _, pool := range c.config.Compute {
		if pool.Name == spec.Worker {
			profile = cmp.Or(pool.Platform.AWS.IAMProfile, profile)
		}
	}
	for _, pool := range c.Spec.AllPools {
		if len(c.own.subnets()) > 0 && len(pool.Subnets.List)+len(pool.Subnets.ByZone) == 0 {
			c.Diags.Add(diag.PatchBypassesSpec, pool.At("subnets"),
				"a patch installs into an existing VPC, which lacks the subnets that this pool looks for; add subnets, by zone")
		}
		if profile != "" && pool.IAMProfile == "" {
			c.Diags.Add(diag.PatchBypassesSpec, pool.At("iamProfile"),
				"after a patch the installer makes no profile for workers, which this pool looks for; add iamProfile: %s", profile)
		}
	}
}
