package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// testRename gives one VM another name, and makes a second an instance of a group.
func testRename(s *site) {
	const fields = "disks: {data: {size: 10Gi, growTo: 20Gi}}, cloudInit: {packages: [httpd]}"
	t := s.t
	s.deploy("wiki: {"+fields+"}", "solo: {}")
	renames := []struct {
		from, to string
		disks    []string
	}{
		{"wiki", "notes", []string{"wiki-root", "wiki-data"}},
		{"solo", "web-a", []string{"solo-root"}},
	}
	old := map[string]*object{}
	for _, r := range renames {
		s.awaitVM(r.from, "Running")
		old[r.from] = s.vm(r.from)
	}
	expectDisksKept := s.watchDisks("wiki-root", "wiki-data", "solo-root")

	s.change("notes: {formerly: wiki, "+fields+"}", "web: {instances: {a: {formerly: solo}, b: {}}}")
	for _, r := range renames {
		s.awaitGone(t, virtualMachines, s.name, r.from)
		s.awaitVM(r.to, "Running")
		must(t, errors.Join(sameMachine(s.vm(r.to), old[r.from], r.disks...), s.areSynced(r.disks...)))
	}
	expectDisksKept()
}

// testRetire retires a VM beside the others, and brings it back.
func testRetire(s *site, others ...string) {
	const fields = "disks: {data: {size: 10Gi}}, cloudInit: {packages: [httpd]}, ports: {http: {port: 80, route: true}}"
	t, disks := s.t, []string{"app-root", "app-data"}
	inService := append([]string{"app: {" + fields + "}"}, others...)
	s.deploy(inService...)
	s.awaitVM("app", "Running")
	first, delivered, expectDisksKept := s.vm("app"), s.wanted, s.watchDisks(disks...)

	t.Log("retiring")
	s.change(append([]string{"app: {retired: true, " + fields + "}"}, others...)...)
	for kind, r := range map[string]resource{"VirtualMachine": virtualMachines, "Secret": secrets, "Service": services, "Route": routes} {
		i := slices.IndexFunc(delivered, func(o *object) bool { return o.GetKind() == kind && strings.HasPrefix(o.GetName(), "app") })
		must(t, expect("it had a "+kind, i >= 0, true))
		s.awaitGone(t, r, s.name, delivered[i].GetName())
	}
	if len(others) == 0 {
		must(t, expect("the VMs' child exists", s.child("virtualmachine") != nil, false))
	}
	must(t, s.areSynced(disks...))
	expectDisksKept()

	t.Log("taking the line out")
	s.change(inService...)
	s.awaitVM("app", "Running")
	must(t, errors.Join(sameMachine(s.vm("app"), first, disks...), s.areSynced(disks...)))
	expectDisksKept()
}

// sameMachine is nil if a guest would take a VM for the one that it had before, on these DataVolumes.
func sameMachine(vm, before *object, disks ...string) error {
	var volumes []string
	for _, volume := range entries(vm, "spec", "template", "spec", "volumes") {
		if name := text(volume, "dataVolume", "name"); name != "" {
			volumes = append(volumes, name)
		}
	}
	return errors.Join(
		expect("has a firmware UUID", firmwareUUID(before) != "", true),
		expect("the firmware UUID", firmwareUUID(vm), firmwareUUID(before)),
		expect("the disks", fmt.Sprint(volumes), fmt.Sprint(disks)),
	)
}

// areSynced is nil if an Application delivers each of these DataVolumes. One that was only left behind is OutOfSync.
func (s *site) areSynced(disks ...string) error {
	var errs []error
	for _, disk := range disks {
		var statuses []string
		for _, name := range s.apps {
			if entry := managed(s.application(s.t, name), "DataVolume", disk); entry != nil {
				statuses = append(statuses, text(entry, "status"))
			}
		}
		errs = append(errs, expect("what the Applications say of "+disk, strings.Join(statuses, ","), "Synced"))
	}
	return errors.Join(errs...)
}
