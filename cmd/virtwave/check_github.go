package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/paths"
)

// What GitHub's runner unescapes in a workflow command. Unescaped, a line break in a message would start a command of its own.
var (
	commandData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// workflowCommands gives the lines by which a GitHub Actions step annotates a pull request.
func workflowCommands(diagnostics generator.Diagnostics) string {
	var text strings.Builder
	files := repositoryFiles{}
	for _, d := range diagnostics {
		place := ""
		if file := files.pathOf(d.File); file != "" {
			if place = "file=" + commandProperty.Replace(file) + ","; d.Line > 0 {
				place += fmt.Sprintf("line=%d,col=%d,", d.Line, max(d.Column, 1))
			}
		}
		// The step's log shows only the message, so that has the place too.
		fmt.Fprintf(&text, "::%s %stitle=%s::%s\n", strings.Replace(d.Severity, "note", "notice", 1), place, d.Rule, commandData.Replace(d.String()))
	}
	return text.String()
}

// repositoryFiles remembers the answers of pathOf.
type repositoryFiles map[string]string

// pathOf spells a file's path as a pull request does: from the repository's root, wherever the command runs.
// It is "" for what is no file, such as standard input.
func (known repositoryFiles) pathOf(file string) string {
	if _, isKnown := known[file]; !isKnown {
		known[file] = ""
		if _, err := os.Lstat(file); err == nil {
			working := paths.Real(".")
			known[file], _ = paths.Within(cmp.Or(paths.GitRoot(working), working), paths.Real(file))
		}
	}
	return known[file]
}
