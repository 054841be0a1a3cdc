package document

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Parse returns the documents in text, leaving out empty ones. It reports false if any could not be read.
func Parse(text []byte, origin *Origin, diags *diag.List) ([]*Node, bool) {
	var documents []*Node
	var expansion expansion
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var parsed yaml.Node
		if err := decoder.Decode(&parsed); errors.Is(err, io.EOF) {
			return documents, true
		} else if err != nil {
			reportSyntax(err, text, origin, diags)
			return nil, false
		}
		root := expansion.convert(parsed.Content[0], origin, diags)
		if root == nil {
			return nil, false
		}
		if root.Kind != Null {
			documents = append(documents, root)
		}
	}
}

// FromYAML converts a document that is already parsed. It returns nil if that is past a limit.
func FromYAML(parsed *yaml.Node, origin *Origin, diags *diag.List) *Node {
	return new(expansion).convert(parsed, origin, diags)
}

var (
	syntaxLine    = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	parserError   = regexp.MustCompile(`^did not find expected (node content|key|'-' indicator|',' or|<document start>)`)
	unknownAnchor = regexp.MustCompile(`unknown anchor '(.*)' referenced`)
	tabIndent     = regexp.MustCompile(`^ *\t`)
)

func reportSyntax(err error, text []byte, origin *Origin, diags *diag.List) {
	at := diag.Location{File: origin.Name, Line: 1, Column: 1}
	problem := err.Error()
	if match := syntaxLine.FindStringSubmatch(problem); match != nil {
		problem = problem[len(match[0]):]
		if line, err := strconv.Atoi(match[1]); err == nil {
			at.Line = line
		}
		// The library counts these errors' lines from 0, and its scanner's from 1.
		if match[1] != "" && parserError.MatchString(problem) {
			at.Line++
		}
	}
	// The parser's own message would quote the alias, which may be an unquoted password.
	if match := unknownAnchor.FindStringSubmatch(problem); match != nil {
		before, _, _ := bytes.Cut(text, []byte("*"+match[1]))
		at.Line += bytes.Count(before, []byte("\n"))
		diags.Add(diag.InvalidYAML, at, "a value starts with * but names no anchor; quote it, or define the anchor above")
		return
	}
	if strings.Contains(problem, "exceeded max depth") {
		diags.Add(diag.LimitExceeded, at, "%s", tooDeep)
		return
	}
	if strings.Contains(problem, "tab character") || strings.Contains(problem, "cannot start any token") {
		// The parser names the line where the value before the tab began.
		for i, line := range bytes.Split(text, []byte("\n")) {
			indent := tabIndent.Find(line)
			if indent != nil && (i+1 == at.Line || i+1 > at.Line && strings.Contains(problem, "tab character")) {
				at.Line, at.Column = i+1, len(indent)
				diags.Add(diag.TabIndent, at, "this line is indented with a tab; indent with spaces")
				return
			}
		}
	}
	diags.Add(diag.InvalidYAML, at, "%s; check the indentation and quoting from here on", problem)
}
