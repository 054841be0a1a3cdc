package plan

import (
	"fmt"
	"strings"
)

// fieldRule says what an edit at or below one field does, and which spec fields can cause it.
type fieldRule struct {
	// field is dotted. A * stands for any key, which $ repeats in causes.
	field string
	outcome
	// decide replaces outcome where that depends on the values or on other objects.
	decide func(c *comparison, now *object, d difference) outcome
	// causes are fields of the VM, pool or operator, likeliest first. See site.resolve for their forms.
	causes []string
	// assigned fields are filled in by the cluster, which keeps them when an apply leaves them out.
	assigned bool
}

func rule(field string, result outcome, causes ...string) fieldRule {
	return fieldRule{field: field, outcome: result, causes: causes}
}

func decided(field string, decide func(*comparison, *object, difference) outcome, causes ...string) fieldRule {
	return fieldRule{field: field, decide: decide, causes: causes}
}

func assigned(r fieldRule) fieldRule {
	r.assigned = true
	return r
}

var (
	applies   = outcome{effect: Update}
	atRestart = outcome{Restart, "it takes effect at the next restart"}
	// KubeVirt plugs these in by migrating the VM, and asks for a restart when it cannot.
	mayHotplug = outcome{Restart, "it takes effect at the next restart, or sooner if it is an increase and the VM can live-migrate"}
	placement  = outcome{Update, "the VM stays on its node until it next migrates or restarts"}
	immutable  = outcome{Rejected, "the cluster refuses that on an existing object; undo it, or give the object a new name"}
)

const (
	instance = "spec.template.spec."
	domain   = instance + "domain."
	devices  = domain + "devices."
)

var (
	userDataCauses    = []string{"cloudInit", "cloudInitFile", "userData", "cloudInitSecret"}
	networkDataCauses = []string{"networkData", "networkDataSecret", "networks"}
	// volumeCauses lets a volume that is no disk of the spec's find the field that brought it.
	volumeCauses = append([]string{"$disk", "cloudInitDisk", "sysprep", "sshKeys", "sshKeysSecret", "networkData", "networks", "os", "preference"}, userDataCauses...)
)

// fieldRules are tried in order. A field that none covers is simply applied.
var fieldRules = map[string][]fieldRule{
	kindVM: {
		rule("metadata.labels", applies, "labels", "vmMetadata.labels"),
		rule("metadata.annotations", applies, "annotations", "vmMetadata.annotations"),
		decided("spec.runStrategy", runStrategyOutcome, "runStrategy"),
		decided("cloudInit.userData", vmFirstBoot, userDataCauses...),
		decided("cloudInit.networkData", vmFirstBoot, networkDataCauses...),
		decided(instance+"accessCredentials", credentialsOutcome, "sshKeys", "sshKeysSecret", "passwordSecret", "/spec.cluster"),
		rule("spec.instancetype", mayHotplug, "instancetype"),
		rule("spec.preference", atRestart, "preference"),
		rule("spec.template.metadata.labels", atRestart, "labels", "templateMetadata.labels", "adopted", "ports", "spread"),
		rule("spec.template.metadata.annotations", atRestart, "annotations", "templateMetadata.annotations"),
		rule(instance+"nodeSelector", placement, "nodeSelector"),
		rule(instance+"tolerations", placement, "tolerations"),
		rule(instance+"affinity", placement),
		rule(instance+"topologySpreadConstraints", atRestart, "spread"),
		rule(instance+"evictionStrategy", atRestart, "evictionStrategy", "liveMigration"),
		rule(instance+"subdomain", atRestart, "service"),
		assigned(rule(instance+"architecture", atRestart, "architecture")),
		rule(instance+"volumes.*.dataVolume", atRestart, "$disk.dataVolume", "$disk"),
		rule(instance+"volumes.*.containerDisk", atRestart, "$disk.containerDisk", "$disk"),
		rule(instance+"volumes.*.persistentVolumeClaim", atRestart, "$disk.claim", "$disk"),
		rule(instance+"volumes.*", atRestart, volumeCauses...),
		rule(instance+"networks.*", atRestart, "networks.$", "networks"),
		rule(domain+"cpu.sockets", mayHotplug, "cpu", "instancetype"),
		rule(domain+"cpu", atRestart, "cpu", "instancetype"),
		rule(domain+"memory.guest", mayHotplug, "memory", "memoryAsRequest", "instancetype"),
		rule(domain+"resources.requests.memory", atRestart, "memory", "memoryAsRequest", "instancetype"),
		assigned(rule(domain+"machine", atRestart, "machineType")),
		assigned(rule(domain+"firmware.uuid", outcome{Restart, "at its next restart the guest takes itself for a new machine, and reruns first boot"},
			"firmware.uuid", "adopted")),
		assigned(rule(domain+"firmware.serial", atRestart)),
		rule(domain+"firmware", outcome{Restart, "it takes effect at the next restart, when an installed guest may no longer boot"},
			"firmware.boot", "firmware.persistent", "os"),
		rule(domain+"features", atRestart, "os", "firmware.boot"),
		rule(domain+"clock", atRestart, "os"),
		rule(devices+"tpm", outcome{Restart, "it takes effect at the next restart, when keys kept in a TPM may be lost"},
			"firmware.tpm", "firmware.persistent", "firmware.boot", "os"),
		rule(devices+"disks."+orderKey, atRestart, "disks", "disk.order", "cloudInitDisk.order"),
		rule(devices+"disks.*", atRestart, volumeCauses...),
		rule(devices+"interfaces."+orderKey, atRestart, "networks"),
		assigned(rule(devices+"interfaces.*.macAddress", atRestart, "networks.$.mac", "networks")),
		rule(devices+"interfaces.*", atRestart, "networks.$", "networks", "os", "preference"),
		rule(devices+"networkInterfaceMultiqueue", atRestart, "networkMultiqueue"),
		rule(devices+"autoattachPodInterface", atRestart, "networks"),
		rule(devices+"*", atRestart, "$", "os", "preference"),
		rule(instance+"*", atRestart, "$", "os", "preference"),
		rule("spec.template", atRestart),
	},
	kindSecret: {
		rule("type", immutable),
		decided("data.userData", contentOutcome, userDataCauses...),
		decided("data.networkData", contentOutcome, networkDataCauses...),
		decided("data", contentOutcome, "sshKeys", "sysprep", "/spec.cluster"),
	},
	"ConfigMap": {decided("data", contentOutcome)},
	"Service": {
		decided("spec.clusterIP", clusterIPOutcome, "service.headless"),
		assigned(rule("spec.ports.*.nodePort", applies, "ports.$")),
		rule("spec.ports.*", applies, "ports.$", "ports"),
		rule("spec.*", applies, "service.$", "ports"),
		rule("metadata.*", applies, "service.$"),
	},
	"Route": {assigned(rule("spec.host", applies, "host")), rule("spec.*", applies, "$")},
	kindApplication: {
		rule("spec.source.targetRevision", applies, "revision"),
		rule("spec.source.plugin", applies, "delivery"),
		rule("spec.source.*", applies, "$", "layout", "delivery", "/metadata.name"),
		rule("spec.destination.namespace", applies, "/spec.namespace", "layout", "/metadata.name"),
		rule("spec.destination.server", applies, "server"),
		rule("spec.syncPolicy.automated", applies, "autoSync"),
		rule("spec.project", applies, "project"),
	},
	"Deployment":         {rule("spec.selector", immutable)},
	"DaemonSet":          {rule("spec.selector", immutable)},
	"StatefulSet":        {rule("spec.selector", immutable), rule("spec.volumeClaimTemplates", immutable), rule("spec.serviceName", immutable)},
	"RoleBinding":        {rule("roleRef", immutable)},
	"ClusterRoleBinding": {rule("roleRef", immutable)},
	"StorageClass": {
		rule("parameters", immutable, "fileSystemId"), rule("provisioner", immutable), rule("reclaimPolicy", immutable), rule("volumeBindingMode", immutable),
	},
}

// ruleFor returns the first rule that covers the field, and the key that its * matched.
func ruleFor(kind string, field []string) (fieldRule, string) {
	for _, r := range fieldRules[kind] {
		if item, ok := matchField(r.field, field); ok {
			return r, item
		}
	}
	return fieldRule{outcome: applies}, ""
}

func matchField(pattern string, field []string) (item string, ok bool) {
	for key := range strings.SplitSeq(pattern, ".") {
		if len(field) == 0 || key != "*" && key != field[0] {
			return "", false
		}
		if key == "*" {
			item = field[0]
		}
		field = field[1:]
	}
	return item, true
}

func runStrategyOutcome(_ *comparison, _ *object, d difference) outcome {
	switch {
	case d.is == "Halted":
		return outcome{Update, "the guest is shut down at once, and its disks are kept"}
	case d.was == "Halted" && d.is != "Manual":
		return outcome{Update, "the VM starts"}
	}
	return applies
}

func vmFirstBoot(c *comparison, vm *object, _ difference) outcome { return c.firstBootOutcome(vm) }

func credentialsOutcome(c *comparison, vm *object, d difference) outcome {
	if strings.Contains(fmt.Sprint(d.was, d.is), "qemuGuestAgent") {
		return atRestart
	}
	return c.firstBootOutcome(vm)
}

// contentOutcome depends on how a VM reads the Secret or ConfigMap.
func contentOutcome(c *comparison, o *object, _ difference) outcome {
	switch u := c.after.vms().users[o.ID]; {
	case u != nil && u.isFirstBoot:
		return c.firstBootOutcome(u.vm)
	case u != nil && u.volume != "":
		return outcome{Restart, "the guest sees it after its next restart"}
	}
	return applies
}

func clusterIPOutcome(_ *comparison, _ *object, d difference) outcome {
	if d.is == nil && d.was != "None" {
		return outcome{NoEffect, "the Service keeps its address"}
	}
	return outcome{Rejected, "a Service cannot change its address, or whether it is headless; undo that, or give it a new service.name"}
}
