package e2e

import (
	"errors"
	"path/filepath"
)

// testLifecycle takes a site through every state that is known to hang a tree or to lose a disk.
func testLifecycle(s *site) {
	const (
		// Stopped throughout, so its disk never gets a consumer.
		idle   = "idle: {runStrategy: Halted}"
		app    = "app: {disk: {size: 30Gi}, disks: {data: {size: 10Gi}}, cloudInit: {packages: [httpd]}, ports: {http: {port: 80, route: true}}}"
		edited = "app: {disk: {size: 40Gi, storageClass: fast}, memory: 4Gi, cloudInit: {packages: [httpd]}, ports: {http: {port: 80, route: true}}}"
	)
	t := s.t
	t.Log("creating")
	s.deploy(app, idle)
	s.awaitVM("app", "Running")
	s.awaitVM("idle", "Stopped")
	s.awaitDisk("idle-root", waitingForConsumer)
	if s.child("datavolume") != nil {
		// The root did not just slip past before the disk existed.
		s.refresh(t, s.name+"-datavolume")
		must(t, expect("the disks' child", health(s.child("datavolume")), "Healthy"))
	}
	first := s.vm("app")
	expectDisksKept := s.watchDisks("app-root", "app-data", "idle-root")

	t.Log("editing one disk and dropping another")
	s.change(edited, idle)
	must(t, expect("the memory", text(s.vm("app"), "spec", "template", "spec", "domain", "memory", "guest"), "4Gi"))
	must(t, expect("the disk's size", text(s.disk("app-root"), "spec", "storage", "resources", "requests", "storage"), "30Gi"))
	expectDisksKept()

	t.Log("removing the VM")
	s.change(idle)
	s.awaitGone(t, virtualMachines, s.name, "app")
	expectDisksKept()

	t.Log("adding it back")
	s.change(edited, idle)
	s.awaitVM("app", "Running")
	second := s.vm("app")
	must(t, errors.Join(
		expect("a new object", second.GetUID() != first.GetUID(), true),
		expect("has a firmware UUID", firmwareUUID(first) != "", true),
		expect("the firmware UUID", firmwareUUID(second), firmwareUUID(first)),
		expect("the root disk", text(entries(second, "spec", "template", "spec", "volumes")[0], "dataVolume", "name"), "app-root"),
	))
	expectDisksKept()

	t.Log("deleting the root Application")
	s.remove(t, applications, s.namespace, s.name)
	for _, name := range s.apps {
		s.awaitGone(t, applications, s.namespace, name)
	}
	s.awaitGone(t, virtualMachines, s.name, "app")
	s.awaitGone(t, virtualMachines, s.name, "idle")
	must(t, expect("the Namespace", text(s.get(t, namespaces, "", s.name), "status", "phase"), "Active"))
	expectDisksKept()
}

func firmwareUUID(vm *object) string {
	return text(vm, "spec", "template", "spec", "domain", "firmware", "uuid")
}

// The controls each take one of virtwave's means out of the tree, which leaves what people write by hand.

func testAwaitedDiskHangs(s *site) {
	s.render("app: {}")
	s.tamper(`argocd.argoproj.io/ignore-healthcheck: "true"`, "")
	// A child whose DataVolume does not exist yet is Healthy, so the root could slip past by luck. Starting it first takes that out.
	s.push()
	for _, child := range []string{"namespace", "datavolume"} {
		s.apply(s.t, parse(s.t, readFile(s.t, filepath.Join(s.dir, "rendered", s.name, "applications", child+".yaml")))...)
	}
	s.awaitDisk("app-root", waitingForConsumer)
	s.start()
	s.expectHeld("datavolume", "virtualmachine")
}

func testRetainedDiskHangs(s *site) {
	const means = "argocd.argoproj.io/compare-options: IgnoreExtraneous"
	s.render("app: {disks: {data: {size: 10Gi}}}")
	s.tamper(means, "")
	s.start()
	s.converge()
	s.render("app: {}")
	s.push()
	await(s.t, "a sync that leaves the disk out of sync", func() error {
		root := s.application(s.t, s.name)
		return errors.Join(
			expect("the synced revision", text(root, "status", "operationState", "syncResult", "revision"), s.head),
			expect("the sync", operationPhase(root), "Succeeded"),
			expect("the VM", text(managed(root, "VirtualMachine", "app"), "status"), "Synced"),
			expect("the Application", syncStatus(root), "OutOfSync"),
		)
	})
}

func testEditedDiskHangs(s *site) {
	s.render("app: {disk: {size: 30Gi}}")
	s.tamper("- /spec\n", "- /status\n")
	s.start()
	s.converge()
	s.render("app: {disk: {size: 40Gi}}")
	s.push()
	s.awaitSyncError(s.name, immutableDisk)
}
