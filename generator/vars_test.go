package generator_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

func secretText(t *testing.T, objects map[string]map[string]any, name, key string) []byte {
	t.Helper()
	text, err := base64.StdEncoding.DecodeString(objects["Secret/shop/"+name]["data"].(map[string]any)[key].(string))
	must(t, err)
	return text
}

func TestVariablesGiveWhatWritingThemOutWould(t *testing.T) {
	const fields = `hostname: "h-NAME", labels: {role: "ROLE", "is-ROLE": "yes"}, annotations: {a: "NAME ${HOME} ${other.id}"}, ` +
		`vmMetadata: {labels: {b: "NAME"}}, templateMetadata: {annotations: {c: "ROLE"}}, cloudInit: {fqdn: "NAME.example.com"}, ` +
		`networkData: "version: 2\nethernets: {ROLE: {dhcp4: true}}"`
	const published = `service: {annotations: {d: "NAME"}, labels: {d: "ROLE"}}, ports: {http: {port: 80, route: {host: "NAME.ROLE.example.com"}}}`
	with := func(text, name, role string) string {
		return strings.NewReplacer("NAME", name, "ROLE", role).Replace(text)
	}
	variables := `vars: {role: db}, ` + with(fields+", "+published, "${vm.name}", "${vars.role}")
	for entry, want := range map[string]string{
		variables:                   with(fields+", "+published, "a", "db"),
		variables + ", formerly: b": with(fields+", "+published, "a", "db") + ", formerly: b",
		variables + ", count: 2": fmt.Sprintf(`%s, instances: {"0": {%s}, "1": {%s}}`,
			with(published, "a", "db"), with(fields, "a-0", "db"), with(fields, "a-1", "db")),
		variables + `, instances: {x: {}, z: {vars: {role: web}, ports: {http: {route: {host: "${vm.name}.example.com"}}}}}`: fmt.Sprintf(
			`%s, instances: {x: {%s}, z: {%s, service: {annotations: {d: a-z}, labels: {d: web}}, ports: {http: {route: {host: a-z.example.com}}}}}`,
			with(published, "a", "db"), with(fields, "a-x", "db"), with(fields, "a-z", "web")),
	} {
		got, found := renderText(workload(smallDefaults, "vms: {a: {"+entry+"}}"), "")
		if diff := cmp.Diff(mustRender(t, workload(smallDefaults, "vms: {a: {"+want+"}}")), got); diff != "" || len(found) > 0 {
			t.Errorf("%s: %s (-want +got):\n%s", entry, lines(found), diff)
		}
	}
}

func TestValuesStayTextInCloudInit(t *testing.T) {
	const file = `write_files: [{path: /a, content: "${vars.a}"}]`
	for _, value := range []string{"", "007", "no", "1:20", "a: b # c", "- a\n- b\n", " a\n\tb", `"'\`, "${vars.a}", "{a}", "null", "a\r\nb", "\x1b"} {
		for _, field := range []string{"cloudInit: {" + file + "}", fmt.Sprintf("userData: %q", "#cloud-config\n"+strings.ReplaceAll(file, `"`, ""))} {
			objects := objectsIn(t, mustRender(t, workload(smallDefaults, fmt.Sprintf("vms: {a: {vars: {a: %q}, %s}}", value, field))))
			var got any
			must(t, yaml.Unmarshal(secretText(t, objects, "a-cloudinit", "userData"), &got))
			if diff := cmp.Diff(map[string]any{"write_files": []any{map[string]any{"path": "/a", "content": value}}}, got); diff != "" {
				t.Errorf("%q in %s (-want +got):\n%s", value, field, diff)
			}
		}
	}
}

func TestAVMWithoutVarsKeepsItsText(t *testing.T) {
	const script = "#!/bin/sh\necho ${vm.name} ${vars.a}"
	out, found := renderText(workload(fmt.Sprintf("defaults: {image: fedora, memory: 1Gi, userData: %q}", script), "vms: {a: {vars: {a: 1}}, b: {}}"), "")
	objects := objectsIn(t, out)
	for name, want := range map[string]string{"a": "#!/bin/sh\necho a 1", "b": script} {
		if got := string(secretText(t, objects, name+"-cloudinit", "userData")); got != want {
			t.Errorf("%s gets %q", name, got)
		}
	}
	if len(found) != 1 || found[0].Severity != "note" {
		t.Errorf("want one note, got %s", lines(found))
	}
}

func TestAComputerNameThatWindowsRefuses(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a.xml", []byte("<unattend><ComputerName>${vm.name}</ComputerName></unattend>"), 0o644))
	for entry, want := range map[string]string{
		"fifteen-letters: {}":               "",
		"sixteen-letters1: {}":              "gives sixteen-letters1 a ComputerName of 16 characters",
		"thirteen-long: {count: 11}":        "gives thirteen-long-10 a ComputerName of 16 characters",
		"sixteen-letters1: {retired: true}": "",
	} {
		spec := workload("defaults: {image: win2k22, os: windows, memory: 4Gi, vars: {}, sysprep: {file: a.xml}}", "vms: {"+entry+"}")
		must(t, os.WriteFile("spec.yaml", []byte(spec), 0o644))
		found := generator.Render(io.Discard, []string{"spec.yaml"}, generator.Options{})
		if found.HasErrors() != (want != "") || !strings.Contains(lines(found), want) {
			t.Errorf("%s: want %q, got %s", entry, want, lines(found))
		}
	}
}

func TestVariablesCountAgainstTheLimits(t *testing.T) {
	for name, c := range map[string]struct{ count, references, size int }{
		"references": {1, 10_001, 1},
		"one text":   {1, 2, 1<<19 + 1},
		"the run":    {1000, 1000, 1000},
	} {
		_, found := renderText(workload(smallDefaults, fmt.Sprintf(`vms: {a: {count: %d, vars: {a: %s}, userData: "#!%s"}}`,
			c.count, strings.Repeat("a", c.size), strings.Repeat("${vars.a}", c.references))), "")
		if len(found) != 1 || found[0].Rule != "limit-exceeded" {
			t.Errorf("%s: %.500s", name, lines(found))
		}
	}
}
