package generator_test

import (
	"bytes"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"sigs.k8s.io/yaml"

	"virtwave.dev/virtwave/generator"
	"virtwave.dev/virtwave/internal/testtool"
)

const testPullSecret = `{"auths": {"registry.example.com": {"auth": "dGVzdDp0ZXN0"}}}`

// testSecrets has characters that mean something in YAML and in a URL.
const testSecrets = `
vcenterUser: EXAMPLE\installer
vcenterPassword: "made up: #1"
vcenterUser.vc2.example.com: installer@example.com
vcenterPassword.vc2.example.com: 0123
proxyPassword: made/up@2
`

func writeInstaller(t *testing.T, dir string) generator.Diagnostics {
	t.Helper()
	outside := t.TempDir()
	writeFiles(t, outside, map[string]string{"secrets.yaml": testSecrets})
	_, diagnostics := generator.WriteInstaller(dir, "spec.yaml", "-", generator.Options{
		Repository: ".", Stdin: strings.NewReader(testPullSecret), SecretsFile: filepath.Join(outside, "secrets.yaml"),
	})
	return diagnostics
}

// TestGoldenInstaller compares the installer's folder with want-installer/. To add a case, make that folder and run make golden.
func TestGoldenInstaller(t *testing.T) {
	forEachFixture(t, "want-installer", func(t *testing.T) {
		out := t.TempDir()
		if diagnostics := writeInstaller(t, out); diagnostics.HasErrors() {
			t.Fatal(lines(diagnostics))
		}
		// In want-installer/ it would keep the other golden files out of git.
		must(t, os.Remove(filepath.Join(out, ".gitignore")))
		compareGoldenTree(t, "want-installer", out)
	})
}

func TestRealToolsAcceptInstallerGoldens(t *testing.T) {
	origin := regexp.MustCompile(`\$ORIGIN (\S+)`)
	tools := []struct {
		program, files string
		arguments      func(file string, text []byte) []string
	}{
		{"tofu", "*/*.tf", func(file string, _ []byte) []string { return []string{"fmt", "-check", "-diff", file} }},
		{"dnsmasq", "dns/dnsmasq.conf", func(file string, _ []byte) []string { return []string{"--test", "-C", file} }},
		{"named-checkzone", "dns/zone.db", func(file string, text []byte) []string {
			return []string{"-i", "local", "-k", "fail", string(origin.FindSubmatch(text)[1]), file}
		}},
	}
	for _, tool := range tools {
		t.Run(tool.program, func(t *testing.T) {
			program := testtool.Path(t, tool.program)
			for _, file := range installerGoldens(t, tool.files) {
				text, err := os.ReadFile(file)
				must(t, err)
				if said, err := exec.Command(program, tool.arguments(file, text)...).CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", file, err, said)
				}
			}
		})
	}
}

func TestInstallerReadmesAreShell(t *testing.T) {
	shellcheck := testtool.Path(t, "shellcheck")
	block := regexp.MustCompile("(?s)```sh\n(.*?)```")
	for _, file := range installerGoldens(t, "README.md") {
		text, err := os.ReadFile(file)
		must(t, err)
		var script bytes.Buffer
		for _, match := range block.FindAllSubmatch(text, -1) {
			script.Write(match[1])
		}
		command := exec.Command(shellcheck, "--shell=sh", "--severity=warning", "-")
		command.Stdin = &script
		if said, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", file, err, said)
		}
	}
}

func installerGoldens(t *testing.T, pattern string) []string {
	t.Helper()
	files, _ := filepath.Glob("../fixtures/*/want-installer/" + pattern)
	if len(files) == 0 {
		t.Fatalf("no golden file matches %s", pattern)
	}
	return files
}

func TestTerraformKeepsTextAsText(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, pool := range []string{`${file("/x")}`, `%{ if true }a%{ endif }`, `a" b\`, "é # //"} {
		spec := libvirtSpec(t)
		spec["spec"].(map[string]any)["platform"] = map[string]any{"libvirt": map[string]any{"pool": pool}}
		writeSpecAsYAML(t, spec)
		if diagnostics := writeInstaller(t, "out"); diagnostics.HasErrors() {
			t.Fatal(lines(diagnostics))
		}
		file, problems := hclsyntax.ParseConfig([]byte(readTree(t, "out")["terraform/main.tf"]), "main.tf", hcl.InitialPos)
		if problems.HasErrors() {
			t.Fatal(problems)
		}
		volume := file.Body.(*hclsyntax.Body).Blocks[2].Body
		if got, problems := volume.Attributes["pool"].Expr.Value(nil); problems.HasErrors() || got.AsString() != pool {
			t.Errorf("the pool %q is read back as %#v: %v", pool, got, problems)
		}
	}
}

func TestRunWithoutPullSecretKeepsTheEarlierOne(t *testing.T) {
	const secret, config = "dGVzdDp0ZXN0", "install-config.yaml"
	for _, test := range []struct {
		name, distribution, appended string
		isRefused                    bool
	}{
		{"OpenShift is refused", "ocp", "", true},
		{"OKD carries it over", "okd", "", false},
		{"OKD is refused if it cannot", "okd", "not: [yaml\n", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			spec := libvirtSpec(t)
			body := spec["spec"].(map[string]any)
			body["distribution"], body["platform"] = test.distribution, map[string]any{"none": map[string]any{}}
			writeSpecAsYAML(t, spec)
			if diagnostics := writeInstaller(t, "out"); diagnostics.HasErrors() {
				t.Fatal(lines(diagnostics))
			}
			writeFiles(t, "out", map[string]string{config: readTree(t, "out")[config] + test.appended})
			body["baseDomain"] = "example.org"
			writeSpecAsYAML(t, spec)

			_, diagnostics := generator.WriteInstaller("out", "spec.yaml", "", generator.Options{Repository: "."})
			if said := lines(diagnostics); diagnostics.HasErrors() != test.isRefused || strings.Contains(said, secret) {
				t.Errorf("want refusal %t and no secret in:\n%s", test.isRefused, said)
			}
			got := readTree(t, "out")[config]
			if !strings.Contains(got, secret) || strings.Contains(got, "example.org") == test.isRefused {
				t.Errorf("want the secret, and the new domain unless refused, in:\n%s", got)
			}
		})
	}
}

func libvirtSpec(t *testing.T) (spec map[string]any) {
	t.Helper()
	must(t, yaml.Unmarshal([]byte(`{apiVersion: virtwave.dev/v1alpha1, kind: Cluster, metadata: {name: a},
  spec: {version: "4.19", baseDomain: example.com, hosts: {node: {ip: 10.0.0.5, mac: "02:00:00:00:00:01"}}}}`), &spec))
	return spec
}

func writeSpecAsYAML(t *testing.T, spec map[string]any) {
	t.Helper()
	text, err := yaml.Marshal(spec)
	must(t, err)
	must(t, os.WriteFile("spec.yaml", text, 0o644))
}

// Builders run on specs with errors, and the folder's writers trust the checks, so either could panic on an odd value.
func TestDamagedInstallSpecsFailCleanly(t *testing.T) {
	odd := []any{nil, "", "x", "::", "0.0.0.0/0", "10.0.0.1/33", "fe80::1%eth0", 0, 1, 99999, true, []any{}, []any{nil}, []any{""}, map[string]any{}}
	random := rand.New(rand.NewPCG(1, 2))
	forEachFixture(t, "want-installer", func(t *testing.T) {
		files := readTree(t, ".")
		t.Chdir(t.TempDir())
		writeFiles(t, ".", map[string]string{"ca.crt": files["ca.crt"]})
		for range 60 {
			var spec map[string]any
			must(t, yaml.Unmarshal([]byte(files["spec.yaml"]), &spec))
			places := placesIn(spec["spec"])
			places[random.IntN(len(places))](odd[random.IntN(len(odd))])
			writeSpecAsYAML(t, spec)
			must(t, os.RemoveAll("out"))
			generator.Render(io.Discard, []string{"spec.yaml"}, generator.Options{})
			failed := writeInstaller(t, "out").HasErrors()
			if _, err := os.Stat("out"); failed == (err == nil) {
				t.Fatalf("failed is %t, but the folder is not in keeping with that, for %v", failed, spec)
			}
		}
	})
}

// placesIn returns a setter for every value in the tree, in a fixed order.
func placesIn(value any) (setters []func(any)) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			setters = append(append(setters, func(odd any) { value[key] = odd }), placesIn(value[key])...)
		}
	case []any:
		for i := range value {
			setters = append(append(setters, func(odd any) { value[i] = odd }), placesIn(value[i])...)
		}
	}
	return setters
}
