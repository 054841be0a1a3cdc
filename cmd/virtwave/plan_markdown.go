package main

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator"
)

const (
	// maxMarkdownBytes keeps a plan within the 65,536 characters of a GitHub comment.
	maxMarkdownBytes = 60_000
	namesInARow      = 100
)

func (r planReport) markdown() string {
	start, advice := "### virtwave plan\n\n"+r.summary()+"\n", r.markdownAdvice(maxMarkdownBytes/2)
	if len(r.changes) == 0 {
		return start
	}
	start += "\n| Effect | Object | Namespace | Cluster | Field | What happens |\n|---|---|---|---|---|---|\n"
	table, leftOut := r.markdownRows(r.entries(), maxMarkdownBytes-len(start)-len(advice))
	if leftOut > 0 {
		// Naming every object matters more than the lines to paste.
		advice = r.markdownAdvice(0)
		table, leftOut = r.markdownRows(r.compactEntries(), maxMarkdownBytes-len(start)-len(advice))
	}
	if leftOut > 0 {
		table += "\nLeft out for length, and no worse than those above: " + plural(leftOut, "change") + ". `--all` prints each.\n"
	}
	return start + table + advice
}

// compactEntries also gives alike changes that need consent one row, which names every one of them.
func (r planReport) compactEntries() (entries [][]generator.Change) {
	for _, entry := range fold(r.changes, func(c generator.Change) []string {
		if c.NeedsConsent() {
			return changeKeys(c, keyOf(c.Cluster, c.Namespace))
		}
		return changeKeys(c, "")
	}) {
		if entry[0].NeedsConsent() {
			entries = slices.AppendSeq(entries, slices.Chunk(entry, namesInARow))
		} else {
			entries = append(entries, entry)
		}
	}
	return entries
}

// markdownRows stops before the row that would take it past the bytes given, and counts the changes that it did not reach.
func (r planReport) markdownRows(entries [][]generator.Change, most int) (rows string, leftOut int) {
	var text strings.Builder
	leftOut = len(r.changes)
	for _, entry := range entries {
		row := markdownRow(entry)
		if text.Len()+len(row) > most && !r.printsAll {
			break
		}
		text.WriteString(row)
		leftOut -= len(entry)
	}
	return text.String(), leftOut
}

func markdownRow(entry []generator.Change) string {
	c, shown := entry[0], fewNames
	effect, object := label(c), markdownCode(c.Kind+"/"+c.Name)
	if blocks(c) {
		effect = "**" + effect + "**"
	}
	if c.NeedsConsent() {
		shown = len(entry)
	}
	if len(entry) > 1 {
		object = fmt.Sprintf("%d × %s: %s", len(entry), markdownCode(c.Kind), sampleOf(distinct(entry, nameOf), shown, markdownCode))
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s |\n", effect, object,
		firstOf(distinct(entry, namespaceOf), shown, markdownCode), firstOf(distinct(entry, clusterOf), shown, markdownCode),
		markdownCode(fieldOf(entry)), markdownText(strings.TrimSuffix(c.Message, c.Command))+markdownCode(c.Command)+likewise(entry))
}

// A mention would notify whoever has that name, and no backslash prevents it.
var markdownSyntax = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@\u200b")

func markdownText(text string) string { return markdownSyntax.Replace(printable(text)) }

// markdownCode gives a code span that is safe in a table, or plain text for what could break out of one.
func markdownCode(text string) string {
	if text == "" || strings.ContainsAny(text, "`|") {
		return markdownText(text)
	}
	return "`" + printable(text) + "`"
}
