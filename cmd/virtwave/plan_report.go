package main

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator"
)

// planReport is a plan as people read it.
type planReport struct {
	changes []generator.Change
	// printsAll gives each change an entry of its own, however long that makes the report.
	printsAll bool
}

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

// changeKeys are shared by changes that differ only in names, within a scope. The message counts both with and without
// the object's names, since a name such as data may also be one of its words.
func changeKeys(c generator.Change, scope string) []string {
	path, entry := splitEntry(c.Path)
	cause, message := keyOf(scope, label(c), c.Group, c.Kind, path), strings.TrimSuffix(c.Message, c.Command)
	return []string{keyOf(cause, message), keyOf(cause, withoutName(withoutName(withoutName(message, c.Name), entry), c.Namespace))}
}

// entries folds only what needs no consent.
func (r planReport) entries() [][]generator.Change {
	return fold(r.changes, func(c generator.Change) []string {
		if r.printsAll || c.NeedsConsent() {
			return nil
		}
		return changeKeys(c, "")
	})
}

func nameOf(c generator.Change) string      { return c.Name }
func namespaceOf(c generator.Change) string { return c.Namespace }
func clusterOf(c generator.Change) string   { return c.Cluster }

// fieldOf returns the path behind an entry, with * for the name of a VM if that varies.
func fieldOf(entry []generator.Change) string {
	path := entry[0].Path
	if slices.ContainsFunc(entry, func(c generator.Change) bool { return c.Path != path }) {
		path, _ = splitEntry(path)
	}
	return path
}

// likewise follows the message of an entry's first change, where the others' name their own objects.
func likewise(entry []generator.Change) string {
	if slices.ContainsFunc(entry, func(c generator.Change) bool { return c.Message != entry[0].Message }) {
		return " (and likewise for the others)"
	}
	return ""
}

func (r planReport) text(out *console) (lines string, isFolded bool) {
	var text strings.Builder
	for _, entry := range r.entries() {
		c := entry[0]
		object := c.Kind + "/" + c.Name
		if len(entry) > 1 {
			object, isFolded = fmt.Sprintf("%d × %s (%s)", len(entry), c.Kind, sampleOf(distinct(entry, nameOf), fewNames, printable)), true
		}
		if namespaces := distinct(entry, namespaceOf); namespaces != nil {
			object += " in " + firstOf(namespaces, fewNames, printable)
		}
		if clusters := distinct(entry, clusterOf); clusters != nil {
			object += " on " + firstOf(clusters, fewNames, printable)
		}
		parts := slices.DeleteFunc([]string{object, fieldOf(entry), c.Message + likewise(entry)}, func(part string) bool { return part == "" })
		text.WriteString(out.paint(effectColours[c.Effect], label(c)+":") + " " + printable(strings.Join(parts, ": ")) + "\n")
	}
	return text.String(), isFolded
}
