package aws

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
)

func (c cloud) CheckInstall(shared *platform.Checker) {
	shared.CheckProvisioned("AWS", "the VPC", "MachineAPI")
	checkSettings(shared)
	c.checkConfig(shared)
}

// configChecker judges install-config after its patches, and blames the patch or the field of the spec behind each value.
type configChecker struct {
	cloud
	top    platform.Setting
	config installConfig
	// own is the config's platform.aws.
	own *awsPlatform
}

func (c cloud) checkConfig(shared *platform.Checker) {
	top := shared.Config
	config, ok := readConfig(top)
	// A missing platform is reported with the patch.
	if !ok {
		return
	}
	checker := configChecker{cloud: c, top: top, config: config, own: config.Platform.AWS}
	if at := checker.patchedAt("region"); at != nil {
		c.checkRegion(at, checker.own.Region)
	}
	checker.checkUserTags()
	checker.checkVPC()
	checker.checkHostedZone()
	checker.checkEndpoints()
	checker.checkPools()
	checker.checkBootImage()
	if !shared.PatchesMachineSets() {
		checker.checkMachineSetsFollow()
	}
}

// patchedAt takes keys below platform.aws.
func (c configChecker) patchedAt(keys ...string) *document.Node {
	return c.top.At("platform", "aws").At(keys...).Or(nil)
}

// at locates a field below platform.aws that only a patch can set.
func (c configChecker) at(keys ...string) platform.Setting {
	return c.top.At("platform", "aws").At(keys...)
}

// isolatedRegions start the names of the regions that have no CoreOS image, and that the installer cannot copy one to.
var isolatedRegions = []string{"cn-", "us-iso", "eu-iso"}

func (c configChecker) checkBootImage() {
	region := c.own.Region
	if !slices.ContainsFunc(isolatedRegions, func(prefix string) bool { return strings.HasPrefix(region, prefix) }) {
		return
	}
	lacksImage := func(pool installPool) bool {
		return !pool.isEmpty && cmp.Or(pool.AMIID, c.own.DefaultMachinePlatform.AMIID, c.own.AMIID) == ""
	}
	if slices.ContainsFunc(c.installPools(), lacksImage) {
		c.Diags.Add(diag.InvalidAWSInstall, cmp.Or(c.patchedAt("region"), c.aws.At("region")),
			"%s has no CoreOS image, so the installer needs an AMI that you upload; patch the InstallConfig with "+
				"{platform: {aws: {defaultMachinePlatform: {amiID: %s}}}}", region, cmp.Or(c.aws.AMI, "ami-..."))
	}
}

func (c configChecker) checkHostedZone() {
	switch role := c.own.HostedZoneRole; {
	case c.own.HostedZone != "" && len(c.own.subnets()) == 0:
		c.Diags.Add(diag.InvalidAWSInstall, c.at("hostedZone"),
			"the installer takes an existing hosted zone only in an existing VPC; add platform.aws.subnets, or remove this")
	case role != "" && c.own.HostedZone == "":
		c.Diags.Add(diag.InvalidAWSInstall, c.at("hostedZoneRole"), "this role is for an existing hosted zone; add hostedZone beside it")
	case role != "" && c.config.CredentialsMode != platform.ManualCredentials && c.config.CredentialsMode != platform.PassthroughCredentials:
		c.Diags.Add(diag.InvalidAWSInstall, c.at("hostedZoneRole"),
			"credentials that the cluster mints cannot assume this role; patch in credentialsMode: Passthrough, or Manual")
	}
}

func (c configChecker) checkEndpoints() {
	seen := map[string]bool{}
	for i, endpoint := range c.own.ServiceEndpoints {
		if seen[endpoint.Name] {
			c.Diags.Add(diag.InvalidAWSInstall, c.at("serviceEndpoints", strconv.Itoa(i), "name"),
				"the service %q has an endpoint already; keep one", endpoint.Name)
		} else if !isEndpoint(endpoint.URL) {
			c.Diags.Add(diag.InvalidAWSInstall, c.at("serviceEndpoints", strconv.Itoa(i), "url"),
				"the installer would refuse this endpoint; write https:// and a host, with no path or query")
		}
		seen[endpoint.Name] = true
	}
}

func isEndpoint(text string) bool {
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	parsed, err := url.Parse(text)
	return err == nil && parsed.Scheme == "https" && parsed.Hostname() != "" && parsed.RequestURI() == "/"
}
