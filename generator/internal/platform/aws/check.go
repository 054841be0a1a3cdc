package aws

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
)

var regionForm = lazy.Regexp(`^[a-z]{2,4}(-[a-z]+)+-\d+$`)

func (c cloud) Check() {
	if at := c.aws.At("region"); at.Present() {
		c.checkRegion(at, c.aws.Region)
	}
	c.checkZones(c.aws.At("zones"))
	c.checkSubnetZones(c.aws.At("subnets"))
	c.checkTags(c.aws.At("tags"))
}

func (c cloud) checkRegion(at diag.Locator, region string) {
	if !regionForm().MatchString(region) {
		c.Diags.Add(diag.InvalidValue, at, "%q is not an AWS region; write one such as us-east-2, without a zone's letter", region)
	}
}

// checkZone reports whether the zone is in the region.
func (c cloud) checkZone(at diag.Locator, zone, region string) bool {
	isIn := ec2.InRegion(zone, region)
	// A malformed region is reported by itself.
	if !isIn && regionForm().MatchString(region) {
		c.Diags.Add(diag.InvalidZone, at, "%q is not a zone of the region %s; write one such as %sa", zone, region, region)
	}
	return isIn
}

func (c cloud) checkZones(zones *document.Node) {
	c.pools().CheckZones(zones, func(at diag.Locator, zone string) bool {
		return c.aws.Region != "" && c.checkZone(at, zone, c.aws.Region)
	})
}

func (c cloud) checkSubnetZones(subnets *document.Node) {
	if subnets.Kind == document.Mapping {
		c.checkZones(subnets)
	}
}
