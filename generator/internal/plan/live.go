package plan

import (
	"fmt"
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// What KubeVirt can do to a running VM, under the rollout strategy LiveUpdate that OpenShift sets.
var (
	placement = outcome{Update, "the VM stays on its node until it next migrates or restarts"}
	pluggable = outcome{Restart, "it takes effect at the next restart, unless KubeVirt can plug it in by migrating the VM"}
	// KubeVirt does these whatever else is waiting for a restart.
	linkState    = outcome{Update, "the running guest's link follows, without a restart"}
	unplugsNIC   = outcome{Update, "the NIC is unplugged from the running guest, where KubeVirt can do that, or else at its next restart"}
	movesNetwork = outcome{Restart, "from KubeVirt 1.9 a VM that can migrate moves to that network at once, " +
		"and any other at its next restart"}

	waitsForRestart = outcome{Restart, "live updates wait while another edit needs a restart, so it takes effect at the next restart"}
)

// resizeOutcome cannot promise hotplug: that depends on the cluster's settings, the storage and the guest.
func resizeOutcome(c *comparison, vm *estate.Object, d difference) outcome {
	if result := fixedSizeOutcome(c, vm, d); result != atRestart {
		return result
	}
	if was, is := kube.Quantity(d.was), kube.Quantity(d.is); is != nil && (was == nil || is.Cmp(*was) > 0) {
		return pluggable
	}
	return atRestart
}

// fixedSizeOutcome is for a change of size that is never plugged in.
func fixedSizeOutcome(_ *comparison, vm *estate.Object, d difference) outcome {
	if left := leftBehind(vm, d); left != "" {
		return outcome{Restart, "it may need a restart, and its pod keeps " + left + "; change that too, unless it is meant to differ"}
	}
	return atRestart
}

// leftBehind names the request and limit that stay as they were while the guest's CPUs or memory change, or returns "".
func leftBehind(vm *estate.Object, d difference) string {
	if vm.Counterpart == nil || !vm.Mentions("requests") && !vm.Mentions("limits") {
		return ""
	}
	was, is, resource := vm.Counterpart.Fields(), vm.Fields(), d.field[len(d.field)-2]
	var left []string
	for _, field := range []string{"requests." + resource, "limits." + resource} {
		if amount := fieldAt(is, domain+"resources."+field); amount != nil && !differAt(was, is, domain+"resources."+field) {
			left = append(left, fmt.Sprintf("%s: %v", field, amount))
		}
	}
	return strings.Join(left, " and ")
}

// newNICOutcome is for any edit to a NIC or its network. Only a whole new one, off the pod network, can be plugged in.
func newNICOutcome(_ *comparison, vm *estate.Object, d difference) outcome {
	added, _ := d.is.(untyped.Map)
	if name := d.field[len(d.field)-1]; d.was != nil || added["name"] != name {
		return atRestart
	}
	networks, _ := fieldAt(vm.Fields(), instance+"networks").([]any)
	entries, _ := entriesOf(networks)
	if network, _ := entries[d.field[len(d.field)-1]].(untyped.Map); network["multus"] == nil {
		return atRestart
	}
	return pluggable
}

func stateOutcome(_ *comparison, _ *estate.Object, d difference) outcome {
	switch absent := string(kubevirtv1.InterfaceStateAbsent); {
	case d.is == absent:
		return unplugsNIC
	case d.was == absent:
		return pluggable
	}
	return linkState
}

// needsRestart reports whether KubeVirt marks the VM as needing one, which holds up most of what it does to a running VM.
func (v verdict) needsRestart() bool {
	isLive := slices.Contains([]outcome{placement, pluggable, linkState, unplugsNIC, movesNetwork}, v.outcome) ||
		slices.Contains(liveDiskOutcomes, v.outcome) || isWithin(v.field, domain+"cpu.sockets", domain+"memory.guest")
	return !isLive && isWithin(v.field, "spec.template.spec", "spec.preference", "cloudInit")
}

// holdLiveUpdates lets them wait if any other edit to the VM's template needs a restart.
func holdLiveUpdates(verdicts []verdict) {
	if !slices.ContainsFunc(verdicts, verdict.needsRestart) {
		return
	}
	for i, v := range verdicts {
		if v.outcome == placement || v.outcome == pluggable && isWithin(v.field, domain+"cpu", domain+"memory") {
			verdicts[i].outcome = waitsForRestart
		}
	}
}
