package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator"
)

var severityColours = map[string]string{"error": red, "warning": yellow, "note": cyan}

// report prints diagnostics, those with one cause as one entry, and returns errReported if any is an error.
func (c *console) report(diagnostics generator.Diagnostics) error {
	keysOf := func(d generator.Diagnostic) []string {
		// Each not-imported names something that an import leaves behind.
		if c.printsAll || d.Rule == "not-imported" {
			return nil
		}
		return diagnosticKeys(d, len(diagnostics) > screenLines)
	}
	var text strings.Builder
	for _, entry := range fold(diagnostics, keysOf) {
		d, label := entry[0], entry[0].Severity+":"
		text.WriteString(strings.Replace(d.String(), label, c.paint(severityColours[d.Severity], label), 1) + "\n")
		if len(entry) > 1 {
			fmt.Fprintf(&text, "  %d like this%s; %s prints each\n", len(entry), namesIn(entry), c.unfoldedBy)
		}
	}
	c.printf("%s", text.String())
	if diagnostics.HasErrors() {
		return errReported
	}
	return nil
}

// objectInMessage matches how messages name an object: Kind/name, or namespace/name.
var objectInMessage = regexp.MustCompile(`(^| )([A-Za-z][\w-]*/)([a-z0-9](?:[\w.-]*\w)?)`)

const screenLines = 24

// diagnosticKeys are shared by findings that differ only in names. If isCrowded, one rule in one column is enough, whatever the values.
func diagnosticKeys(d generator.Diagnostic, isCrowded bool) []string {
	path, entry := splitEntry(d.Path)
	place, message := keyOf(d.File, d.Rule, path), objectInMessage.ReplaceAllString(d.Message, "$1$2")
	if isCrowded && entry != "" {
		return []string{place}
	}
	return []string{keyOf(place, message), keyOf(place, withoutName(message, entry))}
}

// namesIn returns the first few of whatever tells the diagnostics apart: their entries, their objects, or their lines.
func namesIn(entry []generator.Diagnostic) string {
	for _, nameOf := range []func(generator.Diagnostic) string{
		func(d generator.Diagnostic) string { _, name := splitEntry(d.Path); return name },
		func(d generator.Diagnostic) string { return objectNamed(d.Message, 0) },
		func(d generator.Diagnostic) string { return objectNamed(d.Message, 1) },
		func(d generator.Diagnostic) string { return "line " + strconv.Itoa(d.Line) },
	} {
		if names := distinct(entry, nameOf); len(names) > 1 {
			return ": " + sampleOf(names, fewNames, printable)
		}
	}
	return ""
}

func objectNamed(message string, index int) string {
	if matches := objectInMessage.FindAllStringSubmatch(message, index+1); index < len(matches) {
		return matches[index][3]
	}
	return ""
}

func hasWarnings(diagnostics generator.Diagnostics) bool {
	return slices.ContainsFunc(diagnostics, func(d generator.Diagnostic) bool { return d.Severity == "warning" })
}
