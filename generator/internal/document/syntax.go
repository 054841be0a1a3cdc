package document

import (
	"bytes"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

var (
	syntaxLine    = lazy.Regexp(`^yaml: (?:line (\d+): )?`)
	parserError   = lazy.Regexp(`^did not find expected (node content|key|'-' indicator|',' or|<document start>)`)
	unknownAnchor = lazy.Regexp(`unknown anchor '(.*)' referenced`)
	bareVariable  = lazy.Regexp(`^(?:[^"'#]|"[^"]*"|'[^']*')*[{\[,][^"'#]*\$\{`)
	tabIndent     = lazy.Regexp(`^ *\t`)
)

// reportSyntax names the usual causes, which the parser's own messages do not.
func reportSyntax(err error, text []byte, origin *Origin, diags *diag.List) {
	report := func(rule *diag.Rule, at diag.Location, format string, args ...any) {
		at.Line += origin.LinesBefore
		diags.Add(rule, at, format, args...)
	}
	at := diag.Location{File: origin.Name, Line: 1, Column: 1}
	problem := err.Error()
	if match := syntaxLine().FindStringSubmatch(problem); match != nil {
		problem = problem[len(match[0]):]
		if line, err := strconv.Atoi(match[1]); err == nil {
			at.Line = line
		}
		// The library counts these errors' lines from 0, and its scanner's from 1.
		if match[1] != "" && parserError().MatchString(problem) {
			at.Line++
		}
	}
	// The parser's own message would quote the alias, which may be an unquoted password.
	if match := unknownAnchor().FindStringSubmatch(problem); match != nil {
		before, _, _ := bytes.Cut(text, []byte("*"+match[1]))
		at.Line += bytes.Count(before, []byte("\n"))
		report(diag.InvalidYAML, at, "a value starts with * but names no anchor; quote it, or define the anchor above")
		return
	}
	if strings.Contains(problem, "exceeded max depth") {
		report(diag.LimitExceeded, at, "%s", tooDeep)
		return
	}
	if strings.Contains(problem, "tab character") || strings.Contains(problem, "cannot start any token") {
		// The parser names the line where the value before the tab began.
		for i, line := range bytes.Split(text, []byte("\n")) {
			indent := tabIndent().Find(line)
			if indent != nil && (i+1 == at.Line || i+1 > at.Line && strings.Contains(problem, "tab character")) {
				at.Line, at.Column = i+1, len(indent)
				report(diag.TabIndent, at, "this line is indented with a tab; indent with spaces")
				return
			}
		}
	}
	for i, line := range bytes.SplitN(text, []byte("\n"), at.Line+1) {
		here := diag.Location{File: origin.Name, Line: i + 1, Column: 1}
		switch line, _, _ = bytes.Cut(line, []byte("\n")); {
		case i+1 < at.Line-1:
		case i+1 == at.Line && strings.HasPrefix(problem, "did not find expected ','") && bareVariable().Match(line):
			report(diag.InvalidYAML, here, "inside { } or [ ], the braces of ${...} end a value; put the value that has them in quotes")
			return
		// This and the next come with text copied from a web page.
		case bytes.HasPrefix(line, []byte("```")):
			report(diag.InvalidYAML, here, "this line is a Markdown fence; delete it")
			return
		case bytes.ContainsAny(line, "\u00a0\u3000"):
			report(diag.InvalidYAML, here, "this line has a no-break or full-width space, which YAML does not take for a space; retype its spaces")
			return
		}
	}
	report(diag.InvalidYAML, at, "%s; check the indentation and quoting from here on", problem)
}
