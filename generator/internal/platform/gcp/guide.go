package gcp

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/shell"
)

func (c cloud) Guide(g *platform.Guide) {
	section := g.Config.At("platform", key)
	text := func(field string) string { return section.At(field).Text() }
	g.GetTools()
	g.Say("You also need a service account that may create a cluster in the project `%s`. The installer reads its key from the file that "+
		"`GOOGLE_APPLICATION_CREDENTIALS` names, or from `~/.gcp/osServiceAccount.json`.", text("projectID"))
	if platform.IsInternal(g.Config) {
		g.Say("The cluster is internal, so this machine needs a route into its VPC, and must resolve names in its private DNS zone.")
	} else {
		g.Say("The project must hold a public Cloud DNS zone for `%s`.", g.BaseDomain)
	}
	if network := text("network"); network != "" {
		g.Say("The subnets of `%s` must lie in the machine network, %s, and need a way out such as Cloud NAT, which the installer does not add.",
			network, strings.Join(g.Network.Machine, ", "))
	}
	if host := text("networkProjectID"); host != "" {
		g.Say("In the host project `%s`, that account must be allowed to use the network, and to make firewall rules unless you have made them.", host)
	}
	g.Provision(platform.Identities{
		Cloud: key, What: "service accounts",
		Which:  "--project=" + shell.Word(text("projectID")),
		Create: "--region=" + shell.Word(text("region")),
		Delete: platform.RequestsFlag,
		Advice: "It reads the same key as the installer.",
	})
}

func (c machineSets) Guide(g *platform.Guide) {
	g.FindZones(key)
	if g.HasLinuxPool() {
		g.Say("Set `platform.gcp.image` to:")
		g.Run(findImage)
	}
}
