package firstboot

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// rules also holds every message to the package's promise not to quote a value.
func rules(t *testing.T, diags *diag.List) string {
	t.Helper()
	var ids []string
	for _, d := range diags.Sorted() {
		if ids = append(ids, d.Rule.ID); strings.Contains(d.Path+d.Message, "hunter2") {
			t.Errorf("a value is quoted in: %s: %s", d.Path, d.Message)
		}
	}
	return strings.Join(ids, " ")
}

// A mapping is written out again and text is not, so the same YAML can be right as one and wrong as the other.
func TestMappingsAndText(t *testing.T) {
	const wrongType = "cloud-config-type"
	for _, c := range []struct{ config, asMapping, asText string }{
		{"ssh_pwauth: false", "", ""},
		{"ssh_pwauth: no", wrongType, ""},
		{"ssh_pwauth: 'no'", wrongType, wrongType},
		{"write_files: [{path: /a, permissions: 0644}]", wrongType, ""},
		{"packages: [[python, 3.10]]", wrongType, ""},
		{"timezone:", "null-entry", ""},
		{"runcmd: [echo password: hunter2]", wrongType, wrongType},
		{"ssh-authorized-keys: []", "cloud-config-deprecated", "cloud-config-deprecated"},
		{"password: hunter2", "literal-secret", "literal-secret"},
		{"password: RANDOM", "", ""},
		{"runcmd: echo ${HOME}", wrongType, wrongType},
		{"runcmd:\n- echo ${HOME}: a", wrongType, wrongType},
		{"write_files: [{path: /a, encoding: b64, content: 'cd ${HOME}'}]", wrongType, wrongType},
		{"password: <path:kv/data/a#password>", "", ""},
		{"chpasswd: {expire: false, root:hunter2}", "cloud-config-key null-entry", "cloud-config-key"},
		{"chpasswd: {expire: false, hunter2}", "cloud-config-key null-entry", "cloud-config-key"},
		{"users: [{name: ann, passwd=hunter2: x}]", "cloud-config-key", "cloud-config-key"},
		{"write_files: [{path: /a, permissions: 644}]", wrongType, wrongType},
		{"write_files: [{path: /a, permissions: 420}]", wrongType, ""},
		{"write_files: [{path: /a, content: 3.10}]", wrongType, wrongType},
		{"write_files: [{path: /a, encoding: gzip, content: !!binary H4sI}]", wrongType, ""},
		{"users: [{name: ann, lock_passwd: false, passwd: hunter2}]", "cloud-config-user literal-secret", "cloud-config-user literal-secret"},
		{"ssh_authorized_keys: [hunter2]", "cloud-config-user", "cloud-config-user"},
		{"{password: RANDOM, users: [ann]}", "cloud-config-user", "cloud-config-user"},
	} {
		var inMapping, inText diag.List
		documents, _ := document.Parse([]byte(c.config), &document.Origin{}, &inMapping)
		CheckMapping(documents[0], Guest{}, &inMapping)
		Text{Content: []byte("#cloud-config\n" + c.config), At: documents[0]}.CheckUserData(&inText)
		asMapping, asText := rules(t, &inMapping), rules(t, &inText)
		if asMapping != c.asMapping || asText != c.asText {
			t.Errorf("%s: got %q and %q, want %q and %q", c.config, asMapping, asText, c.asMapping, c.asText)
		}
	}
}

func TestHeaders(t *testing.T) {
	for text, want := range map[string]string{
		"#!/bin/sh\nnot: [yaml":                              "",
		"## template: jinja\n#cloud-config\n{{ a }}":         "",
		"#cloud-config-archive\n- content: a":                "",
		"\x1f\x8b\x08":                                       "",
		"version: v1alpha1\nmachine: {}":                     "",
		`{"ignition": {"version": "3.4.0"}}`:                 "",
		`{"ignition": {"version": "3.4.0", "a:hunter2": 1}}`: "cloud-config-key",
		"# cloud-config\npassword: hunter2":                  "cloud-init-header",
		"# A comment.\n#cloud-config\n":                      "cloud-init-header",
		"#cloud-config\npassword: [hunter2":                  "cloud-config-type",
	} {
		var diags diag.List
		Text{Content: []byte(text), At: diag.Location{}}.CheckUserData(&diags)
		if got := rules(t, &diags); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
