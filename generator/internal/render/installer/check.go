package installer

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

type checker struct {
	*spec.ClusterSpec
	cluster *spec.Cluster
	diags   *diag.List
	// claims are this cluster's alone: two specs may be alternatives for the same hardware.
	claims valid.Claims
	// machineNetworkIsSound is false after a mistake that would put every address outside it.
	machineNetworkIsSound bool
}

// Check reports what the installer would refuse, hang on or ignore.
func Check(cluster *spec.Cluster) {
	c := &checker{ClusterSpec: &cluster.Spec, cluster: cluster, diags: cluster.Diags, claims: valid.Claims{}}
	hasPlatform := c.checkPlatform()
	c.checkKeys()
	c.checkRanges()
	c.checkArchitecture()
	c.checkOverlay()
	if !c.Installs() {
		c.checkUninstalled()
		return
	}
	c.checkNames()
	c.checkProxy()
	c.checkMirrors()
	c.checkTrustBundle()
	switch {
	case !hasPlatform:
	case c.Platform.AWS != nil:
		c.checkAWS()
	default:
		c.checkAgentInstall()
	}
}

// ignore warns about each of the fields under n that is written.
func (c *checker) ignore(n *document.Node, why string, fields ...string) {
	for _, field := range fields {
		if at := n.At(field); at.Present() {
			c.diags.Add(diag.IgnoredField, at, "%s has no effect %s", field, why)
		}
	}
}

// longForm locates a field of a value that may be written as that field alone.
func longForm(n *document.Node, field string) *document.Node {
	if n.Kind == document.Mapping {
		return n.At(field)
	}
	return n
}

func (c *checker) checkUninstalled() {
	installOnly := []string{"hosts", "rendezvousIP", "proxy", "mirrors", "trustBundleFile", "fips", "publish"}
	switch {
	case c.IsROSA():
		c.ignore(c.Node(), "on ROSA, which `rosa create cluster` installs; remove it", append(installOnly, "baseDomain")...)
	case !c.Has("baseDomain"):
		c.ignore(c.Node(), "without install configs; add baseDomain, or remove it", installOnly...)
	case c.At("baseDomain").Kind == document.String:
		c.diags.Add(diag.InvalidName, c.At("baseDomain"), "the domain is empty; write one such as example.com, or remove the field")
	}
}

var regionForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z]{2,4}(-[a-z]+)+-\d+$`) })

// checkPlatform reports whether there is exactly one.
func (c *checker) checkPlatform() bool {
	p, at := c.Platform, c.At("platform")
	given := slices.DeleteFunc([]bool{p.AWS != nil, p.Libvirt != nil, p.Baremetal != nil, p.None != nil}, func(is bool) bool { return !is })
	switch {
	case len(given) > 1:
		c.diags.Add(diag.InvalidPlatform, at, "a cluster runs on one platform, and this has %d; keep one, and set an inherited one to null", len(given))
	case len(given) == 0 && len(at.Children) == 0:
		c.diags.Add(diag.InvalidPlatform, at, "no platform is given; add one of aws, libvirt, baremetal or none: {}")
	case len(given) == 1 && c.IsROSA() && p.AWS == nil:
		c.diags.Add(diag.InvalidPlatform, at, "ROSA runs only on AWS; write platform.aws, or another distribution")
	}
	if aws := p.AWS; aws != nil && aws.At("region").Present() && !regionForm().MatchString(aws.Region) {
		c.diags.Add(diag.InvalidValue, aws.At("region"), "%q is not an AWS region; write one such as us-east-2, without a zone's letter", aws.Region)
	}
	return len(given) == 1
}

func (c *checker) checkKeys() {
	for i, key := range c.SSHKeys {
		at := c.At("sshKeys").Item(i)
		keyType := valid.SSHKey(c.diags, at, key)
		if c.FIPS && keyType != "" && keyType != "ssh-rsa" && !strings.HasPrefix(keyType, "ecdsa-sha2-") {
			c.diags.Add(diag.FIPSKey, at, "FIPS mode does not allow %s keys; make one with `ssh-keygen -t ecdsa`", keyType)
		}
	}
}

func (c *checker) checkOverlay() {
	if c.Network.Hybrid == nil && c.HasWindowsPool() && !c.IsROSA() {
		c.diags.Add(diag.WindowsPool, c.At("network", "hybrid"), "Windows nodes cannot join without the hybrid overlay; remove this, or write a CIDR")
	}
}

const maxClusterName = 54

func (c *checker) checkNames() {
	name, at := c.cluster.Metadata.Name, c.cluster.At("metadata", "name")
	switch {
	case len(name) > maxClusterName:
		c.diags.Add(diag.InvalidName, at, "the installer takes a name of up to %d characters, and this has %d; shorten it", maxClusterName, len(name))
	case strings.Contains(name, ".") && frontOf(c.ClusterSpec).hasVIPs:
		c.diags.Add(diag.InvalidName, at, "a bare-metal cluster's name may not hold a dot; move what follows it to baseDomain")
	}
	switch longest := "*.apps." + c.cluster.Domain(); {
	case !isDomain(c.BaseDomain):
		c.diags.Add(diag.InvalidName, c.At("baseDomain"), "%q is not a DNS domain; write one such as example.com, in lower case", c.BaseDomain)
	case len(longest)+len("console-openshift-console") > validation.DNS1123SubdomainMaxLength:
		c.diags.Add(diag.InvalidName, c.At("baseDomain"), "the console's host name under this domain would be over DNS's limit of 253 characters; shorten it")
	}
}

func isDomain(name string) bool {
	isTooLong := func(label string) bool { return len(label) > validation.DNS1123LabelMaxLength }
	return len(validation.IsDNS1123Subdomain(name)) == 0 && !slices.ContainsFunc(strings.Split(name, "."), isTooLong)
}

// isHostOrAddress is lenient about case and a final dot, as resolvers are.
func isHostOrAddress(text string) bool {
	isNumeric := strings.Trim(text, "0123456789.") == ""
	return len(parseAddresses(text)) == 1 || !isNumeric && isDomain(strings.ToLower(strings.TrimSuffix(text, ".")))
}
