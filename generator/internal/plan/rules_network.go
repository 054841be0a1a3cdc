package plan

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"go4.org/netipx"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/attachment"
	"virtwave.dev/virtwave/generator/internal/render/network"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

var staysConnected = outcome{Update, "a VM that is running stays on the old network until it migrates or restarts"}

var attachmentRules = []fieldRule{
	fromNetwork(decided("spec.config", configOutcome), "bridge", "vlan", "vlans", "mtu"),
	fromNetwork(decided("metadata.annotations.*", resourceNameOutcome), "bridge"),
}

var addressPoolRules = []fieldRule{decided("spec.addresses", addressesOutcome, "/spec.operators.metallb.addresses")}

// configIn returns the JSON that an attachment's fields hold as text, or nil if it has none that can be read.
func configIn(fields untyped.Map) (config untyped.Map) {
	_ = json.Unmarshal([]byte(textAt(fields, "spec", "config")), &config) // `check` reports it.
	return config
}

// pluginOf returns the settings of the plugin that makes an attachment's NIC, with the name of its network.
func pluginOf(o *estate.Object) (plugin any, network string) {
	config := configIn(o.Fields())
	if chain := itemsOf(config["plugins"]); len(chain) > 0 {
		return chain[0], textAt(config, "name")
	}
	return config, textAt(config, "name")
}

// vlanOf returns the VLAN that an attachment tags its guests' frames with, or "".
func vlanOf(o *estate.Object) string {
	plugin, _ := pluginOf(o)
	return cmp.Or(numberAt(plugin, "vlan"), numberAt(plugin, "vlanID"))
}

func isOVN(o *estate.Object) bool {
	plugin, _ := pluginOf(o)
	return textAt(plugin, "type") == attachment.OVNPlugin
}

func configOutcome(c *comparison, o *estate.Object, _ difference) outcome {
	isForMigration := func(settings *estate.Object) bool {
		return settings.Namespace == o.Namespace && settings.Counterpart != nil &&
			migrationNetworkOf(settings) == o.Name && migrationNetworkOf(settings.Counterpart) == o.Name
	}
	if slices.ContainsFunc(c.after.OfKind(kube.HyperConverged, o.Cluster), isForMigration) {
		return outcome{Manual, "a virt-handler gets that only in a new pod, and no VM migrates between an old one and a new; " +
			"after the sync, restart them all, which leaves the guests running"}
	}
	if vm := c.renumberedOn(o); vm != nil {
		return outcome{Manual, fmt.Sprintf("%s gets to the new VLAN with its old address, at the latest when it migrates or restarts; "+
			"change that in the guest too, from its console", vm.ID)}
	}
	if !isOVN(o.Counterpart) {
		return staysConnected
	}
	const madeAnew = "OVN makes the network anew, once all attachments of its name agree"
	if vm := c.guestOf(o.ID); vm != nil {
		return outcome{Manual, fmt.Sprintf("%s, so %s can be cut off until it migrates or restarts; "+
			"to avoid that, move the VMs to a network of another name", madeAnew, vm.ID)}
	}
	return outcome{Update, madeAnew}
}

// renumberedOn returns a VM whose address changes together with its attachment's VLAN, or nil. First boot is over, so the guest keeps it.
func (c *comparison) renumberedOn(now *estate.Object) *estate.Object {
	if vlanOf(now) == vlanOf(now.Counterpart) {
		return nil
	}
	for _, use := range c.before.Users(now.Counterpart.ID) {
		vm := use.By
		if !vm.Is(kube.VirtualMachine) || vm.Counterpart == nil || c.firstBootOutcome(vm.Counterpart).effect != NoEffect {
			continue
		}
		had, _ := firstBootText(vm, c.before, kube.NetworkData)
		has, _ := firstBootText(vm.Counterpart, c.after, kube.NetworkData)
		var g guest
		g.addNICs(new(kube.ValueOf(estate.As[kubevirtv1.VirtualMachine](vm).Spec.Template).Spec), "")
		for _, nic := range g.nics {
			isOnIt := kube.AttachmentID(vm.ID, nic.network) == now.Counterpart.ID
			if isOnIt && nic.mac != "" && !slices.Equal(addressesOf(nic.mac, had), addressesOf(nic.mac, has)) {
				return vm
			}
		}
	}
	return nil
}

// deletedAttachment is for OVN, which takes a network down with its attachment. Other plugins leave a pod what it has.
func deletedAttachment(c *comparison, o *estate.Object, path string) []Change {
	if !isOVN(o) || c.isGone(o) && c.unmetNeed(o) != "" {
		return nil
	}
	for _, use := range c.before.Users(o.ID) {
		if use.By.Counterpart != nil && c.keepsRunning(use.By) {
			return []Change{change(o.ID, Manual, path, "%s, and OVN can cut off %s at once; restart that right after the sync, "+
				"or %s on this", c.howDeleted(o), use.By.ID, protectFirst)}
		}
	}
	return nil
}

// resourceNameOutcome gives the annotation that goes with a bridge the line of that bridge.
func resourceNameOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	if d.field[len(d.field)-1] == attachment.ResourceName {
		return staysConnected
	}
	return applies
}

// addressesOutcome cannot go by the Services in git: any other may have an address, and few say which they have.
func addressesOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	var lost netipx.IPSetBuilder
	for _, text := range itemsOf(d.was) {
		lost.AddRange(network.ParseRange(textAt(text)))
	}
	for _, text := range itemsOf(d.is) {
		lost.RemoveRange(network.ParseRange(textAt(text)))
	}
	set, _ := lost.IPSet() // What is malformed was never handed out.
	if ranges := set.Ranges(); len(ranges) > 0 {
		return outcome{Manual, fmt.Sprintf("a Service that has an address in %s loses it; first make sure that none has", ranges[0])}
	}
	return applies
}
