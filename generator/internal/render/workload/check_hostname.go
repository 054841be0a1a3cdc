package workload

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/firstboot"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkHostname refuses a hostname that a group hands to several of its VMs.
func (c checker) checkHostname(group *spec.VMGroup) {
	if len(group.Machines) < 2 || !group.Has("hostname") {
		return
	}
	at, taken := group.At("hostname"), map[string]bool{}
	for _, m := range group.Machines {
		if m.At("hostname") != at {
			continue
		}
		switch isShared := taken[m.Hostname] || m.Hostname == group.Hostname; {
		case isShared && group.Instances == nil:
			c.Diags.Add(diag.SharedIdentity, at, "count would give several VMs the same hostname; "+
				"use instances, and give each its own, or add vars: {} and write ${vm.name} in it")
		case isShared:
			c.Diags.Add(diag.SharedIdentity, at, "the instances would all have this hostname; "+
				"give each its own, add vars: {} and write ${vm.name} in it, or leave it out")
		}
		taken[m.Hostname] = true
	}
}

// guestNames finds the VMs whose first-boot data gives them one name: those of a group, and those that inherit the data.
type guestNames struct {
	checker
	// read holds the names in each cloudInit or text, which many VMs usually share.
	read     map[any][]firstboot.HostName
	holders  map[guestName]string
	reported map[diag.Location]bool
}

// guestName is a name within a group, or as one place gives it.
type guestName struct {
	name  string
	group *spec.VMGroup
	at    diag.Location
}

func (c checker) checkGuestNames(groups []*spec.VMGroup) {
	g := guestNames{c, map[any][]firstboot.HostName{}, map[guestName]string{}, map[diag.Location]bool{}}
	for _, group := range groups {
		for _, m := range group.Machines {
			if !m.Retired && !m.Adopted {
				g.check(group, m)
				g.checkLength(m)
			}
		}
	}
}

// maxComputerName is NetBIOS's limit. Past it, Windows Setup rejects the whole answer file.
const maxComputerName = 15

// checkLength is for names that variables make, whose length cannot be seen in the answer file.
func (g guestNames) checkLength(m spec.Machine) {
	if m.Vars == nil {
		return
	}
	for _, given := range g.namesOf(m.VM) {
		if given.Setting == firstboot.ComputerName && len(given.Name) > maxComputerName {
			g.Diags.Add(diag.InvalidSysprep, m.VM, "the answer file gives %s a ComputerName of %d characters, and Windows Setup stops at over %d; "+
				"shorten the name, or write a shorter one under vars and use that", m.Name, len(given.Name), maxComputerName)
		}
	}
}

func (g guestNames) check(group *spec.VMGroup, m spec.Machine) {
	isSaid := false
	for _, given := range g.namesOf(m.VM) {
		at := given.At.Location()
		for _, key := range []guestName{{name: given.Name, group: group}, {name: given.Name, at: at}} {
			switch other, isTaken := g.holders[key]; {
			case !isTaken:
				g.holders[key] = m.Name
			case other == m.Name || isSaid:
			case g.reported[at]:
				isSaid = true
			default:
				g.reported[at], isSaid = true, true
				rule := diag.SharedHostname
				if key.group != nil && (given.Setting == firstboot.ComputerName || guestOf(m.VM).IsWindows) {
					rule = diag.SharedComputerName
				}
				advice := "write ${vm.name} in it"
				if m.Vars == nil {
					advice = "add vars: {} to the VMs, and " + advice
				}
				g.Diags.Add(rule, at, "%s gives %s the same host name as %s; %s", given.Setting, m.Name, other, advice)
			}
		}
	}
}

func (g guestNames) namesOf(vm *spec.VM) (names []firstboot.HostName) {
	inText := func(at *document.Node, content []byte, find func(firstboot.Text) []firstboot.HostName) []firstboot.HostName {
		return g.remember(textAt(at, content), func() []firstboot.HostName { return find(firstboot.Text{Content: content, At: at}) })
	}
	switch {
	case vm.CloudInit != nil:
		names = g.remember(vm.CloudInit, func() []firstboot.HostName { return firstboot.HostNamesIn(vm.CloudInit) })
	case vm.CloudInitFile != nil:
		names = inText(vm.CloudInitFile.Node(), vm.CloudInitFile.Text, firstboot.Text.HostNames)
	case vm.UserData != "":
		names = inText(vm.At("userData"), []byte(vm.UserData), firstboot.Text.HostNames)
	}
	if vm.Sysprep != nil && vm.Sysprep.File != nil {
		names = slices.Concat(inText(vm.Sysprep.File.Node(), vm.Sysprep.File.Text, firstboot.Text.ComputerNames), names)
	}
	return names
}

func (g guestNames) remember(source any, find func() []firstboot.HostName) []firstboot.HostName {
	names, isRead := g.read[source]
	if !isRead {
		names = find()
		g.read[source] = names
	}
	return names
}
