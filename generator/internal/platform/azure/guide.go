package azure

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/shell"
)

func (c cloud) Guide(g *platform.Guide) {
	section := g.Config.At("platform", key)
	text := func(field string) string { return section.At(field).Text() }
	g.GetTools()
	g.Say("You also need a service principal that may create a cluster in %s. The installer reads it from "+
		"`~/.azure/osServicePrincipal.json`, or the file that `AZURE_AUTH_LOCATION` names, and asks for it if there is neither.", text("region"))
	if platform.IsInternal(g.Config) {
		g.Say("The cluster is internal, so this machine needs a route into its virtual network, and must resolve names in its private DNS zone.")
	} else {
		g.Say("The resource group `%s` must hold a public DNS zone for `%s`.", text("baseDomainResourceGroupName"), g.BaseDomain)
	}
	if network := text("virtualNetwork"); network != "" {
		g.Say("The subnets of `%s` must lie in the machine network, %s. The installer leaves their security groups alone, "+
			"so open the ports 6443 and 22623 to the control plane, and 80 and 443 to the workers.", network, strings.Join(g.Network.Machine, ", "))
	}
	g.Provision(identities(text))
}

func identities(text func(field string) string) platform.Identities {
	made := platform.Identities{
		Cloud: key, What: "managed identities",
		Which:  "--region=" + shell.Word(text("region")) + ` --subscription-id="${AZURE_SUBSCRIPTION_ID:?}"`,
		Create: `--tenant-id="${AZURE_TENANT_ID:?}"`,
		Delete: "--delete-oidc-resource-group",
		// It also names a storage account.
		HasPlainName: true,
		Advice:       "Log in with `az login`, and set AZURE_SUBSCRIPTION_ID and AZURE_TENANT_ID.",
	}
	for _, group := range [][2]string{
		{"resourceGroupName", "installation"}, {"baseDomainResourceGroupName", "dnszone"}, {"networkResourceGroupName", "network"},
	} {
		if text(group[0]) != "" {
			made.Create += " --" + group[1] + "-resource-group-name=" + shell.Word(text(group[0]))
		}
	}
	if text("resourceGroupName") == "" {
		made.Advice += " The identities are for one resource group, which `ccoctl` makes: " +
			"before you go on, name it as `platform.azure.resourceGroup`, run `virtwave installer` again and start from a new copy."
	}
	return made
}

func (c machineSets) Guide(g *platform.Guide) {
	if g.HasLinuxPool() {
		g.Say("Set `platform.azure.image` to:")
		g.Run(findImage)
	}
	g.Say("Set `platform.azure.managedIdentity` to what this prints, if anything:")
	g.Run(platform.FindInProviderSpec("managedIdentity"))
}
