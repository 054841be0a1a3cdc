package installer

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/shell"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (g *guide) installOnAWS() {
	g.getTools()
	zone := "a public Route 53 hosted zone for `" + g.BaseDomain + "`"
	if g.Publish == "Internal" {
		zone = "a route from this machine into the VPC"
	}
	g.say("You also need AWS credentials that may create a cluster in %s, and %s.", g.Platform.AWS.Region, zone)
	g.copyInputs("install-config.yaml")
	g.step("Create the cluster")
	commands := []string{"openshift-install create manifests --dir " + workDir}
	if hasOverlay(g.ClusterSpec) {
		g.say("The extra manifest turns on the overlay network that Windows nodes join. It cannot be changed once the cluster runs.")
		commands = append(commands, "cp "+overlayFile(g.ClusterSpec)+" "+workDir+"/manifests/")
	}
	g.run(append(commands, "openshift-install create cluster --dir "+workDir)...)
	g.say("If that times out, keep waiting with:")
	g.run("openshift-install wait-for install-complete --dir " + workDir)
	g.logIn()
}

func (g *guide) installFromISO() {
	needsNMStateTool := slices.ContainsFunc(g.AllHosts, func(host *spec.Host) bool { return host.NetworkConfig != nil || needsNMState(host) })
	g.getTools()
	if needsNMStateTool {
		g.say("The hosts' network settings need `nmstatectl` (package `nmstate`) where the ISO is built. The step that builds it shows a way without.")
	}
	if g.Platform.Libvirt != nil {
		g.makeBridge()
	}
	g.serveDNS()
	inputs := "install-config.yaml agent-config.yaml"
	if hasOverlay(g.ClusterSpec) {
		inputs = "-R " + inputs + " " + path.Dir(overlayFile(g.ClusterSpec))
	}
	g.copyInputs(inputs)
	g.step("Build the ISO")
	g.run("openshift-install agent create image --dir " + workDir)
	if needsNMStateTool {
		g.say("On a Linux machine that lacks `nmstatectl`, run it in a container instead:")
		g.run(`podman run --rm --security-opt label=disable -v "$PWD/`+workDir+`:/work" \`,
			`  -v "$(command -v openshift-install):/usr/local/bin/openshift-install:ro" \`,
			`  -v "$(command -v oc):/usr/local/bin/oc:ro" \`,
			`  fedora sh -c 'dnf install -y nmstate && openshift-install agent create image --dir /work'`)
	}
	g.boot()
	g.step("Wait for the install")
	g.say("This machine must reach %s, where the install is run from.", g.RendezvousIP)
	g.run("openshift-install agent wait-for bootstrap-complete --dir "+workDir, "openshift-install agent wait-for install-complete --dir "+workDir)
	g.logIn()
}

func (g *guide) getTools() {
	g.step("Get the tools")
	product, architecture := "OpenShift", g.Architecture
	if g.Distribution == spec.OKD {
		product = "OKD"
	}
	if g.Workers.Architecture != g.Architecture {
		architecture = "multi-architecture"
	}
	g.say("Put `oc` and the `openshift-install` of %s %s (%s release) on your PATH. The installer decides which release you get.", product, g.Version, architecture)
	g.run("openshift-install version")
	if g.FIPS {
		g.say("For FIPS, run the installer on a RHEL machine that is itself in FIPS mode. From 4.16 that takes the build named `openshift-install-fips`.")
	}
	if len(g.Mirrors.List) > 0 {
		g.say("Mirror the release first. If a mirror asks for a login, the file given to `--pull-secret` must hold it.")
	}
}

func (g *guide) makeBridge() {
	libvirt := g.Platform.Libvirt
	g.step("Prepare the libvirt host")
	g.say("It needs the storage pool %s, and a bridge %s on the network %s.", shell.Word(libvirt.Pool), libvirt.Bridge, strings.Join(g.Network.Machine, " and "))
	g.run("virsh --connect "+shell.Word(libvirt.URI)+" pool-info "+shell.Word(libvirt.Pool), "ip link show dev "+libvirt.Bridge)
	g.say("If there is no bridge, set NIC to the host's wired interface and make one. Do it at the console: the host's address may change.")
	g.run("sudo nmcli connection add type bridge con-name "+libvirt.Bridge+" ifname "+libvirt.Bridge,
		"sudo nmcli connection add type bridge-slave con-name "+libvirt.Bridge+`-port ifname "${NIC:?}" master `+libvirt.Bridge,
		"sudo nmcli connection up "+libvirt.Bridge+"-port")
}

func (g *guide) serveDNS() {
	domain, front := g.cluster.Domain(), frontOf(g.ClusterSpec)
	g.step("Serve the DNS records")
	g.say("Give `dns/dnsmasq.conf` to dnsmasq, or `dns/zone.db` to BIND as the zone `%s`, on the name server that the hosts and this machine use.", domain)
	if slices.ContainsFunc(g.AllHosts, func(host *spec.Host) bool { return len(host.Addresses) == 0 }) || len(g.AllHosts) == 0 {
		g.say("Reserve an address for each host that uses DHCP, and add the records that the files lack. A control-plane host must get %s.", g.RendezvousIP)
	}
	g.say("The first three lookups must answer. The last must not: a wildcard over the whole domain, or a search domain inside one, blocks the install.")
	g.run("getent hosts api."+domain, "getent hosts api-int."+domain, "getent hosts test.apps."+domain, "! getent hosts no-such-name."+domain)
	if front.hasVIPs || *g.ControlPlane.Replicas == 1 {
		return
	}
	g.step("Set up the load balancer")
	routers := "workers"
	if *g.Workers.Replicas < 2 {
		routers = "nodes"
	}
	g.say("It must pass TCP ports 6443 and 22623 to the control-plane hosts, and 80 and 443 to all %s.", routers)
	if len(front.loadBalancer) == 0 {
		g.say("The spec names none, so the DNS files list the nodes themselves. That does for a lab; otherwise set `platform.%s.loadBalancer`.", front.platform)
	}
}

func (g *guide) copyInputs(inputs string) {
	g.step("Give the installer a copy")
	g.say("It deletes the files that it reads. Keep `%s/` afterwards: it holds the cluster's credentials. Start any new attempt from a new copy.", workDir)
	g.run("mkdir -m 700 " + workDir + " && cp " + inputs + " " + workDir + "/")
}

func (g *guide) boot() {
	iso, libvirt := workDir+"/"+g.AgentISO(), g.Platform.Libvirt
	if libvirt == nil {
		g.step("Boot the hosts")
		g.say("Boot every host from `%s`, with its disk first in the boot order. The install erases that disk. The ISO holds the pull secret.", iso)
		return
	}
	g.step("Create the guests")
	commands := []string{"tofu -chdir=terraform init", "tofu -chdir=terraform apply"}
	// The checks have parsed the URI.
	if uri, _ := url.Parse(libvirt.URI); uri.Host != "" {
		g.say("First copy `%s` to %s on the libvirt host.", iso, shell.Word(libvirt.ISO))
	} else if path.Clean(libvirt.ISO) != iso {
		commands = slices.Insert(commands, 0, "sudo install -m 600 -- "+iso+" "+shell.Word(libvirt.ISO))
	}
	g.run(commands...)
	g.say("`terraform` works as well as `tofu`. On a later run read the plan: replacing a volume erases that node.")
}

func (g *guide) logIn() {
	g.step("Log in")
	g.run(`export KUBECONFIG="$PWD/`+workDir+`/auth/kubeconfig"`, "oc get nodes")
	g.say("The console is https://console-openshift-console.apps.%s. The password of `kubeadmin` is in `%s/auth/kubeadmin-password`.", g.cluster.Domain(), workDir)
}
