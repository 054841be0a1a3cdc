package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// fewNames is how many names stand for a folded entry. No more items than that are never folded.
const fewNames = 3

func allFlag(command *cobra.Command, all *bool) {
	command.Flags().BoolVar(all, "all", false, "print a line for each, where many alike would be one entry")
}

// fold gathers the items that share a key, in the place of the first. Of an item's keys, the one that most others have counts.
// An item without any stands alone.
func fold[T any](items []T, keysOf func(T) []string) (entries [][]T) {
	offered, popularity := make([][]string, len(items)), map[string]int{}
	for i, item := range items {
		offered[i] = slices.Compact(keysOf(item))
		for _, key := range offered[i] {
			popularity[key]++
		}
	}
	keys, alike := make([]string, len(items)), map[string][]T{}
	for i, item := range items {
		keys[i] = slices.MaxFunc(append(offered[i], ""), func(a, b string) int { return popularity[a] - popularity[b] })
		alike[keys[i]] = append(alike[keys[i]], item)
	}
	isPlaced := map[string]bool{}
	for i, key := range keys {
		switch {
		case key == "" || len(alike[key]) <= fewNames:
			entries = append(entries, items[i:i+1])
		case !isPlaced[key]:
			entries, isPlaced[key] = append(entries, alike[key]), true
		}
	}
	return entries
}

// distinct returns the items' values in order, each once, without "".
func distinct[T any](items []T, valueOf func(T) string) (values []string) {
	seen := map[string]bool{"": true}
	for _, item := range items {
		if value := valueOf(item); !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	return values
}

func keyOf(parts ...string) string { return strings.Join(parts, "\x00") }

// sampleOf is firstOf for a list whose length is stated beside it.
func sampleOf(names []string, most int, spell func(string) string) string {
	if len(names) > most {
		return firstOf(names[:most], most, spell) + ", …"
	}
	return firstOf(names, most, spell)
}

// firstOf spells out the first names, and counts the rest.
func firstOf(names []string, most int, spell func(string) string) string {
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, spell(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(names)-most)
	}
	return strings.Join(shown, ", ")
}

var entryInPath = regexp.MustCompile(`(\.(?:targets|vms|instances|hosts|pools)\.)([^. ]+)`)

// splitEntry takes the names of targets, VMs, hosts and pools out of a field's path, since the cells of a column are one cause.
// name is the last of them.
func splitEntry(path string) (anyEntry, name string) {
	for _, match := range entryInPath.FindAllStringSubmatch(path, -1) {
		name = match[2]
	}
	return entryInPath.ReplaceAllString(path, "$1*"), name
}

var word = regexp.MustCompile(`[\w-]+`)

// withoutName blanks a name in a message, with the names that it was derived from or that are derived from it.
func withoutName(message, name string) string {
	if stem, _, _ := strings.Cut(name, "-"); name == "" || !strings.Contains(message, stem) {
		return message
	}
	return word.ReplaceAllStringFunc(message, func(w string) string {
		switch {
		case w == name || strings.HasPrefix(name, w+"-"):
			return "*"
		case strings.HasPrefix(w, name+"-"):
			return "*" + w[len(name):]
		}
		return w
	})
}
