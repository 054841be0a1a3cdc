package vars

import (
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vincent-petithory/dataurl"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
	"sigs.k8s.io/yaml"
)

var fragments = []string{
	"a", "web-1", "é", "日本", "😀", " ", "  ", "\t", "\n", "\n\n", "\r", "\u0085", "\u2028", "\u00a0", "\ufeff", ": ", ":", " #", "#", "'", `"`, `\`, `\n`,
	"- ", "-", "--", "-->", "---", "...", "? ", ",", "[", "]", "]]", "]]>", "{", "}", "&", "&amp;", "*a", "!", "|", ">", "<", "</a>", "%", "@", "`", "$1",
	"007", "4.20", "1e3", "0x1F", "1_000", "12:30", "2001-02-03", "true", "No", "on", "y", "null", "~", "=", "<<", "${vars.a}", "${vm.name}",
}

// forRandomValues calls check with the values of a and b: first each fragment, then seeded mixtures.
func forRandomValues(check func(a, b string)) {
	random := rand.New(rand.NewPCG(1, 2))
	mixture := func() (value string) {
		for range random.IntN(4) {
			value += fragments[random.IntN(len(fragments))]
		}
		return value
	}
	for _, fragment := range fragments {
		check(fragment, fragment)
	}
	for range 500 {
		check(mixture(), mixture())
	}
}

func fill(template *Template, a, b string) (string, *Refusal) {
	var values []string
	for _, ref := range template.References {
		values = append(values, map[string]string{"vars.a": a, "vars.b": b, VMName: "web"}[ref.Name])
	}
	return template.Fill(values)
}

func mustFill(t *testing.T, template *Template, a, b string) string {
	t.Helper()
	filled, refusal := fill(template, a, b)
	if refusal != nil {
		t.Fatalf("%q and %q are refused: %s", a, b, refusal.Reason)
	}
	return filled
}

// The parsers read a template with these words in it, and the values replace them in what was read.
const wordA, wordB = "AAAA", "BBBB"

func withWords(text string) string {
	return strings.NewReplacer("${vars.a}", wordA, "${vars.b}", wordB, "${vm.name}", "web").Replace(text)
}

func replaceWords(parsed any, a, b string) any {
	switch parsed := parsed.(type) {
	case string:
		return strings.NewReplacer(wordA, a, wordB, b).Replace(parsed)
	case []any:
		items := []any{}
		for _, item := range parsed {
			items = append(items, replaceWords(item, a, b))
		}
		return items
	case map[string]any:
		entries := map[string]any{}
		for key, value := range parsed {
			entries[replaceWords(key, a, b).(string)] = replaceWords(value, a, b)
		}
		return entries
	}
	return parsed
}

const cloudConfig = `#cloud-config
# for ${vars.a}
plain: ${vars.a}  # and ${vars.b}
joined: ${vars.a}${vars.b}
inside: é before ${vars.a} after ${HOME}
wrapped: one ${vars.a}
  two

  ${vars.b}
single: 'it''s ${vars.a}
  ${vars.b}'
double: "a\t\"${vars.a}\" \
  ${vars.b}"
literal: | # ${vars.b}
  ${vars.a}
    deeper ${vars.b} # no comment

# a comment
kept: |+
  x ${vars.a}

stripped: |2-
   ${vars.b}
folded: >
  one ${vars.a}
  ${vars.b}
  three

    indented
untouched: [0644, yes, ~, "q"]
keys:
  k${vars.a}: v
quotedKeys: {'k${vars.a}': v}
flow: [é, ${vars.a}, {k: ${vars.b}, "k${vars.a}x": x${vars.a}}, '${vars.b}', ${vm.name}]
anchored: &it !!str ${vars.a}
alias: *it
list:
- ${vars.a}
- - echo ${vars.b} > /x
- k: >-
    ${vars.a}
  l: v
last: |
  ${vars.b}`

func TestValuesStayTextInYAML(t *testing.T) {
	parsers := map[string]func([]byte, any) error{
		"YAML 1.1": func(text []byte, into any) error { return yaml.UnmarshalStrict(text, into) },
		"YAML 1.2": kyaml.Unmarshal,
	}
	for name, parse := range parsers {
		for _, text := range []string{cloudConfig, cloudConfig + "\n"} {
			var shape any
			if err := parse([]byte(withWords(text)), &shape); err != nil {
				t.Fatal(err)
			}
			template := UserData(text)
			forRandomValues(func(a, b string) {
				var got any
				filled := mustFill(t, template, a, b)
				err := parse([]byte(filled), &got)
				if diff := cmp.Diff(replaceWords(shape, a, b), got); diff != "" || err != nil || !strings.HasPrefix(filled, "#cloud-config\n") {
					t.Fatalf("%s with %q and %q: %v (-want +got):\n%s\n%s", name, a, b, err, diff, filled)
				}
			})
		}
	}
}

func TestWordsChangeNothingAroundThem(t *testing.T) {
	for _, text := range []string{cloudConfig, answers, ignition} {
		template := UserData(text)
		if diff := cmp.Diff(withWords(text), mustFill(t, template, wordA, wordB)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

const answers = `<?xml version="1.0"?>
<unattend double="${vars.a}" single='x${vars.b}'><!--${vars.a}-${vars.b}-->
  <Text>${vars.a} &amp; ${vars.b}</Text>
  <Data><![CDATA[]${vars.a}]${vars.b}> <!-- ${vars.a} -->]]></Data>
</unattend>`

func TestValuesStayTextInXML(t *testing.T) {
	type unattend struct {
		Double     string `xml:"double,attr"`
		Single     string `xml:"single,attr"`
		Text, Data string
	}
	template := XML(answers)
	forRandomValues(func(a, b string) {
		var got unattend
		filled := mustFill(t, template, a, b)
		err := xml.Unmarshal([]byte(filled), &got)
		if diff := cmp.Diff(unattend{a, "x" + b, a + " & " + b, "]" + a + "]" + b + "> <!-- " + a + " -->"}, got); diff != "" || err != nil {
			t.Fatalf("%q and %q: %v (-want +got):\n%s\n%s", a, b, err, diff, filled)
		}
	})
}

const ignition = `{"ignition": {"version": "3.2.0"}, "name": "\"${vars.a}\\${vars.b}", "source": "data:,x%20${vars.a}"}`

func TestValuesStayTextInJSON(t *testing.T) {
	withBare := strings.Replace(ignition, `"name"`, `"bare": ${vars.b}, "name"`, 1)
	for _, template := range []*Template{UserData(withBare), NetworkData(withBare)} {
		forRandomValues(func(a, b string) {
			var got struct{ Bare, Name, Source string }
			filled := mustFill(t, template, a, b)
			if err := json.Unmarshal([]byte(filled), &got); err != nil || got.Bare != b || got.Name != `"`+a+`\`+b {
				t.Fatalf("%q and %q: %v in %s", a, b, err, filled)
			}
			if file, err := dataurl.DecodeString(got.Source); err != nil || string(file.Data) != "x "+a {
				t.Fatalf("%q: %v in %s", a, err, got.Source)
			}
		})
	}
}

func TestEachFormatOfUserData(t *testing.T) {
	const jinja, mime = "## template: jinja\n#cloud-config\n", "Content-Type: multipart/mixed; boundary=b\n\n--b\n\n#cloud-config\n"
	for _, c := range []struct{ text, value, want, refusal string }{
		{text: "#!/bin/sh\necho ${vars.a} ${a} $${vm.name} ${vm.id}", value: `it's "$x"`, want: "#!/bin/sh\necho it's \"$x\" ${a} $web ${vm.id}"},
		{text: "## template: jinja\n#!/bin/sh\n${vars.a}", value: "a: b", want: "## template: jinja\n#!/bin/sh\na: b"},
		{text: "version: v1alpha1\nmachine: ${vars.a}", value: "1", want: "version: v1alpha1\nmachine: \"1\""},
		{text: "#cloud-config\na: !!int ${vars.a}", value: "1", want: "#cloud-config\na: !!int 1"},
		{text: jinja + "{% if a %}\nb: ${vars.a}\n{% endif %}", value: "a: b", want: jinja + "{% if a %}\nb: \"a: b\"\n{% endif %}"},
		{text: jinja + "b: ${vars.a}", value: "{{ x }}", refusal: "run a part of it as Jinja"},
		{text: jinja + "b: x {{ v1['a'] }} ${vars.a}", value: "a: b", refusal: "break the Jinja"},
		{text: mime + "a: ${vars.a}", value: "db-1", want: mime + "a: db-1"},
		{text: mime + "a: ${vars.a}", value: "007", refusal: "MIME"},
		{text: "#cloud-config\na: [${vars.a}", value: "b]", refusal: "not well-formed"},
		{text: "#cloud-config\na: &${vars.a} b", value: "c d", refusal: "not well-formed"},
		{text: answers, value: "\x01", refusal: "control character"},
	} {
		got, refusal := fill(UserData(c.text), c.value, "")
		if got != c.want || (refusal == nil) != (c.refusal == "") || refusal != nil && !strings.Contains(refusal.Reason.Error(), c.refusal) {
			t.Errorf("%q with %q gives %q, %v", c.text, c.value, got, refusal)
		}
	}
}

// Positions from the parser index the text, so no mangling of it may lead outside.
func TestBrokenYAMLIsFilledOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		at := len("#cloud-config\n") + random.IntN(len(cloudConfig)-len("#cloud-config\n"))
		text := cloudConfig[:at] + fragments[random.IntN(len(fragments))] + cloudConfig[min(at+random.IntN(3), len(cloudConfig)):]
		template := UserData(text)
		values := make([]string, len(template.References))
		for i := range values {
			values[i] = "a: 'b\"\n- [c"
		}
		if filled, refusal := template.Fill(values); refusal == nil && kyaml.Unmarshal([]byte(filled), new(kyaml.Node)) != nil {
			t.Fatalf("this is filled in as broken YAML:\n%s\n\n%s", text, filled)
		}
	}
}
