package aws

import (
	"regexp"
	"strings"
	"sync"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform/aws/ec2"
)

var regionForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z]{2,4}(-[a-z]+)+-\d+$`) })

func (c cloud) Check() {
	if at := c.aws.At("region"); at.Present() && !regionForm().MatchString(c.aws.Region) {
		c.Diags.Add(diag.InvalidValue, at, "%q is not an AWS region; write one such as us-east-2, without a zone's letter", c.aws.Region)
	}
	c.checkZones(c.aws.At("zones"))
	c.checkSubnetZones(c.aws.At("subnets"))
	c.checkTags(c.aws.At("tags"))
}

// checkZones takes one zone, a list of them, or a mapping by zone.
func (c cloud) checkZones(zones *document.Node) {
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

func (c cloud) checkSubnetZones(subnets *document.Node) {
	if subnets.Kind == document.Mapping {
		c.checkZones(subnets)
	}
}

func (c cloud) checkTags(tags *document.Node) {
	for _, tag := range tags.Children {
		if key := tag.Key; key == "" || len([]rune(key)) > 128 || len([]rune(tag.Text)) > 256 || strings.HasPrefix(strings.ToLower(key), "aws:") {
			c.Diags.Add(diag.InvalidValue, tag, "EC2 would refuse this tag; keep its key to 128 characters that do not start with aws:, and its value to 256")
		}
	}
}
