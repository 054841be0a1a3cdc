package main

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator"
)

// The part of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		Help             sarifText `json:"help"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region,omitzero"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

func sarifOf(diagnostics generator.Diagnostics) sarifLog {
	run, files := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}, repositoryFiles{}
	driver := sarifDriver{Name: "virtwave", Version: currentVersion(), Rules: []sarifRule{}}
	ids := distinct(diagnostics, func(d generator.Diagnostic) string { return d.Rule })
	for _, id := range ids {
		help, _ := generator.Explain(id) // Every rule has one.
		driver.Rules = append(driver.Rules, sarifRule{id, sarifText{strings.ReplaceAll(id, "-", " ")}, sarifText{help}})
	}
	run.Tool.Driver = driver
	for _, d := range diagnostics {
		// Code scanning refuses a result without a location, so standard input gets one too.
		var at sarifLocation
		at.PhysicalLocation.ArtifactLocation.URI = (&url.URL{Path: cmp.Or(files.pathOf(d.File), d.File)}).String()
		at.PhysicalLocation.Region = sarifRegion{d.Line, d.Column}
		message := sarifText{strings.TrimPrefix(d.Path+": "+d.Message, ": ")}
		run.Results = append(run.Results, sarifResult{d.Rule, slices.Index(ids, d.Rule), d.Severity, message, []sarifLocation{at}})
	}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
