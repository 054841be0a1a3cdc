package admission

import (
	"slices"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

const sidecarAnnotation = "hooks.kubevirt.io/hookSidecars"

// checkGates reports the features that OpenShift Virtualization leaves off.
func (v vmChecker) checkGates() {
	annotations, devices := v.vm.Spec.Template.ObjectMeta.Annotations, &v.Domain.Devices
	if annotations[sidecarAnnotation] != "" {
		v.needsGate("Sidecar", "a hook sidecar", templateEntry("annotations", sidecarAnnotation))
	}
	if annotations[kubevirtv1.IgnitionAnnotation] != "" {
		v.needsGate("ExperimentalIgnitionSupport", "Ignition in an annotation", templateEntry("annotations", kubevirtv1.IgnitionAnnotation))
	}
	if kube.ValueOf(devices.AutoattachVSOCK) {
		v.needsGate("VSOCK", "autoattachVSOCK", field("devices", "autoattachVSOCK"))
	}
	if devices.DownwardMetrics != nil || slices.ContainsFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return volume.DownwardMetrics != nil }) {
		v.needsGate("DownwardMetrics", "downwardMetrics", nil)
	}
	if slices.ContainsFunc(v.Volumes, func(volume kubevirtv1.Volume) bool { return volume.HostDisk != nil }) {
		v.needsGate("HostDisk", "a hostDisk", nil)
	}
	for _, shared := range devices.Filesystems {
		if isClaim(v.volume(shared.Name)) {
			v.needsGate("EnableVirtioFsStorageVolumes", "sharing a claim through virtiofs", nil)
		}
	}
	if slices.ContainsFunc(devices.Disks, func(disk kubevirtv1.Disk) bool { return disk.LUN != nil && disk.LUN.Reservation }) {
		v.needsGate("PersistentReservation", "a LUN's reservation", nil)
	}
	// This gate is on from OpenShift 4.22, so only an older Cluster says that it is off.
	isEmpty := func(disk kubevirtv1.Disk) bool { return disk.CDRom != nil && v.volume(disk.Name) == nil }
	if v.Release.IsBefore(4, 22) && slices.ContainsFunc(devices.Disks, isEmpty) {
		v.needsGate("DeclarativeHotplugVolumes", "a CD-ROM without a volume", nil)
	}
	if i := slices.IndexFunc(v.Volumes, kube.IsHotpluggable); i >= 0 && v.Release.IsBefore(4, 22) && !v.turnsOn("DeclarativeHotplugVolumes") {
		v.report(diag.HotplugOff, volumeField(v.Volumes[i].Name, "hotplug"), "before OpenShift 4.22 a disk comes and goes only with "+
			"a restart; turn on the feature gate declarativeHotplugVolumes in the Cluster's virtualization operator")
	}
}

func (v vmChecker) needsGate(gate, feature string, cause Cause) {
	if !v.turnsOn(gate) {
		v.report(diag.FeatureGate, cause, "KubeVirt refuses %s without its feature gate %s, which is off by default; "+
			"remove it, or turn the gate on in the Cluster's virtualization operator", feature, gate)
	}
}

func (c *checker) turnsOn(gate string) bool { return c.TurnsOn != nil && c.TurnsOn(gate) }

var reservedLabels = []string{
	kubevirtv1.CreatedByLabel, kubevirtv1.MigrationJobLabel, kubevirtv1.NodeNameLabel,
	kubevirtv1.MigrationTargetNodeNameLabel, kubevirtv1.NodeSchedulable, kubevirtv1.InstallStrategyLabel,
}

func (v vmChecker) checkReservedLabels() {
	for _, key := range reservedLabels {
		if _, isSet := v.vm.Spec.Template.ObjectMeta.Labels[key]; isSet {
			v.report(diag.InvalidObject, templateEntry("labels", key), "KubeVirt keeps the label %s for itself; remove it, and pick nodes with nodeSelector", key)
		}
	}
}
