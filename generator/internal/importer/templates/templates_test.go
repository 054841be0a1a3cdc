package templates

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
)

// expand processes a Template of one VM with these fields. It returns the VM's fields, if any, and the errors.
func expand(t *testing.T, vm, rest, namespace string) (fields map[string]any, errors string) {
	t.Helper()
	var diags diag.List
	text := "{apiVersion: template.openshift.io/v1, kind: Template, metadata: {name: t, namespace: openshift}, " + rest +
		", objects: [{apiVersion: kubevirt.io/v1, kind: VirtualMachine, " + vm + "}]}"
	for _, o := range Expand(manifest.Read([]string{"-"}, strings.NewReader(text), &diags).Objects, namespace, &diags) {
		delete(o.Object, "apiVersion")
		delete(o.Object, "kind")
		encoded, _ := yaml.Marshal(o.Object)
		fields = parse(t, string(encoded))
	}
	for _, d := range diags.Sorted() {
		if d.Rule.Severity == diag.Error {
			errors += d.Message
		}
	}
	return fields, errors
}

func parse(t *testing.T, text string) (fields map[string]any) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

const (
	named      = "metadata: {name: a}, "
	parameters = `parameters: [{name: ONE, value: "1"}, {name: BARE, value: 010}, {name: EMPTY}, {name: WORD, value: "a: b"},
  {name: JSON, value: '{"a": [true]}'}, {name: NOTHING, value: "null"}, {name: NESTED, value: "${ONE}"},
  {name: RANDOM, generate: expression}, {name: GIVEN, generate: expression, value: given}]`
)

func TestWhatATemplateMakes(t *testing.T) {
	for _, c := range []struct{ name, vm, labels, namespace, want string }{
		{name: "text stays text", vm: named + `spec: ["${ONE}", "${ONE}${EMPTY}-${WORD}", "${NESTED}", "${GIVEN}", "${BARE}"]`,
			want: named + `spec: ["1", "1-a: b", "${ONE}", given, "010"]`},
		{name: "double braces give JSON", vm: named + `spec: {a: "${{ONE}}", b: "${{JSON}}", c: "${{WORD}}", d: "${{NOTHING}}"}`,
			want: named + `spec: {a: 1, b: {a: [true]}, c: "a: b"}`},
		{name: "other references stay", vm: named + `spec: ["x${{ONE}}", "${HOME}", "${{HOME}}", "$ONE"]`,
			want: named + `spec: ["x${{ONE}}", "${HOME}", "${{HOME}}", "$ONE"]`},
		{name: "keys", vm: named + `spec: {"k${ONE}": v}`, want: named + `spec: {k1: v}`},
		{name: "the Template's labels win", vm: `metadata: {name: a, labels: {a: own, b: own}}`, labels: `a: "${ONE}", "k${ONE}": v`,
			want: `metadata: {name: a, labels: {a: "1", b: own, k1: v}}`},
		{name: "a written namespace yields", vm: `metadata: {name: a, namespace: old}`, namespace: "new",
			want: `metadata: {name: a, namespace: new}`},
		{name: "a written namespace is a guess", vm: `metadata: {name: a, namespace: old}`, want: `metadata: {name: a, namespace: old}`},
		{name: "a parameter's namespace stays", vm: `metadata: {name: a, namespace: "${GIVEN}"}`, namespace: "new",
			want: `metadata: {name: a, namespace: given}`},
		{name: "a random name, which is no password",
			vm:   `metadata: {name: "vm-${RANDOM}"}, spec: {userData: "password: '${RANDOM}'\r\nhostname: ${RANDOM}"}`,
			want: `metadata: {name: vm-t}, spec: {userData: "hostname: t"}`},
		{name: "a given password", vm: named + `spec: {userData: "password: ${GIVEN}"}`, want: named + `spec: {userData: "password: given"}`},
	} {
		got, errors := expand(t, c.vm, parameters+", labels: {"+c.labels+"}", c.namespace)
		if diff := cmp.Diff(parse(t, "{"+c.want+"}"), got); diff != "" || errors != "" {
			t.Errorf("%s (-want +got): %s\n%s", c.name, errors, diff)
		}
	}
}

func TestJSONPastTheLimitOnNestingStaysText(t *testing.T) {
	deep := strings.Repeat("[", 5000) + strings.Repeat("]", 5000)
	if got, _ := expand(t, named+`spec: "${{A}}"`, `parameters: [{name: A, value: "`+deep+`"}]`, ""); got["spec"] != deep {
		t.Errorf("got a %T", got["spec"])
	}
}

func TestWhatATemplateCannotMake(t *testing.T) {
	huge := `parameters: [{name: A, value: ` + strings.Repeat("a", 1<<20) + `}]`
	for _, c := range []struct{ name, vm, rest, want string }{
		{"a required value", named + "spec: {}", `parameters: [{name: A, required: true}]`, "parameter A is required"},
		{"a random value", named + `spec: {serial: "${{RANDOM}}"}`, parameters, "RANDOM is generated"},
		{"a password in a script", named + `spec: {userData: "#!/bin/sh\necho ${RANDOM} | passwd --stdin root"}`, parameters, "RANDOM is gen"},
		{"an empty name", `metadata: {name: "${EMPTY}"}`, parameters, "EMPTY is a name"},
		{"no name", `metadata: {}`, parameters, "lacks an apiVersion, a kind or a name"},
		{"too much text", named + `spec: "` + strings.Repeat("${A}", 10000) + `"`, huge, "past the limit"},
	} {
		if got, errors := expand(t, c.vm, c.rest, ""); got != nil || !strings.Contains(errors, c.want) {
			t.Errorf("%s: got %v and the errors %q", c.name, got, errors)
		}
	}
}
