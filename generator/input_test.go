package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
)

func TestOrdinaryFilesRenderLikeCleanOnes(t *testing.T) {
	clean := map[string]string{
		"spec.yaml": workload("resources: [more.yaml]", "vms:",
			"  a: {image: fedora, memory: 1Gi, cloudInitFile: boot.yaml, annotations: {note: Café 東京}}",
			"  b:", "    image: fedora", "    memory: 2Gi", "    cloudInit:", "      final_message: |", "        一", "        two"),
		"boot.yaml": "#cloud-config\nfinal_message: é\n",
		"more.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: more}\n",
	}
	utf16 := func(order unicode.Endianness) func(string, string) string {
		return func(_, text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			must(t, err)
			return encoded
		}
	}
	manifests := func(change func(string) string) func(string, string) string {
		return func(name, text string) string {
			if name == "boot.yaml" {
				return text
			}
			return change(text)
		}
	}
	render := func(save func(name, text string) string) string {
		dir := t.TempDir()
		for name, text := range clean {
			writeFiles(t, dir, map[string]string{name: save(name, text)})
		}
		var out strings.Builder
		return lines(generator.Render(&out, []string{dir}, generator.Options{})) + out.String()
	}
	want := render(func(_, text string) string { return text })
	if !strings.Contains(want, "note: Café 東京\n") {
		t.Fatalf("the clean spec gives:\n%s", want)
	}
	for name, save := range map[string]func(string, string) string{
		"CRLF":            func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":             func(_, text string) string { return "\ufeff" + text },
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"empty documents": manifests(func(text string) string { return "---\n# nothing\n---\n" + text + "---\n...\n" }),
		"anchors": manifests(strings.NewReplacer("a: {image: fedora, memory: 1Gi,", "a: {<<: &base {image: fedora, memory: 1Gi},",
			"    image: fedora", "    <<: [*base]").Replace),
		"JSON": manifests(func(text string) string {
			encoded, err := yaml.YAMLToJSON([]byte(text))
			must(t, err)
			return strings.ReplaceAll(string(encoded), `{"`, "{\n\t\"")
		}),
	} {
		if got := render(save); got != want {
			t.Errorf("%s gives:\n%s", name, got)
		}
	}
}

func TestInputPastALimitIsRefused(t *testing.T) {
	bomb := []string{"vms:", "  a:", "    cloudInit:", "      l0: &l0 [x, x, x, x, x, x, x, x, x]"}
	for i := 1; i < 12; i++ {
		bomb = append(bomb, fmt.Sprintf("      l%d: &l%[1]d [%s]", i, strings.Repeat(fmt.Sprintf("*l%d, ", i-1), 9)))
	}
	groups := func(count int) string {
		var entries []string
		for i := range count {
			entries = append(entries, fmt.Sprintf("g%d: {}", i))
		}
		return "{" + strings.Join(entries, ", ") + "}"
	}
	vm := func(fields string) string { return workload("vms: {a: {image: fedora, memory: 1Gi, " + fields + "}}") }
	for name, spec := range map[string]string{
		"file size":        "# " + strings.Repeat("x", 16<<20),
		"values":           vm("cloudInit: {a: [" + strings.Repeat("1,", 4<<20) + "]}"),
		"alias bomb":       workload(bomb...),
		"own anchor":       workload("vms: &a {b: *a}"),
		"depth":            vm("cloudInit: {a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100) + "}"),
		"great depth":      vm("cloudInit: {a: " + strings.Repeat("[", 20_000) + "}"),
		"count":            vm("count: 1001"),
		"huge count":       vm("count: 99999999999"),
		"instances":        vm("instances: " + groups(1001)),
		"VMs a run":        workload("defaults: {count: 1000}", "vms: "+groups(21)),
		"defaults times":   workload("defaults: {disks: "+groups(5000)+"}", "vms: "+groups(5000)),
		"Secret":           vm("userData: '#!" + strings.Repeat("x", 1<<20) + "'"),
		"Secrets in total": vm("count: 1000, userData: '#!" + strings.Repeat("x", 1<<19) + "'"),
		"disks":            workload("defaults: {count: 1000, disks: "+groups(101)+"}", "vms: {a: {}}"),
		"patches in total": workload("vms: {a: {image: fedora, memory: 1Gi, count: 1000}}",
			"patches: [{target: {kind: VirtualMachine}, patch: {metadata: {annotations: {a: "+strings.Repeat("x", 1<<17)+"}}}}]"),
		"annotations": vm("annotations: {a: " + strings.Repeat("x", 1<<18) + "}"),
	} {
		if out, diagnostics := renderText(spec, ""); out != "" || len(diagnostics) != 1 || diagnostics[0].Rule != "limit-exceeded" {
			t.Errorf("%s: got %.300s", name, lines(diagnostics))
		}
	}
	mustRender(t, vm("count: 1000"))
}

func TestNoFixtureEchoesItsSecret(t *testing.T) {
	planted := 0
	for name, text := range readTree(t, "../fixtures") {
		if strings.Contains(text, "hunter2") {
			if planted++; strings.HasSuffix(name, ".err") {
				t.Errorf("%s shows a password", name)
			}
		}
	}
	if planted == 0 {
		t.Error("no fixture has the password that this test looks for")
	}
}

func TestJSONEscapesAndVersionDirective(t *testing.T) {
	const spec = `{"apiVersion": "virtwave.dev/v1alpha1", "kind": "Workload", "metadata": {"name": "shop"},
		"spec": {"vms": {"a": {"image": "fedora", "memory": "1Gi", "annotations": {"note": "𠮷 é \\/ \"q\""}}}}}`
	want := mustRender(t, spec)
	for _, text := range []string{strings.NewReplacer("dev/", `dev\/`, "𠮷", `\ud842\udfb7`, "é", `\u00e9`).Replace(spec), "%YAML 1.2\n---\n" + spec} {
		if got := mustRender(t, text); got != want {
			t.Errorf("%s gives:\n%s", text, got)
		}
	}
}

func TestNullDeclinesTheClustersKeys(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFiles(t, ".", map[string]string{"cluster.yaml": "apiVersion: virtwave.dev/v1alpha1\nkind: Cluster\nmetadata: {name: lab}\n" +
		"spec: {version: '4.18', platform: {none: {}}, operators: {virtualization: {}}, sshKeys: [" + sshKey + "]}\n"})
	for body, want := range map[string]bool{
		"vms: {a: {}}": true, "vms: {a: {sshKeys: null}}": false, "vms: {a: {instances: {b: {sshKeys: null}}}}": false,
	} {
		stream := mustRender(t, workload("cluster: cluster.yaml", "defaults: {image: fedora, memory: 1Gi}", body))
		if got := strings.Contains(stream, "-ssh-keys"); got != want {
			t.Errorf("with %s, having keys is %t", body, got)
		}
	}
}
