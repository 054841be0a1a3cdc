package installer

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

type checker struct {
	*platform.Checker
	on     platform.Platform
	traits platform.Traits
	// mendsTypos has the rules read a misspelt key as the one that was meant, and makes the typo the error.
	mendsTypos bool
}

// Check reports what the installer would refuse, hang on or ignore. It runs once the bundle's configs are patched,
// since a patch may cause a problem or cure one.
func Check(cluster *spec.Cluster, b *bundle.Bundle) {
	check(cluster, b, typoCausesErrors(cluster, b))
}

// CheckDescription checks what Workloads take from a cluster that others installed.
func CheckDescription(cluster *spec.Cluster) {
	c := &checker{Checker: platform.NewChecker(cluster), on: platforms.Of(cluster)}
	c.checkPlatform()
	for i, key := range c.SSHKeys {
		valid.SSHKey(c.Diags, c.At("sshKeys").Item(i), key)
	}
}

// typoCausesErrors reports whether a misspelt key in a patch is why another rule is broken.
func typoCausesErrors(cluster *spec.Cluster, b *bundle.Bundle) bool {
	isPatched := func(config *bundle.Document) bool { return config.Kind == kindInstallConfig && config.PatchedBy != nil }
	isSilenced := func(rule *diag.Rule) bool { return slices.Contains(cluster.Spec.Silence, rule.ID) }
	if !slices.ContainsFunc(b.Documents, isPatched) || isSilenced(diag.UnknownInstallField) {
		return false
	}
	errorsOf := func(mendsTypos bool) []diag.Diagnostic {
		trial := *cluster
		trial.Diags = &diag.List{}
		check(&trial, b, mendsTypos)
		return slices.DeleteFunc(trial.Diags.Sorted(), func(d diag.Diagnostic) bool {
			return d.Rule.Severity != diag.Error || isSilenced(d.Rule)
		})
	}
	asWritten := errorsOf(false)
	if len(asWritten) == 0 {
		return false
	}
	mended := errorsOf(true)
	return slices.ContainsFunc(asWritten, func(d diag.Diagnostic) bool { return !slices.Contains(mended, d) })
}

func check(cluster *spec.Cluster, b *bundle.Bundle, mendsTypos bool) {
	on := platforms.Of(cluster)
	c := &checker{Checker: platform.NewChecker(cluster), on: on, traits: on.Traits(), mendsTypos: mendsTypos}
	hasPlatform := c.checkPlatform()
	configs := c.readConfigs(b)
	if c.Config.IsPatched() {
		c.checkSettings()
	}
	c.checkKeys()
	c.checkRanges()
	c.checkArchitecture()
	c.checkOverlay()
	if c.Installs() {
		c.checkNames()
		c.checkProxy()
		c.checkMirrors()
		c.checkTrustBundle()
	} else {
		c.checkUninstalled()
	}
	switch join := on.Join(); {
	case !hasPlatform:
	case c.Installs():
		on.CheckInstall(c.Checker)
	case join != nil && !c.Has("baseDomain"):
		join.Check(c.Checker)
	}
	for _, config := range configs {
		config.check()
	}
}

func (c *checker) checkUninstalled() {
	installOnly := []string{"rendezvousIP", "proxy", "trustBundleFile", "fips", "publish"}
	if len(c.Catalogs) == 0 {
		installOnly = append(installOnly, "mirrors")
	} else {
		c.checkMirrorSet()
	}
	if c.on.Join() == nil {
		installOnly = append(installOnly, "hosts")
	}
	switch {
	case c.IsService():
		c.Ignore(c.Node(), "on ROSA, which `rosa create cluster` installs; remove it", append(installOnly, "baseDomain")...)
	case !c.Has("baseDomain"):
		c.Ignore(c.Node(), "without install configs; add baseDomain, or remove it", installOnly...)
	case c.At("baseDomain").Kind == document.String:
		c.Diags.Add(diag.InvalidName, c.At("baseDomain"), "the domain is empty; write one such as example.com, or remove the field")
	}
}

// checkPlatform reports whether there is exactly one.
func (c *checker) checkPlatform() bool {
	given, at := c.Platform.Given(), c.At("platform")
	switch {
	case len(given) > 1:
		c.Diags.Add(diag.InvalidPlatform, at,
			"a cluster runs on one platform, and this has %d; keep one, and set an inherited one to null", len(given))
	case len(given) == 0 && len(at.Children) == 0:
		others := slices.DeleteFunc(platforms.Keys(), func(key string) bool { return key == "none" })
		c.Diags.Add(diag.InvalidPlatform, at, "no platform is given; add one of %s or none: {}", strings.Join(others, ", "))
	case len(given) == 1 && c.IsService() && c.on.ManagedPools() == nil:
		c.Diags.Add(diag.InvalidPlatform, at, "ROSA runs only on AWS; write platform.aws, or another distribution")
	}
	return len(given) == 1
}

func (c *checker) checkOverlay() {
	if c.Network.Hybrid == nil && c.HasWindowsPool() && !c.IsService() {
		c.Diags.Add(diag.WindowsPool, c.At("network", "hybrid"),
			"Windows nodes cannot join without the hybrid overlay; remove this, or write a CIDR")
	}
}

const maxClusterName = 54

func (c *checker) checkNames() {
	setting := c.Config.At("metadata", "name")
	name, at := setting.Text(), setting.Or(c.Cluster.At("metadata", "name"))
	switch {
	case name == "" || setting.IsPatched() && !valid.Subdomain(c.Diags, at, name):
	case len(name) > maxClusterName:
		c.Diags.Add(diag.InvalidName, at, "the installer takes a name of up to %d characters, and this has %d; shorten it",
			maxClusterName, len(name))
	case strings.Contains(name, ".") && c.traits.HasVIPs:
		c.Diags.Add(diag.InvalidName, at, "the name of a cluster with VIPs may not hold a dot; move what follows it to baseDomain")
	}
	setting = c.Config.At("baseDomain")
	domain, at := strings.TrimSuffix(setting.Text(), "."), setting.Or(c.At("baseDomain"))
	switch {
	case setting.Text() == "":
	case !platform.IsDomain(domain):
		c.Diags.Add(diag.InvalidName, at, "%q is not a DNS domain; write one such as example.com, in lower case", domain)
	case len("console-openshift-console.apps."+name+"."+domain) > validation.DNS1123SubdomainMaxLength:
		c.Diags.Add(diag.InvalidName, at,
			"the console's host name under this domain would be over DNS's limit of 253 characters; shorten it")
	}
}
