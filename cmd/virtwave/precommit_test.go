package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"virtwave.dev/virtwave/internal/testtool"
)

// TestPreCommitHooks has the real pre-commit build the hooks from a copy of this work tree, and commits through them.
func TestPreCommitHooks(t *testing.T) {
	testtool.Path(t, "pre-commit")
	t.Parallel()
	repository, _ := filepath.Abs("../..")
	r := newReader(t, repository)
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	must(t, err)
	hooks := t.TempDir()
	// The last PATH wins, and has the real go. pre-commit sets its own GOPATH, which would download every module again.
	r.env = append(r.env, "PATH="+os.Getenv("PATH"), "GOMODCACHE="+strings.TrimSpace(string(modules)), "SOURCE="+repository, "HOOKS="+hooks)
	r.mustRun(`rm -r examples deploy; cd "$SOURCE"; cp -R .pre-commit-hooks.yaml go.mod go.sum cmd generator internal schemas "$HOOKS"
		cd "$HOOKS"; git init -q; git add .; git commit -qm hooks; git tag v0`)
	r.save(".pre-commit-config.yaml", "repos:\n- repo: "+hooks+"\n  rev: v0\n"+
		"  hooks: [{id: virtwave-check}, {id: virtwave-render}, {id: virtwave-plan}, {id: virtwave-manifests}]\n")
	spec := "apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: shop}\nspec:\n  gitops: {repoURL: https://git.example.com/vms.git}\n" +
		"  vms:\n    web: {image: fedora, memory: 1Gi, cloudInitFile: boot.sh, disks: {data: {size: 1Gi, retain: false}}}\n"
	wiki := "apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: wiki}\nspec:\n" +
		"  vms: {web: {image: fedora, memory: 1Gi}}\n  targets:\n    dev: {namespace: dev}\n"
	r.mustRun("pre-commit install")

	for _, step := range []struct{ name, file, text, refusal string }{
		{name: "no spec yet"},
		{"a wrong manifest", "map.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}", "[unknown-object-field]"},
		{name: "the manifest mended", file: "map.yaml", text: "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {}}"},
		{"a missing file", "shop.yaml", spec, "[unreadable-file]"},
		{"new files", "boot.sh", "#!/bin/sh\n", "created: rendered/shop/app-of-apps/application.yaml"},
		{name: "the tree left out", refusal: "is not in this commit"},
		{name: "the tree added"},
		{"a named file edited", "boot.sh", "#!/bin/sh\ndate\n", "updated: rendered/shop/manifest/configs/secret-web-cloudinit.yaml"},
		{name: "the tree added again"},
		{"a disk removed", "shop.yaml", strings.Replace(spec, "data: {size: 1Gi, retain: false}", "", 1), "removed: "},
		{name: "the destructive tree added", refusal: "data-loss"},
		{"the disk put back", "shop.yaml", spec, "created: "},
		{"targets", "wiki.yaml", wiki + "    prod: {namespace: prod}\n", "created: rendered/wiki-prod/"},
		{name: "their trees added"},
		{"a target dropped", "wiki.yaml", wiki, "outage: VirtualMachine/web in prod"},
	} {
		if step.file != "" {
			r.save(step.file, step.text)
		}
		if step.name != "the tree left out" {
			r.mustRun("git add -A")
		}
		output, err := r.run("git commit -am change")
		if (err != nil) != (step.refusal != "") || !strings.Contains(output, step.refusal) {
			t.Fatalf("with %s, want the refusal %q; got %v:\n%s", step.name, step.refusal, err, output)
		}
	}
}
