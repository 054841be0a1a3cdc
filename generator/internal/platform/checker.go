package platform

import (
	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Checker holds the checks of an install that several platforms make, and what those have found so far.
type Checker struct {
	// ClusterSpec has what patches change, as far as ReadConfig says.
	*spec.ClusterSpec
	Cluster *spec.Cluster
	Diags   *diag.List
	// Claims are this cluster's alone: two specs may be alternatives for the same hardware.
	Claims valid.Claims
	// MachineNetworkIsSound is false after a mistake that would put every address outside it.
	MachineNetworkIsSound bool

	// Config is install-config after its patches, and Documents are the platform's other configs, by kind.
	Config    Setting
	Documents map[string]Setting
	// Ranges and Keys have passed the checks that hold on every platform. Ranges is empty if any has not.
	Ranges Ranges
	Keys   []Key
}

// Key is one of the SSH keys in install-config.
type Key struct {
	Line, Type string
	At         diag.Locator
}

// NewChecker returns a Checker that reports to the Cluster's diagnostics.
func NewChecker(c *spec.Cluster) *Checker {
	return &Checker{ClusterSpec: &c.Spec, Cluster: c, Diags: c.Diags, Claims: valid.Claims{}}
}

// Ignore warns about each of the fields under n that is written.
func (c *Checker) Ignore(n *document.Node, why string, fields ...string) {
	for _, field := range fields {
		if at := n.At(field); at.Present() {
			c.Diags.Add(diag.IgnoredField, at, "%s has no effect %s", field, why)
		}
	}
}

// Refuse reports each of the settings that is present. where reads like "on AWS".
func (c *Checker) Refuse(where string, settings ...Setting) {
	for _, setting := range settings {
		if setting.Present() {
			c.Diags.Add(diag.InstallerRefuses, setting, "the installer refuses %s %s; remove it", setting.Key(), where)
		}
	}
}

// RefuseInternal is for a platform that is no cloud.
func (c *Checker) RefuseInternal() {
	if publish := c.Config.At("publish"); IsInternal(c.Config) {
		c.Diags.Add(publish.UnlessPatched(diag.InvalidPlatform), publish.Or(c.At("publish")),
			"only a cluster in a cloud can be Internal; remove publish")
	}
}

// CheckPreview wants a feature set for a setting that is known to be a preview up to the release 4.last.
func (c *Checker) CheckPreview(setting Setting, last int) { c.checkPreview(setting, setting, last) }

func (c *Checker) checkPreview(setting Setting, at diag.Locator, last int) {
	if set := c.Config.At("featureSet"); setting.Present() && c.Before(last+1) && set.Text() == "" && !set.IsMisread() {
		c.Diags.Add(diag.InstallerRefuses, at, "up to 4.%d, %s is a preview if the installer knows it at all; "+
			"add featureSet: TechPreviewNoUpgrade, which rules out upgrades, or remove it", last, setting.Key())
	}
}

// Before reports whether the release is older than 4.minor. One that could not be read is not.
func (c *Checker) Before(minor int) bool { return c.Release.IsBefore(4, minor) }

// From returns the rule for a release from 4.minor, in which it is certain, and a warning for an older one.
func (c *Checker) From(minor int, rule *diag.Rule) *diag.Rule {
	if c.Before(minor) {
		return diag.DependsOnRelease
	}
	return rule
}

// UpTo returns the rule for a release up to 4.minor, in which it is certain, and a warning for a newer one.
func (c *Checker) UpTo(minor int, rule *diag.Rule) *diag.Rule {
	if c.Before(minor + 1) {
		return rule
	}
	return diag.DependsOnRelease
}

// LongForm locates a field of a value that may be written as that field alone.
func LongForm(n *document.Node, field string) *document.Node {
	if n.Kind == document.Mapping {
		return n.At(field)
	}
	return n
}
