package gcp

import (
	"cmp"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

var googlesName = lazy.Regexp(`^goog|g[o0]{2}gle`)

func (c cloud) CheckInstall(shared *platform.Checker) {
	// A missing platform is reported with the patch.
	if !shared.Config.At("platform", key).Present() {
		return
	}
	shared.CheckProvisioned(name, "the VPC", "MachineAPI")
	shared.RefuseMTU()
	shared.NeedLetterFirst(name)
	if own := shared.Config.At("metadata", "name"); googlesName().MatchString(own.Text()) {
		c.Diags.Add(diag.InvalidName, own.Or(c.At("metadata", "name")),
			"on GCP a cluster's name may not start with goog, or hold google with o's or zeros; rename it")
	}
	c.checkNetwork(shared)
	labels := shared.FieldsOn(key)("userLabels", "tags")
	shared.CheckPreviewField(labels, 16)
	c.checkUserLabels(labels)
	for _, machines := range shared.MachinesOn(key) {
		c.checkMachines(shared, machines)
	}
}

func (c cloud) checkNetwork(shared *platform.Checker) {
	field := shared.FieldsOn(key)
	network, host, compute := field("network", "network"), field("networkProjectID", "networkProject"), field("computeSubnet", "computeSubnet")
	parts := []platform.Field{network, field("controlPlaneSubnet", "controlPlaneSubnet"), compute}
	if !host.IsMissing() {
		parts = append(parts, host)
		if mode := shared.Config.At("credentialsMode"); mode.Text() != platform.PassthroughCredentials && mode.Text() != platform.ManualCredentials {
			c.Diags.Add(diag.InvalidCloudInstall, mode.Or(host.At()),
				"a cluster in a shared VPC cannot mint credentials; give it credentialsMode: %s, or Manual", platform.PassthroughCredentials)
		}
	}
	shared.NeedTogether(parts...)
	shared.CheckPoolsFollow(field("projectID", "project"), field("region", "region"), network, host, compute)
}

const maxUserLabels = 32

func (c cloud) checkUserLabels(labels platform.Field) {
	if count := len(labels.Items()); count > maxUserLabels {
		c.Diags.Add(diag.InvalidCloudInstall, labels.At(), "the installer takes %d labels, and these are %d; remove some", maxUserLabels, count)
	}
	for _, item := range labels.Items() {
		label, value := item.At("key").Text(), item.At("value").Text()
		switch at := item.Or(labels.InSpec.At(label)); {
		case !isLabel(label, value):
			c.Diags.Add(diag.InvalidCloudInstall, at, "%s", badLabel)
		case value == "" || strings.HasPrefix(label, "kubernetes-io") || strings.HasPrefix(label, "openshift-io"):
			c.Diags.Add(diag.InvalidCloudInstall, at,
				"the installer refuses a label without a value, or under kubernetes-io or openshift-io; change it")
		}
	}
}

// slackMiB lets n1-standard-4 and its 15 GiB be a control-plane node.
const slackMiB = 256

func (c cloud) checkMachines(shared *platform.Checker, m platform.Machines) {
	machine, disk := machineType(m.Setting("type").Text()), m.Setting("osDisk", "diskType")
	if machine != "" {
		c.checkType(m.TypeAt(), string(machine))
		shared.CheckType(m, machine.hardware(), slackMiB)
	}
	// The newer installers pick a disk that suits the type.
	if problem := machine.diskProblem(cmp.Or(disk.Text(), ssd)); problem != "" && (disk.Present() || shared.Before(20)) {
		c.Diags.Add(diag.InvalidCloudInstall, disk.Or(m.TypeAt()), "%s", problem)
	} else if disk.Text() == standard && m.Role == spec.Master {
		c.Diags.Add(diag.InvalidCloudInstall, disk, "this is too slow for the control plane; write %s", ssd)
	}
	if size := m.Setting("osDisk", "DiskSizeGB"); size.Int() != 0 && (size.Int() < minDiskGiB || size.Int() > maxDiskGiB) {
		c.Diags.Add(diag.InvalidCloudInstall, size, "a disk cannot have this size; write %d to %d", minDiskGiB, maxDiskGiB)
	}
	if maintenance := m.Setting("onHostMaintenance"); machine.mustStop() && maintenance.Text() != "Terminate" {
		c.Diags.Add(diag.InvalidCloudInstall, maintenance.Or(m.TypeAt()), "%s", cannotMigrate)
	}
	region := shared.Config.At("platform", key, "region").Text()
	for _, zone := range m.Setting("zones").Items() {
		if zone.IsPatched() && !isInRegion(zone.Text(), region) {
			c.Diags.Add(diag.InvalidCloudInstall, zone, "this is not a zone of the region %s; write one such as %s-b", region, region)
		}
	}
}
