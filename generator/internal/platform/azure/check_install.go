package azure

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// reservedName has the likelier of the 40 words that Azure keeps for itself.
var reservedName = lazy.Regexp(`microsoft|windows|^login|^(access|azure|dotnet|dynamics|exchange|hyperv|office|sharepoint|xbox)$`)

func (c cloud) CheckInstall(shared *platform.Checker) {
	// A missing platform is reported with the patch.
	if !shared.Config.At("platform", key).Present() {
		return
	}
	shared.CheckProvisioned(name, "the virtual network", "MachineAPI")
	shared.RefuseMTU()
	shared.NeedLetterFirst(name)
	if own := shared.Config.At("metadata", "name"); reservedName().MatchString(own.Text()) {
		c.Diags.Add(shared.From(22, diag.InvalidName), own.Or(c.At("metadata", "name")),
			"Azure reserves its trademarks, and names that hold microsoft or windows or start with login; rename the cluster")
	}
	field := shared.FieldsOn(key)
	if group := field("baseDomainResourceGroupName", "baseDomainResourceGroup"); group.IsMissing() && !platform.IsInternal(shared.Config) {
		c.Diags.Add(diag.InvalidCloudInstall, group.At(), "the installer puts the cluster's names in the base domain's DNS zone; "+
			"add baseDomainResourceGroup with that zone's resource group, or publish: Internal")
	}
	if mode := shared.Config.At("credentialsMode"); mode.Text() == "Mint" {
		c.Diags.Add(diag.InvalidCloudInstall, mode, "a cluster on Azure cannot mint credentials; write Passthrough or Manual")
	}
	c.checkNetwork(shared)
	shared.CheckPreviewField(field("userTags", "tags"), 13)
	c.checkUserTags(field("userTags", "tags"), field("cloudName", "region"))
	for _, machines := range shared.MachinesOn(key) {
		c.checkMachines(shared, machines)
	}
}

func (c cloud) checkNetwork(shared *platform.Checker) {
	field := shared.FieldsOn(key)
	network, group := field("virtualNetwork", "virtualNetwork"), field("networkResourceGroupName", "networkResourceGroup")
	compute, outbound := field("computeSubnet", "computeSubnet"), field("outboundType", "outboundType")
	if shared.Config.At("platform", key, "subnets").Present() {
		shared.NeedTogether(network, group)
	} else {
		shared.NeedTogether(network, group, field("controlPlaneSubnet", "controlPlaneSubnet"), compute)
	}
	if outbound.Text() == OwnRoutes && network.IsMissing() {
		c.Diags.Add(diag.InvalidCloudInstall, outbound.At(), "a network that the installer makes has no routes of yours; "+
			"add virtualNetwork and its subnets, or remove this")
	}
	shared.CheckPoolsFollow(field("region", "region"), field("resourceGroupName", "resourceGroup"), network, group, compute, outbound)
}

const maxUserTags = 10

var (
	reservedTags = []string{"microsoft", "azure", "windows", "kubernetes.io", "openshift.io"}
	tagName      = lazy.Regexp(`^[a-zA-Z]([\w.-]{0,126}\w)?$`)
	tagValue     = lazy.Regexp(`^[\w.=+,@-]{1,256}$`)
)

func (c cloud) checkUserTags(tags, cloudName platform.Field) {
	switch count := len(tags.Keys()); {
	case count > maxUserTags:
		c.Diags.Add(diag.InvalidCloudInstall, tags.At(), "the installer takes %d tags, and these are %d; move some to the pools", maxUserTags, count)
	case count > 0 && cmp.Or(cloudName.Text(), "AzurePublicCloud") != "AzurePublicCloud":
		c.Diags.Add(diag.InvalidCloudInstall, tags.At(), "the installer takes tags only in Azure's public cloud; move them to the pools")
	}
	for _, tag := range tags.Keys() {
		value, lower := tags.Setting.At(tag), strings.ToLower(tag)
		switch at := value.Or(tags.InSpec.At(tag)); {
		case lower == "name" || slices.ContainsFunc(reservedTags, func(start string) bool { return strings.HasPrefix(lower, start) }):
			c.Diags.Add(diag.InvalidCloudInstall, at, "the installer refuses the tag name, and those that start with %s; rename it",
				strings.Join(reservedTags, ", "))
		case !tagName().MatchString(tag) || !tagValue().MatchString(value.Text()):
			c.Diags.Add(diag.InvalidCloudInstall, at, "the installer would refuse this tag; start its name with a letter, "+
				"give it a value, and use only letters, digits and _.- in the name, and also =+,@ in the value")
		}
	}
}

func (c cloud) checkMachines(shared *platform.Checker, m platform.Machines) {
	vmSize, disk := m.Setting("type").Text(), m.Setting("osDisk", "diskType")
	if vmSize != "" {
		c.checkSize(m.TypeAt(), vmSize)
		shared.CheckType(m, parseSize(vmSize).hardware(), 0)
	}
	if problem := diskProblem(vmSize, cmp.Or(disk.Text(), premiumDisk)); problem != "" {
		c.Diags.Add(diag.InvalidCloudInstall, disk.Or(m.TypeAt()), "%s", problem)
	} else if disk.Text() == "Standard_LRS" && m.Role == spec.Master {
		c.Diags.Add(diag.InvalidCloudInstall, disk, "this is too slow for the control plane; write %s", premiumDisk)
	}
	for _, zone := range m.Setting("zones").Items() {
		if zone.IsPatched() && !zoneForm().MatchString(zone.Text()) {
			c.Diags.Add(diag.InvalidCloudInstall, zone, `this is not a zone of Azure; write its number alone, such as "1"`)
		}
	}
}
