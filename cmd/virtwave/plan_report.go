package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator"
)

// planReport is a plan as people read it.
type planReport struct{ changes []generator.Change }

func blocks(c generator.Change) bool { return c.NeedsConsent() && !c.Accepted }

func (r planReport) blocking() []generator.Change {
	return slices.DeleteFunc(slices.Clone(r.changes), func(c generator.Change) bool { return !blocks(c) })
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

func label(c generator.Change) string {
	if c.Accepted {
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
		text.WriteString(out.paint(effectColours[c.Effect], label(c)+":") + " " + printable(strings.Join(parts, ": ")) + "\n")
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
	advice := r.markdownAdvice(maxMarkdownBytes / 2)
	text.WriteString("### virtwave plan\n\n" + r.summary() + "\n")
	if len(r.changes) > 0 {
		text.WriteString("\n| Effect | Object | Namespace | Cluster | Field | What happens |\n|---|---|---|---|---|---|\n")
	}
	for i, c := range r.changes {
		effect, message := label(c), markdownText(strings.TrimSuffix(c.Message, c.Command))+markdownCode(c.Command)
		if blocks(c) {
			effect = "**" + effect + "**"
		}
		row := fmt.Sprintf("| %s | %s | %s | %s | %s | %s |\n", effect, markdownCode(c.Kind+"/"+c.Name), markdownCode(c.Namespace),
			markdownCode(c.Cluster), markdownCode(c.Path), message)
		if text.Len()+len(row)+len(advice) > maxMarkdownBytes {
			text.WriteString("\nLeft out for length, and no worse than those above: " + plural(len(r.changes)-i, "change") + ".\n")
			break
		}
		text.WriteString(row)
	}
	return text.String() + advice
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
