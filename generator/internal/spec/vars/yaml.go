package vars

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/kyaml/yaml"

	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// A reference's braces mean something to YAML, so the parser gets a mask of as many bytes: an unassigned character, an index and a tilde.
const maskStart = "\u05ff"

var (
	mask      = lazy.Regexp(maskStart + `(\d+)~`)
	lineBreak = lazy.Regexp(`\r\n|[\n\r\x{85}\x{2028}\x{2029}]`)
	// properties are a scalar's anchor and tag, which the parser counts as its start.
	properties   = lazy.Regexp(`^(?:[&!]\S*\s+(?:#.*\s+)*)*`)
	quotedScalar = lazy.Regexp(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')`)
	jinjaLine    = lazy.Regexp(`(?m)^([ \t]*)\{([%#])`)
	jinjaTag     = lazy.Regexp(`\{[{%#]`)
	word         = lazy.Regexp(`^[\pL\d/][\pL\d_./-]*$`)
)

// asYAML keeps the text as it is written, but for the scalars whose style a value does not fit. Those are put in double quotes.
func asYAML(text string) *Template {
	t := scan(text)
	if len(t.References) == 0 {
		return t
	}
	isJinja := jinjaHeader().MatchString(text)
	scalars, ok := t.findScalars(isJinja)
	if !ok {
		return t.escapeAll(onlyWords("text that is not well-formed YAML"))
	}
	for i := 0; i < len(t.References); {
		if len(scalars) == 0 || t.References[i].start < scalars[0].start {
			t.add(i, inComment)
			i++
			continue
		}
		s := scalars[0]
		for s.first = i; i < len(t.References) && t.References[i].start < s.end; {
			i++
		}
		s.last, scalars = i, scalars[1:]
		if s.first < s.last {
			t.spans = append(t.spans, span{s.start, s.end, s.first, s.write})
		}
	}
	if isJinja {
		t.refuseJinjaInValues()
	}
	return t
}

func inComment(value string) (string, error) {
	return strings.Join(strings.FieldsFunc(value, isUnprintable), " "), nil
}

// scalar is one that has references: those of the template from first up to last.
type scalar struct {
	*yaml.Node
	template    *Template
	start, end  int
	first, last int
	// isFixed is set where quoting it afresh would break its Jinja.
	isFixed bool
}

// findScalars returns them in order. It reports false if the text is not YAML, or has a reference in an anchor or a tag.
func (t *Template) findScalars(isJinja bool) ([]*scalar, bool) {
	bytes := []byte(t.text)
	for i, ref := range t.References {
		copy(bytes[ref.start:], fmt.Sprintf("%s%0*d~", maskStart, ref.end-ref.start-len(maskStart)-1, i))
	}
	masked := string(bytes)
	if isJinja {
		masked = jinjaLine().ReplaceAllString(masked, "$1#$2")
	}
	nodes, ok := scalarsWithMasks(masked)
	var scalars []*scalar
	place, done := cursor{text: masked, breaks: lineBreak().FindAllStringIndex(masked, -1)}, 0
	for _, n := range nodes {
		s := &scalar{Node: n, template: t, start: place.seek(n.Line, n.Column)}
		s.start += len(properties().FindString(masked[s.start:]))
		s.end = s.start + lengthOf(n, masked[s.start:])
		s.isFixed = isJinja && jinjaTag().MatchString(t.text[s.start:s.end])
		ok, done, scalars = ok && s.start >= done, s.end, append(scalars, s)
	}
	return scalars, ok
}

func scalarsWithMasks(masked string) (found []*yaml.Node, ok bool) {
	var visit func(n *yaml.Node)
	visit = func(n *yaml.Node) {
		if n.Kind == yaml.ScalarNode && strings.Contains(n.Value, maskStart) {
			found = append(found, n)
		}
		for _, child := range n.Content {
			visit(child)
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(masked)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); err != nil {
			return found, errors.Is(err, io.EOF)
		}
		visit(&root)
	}
}

// cursor turns the parser's lines and columns into offsets. It only moves forward, which keeps one long line linear.
type cursor struct {
	text                 string
	breaks               [][]int
	line, column, offset int
}

func (c *cursor) seek(line, column int) int {
	if line != c.line {
		c.line, c.column, c.offset = line, 1, 0
		if line > 1 && line-2 < len(c.breaks) {
			c.offset = c.breaks[line-2][1]
		}
	}
	for ; c.column < column; c.column++ {
		_, size := utf8.DecodeRuneInString(c.text[c.offset:])
		c.offset += size
	}
	return c.offset
}

var blockStyles = yaml.LiteralStyle | yaml.FoldedStyle

// lengthOf measures a scalar at the start of rest, since the parser does not say where one ends.
// Without quotes there are no escapes, so it ends after as many visible characters as its value has.
func lengthOf(n *yaml.Node, rest string) int {
	if n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		return len(quotedScalar().FindString(rest))
	}
	length := 0
	if n.Style&blockStyles != 0 {
		length = lineLength(rest)
	}
	for visible := range strings.FieldsFuncSeq(n.Value, isWhite) {
		length += len(rest[length:]) - len(strings.TrimLeftFunc(rest[length:], isWhite))
		length = min(length+len(visible), len(rest))
	}
	// A block also owns the blank lines after it, where a tab may stand that the parser would refuse anywhere else.
	if n.Style&blockStyles != 0 {
		blank := rest[length : len(rest)-len(strings.TrimLeftFunc(rest[length:], isWhite))]
		if length+len(blank) == len(rest) {
			return len(rest)
		}
		length += max(strings.LastIndexByte(blank, '\n'), 0)
	}
	return length
}

// isWhite is YAML's white space, which a no-break space is not.
func isWhite(r rune) bool { return strings.ContainsRune(" \t\r\n\u0085\u2028\u2029", r) }

func lineLength(text string) int {
	if at := lineBreak().FindStringIndex(text); at != nil {
		return at[0]
	}
	return len(text)
}

func (s *scalar) write(values []string) (string, error) {
	whole := mask().ReplaceAllStringFunc(s.Value, func(found string) string {
		if i, err := strconv.Atoi(found[len(maskStart) : len(found)-1]); err == nil && s.first <= i && i < s.last {
			return values[i]
		}
		return found
	})
	isMisfit := func(value string) bool { return !s.fits(value) }
	switch {
	case !slices.ContainsFunc(values[s.first:s.last], isMisfit) && (s.Style != 0 || staysPlain(whole)):
		var inPlace strings.Builder
		done := s.start
		for i, ref := range s.template.References[s.first:s.last] {
			inPlace.WriteString(s.template.text[done:ref.start] + values[s.first+i])
			done = ref.end
		}
		return inPlace.String() + s.template.text[done:s.end], nil
	case s.isFixed:
		return "", errors.New("quoting it would break the Jinja beside it; move the two into separate values")
	}
	// Each of Go's escapes is also one of YAML's.
	return strconv.Quote(whole), nil
}

// fits reports whether a value can stand in the scalar as it is.
func (s *scalar) fits(value string) bool {
	switch {
	case value == "" || value != strings.TrimSpace(value) || strings.ContainsFunc(value, isUnprintable):
		return false
	case s.Style&blockStyles != 0:
		return true
	case s.Style&yaml.SingleQuotedStyle != 0:
		return !strings.Contains(value, "'")
	case s.Style&yaml.DoubleQuotedStyle != 0:
		return !strings.ContainsAny(value, `"\`)
	}
	return word().MatchString(value)
}

// staysPlain is false for text that some YAML parser would take for a number, a boolean or the like.
func staysPlain(text string) bool {
	n, err := yamlout.Node(text)
	return err == nil && n.Style != yaml.DoubleQuotedStyle
}

// refuseJinjaInValues keeps cloud-init from expanding a value in its turn.
func (t *Template) refuseJinjaInValues() {
	for i, s := range t.spans {
		last := len(t.References)
		if i+1 < len(t.spans) {
			last = t.spans[i+1].first
		}
		t.spans[i].write = func(values []string) (string, error) {
			if slices.ContainsFunc(values[s.first:last], jinjaTag().MatchString) {
				return "", errors.New("cloud-init would run a part of it as Jinja; take {{, {% and {# out of it, or the Jinja header out of the text")
			}
			return s.write(values)
		}
	}
}
