package vsphere

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/shell"
)

func (c vcenter) Guide(g *platform.Guide) {
	section := g.Config.At("platform", key)
	g.GetTools()
	trustVCenters(g, section)
	prepareNetwork(g, section)
	tagDomains(g, section.At("failureDomains").Items())
	g.CopyInputs("install-config.yaml")
	if section.At("apiVIPs").Present() {
		g.CreateCluster()
	} else {
		bootByHand(g)
	}
	g.LogIn()
}

func trustVCenters(g *platform.Guide, section platform.Setting) {
	g.Step("Trust vCenter's certificate")
	g.Say("The installer checks it, and has no way to skip that. Unless this succeeds already, add the root certificates " +
		"that vCenter serves as `/certs/download.zip` to those that this machine trusts:")
	var commands []string
	servers := section.At("vcenters").Texts("server")
	if servers == nil {
		servers = []string{section.At("vCenter").Text()}
	}
	for _, server := range servers {
		if platform.IsIPv6(server) {
			server = "[" + server + "]"
		}
		commands = append(commands, "curl --silent --show-error --output /dev/null "+shell.Word("https://"+server+"/"))
	}
	g.Run(commands...)
}

func prepareNetwork(g *platform.Guide, section platform.Setting) {
	g.Step("Prepare the network")
	if section.At("apiVIPs").Present() && !section.At("hosts").Present() {
		g.Say("The machines get their addresses from DHCP, which must not give out the VIPs.")
	}
	domain := g.Cluster.Domain()
	g.Say("In DNS, point `api.%s` at %s, and `*.apps.%s` at %s. Then check that both resolve:",
		domain, target(section.At("apiVIPs")), domain, target(section.At("ingressVIPs")))
	g.Run("getent hosts api."+domain, "getent hosts console-openshift-console.apps."+domain)
}

func target(vips platform.Setting) string {
	if len(vips.Items()) == 0 {
		return "your load balancer"
	}
	return strings.Join(vips.Texts(), " and ")
}

func tagDomains(g *platform.Guide, domains []platform.Setting) {
	if len(domains) < 2 {
		return
	}
	g.Step("Tag the failure domains")
	g.Say("The installer finds them by tags in the categories `openshift-region` and `openshift-zone`, and makes none. In vCenter, attach:")
	var lines []string
	for _, domain := range domains {
		lines = append(lines, "- the region `"+domain.At("region").Text()+"` to the datacenter `"+domain.At("topology", "datacenter").Text()+
			"`, and the zone `"+domain.At("zone").Text()+"` to `"+domain.At("topology", "computeCluster").Text()+"`")
	}
	g.Say("%s", strings.Join(lines, "\n"))
}

func bootByHand(g *platform.Guide) {
	g.Step("Make the machines")
	g.Say("Without VIPs, the machines and the load balancer are yours to make. Write their Ignition configs:")
	g.Run(append(g.WriteManifests(),
		"rm -f "+platform.WorkDir+"/openshift/99_openshift-cluster-api_*-machine*.yaml "+platform.WorkDir+"/openshift/*-control-plane-machine-set.yaml",
		"openshift-install create ignition-configs --dir "+platform.WorkDir)...)
	g.Say("Boot them as OpenShift's manual says for user-provisioned infrastructure on vSphere, approve the workers' requests, and wait:")
	g.Run("openshift-install wait-for install-complete --dir " + platform.WorkDir)
}

func (c machineSets) Guide(g *platform.Guide) {
	switch {
	case !g.HasLinuxPool():
	case len(c.vsphere.FailureDomains) > 1:
		g.Say("The installer imports a template into each failure domain. Set the `template` of each to its own among:")
		g.Run(strings.Replace(findTemplate, "items[0]", "items[*]", 1))
	default:
		g.Say("Set `platform.vsphere.template` to:")
		g.Run(findTemplate)
	}
	if g.HasWindowsPool() {
		g.Say("Prepare a template of Windows Server as the Windows operator's manual says, and name it as the `template` of each Windows pool.")
	}
}
