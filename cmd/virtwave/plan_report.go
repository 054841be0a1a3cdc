package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator"
)

// planReport is a plan as people read it.
type planReport struct {
	changes []generator.Change
	allowed allowances
}

func (r planReport) blocks(c generator.Change) bool { return c.NeedsConsent() && !r.allowed.cover(c) }

func (r planReport) blocking() []generator.Change {
	return slices.DeleteFunc(slices.Clone(r.changes), func(c generator.Change) bool { return !r.blocks(c) })
}

// planEntry is a change as JSON has it.
type planEntry struct {
	generator.Change
	// Accepted is set for a change that needs consent and has it.
	Accepted bool `json:"accepted"`
}

func (r planReport) entries() []planEntry {
	entries := make([]planEntry, len(r.changes))
	for i, c := range r.changes {
		entries[i] = planEntry{c, c.NeedsConsent() && !r.blocks(c)}
	}
	return entries
}

func (r planReport) summary() string {
	if len(r.changes) == 0 {
		return "No changes."
	}
	counts := map[string]int{}
	for _, c := range r.changes {
		counts[c.Effect]++
	}
	var parts []string
	for _, effect := range slices.Backward(generator.Effects()) {
		if counts[effect] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[effect], effect))
		}
	}
	return plural(len(r.changes), "change") + ": " + strings.Join(parts, ", ") + "."
}

func (r planReport) label(c generator.Change) string {
	if c.NeedsConsent() && !r.blocks(c) {
		return c.Effect + " (allowed)"
	}
	return c.Effect
}

var effectColours = map[string]string{
	"create": green, "update": green, "restart": cyan, "no-effect": faint, "delete": cyan,
	"manual": yellow, "orphan": yellow, "outage": red, "rejected": red, "data-loss": red,
}

func (r planReport) text(out *console) string {
	var text strings.Builder
	for _, c := range r.changes {
		object := c.Kind + "/" + c.Name
		if c.Namespace != "" {
			object += " in " + c.Namespace
		}
		if c.Cluster != "" {
			object += " on " + c.Cluster
		}
		parts := slices.DeleteFunc([]string{object, c.Path, c.Message}, func(part string) bool { return part == "" })
		text.WriteString(out.paint(effectColours[c.Effect], r.label(c)+":") + " " + printable(strings.Join(parts, ": ")) + "\n")
	}
	return text.String()
}

// printable keeps what a manifest names from breaking a line or steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !strconv.IsPrint(r) {
			return '\uFFFD'
		}
		return r
	}, text)
}

// maxMarkdownBytes keeps a plan within the 65,536 characters of a GitHub comment.
const maxMarkdownBytes = 60_000

func (r planReport) markdown() string {
	var text strings.Builder
	text.WriteString("### virtwave plan\n\n" + r.summary() + "\n")
	if len(r.changes) > 0 {
		text.WriteString("\n| Effect | Object | Namespace | Cluster | Field | What happens |\n|---|---|---|---|---|---|\n")
	}
	for i, c := range r.changes {
		effect, message := r.label(c), markdownText(strings.TrimSuffix(c.Message, c.Command))+markdownCode(c.Command)
		if r.blocks(c) {
			effect = "**" + effect + "**"
		}
		row := fmt.Sprintf("| %s | %s | %s | %s | %s | %s |\n", effect, markdownCode(c.Kind+"/"+c.Name), markdownCode(c.Namespace),
			markdownCode(c.Cluster), markdownCode(c.Path), message)
		if text.Len()+len(row) > maxMarkdownBytes {
			text.WriteString("\nLeft out for length, and no worse than those above: " + plural(len(r.changes)-i, "change") + ".\n")
			break
		}
		text.WriteString(row)
	}
	if blocking := r.blocking(); len(blocking) > 0 {
		text.WriteString("\nTo accept the changes in bold, add " + markdownCode(r.allowFlags(blocking)) + ".\n")
	}
	return text.String()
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

var plainObject = regexp.MustCompile(`^[\w.:/-]+$`)

// allowFlags names each object while they are few, and beyond that the effects.
func (r planReport) allowFlags(blocking []generator.Change) string {
	const most = 6
	var flags []string
	for _, c := range blocking {
		flag := "--allow " + c.Effect
		if len(blocking) <= most {
			if one := shortForm(c, r.changes); plainObject.MatchString(one.object) {
				flag += ":" + one.object
			}
		}
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	return strings.Join(flags, " ")
}
