package admission

import (
	"cmp"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
)

// vmChecker embeds the template's spec, as most rules are about that.
type vmChecker struct {
	*checker
	*kubevirtv1.VirtualMachineInstanceSpec
	vm *kubevirtv1.VirtualMachine
	// These two are nil if the VM has none, or one that is not known.
	instancetype *standard.Instancetype
	preference   *standard.Preference
	// newer is set for the rules on form alone.
	newer *newerInstance
}

func (c *checker) forVM(vm *kubevirtv1.VirtualMachine) vmChecker {
	v := vmChecker{checker: c, vm: vm, instancetype: kube.InstancetypeOf(vm, c.Find), preference: kube.PreferenceOf(vm, c.Find)}
	if vm.Spec.Template != nil {
		v.VirtualMachineInstanceSpec = &vm.Spec.Template.Spec
	}
	return v
}

// architecture is "" where it is not known.
func (v vmChecker) architecture() string {
	return cmp.Or(v.Architecture, v.DefaultArchitecture)
}

func (v vmChecker) checkFit() {
	v.checkInstancetype()
	v.checkPreference()
	v.checkInference()
	v.checkHasMemory()
	v.checkMachineType()
	v.checkArchitecture()
	v.checkReservedLabels()
	v.checkGates()
	v.checkCounts()
	v.checkSCSISerials()
	v.checkLauncherVolumes()
	v.checkCredentialSecrets()
	v.checkProbeSettings("readinessProbe", v.ReadinessProbe)
	v.checkProbeSettings("livenessProbe", v.LivenessProbe)
	v.checkFirstDisk()
	v.checkSettings()
}

func (v vmChecker) checkForm() {
	wanted := v.vm.Spec
	v.refuseIf((wanted.Running == nil) == (wanted.RunStrategy == nil),
		"it needs exactly one of running and runStrategy; set runStrategy in the spec")
	oneOf(v.checker, "a run strategy", kube.ValueOf(wanted.RunStrategy), "RerunOnFailure Always Manual Halted Once WaitAsReceiver")
	if wanted.Template == nil {
		v.refuseIf(true, "it has no template; keep spec.template")
		return
	}
	v.checkMatchers()
	v.checkInstance()
	v.checkGuestMemory()
	v.checkFirmware()
	v.checkLaunchSecurity()
	v.checkDevices()
	v.checkDisks()
	v.checkVolumes()
	v.checkDataVolumeTemplates()
	v.checkCredentials()
	v.checkNetworks()
	v.checkBootOrder()
	v.checkOrderedDisks()
	v.checkScheduling()
	v.checkMigration()
	v.checkNewerFields()
	v.checkResourceClaims()
}

func (v vmChecker) checkInstance() {
	v.checkLabels(v.vm.Spec.Template.ObjectMeta.Labels)
	v.checkAnnotations(v.vm.Spec.Template.ObjectMeta.Annotations)
	v.refuseIf(v.Hostname != "" && !isLabel(v.Hostname), "hostname is not a DNS label; use lower-case letters, digits and dashes")
	v.refuseIf(v.Subdomain != "" && !isLabel(v.Subdomain), "subdomain is not a DNS label; write the name of a headless Service")
	oneOf(v.checker, "an architecture", v.Architecture, "amd64 arm64 s390x")
	oneOf(v.checker, "an eviction strategy", kube.ValueOf(v.EvictionStrategy), "LiveMigrate LiveMigrateIfPossible External None")
	oneOf(v.checker, "a start strategy", kube.ValueOf(v.StartStrategy), "Paused")
	v.refuseIf(kube.ValueOf(v.StartStrategy) == kubevirtv1.StartStrategyPaused && v.LivenessProbe != nil,
		"a VM that starts paused cannot have a livenessProbe; remove one of the two")
	for _, probe := range []*kubevirtv1.Probe{v.ReadinessProbe, v.LivenessProbe} {
		if probe != nil {
			v.checkProbe(probe)
		}
	}
}
