package reference

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
)

const generatedNote = "<!-- Generated from the code by `make golden`. Do not edit. -->\n\n"

var tableCell = strings.NewReplacer("|", `\|`, "<", "&lt;", ">", "&gt;", "*", `\*`)

// KindPage returns the manual's reference for a kind: one table for each type that it leads to.
func (root *Schema) KindPage(kind string) string {
	var page strings.Builder
	fmt.Fprintf(&page, "%s# %s reference\n\n%s\n[Writing specs](specs.md) says how fields merge, and `virtwave explain %s` shows this text in a terminal.\n",
		generatedNote, kind, root.Definitions[kind].Description, strings.ToLower(kind))
	for types, i := []string{kind}, 0; i < len(types); i++ {
		holder := root.Definitions[types[i]]
		if i > 0 {
			fmt.Fprintf(&page, "\n## %s\n\n%s\n", types[i], tableCell.Replace(holder.Description))
		}
		page.WriteString("\n| Field | Value | Meaning |\n|---|---|---|\n")
		for _, name := range holder.fieldNames() {
			field := holder.Properties[name]
			forms := tableCell.Replace(root.forms(field))
			// Kubernetes' and KubeVirt's types have no description here, and are documented upstream.
			if element, typeName := root.element(field); element.Properties != nil && element.Description != "" {
				forms = strings.ReplaceAll(forms, typeName, "["+typeName+"](#"+strings.ToLower(typeName)+")")
				if !slices.Contains(types, typeName) {
					types = append(types, typeName)
				}
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", name, forms, tableCell.Replace(field.Description))
		}
	}
	return page.String()
}

// RulesPage returns the manual's list of rules.
func RulesPage() string {
	var page strings.Builder
	page.WriteString(generatedNote + "# Rules\n\nEvery diagnostic ends with one of these ids. An error stops the render, a warning fails only `check --strict`, " +
		"and a note fails nothing.\nA spec turns a rule off by listing it under `spec.silence`.\n\n| Rule | Severity | Can be silenced | Meaning | Holds for |\n|---|---|---|---|---|\n")
	for _, id := range diag.RuleIDs() {
		rule, silence := diag.Lookup(id), "no"
		if rule.CanSilence {
			silence = "yes"
		}
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s | %s |\n", id, rule.Severity, silence, tableCell.Replace(rule.Doc), rule.Releases)
	}
	return page.String()
}
