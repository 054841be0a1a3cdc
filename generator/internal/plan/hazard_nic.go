package plan

import (
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/workload"
)

func (e vmEdit) nicHazards() (hazards []hazard) {
	// The drivers come as one package.
	hasDrivers := e.had.system().bus == virtio || e.had.system().bus == scsi ||
		slices.ContainsFunc(e.had.nics, func(nic guestNIC) bool { return nic.model == virtio })
	for _, was := range e.had.nics {
		is, stays := e.successorOf(was)
		if !stays {
			continue
		}
		if e.had.isWindows && !hasDrivers && is.model == virtio {
			causes := []string{"networks.$.model", "preference", "os"}
			hazards = append(hazards, risk(devices+"interfaces."+is.name+".model", is.name, causes,
				"the model of NIC %s changes from %s to virtio, and from its next restart Windows has no network there "+
					"without that driver; first install the virtio drivers", is.name, shown(was.model))...)
		}
		hazards = slices.Concat(hazards, e.addressHazard(was, is), e.derivedMACHazard(was, is), e.placeHazard(was, is))
	}
	return hazards
}

// successorOf returns the NIC of the same name, or else a new one on the same network.
func (e vmEdit) successorOf(was guestNIC) (guestNIC, bool) {
	named := func(g guest, name string) int {
		return slices.IndexFunc(g.nics, func(nic guestNIC) bool { return nic.name == name })
	}
	if i := named(e.has, was.name); i >= 0 {
		return e.has.nics[i], true
	}
	for _, nic := range e.has.nics {
		if nic.network == was.network && named(e.had, nic.name) < 0 {
			return nic, true
		}
	}
	return guestNIC{}, false
}

// addressHazard is for a NIC that first boot has set up by its MAC. Where a MAC is no longer written, kubemacpool keeps it.
func (e vmEdit) addressHazard(was, is guestNIC) []hazard {
	if was.mac == "" || was.mac == is.mac && was.network == is.network || e.had.uuid != e.has.uuid && e.has.uuid != "" {
		return nil // With a new UUID, first boot runs again.
	}
	had, isKnown := firstBootText(e.old, e.before, kube.NetworkData)
	has, _ := firstBootText(e.now, e.after, kube.NetworkData)
	switch {
	case isKnown && !strings.Contains(strings.ToLower(had), was.mac):
	case was.mac != is.mac && (is.mac != "" || is.name != was.name):
		return risk(devices+"interfaces."+is.name+".macAddress", is.name, []string{"networks.$.mac", "networks"},
			"NIC %s loses the MAC by which first boot gave it its address, so from its next restart the guest has none there; "+
				"write mac: %q, or first change the guest's own settings", is.name, was.mac)
	case was.network != is.network && !slices.Equal(addressesOf(was.mac, had), addressesOf(was.mac, has)):
		return risk(instance+"networks."+is.name, is.name, []string{"networks.$.multus", "networks.$.network", "networks"},
			"NIC %s moves to another network, from KubeVirt 1.9 at once, and the guest keeps the address that first boot gave it; "+
				"change that in the guest too, from its console", is.name)
	}
	return nil
}

// derivedMACHazard is for the first NIC, which cloud-init sets up by its MAC where there is no network data. Asking for such data
// later gives the NIC a derived MAC in place of the cluster's.
func (e vmEdit) derivedMACHazard(was, is guestNIC) []hazard {
	if was != e.had.nics[0] || was.mac != "" || is.mac == "" || e.had.isWindows || e.had.uuid != e.has.uuid ||
		is.mac != workload.DerivedMAC(e.now.Namespace, e.now.FirstName(), is.name) {
		return nil
	}
	return risk(devices+"interfaces."+is.name+".macAddress", is.name, []string{"networks"},
		"NIC %s gets the derived MAC %s, and from its next restart a guest that first boot set up by the old one has no network there; "+
			"give each NIC the mac that it has now", is.name, is.mac)
}

// placeHazard is for a NIC that first boot has set up by a name which Linux gives it from its place among the others.
func (e vmEdit) placeHazard(was, is guestNIC) []hazard {
	place := slices.Index(e.had.nics, was)
	if place == slices.Index(e.has.nics, is) {
		return nil
	}
	had, _ := firstBootText(e.old, e.before, kube.NetworkData)
	if was.mac != "" && strings.Contains(strings.ToLower(had), was.mac) {
		return nil
	}
	words := wordsOf(had)
	for _, device := range []string{fmt.Sprintf("eth%d", place), fmt.Sprintf("enp%ds0", place+1)} {
		if slices.Contains(words, device) {
			return risk(devices+"interfaces."+orderKey, is.name, []string{"networks.$.order", "networks"},
				"NIC %s is no longer %s, as its network data has it, so from its next restart the guest sets up the wrong one; "+
					"keep the NICs' order, or first change the guest's own settings", is.name, device)
		}
	}
	return nil
}
