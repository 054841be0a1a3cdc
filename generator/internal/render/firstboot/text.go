// Package firstboot finds the mistakes in first-boot data that cloud-init, Ignition or Windows Setup would ignore or misread.
// Its messages never quote a value, since any may be a secret.
package firstboot

import (
	"bytes"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Guest is what the checks need to know of the VM that reads the data.
type Guest struct {
	// IsWindows is set where Cloudbase-Init reads the cloud-config, whose users follow other rules.
	IsWindows bool
	// HasConfigDrive is set for a disk in OpenStack's format, as opposed to NoCloud.
	HasConfigDrive bool
	// GetsKeys is set where the disk also carries SSH keys for the default user.
	GetsKeys bool
	// MayHaveBooted is set for a root disk that is, or is copied from, one that may have its users and packages already.
	MayHaveBooted bool
}

// Text is first-boot data that reaches the guest as it stands.
type Text struct {
	Guest
	Content []byte
	// At is the field that holds or names it.
	At diag.Locator
	// File is set if it is a file of its own, into which findings then point.
	File *document.Origin
}

var (
	// knownHeader also takes Cloudbase-Init's headers, which travel on the same disk.
	knownHeader = lazy.Regexp(`(?i)^\s*(#cloud-config|#!|## template: ?jinja|#include|#cloud-boothook|#part-handler|` +
		`content-type:|mime-version:|#ps1|rem cmd|<powershell>)`)
	isCloudConfig = lazy.Regexp(`(?i)^\s*#cloud-config\s`)
	isButane      = lazy.Regexp(`(?m)^variant: *["']?(fcos|fiot|flatcar|openshift|r4e|rhcos)\b`)
	// isAppliances matches the formats in which Talos and FortiOS read their own settings from the disk.
	isAppliances = lazy.Regexp(`(?ms)^version: v1alpha1$.*^machine:|^config (system|router|firewall) `)
)

const gzipMagic = "\x1f\x8b"

// CheckUserData checks user data in any of its formats.
func (t Text) CheckUserData(diags *diag.List) {
	switch t.Content = masked(t.Content); {
	case startsWithMask(t.Content):
	case isCloudConfig().Match(t.Content):
		t.checkYAML(diag.CloudInitType, diags, checker.checkText)
	case knownHeader().Match(t.Content), bytes.HasPrefix(t.Content, []byte(gzipMagic)), isAppliances().Match(t.Content):
	case isIgnition(t.Content):
		t.checkIgnition(diags)
	case isButane().Match(t.Content):
		diags.Add(diag.CloudInitHeader, t.At,
			"this is Butane, which no guest reads; give the JSON that `butane --strict` makes of it")
	default:
		diags.Add(diag.CloudInitHeader, t.At, "cloud-init would ignore this user data; make #cloud-config or #! its very first line")
	}
}

// checkYAML reports what the text's syntax or shape breaks under the given rule. It is the guest's to parse, so users may overrule that.
func (t Text) checkYAML(rule *diag.Rule, diags *diag.List, check func(checker, *document.Node)) {
	origin := t.File
	if origin == nil {
		origin = &document.Origin{}
	}
	var syntax diag.List
	documents, _ := document.Parse(t.Content, origin, &syntax)
	if syntax.Len() > 0 && hasMaskedLine(t.Content) {
		return
	}
	for i, config := range documents {
		var found diag.List
		switch {
		case i > 0:
			found.Add(rule, config, "the guest reads only one YAML document; remove the --- above this")
		case config.Kind != document.Mapping:
			found.Add(rule, config, "expected a mapping but found %s; write key: value lines", config.Kind)
		default:
			check(checker{Guest: t.Guest, diags: &found, verbatim: true}, nullsAsAbsent(config))
		}
		for _, d := range certain(&found, config) {
			t.report(d, diags)
		}
	}
	for _, d := range syntax.Sorted() {
		d.Rule = rule
		t.report(d, diags)
	}
}

func (t Text) report(d diag.Diagnostic, diags *diag.List) {
	if t.File != nil {
		d.File = t.File.Name
		diags.Add(d.Rule, d.Location, "%s", d.Message)
	} else {
		diags.Add(d.Rule, t.At, "line %d of the text: %s", d.Line, d.Message)
	}
}
