package azure

import (
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

var (
	regionForm = lazy.Regexp(`^[a-z][a-z0-9]*$`)
	zoneForm   = lazy.Regexp(`^[1-9]$`)
)

func (c cloud) Check() {
	if at := c.azure.At("region"); at.Present() && !regionForm().MatchString(c.azure.Region) {
		c.Diags.Add(diag.InvalidValue, at, "%q is not an Azure region; write one such as eastus, in lower case and without spaces", at.Text)
	}
	c.pools().CheckZones(c.azure.At("zones"), c.checkZone)
}

func (c cloud) checkZone(at diag.Locator, zone string) bool {
	if !zoneForm().MatchString(zone) {
		c.Diags.Add(diag.InvalidZone, at, `%q is not a zone of Azure; write its number alone, such as "1"`, zone)
	}
	return zoneForm().MatchString(zone)
}

func (c cloud) CheckOperator(operator string, settings *spec.Operator) {
	if operator == spec.OperatorVirtualization {
		c.Diags.Add(diag.UnsupportedVirtualization, settings, "on Azure, Red Hat supports OpenShift Virtualization only in "+
			"Azure Red Hat OpenShift, with ODF; on that, or for a lab, add %s to silence", diag.UnsupportedVirtualization.ID)
	}
}

const maxOSDiskGiB, windowsImageGiB = 4095, 127

func (c machineSets) Check() {
	pools := c.pools()
	for _, pool := range c.Spec.AllPools {
		if pools.NeedInstanceType(pool, "Standard_D4s_v5") {
			c.checkSize(pool.At("instanceType"), pool.InstanceType)
		}
		if problem := diskProblem(pool.InstanceType, pool.Disk.Type); problem != "" {
			c.Diags.Add(diag.InvalidPool, pool.At("disk", "type"), "%s", problem)
		}
		c.checkImage(pool)
		c.checkTags(pool)
		pools.CheckZones(pool.At("zones"), c.checkZone)
		pools.CheckOneSubnet(pool)
		pools.CheckDiskSize(pool, maxOSDiskGiB)
		if pool.Image == WindowsImage && pool.Disk.GiB() < windowsImageGiB {
			c.Diags.Add(diag.InvalidPool, pool.At("disk"), "no disk is smaller than its image, and Windows Server's has %dGi; write that or more", windowsImageGiB)
		}
		pools.CheckSpotPrice(pool)
		pools.CheckWindows(pool, "Standard_D4s_v5")
	}
	pools.CheckImageArchitectures("image", imageName(c.azure.Image), func(pool *spec.Pool) string { return imageName(pool.Image) })
}

func (c cloud) checkSize(at diag.Locator, vmSize string) {
	if !parseSize(vmSize).isKnown() {
		c.Diags.Add(diag.UnknownInstanceType, at, "%q is not named as Azure's sizes are, so it is not checked; "+
			"write one such as Standard_D4s_v5", vmSize)
	}
}

func imageName(image spec.MachineImage) string { return image.ResourceID + image.SKU }

func (c cloud) checkImage(pool *spec.Pool) {
	at := c.pools().Inherited(pool, "image")
	switch image := pool.Image; {
	case image == spec.MachineImage{}:
		c.Diags.Add(diag.MissingField, c.azure.At("image"), "Linux pools need image; write what this prints: %s", findImage)
	case imageProblem(providerImage(image)) != "":
		c.Diags.Add(diag.InvalidPool, at, "%s", imageProblem(providerImage(image)))
	case image.ResourceID != "" && !strings.HasPrefix(image.ResourceID, "/"):
		c.Diags.Add(diag.InvalidPool, at, "%q is not a resource's id; write one that starts with /resourceGroups/, "+
			"or {publisher, offer, sku, version}", image.ResourceID)
	case image.ResourceID != "" && image != c.azure.Image && pool.OS != spec.Windows && c.Spec.Release.AtLeast(4, 22):
		c.Diags.Add(diag.IgnoredField, at, "from 4.22 the cluster puts its own image in place of this one; to keep it, turn off "+
			"managedBootImages in the MachineConfiguration named cluster, and add %s to silence", diag.IgnoredField.ID)
	}
}

// checkTags has Azure's own rule. The installer's are stricter.
func (c cloud) checkTags(pool *spec.Pool) {
	const forbidden = `<>%&\?/`
	for _, tag := range slices.Sorted(maps.Keys(pool.Tags)) {
		if strings.ContainsAny(tag, forbidden) {
			c.Diags.Add(diag.InvalidPool, c.pools().Inherited(pool, "tags", tag), "Azure takes none of %s in a tag's name; rename it", forbidden)
		}
	}
}

var findImage = platform.FindInProviderSpec("image")
