package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/kio"
	"sigs.k8s.io/kustomize/kyaml/yaml"
)

func kustomize(t *testing.T, dir string, enableExec bool) map[string]any {
	t.Helper()
	return objectsIn(t, build(t, dir, enableExec))
}

func build(t *testing.T, dir string, enableExec bool) []byte {
	t.Helper()
	options := krusty.MakeDefaultOptions()
	options.PluginConfig = types.EnabledPluginConfig(types.BploUseStaticallyLinked)
	options.PluginConfig.FnpLoadingOptions.EnableExec = enableExec
	built, err := krusty.MakeKustomizer(options).Run(filesys.MakeFsOnDisk(), dir)
	must(t, err)
	text, err := built.AsYaml()
	must(t, err)
	return text
}

func objectsIn(t *testing.T, stream []byte) map[string]any {
	t.Helper()
	nodes, err := kio.FromBytes(stream)
	must(t, err)
	objects := map[string]any{}
	for _, node := range nodes {
		objects[node.GetKind()+"/"+node.GetNamespace()+"/"+node.GetName()], err = node.Map()
		must(t, err)
	}
	return objects
}

func render(t *testing.T, dir string, args ...string) map[string]any {
	t.Helper()
	command := exec.Command("virtwave", append([]string{"render"}, args...)...)
	command.Dir = dir
	stream, err := command.Output()
	must(t, err)
	return objectsIn(t, stream)
}

// asGenerator copies a fixture, and makes its spec a kustomization's generator.
func asGenerator(t *testing.T, fixture string, annotations map[string]string, kustomization string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join("../../fixtures", fixture))))
	spec, err := yaml.ReadFile(filepath.Join(dir, "spec.yaml"))
	must(t, err)
	must(t, spec.SetAnnotations(annotations))
	must(t, yaml.WriteFile(spec, filepath.Join(dir, "spec.yaml")))
	must(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("generators: [spec.yaml]\n"+kustomization), 0o644))
	return dir
}

const functionAnnotation, runVirtwave = "config.kubernetes.io/function", "exec: {path: virtwave}"

func TestKustomizeGivesTheSameObjectsAsTheCLI(t *testing.T) {
	rendered, _ := filepath.Glob("../../fixtures/*/want")
	for _, want := range rendered {
		if _, err := os.Stat(filepath.Join(want, "..", "spec.yaml")); err != nil {
			continue
		}
		fixture := filepath.Base(filepath.Dir(want))
		t.Run(fixture, func(t *testing.T) {
			dir := asGenerator(t, fixture, map[string]string{functionAnnotation: runVirtwave}, "")
			if diff := cmp.Diff(render(t, dir, "spec.yaml"), kustomize(t, dir, true)); diff != "" {
				t.Errorf("(-CLI +kustomize):\n%s", diff)
			}
		})
	}
}

func TestKustomizeSelects(t *testing.T) {
	dir := asGenerator(t, "web-vm", map[string]string{functionAnnotation: runVirtwave, "virtwave.dev/select": "configs"}, "")
	if diff := cmp.Diff(render(t, dir, "spec.yaml", "--select", "configs"), kustomize(t, dir, true)); diff != "" {
		t.Errorf("(-CLI +kustomize):\n%s", diff)
	}
}

func TestKustomizeReadsTargetsAndRows(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../examples/fleet")))
	apps := filepath.Join(dir, "apps")
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o755))
	for target, file := range map[string]string{"branch": "tickets.yaml", "central": "tickets.yaml", "": "desks.yaml"} {
		must(t, os.WriteFile(filepath.Join(apps, "kustomization.yaml"), []byte("generators: ["+file+"]\n"), 0o644))
		spec, err := yaml.ReadFile(filepath.Join(apps, file))
		must(t, err)
		must(t, spec.SetAnnotations(map[string]string{functionAnnotation: runVirtwave, "virtwave.dev/target": target}))
		must(t, yaml.WriteFile(spec, filepath.Join(apps, file)))
		built := kustomize(t, apps, true)
		if diff := cmp.Diff(render(t, apps, file, "--target", target), built); diff != "" {
			t.Errorf("%s (-CLI +kustomize):\n%s", target, diff)
		}
		if diff := cmp.Diff(render(t, apps, file), built); diff != "" {
			t.Errorf("%s (-CLI, by the annotation +kustomize):\n%s", target, diff)
		}
	}
}

func TestLegacyExecPluginNeedsNoEnableExec(t *testing.T) {
	home := t.TempDir()
	program, err := exec.LookPath("virtwave")
	must(t, err)
	// testscript picks the command by the name that it is called by, so a script stands in for the symlink.
	plugin := filepath.Join(home, "virtwave.dev/v1alpha1/workload/Workload")
	must(t, os.MkdirAll(filepath.Dir(plugin), 0o755))
	must(t, os.WriteFile(plugin, []byte("#!/bin/sh\nexec '"+program+"' \"$@\"\n"), 0o755))
	t.Setenv("KUSTOMIZE_PLUGIN_HOME", home)
	dir := asGenerator(t, "extends", nil, "")
	if diff := cmp.Diff(render(t, dir, "spec.yaml"), kustomize(t, dir, false)); diff != "" {
		t.Errorf("(-CLI +kustomize):\n%s", diff)
	}
}

func TestOverlaysPatchTheSpec(t *testing.T) {
	dev, prod := kustomize(t, "../../examples/kustomize/dev", true), kustomize(t, "../../examples/kustomize/prod", true)
	for key, in := range map[string]map[string]any{"VirtualMachine/blog-dev/blog": dev, "VirtualMachine/blog-prod/blog-1": prod} {
		if in[key] == nil {
			t.Errorf("%s is missing", key)
		}
	}
}

func TestConfigurationsMakeReferencesFollow(t *testing.T) {
	dir := asGenerator(t, "web-vm", map[string]string{functionAnnotation: runVirtwave, "virtwave.dev/select": "resources"},
		"namePrefix: blue-\nlabels: [{pairs: {slot: blue}, includeSelectors: true}]\nconfigurations: [kustomizeconfig.yaml]\n")
	must(t, os.CopyFS(dir, os.DirFS("../../deploy/kustomize")))
	objects := kustomize(t, dir, true)
	for key, wanted := range map[string][]string{
		"VirtualMachine/site/blue-web": {"name: blue-web-root\n", "name: blue-web-cloudinit\n", "secretName: blue-web-ssh-keys\n", "\n        slot: blue\n"},
		"Route/site/blue-web-http":     {"    name: blue-web\n"},
		"Service/site/blue-web":        {"selector:\n    slot: blue\n"},
	} {
		text, err := yaml.Marshal(objects[key])
		must(t, err)
		for _, line := range wanted {
			if !strings.Contains(string(text), line) {
				t.Errorf("%s lacks %q:\n%s", key, line, text)
			}
		}
	}
}

func TestCheckFindsWhatAnOverlayBreaks(t *testing.T) {
	const taught = "configurations: [kustomizeconfig.yaml]\n"
	for overlay, want := range map[string]string{
		"namePrefix: blue-\n": "refers to DataVolume/web-root, which is now DataVolume/blue-web-root",
		"nameSuffix: -v2\n":   "refers to Secret/web-cloudinit, which is now Secret/web-cloudinit-v2",
		"labels: [{pairs: {slot: blue}, includeSelectors: true}]\n": "Service/web selects nothing",
	} {
		for _, more := range []string{"", taught} {
			dir := asGenerator(t, "web-vm", map[string]string{functionAnnotation: runVirtwave, "virtwave.dev/select": "resources"}, overlay+more)
			must(t, os.CopyFS(dir, os.DirFS("../../deploy/kustomize")))
			check := exec.Command("virtwave", "check", "--manifests", "-")
			check.Stdin = bytes.NewReader(build(t, dir, true))
			said, err := check.CombinedOutput()
			if isBroken := more == ""; (err != nil) != isBroken || strings.Contains(string(said), want) != isBroken {
				t.Errorf("%s%s gives %v:\n%s", overlay, more, err, said)
			}
		}
	}
}
