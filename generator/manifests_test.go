package generator_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
)

func checkStream(stream string) generator.Diagnostics {
	return generator.CheckManifests([]string{"-"}, nil, generator.Options{Stdin: strings.NewReader(stream), AllowEmpty: true})
}

// What a spec renders draws no error or warning as manifests that it does not draw as a spec.
func TestRenderedObjectsPassAsManifests(t *testing.T) {
	fixtures, _ := filepath.Glob("../fixtures/*/spec.yaml")
	examples, _ := filepath.Glob("../examples/*/*.yaml")
	checked := 0
	for _, path := range slices.Concat(fixtures, examples) {
		text, err := os.ReadFile(path)
		must(t, err)
		var stream bytes.Buffer
		own := generator.Render(&stream, []string{path}, generator.Options{})
		if own.HasErrors() {
			continue
		}
		checked++
		for _, d := range checkStream(stream.String()) {
			isKnown := slices.ContainsFunc(own, func(o generator.Diagnostic) bool { return o.Rule == d.Rule }) || bytes.Contains(text, []byte(d.Rule))
			if d.Severity != "note" && !isKnown {
				t.Errorf("%s: %s", path, d)
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d specs render", checked)
	}
}

// A long stream is parsed in pieces.
func TestFindingsInALongStreamHaveTheirLines(t *testing.T) {
	start := strings.Repeat("---\n# "+strings.Repeat("x", 1000)+"\n", 600) + "---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n"
	for last, want := range map[string]string{
		"dtaa: {}\n": "[unknown-object-field]", "kind: Secret\n": "first written on line 1203", "\tdata: {}\n": "[tab-indent]",
	} {
		if got := lines(checkStream(start + last)); !strings.HasPrefix(got, "<stdin>:1205:1: ") || !strings.Contains(got, want) {
			t.Errorf("%q gives %s", last, got)
		}
	}
}

func TestAliasesCountOverAWholeLongFile(t *testing.T) {
	text := "a0: &a0 [" + strings.Repeat("x,", 1000) + "]\na1: [" + strings.Repeat("*a0,", 400) + "]\napiVersion: v1\n"
	stream := strings.Repeat(text+"# "+strings.Repeat("x", 300<<10)+"\n---\n", 3)
	if got := lines(checkStream(stream)); !strings.Contains(got, "[limit-exceeded]") {
		t.Errorf("got %s", got)
	}
}

// TestManifestsOfCorpus allows only the errors that were read and found true, by a part of their message.
func TestManifestsOfCorpus(t *testing.T) {
	corpus := os.Getenv("VIRTWAVE_CORPUS")
	if corpus == "" {
		t.Skip("VIRTWAVE_CORPUS names no folder of manifests")
	}
	want := map[string]int{
		"an instancetype excludes": 6, "has no volume": 1, "exactly one of running and runStrategy": 1, "no field spec.template.spec.tolerations": 1,
	}
	got := map[string]int{}
	for _, d := range generator.CheckManifests([]string{corpus}, nil, generator.Options{}) {
		if d.Severity != "error" {
			continue
		}
		reason := d.String()
		for known := range want {
			if strings.Contains(reason, known) {
				reason = known
			}
		}
		got[reason]++
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
