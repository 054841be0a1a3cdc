package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// writeUnmanaged makes the site's spec a Cluster that others run, which lists these files.
func (s *site) writeUnmanaged(workloads ...string) {
	s.write(specFile, s.spec("Cluster", "  managed: false\n  version: \"4.20\"\n  workloads: ["+strings.Join(workloads, ", ")+"]"))
}

// writeApp writes a Workload for the site's Cluster, with one VM and these further lines of spec.
func (s *site) writeApp(name, lines string) {
	s.write("specs/apps/"+name+".yaml", fmt.Sprintf("apiVersion: virtwave.dev/v1alpha1\nkind: Workload\nmetadata: {name: %s}\nspec:\n"+
		"  cluster: ../site.yaml\n  vms: {db: {image: fedora, memory: 2Gi}}\n%s\n", name, lines))
}

// in is the site as seen in another namespace.
func (s *site) in(namespace string) *site {
	other := *s
	other.name = namespace
	return &other
}

// testJoiningTargets goes from a file for each namespace to targets, and then drops one.
func testJoiningTargets(s *site) {
	t, first, second := s.t, s.in("joined-a"), s.in("joined-b")
	s.writeUnmanaged("apps/joined-a.yaml", "apps/joined-b.yaml")
	s.writeApp(first.name, "")
	s.writeApp(second.name, "")
	s.renderSpecs()
	s.start()
	s.converge()
	identity := func() (all string) {
		for _, in := range []*site{first, second} {
			in.awaitVM("db", "Running")
			all += fmt.Sprint(in.vm("db").GetUID(), in.vm("db").GetGeneration(), in.diskIdentity("db-root"))
		}
		return all
	}
	before := identity()

	must(t, os.RemoveAll(filepath.Join(s.dir, "specs/apps")))
	s.writeUnmanaged("apps/joined.yaml")
	s.writeApp("joined", "  targets: {a: {namespace: joined-a}, b: {namespace: joined-b}}")
	s.renderSpecs("a", "b")
	s.push()
	s.converge()
	must(t, expect("the spec of a VM", first.vm("db").GetAnnotations()["virtwave.dev/spec"], "Workload/joined"))
	must(t, expect("the VMs and disks", identity(), before))

	disk := second.diskIdentity("db-root")
	s.writeApp("joined", "  targets: {a: {namespace: joined-a}}")
	s.renderSpecs()
	s.expectPlanned(plannedChange{"VirtualMachine", "db", "outage"})
	s.expectPlanned(plannedChange{"DataVolume", "db-root", "orphan"})
	s.push()
	s.converge()
	s.awaitGone(t, virtualMachines, second.name, "db")
	must(t, expect("the dropped target's disk", second.diskIdentity("db-root"), disk))
	first.awaitVM("db", "Running")
}

func testTargetsThroughPlugin(s *site) {
	s.writeUnmanaged("apps/picked.yaml")
	s.writeApp("picked", "  gitops: {delivery: plugin, path: specs/apps}\n"+
		"  targets: {a: {namespace: picked-a}, b: {namespace: picked-b, vms: {db: {memory: 4Gi}}}}")
	s.renderSpecs("a", "b")
	s.start()
	s.converge()
	for namespace, memory := range map[string]string{"picked-a": "2Gi", "picked-b": "4Gi"} {
		got := text(s.in(namespace).vm("db"), "spec", "template", "spec", "domain", "memory", "guest")
		must(s.t, expect("the memory in "+namespace, got, memory))
	}
}
