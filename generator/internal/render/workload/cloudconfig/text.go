package cloudconfig

import (
	"regexp"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

var (
	// knownHeader also takes Cloudbase-Init's headers and Ignition's JSON, which travel on the same disk.
	knownHeader   = regexp.MustCompile(`(?i)^\s*(#cloud-config|#!|## template: ?jinja|#include|#cloud-boothook|#part-handler|content-type:|mime-version:|#ps1|rem cmd|<powershell>|\{\s*"[\s\S]*ignition)`)
	isCloudConfig = regexp.MustCompile(`(?i)^\s*#cloud-config\s`)
)

// CheckText checks user data that is passed through. Findings point into file, or without one, at the field that holds the text.
func CheckText(text []byte, file *document.Origin, field *document.Node, diags *diag.List) {
	if !knownHeader.Match(text) {
		diags.Add(diag.CloudInitHeader, field, "cloud-init would ignore this user data; make #cloud-config or #! its very first line")
		return
	}
	if isCloudConfig.Match(text) {
		checkYAML(text, file, field, diags, checker.check)
	}
}

// CheckNetworkData checks network data that is passed through.
func CheckNetworkData(text []byte, field *document.Node, diags *diag.List) {
	checkYAML(text, nil, field, diags, func(c checker, config *document.Node) {
		if config.At("ethernets").Present() && !config.At("version").Present() {
			c.diags.Add(diag.CloudInitType, config, "cloud-init ignores network data without a version; add version: 2")
		}
		config.Walk(func(n *document.Node) {
			if n.Key == "gateway4" || n.Key == "gateway6" {
				c.diags.Add(diag.CloudInitDeprecated, n.KeyLocation(), "%s is deprecated; write routes, with to and via", n.Key)
			}
		})
	})
}

func checkYAML(text []byte, file *document.Origin, field *document.Node, diags *diag.List, check func(checker, *document.Node)) {
	origin := file
	if origin == nil {
		origin = &document.Origin{}
	}
	var syntax, found diag.List
	documents, _ := document.Parse(text, origin, &syntax)
	for _, config := range documents {
		if config.Kind == document.Mapping {
			check(checker{diags: &found, verbatim: true}, config)
		} else {
			found.Add(diag.CloudInitType, config, "expected a mapping but found %s; write key: value lines", config.Kind)
		}
	}
	// This YAML is the guest's to parse, so users may overrule what is found in it.
	for _, d := range syntax.Sorted() {
		found.Add(diag.CloudInitType, d.Location, "%s", d.Message)
	}
	for _, d := range found.Sorted() {
		if file != nil {
			diags.Add(d.Rule, d.Location, "%s", d.Message)
		} else {
			diags.Add(d.Rule, field, "line %d of the text: %s", d.Line, d.Message)
		}
	}
}
