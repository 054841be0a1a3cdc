//go:build linux

// Command bench times whole processes, and prints the tables of docs/performance.md. It runs from the repository's root.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/kio"
)

func main() {
	log.SetFlags(0)
	dir := must(os.MkdirTemp("", "virtwave-bench"))
	check(os.Setenv("PATH", must(filepath.Abs("bin"))+":"+os.Getenv("PATH")))
	check(os.CopyFS(filepath.Join(dir, "chart"), os.DirFS("bench/chart")))
	check(os.Chdir(dir))
	for _, vms := range []int{1, 100, 1000, 10000} {
		writeInputs(vms)
		renderToFile(vms)
	}
	againstHelm()
	againstRender()
	scaling()
	fleets()
	underKustomize()
	// Last, because a child's peak memory starts from its parent's.
	requireEqualObjects(helm(1000), render(1000))
	requireEqualObjects(job{dir: "1000", command: "virtwave render rows.yaml"}, render(1000))
	check(os.RemoveAll(dir))
}

func render(vms int) job { return job{dir: strconv.Itoa(vms), command: "virtwave render spec.yaml"} }

func helm(vms int) job {
	return job{dir: strconv.Itoa(vms), command: "helm template fleet ../chart -f values.yaml"}
}

// renderToFile writes the manifests that import and check read. They do not pass through this process, whose memory counts towards its children's.
func renderToFile(vms int) {
	process, file := render(vms).process(), must(os.Create(filepath.Join(strconv.Itoa(vms), "objects.yaml")))
	process.Stdout = file
	check(process.Run())
	check(file.Close())
}

func againstRender() {
	fmt.Println("\n| 1,000 VMs | This | `render` | Times slower |\n|---|--:|--:|--:|")
	for _, test := range []struct{ label, command string }{
		{"`render`, a patch adds a field to every VM", "render patched.yaml"},
		{"`render`, a patch replaces a field of every VM", "render replaced.yaml"},
		{"`import` of what `render` prints", "import objects.yaml"},
	} {
		results := measure(11, job{dir: "1000", command: "virtwave " + test.command}, render(1000))
		fmt.Printf("| %s | %s | %s | %.1f |\n", test.label, results[0], results[1], results[0].seconds/results[1].seconds)
	}
}

func againstHelm() {
	fmt.Println("| VMs | `virtwave render` | `helm template` | Times faster |\n|--:|--:|--:|--:|")
	for _, vms := range []int{1, 1000} {
		results := measure(21, render(vms), helm(vms))
		fmt.Printf("| %d | %s | %s | %.1f |\n", vms, results[0], results[1], results[1].seconds/results[0].seconds)
	}
}

func scaling() {
	fmt.Println("\n| Command | 1,000 VMs | 10,000 VMs | Ratio |\n|---|--:|--:|--:|")
	row := func(label, small, large string, j job) {
		first, second := j, j
		first.dir, second.dir = small, large
		results := measure(5, first, second)
		fmt.Printf("| %s | %s | %s | %.1f |\n", label, results[0], results[1], results[1].seconds/results[0].seconds)
	}
	for _, test := range []struct {
		label string
		job
	}{
		{"`render`", job{command: "virtwave render spec.yaml"}},
		{"`render`, a patch adds a field to every VM", job{command: "virtwave render patched.yaml"}},
		{"`render`, a patch replaces a field of every VM", job{command: "virtwave render replaced.yaml"}},
		{"`render -o`, a new tree", job{command: "virtwave render spec.yaml -o out", remove: "out"}},
		{"`render -o`, nothing changed", job{command: "virtwave render spec.yaml -o out"}},
		{"`render -o --check`", job{command: "virtwave render spec.yaml -o out --check"}},
		{"`plan`, one VM changed", job{command: "virtwave plan spec.yaml changed.yaml"}},
		{"`plan`, against the tree", job{command: "virtwave plan out changed.yaml"}},
		{"`plan`, `defaults` changed on 20 clusters", job{command: "virtwave plan clusters.yaml clusters-changed.yaml"}},
		{"`check`", job{command: "virtwave check spec.yaml"}},
		{"`check --manifests`", job{command: "virtwave check --manifests objects.yaml"}},
		{"`list`", job{command: "virtwave list spec.yaml"}},
		{"`graph`", job{command: "virtwave graph spec.yaml"}},
		{"KRM function", job{command: "virtwave", stdin: "resourcelist.yaml"}},
		{"`render --select`, one VM of a `per-vm` fleet", job{command: "virtwave render per-vm.yaml --select vm-00000"}},
	} {
		row(test.label, "1000", "10000", test.job)
	}
	fmt.Println("\n| Command | 100 VMs | 1,000 VMs | Ratio |\n|---|--:|--:|--:|")
	row("`import`", "100", "1000", job{command: "virtwave import objects.yaml"})
	fmt.Println("\n| Command | 100 spec files | 1,000 spec files | Ratio |\n|---|--:|--:|--:|")
	row("`render`", "100", "1000", job{command: "virtwave render specs"})
	row("`render -o`, a new tree", "100", "1000", job{command: "virtwave render specs -o trees", remove: "trees"})
	row("`render -o --check`", "100", "1000", job{command: "virtwave render specs -o trees --check"})
}

// fleets compares trees where a stream could not hold every target.
func fleets() {
	fmt.Println("\n| 10,000 VMs | Command | As entries of `vms` | This way | Ratio |\n|---|---|--:|--:|--:|")
	for _, test := range []struct{ label, file, command, flags string }{
		{"from a CSV, with `vars`", "rows.yaml", "render", ""},
		{"from a CSV, with `vars`", "rows.yaml", "check", ""},
		{"100 targets of 100", "targets.yaml", "check", ""},
		{"100 targets of 100", "targets.yaml", "render", " -o new"},
	} {
		on := func(file string) job {
			return job{dir: "10000", command: "virtwave " + test.command + " " + file + test.flags, remove: "new"}
		}
		results := measure(5, on("spec.yaml"), on(test.file))
		fmt.Printf("| %s | `%s%s` | %s | %s | %.1f |\n", test.label, test.command, strings.TrimSuffix(test.flags, " new"),
			results[0], results[1], results[1].seconds/results[0].seconds)
	}
}

func underKustomize() {
	fmt.Println("\n| VMs | `kustomize build` |\n|--:|--:|")
	for _, vms := range []int{1, 100, 1000} {
		fmt.Printf("| %d | %s |\n", vms, measure(1, job{dir: strconv.Itoa(vms), command: "kustomize build --enable-alpha-plugins --enable-exec"})[0])
	}
}

// requireEqualObjects keeps the comparison honest when either side changes.
func requireEqualObjects(first, second job) {
	objectsOf := func(j job) map[string]any {
		objects := map[string]any{}
		for _, node := range must(kio.FromBytes(must(j.process().Output()))) {
			objects[node.GetKind()+"/"+node.GetName()] = must(node.Map())
		}
		return objects
	}
	objects := objectsOf(first)
	if !reflect.DeepEqual(objects, objectsOf(second)) {
		log.Fatalf("%s and %s give different objects", first.command, second.command)
	}
	fmt.Printf("\n`%s` gave the spec's %d objects.\n", first.command, len(objects))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
