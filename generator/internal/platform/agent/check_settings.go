package agent

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
)

// The agent's service checks the install config again once the hosts have booted, by rules stricter than the installer's.

// isOn reports whether install-config has one of these platforms once it is patched.
func (c *checker) isOn(platforms ...string) bool {
	return slices.ContainsFunc(platforms, func(key string) bool { return c.Config.At("platform", key).Present() })
}

// isInCloud reports whether a patch gives install-config a platform that the agent does not install.
func (c *checker) isInCloud() bool {
	return c.isOn("aws", "azure", "gcp", "ibmcloud", "openstack", "ovirt", "powervc", "powervs")
}

func (c *checker) checkPlatform() {
	if !c.usesAgent && !c.isOn("none", "baremetal", "external") {
		return // The rules of that platform's own installer are not known here.
	}
	c.RefuseInternal()
	if !c.Config.IsPatched() {
		return
	}
	external := c.Config.At("platform", "external")
	hasController := external.At("cloudControllerManager").Text() == "External"
	if external.At("platformName").Text() == "oci" && !hasController {
		c.Diags.Add(diag.InstallerRefuses, external, "Oracle's cloud brings its own controller; add cloudControllerManager: External")
	}
	switch {
	case c.isOn("baremetal"):
		c.CheckCapabilities("baremetal")
	case c.isOn("none"):
		c.CheckCapabilities()
	case c.isOn("external") && !hasController:
		c.CheckCapabilities("CloudCredential")
	default:
		c.CheckCapabilities("CloudCredential", "CloudControllerManager")
	}
	if mode := c.Config.At("credentialsMode"); mode.Text() != "" && !c.isOn("nutanix") {
		c.Refuse("outside a cloud", mode)
	}
	if mtu := c.Config.At("networking", "clusterNetworkMTU"); mtu.Int() != 0 {
		c.Diags.Add(diag.InstallerRefuses, mtu, "the installer takes this only on AWS; remove it, and set the hosts' mtu")
	}
	c.checkProvisioning()
}

// noteDroppedSettings names what the installer accepts and then leaves out of the image.
func (c *checker) noteDroppedSettings() {
	dropped := []platform.Setting{c.Config.At("bootstrapInPlace")}
	if c.UsesOVN() && c.Before(23) && !c.Diags.HasErrors() {
		dropped = append(dropped, c.Config.At("networking", "ovnKubernetesConfig"))
	}
	if len(c.agentConfig().At("hosts").Items()) > 0 {
		dropped = append(dropped, c.Config.At("platform", "baremetal", "hosts"))
	}
	for _, pool := range append(c.Config.At("compute").Items(), c.Config.At("controlPlane")) {
		if threads := pool.At("hyperthreading"); threads.Text() == "Disabled" {
			dropped = append(dropped, threads)
		}
	}
	for _, setting := range dropped {
		if setting.Present() {
			c.Diags.Add(diag.DroppedByAgent, setting, "an agent install does not pass %s on to the cluster; remove it", setting.Key())
		}
	}
}

var dottedAddress = lazy.Regexp(`(\d+\.){3}\d+`)

// maxClusterDomain leaves room for "apps" and one label of the greatest length within 255 characters.
const maxClusterDomain = 186

func (c *checker) checkDomain() {
	setting := c.Config.At("baseDomain")
	domain, at := strings.TrimSuffix(setting.Text(), "."), setting.Or(c.At("baseDomain"))
	switch {
	case !platform.IsDomain(domain):
	case dottedAddress().MatchString(domain):
		c.Diags.Add(c.From(16, diag.AgentRefuses), at, "from 4.16 the agent refuses a domain that holds a dotted address; "+
			"write one such as example.com, and serve it with the files under dns/")
	case domain != setting.Text():
		c.Diags.Add(diag.AgentRefuses, at, "the agent refuses a final dot; write %s", domain)
	case len(domain)-strings.LastIndex(domain, ".") == 2:
		c.Diags.Add(diag.AgentRefuses, at, "the agent refuses a domain whose last part is one character; lengthen it")
	case len(c.Config.At("metadata", "name").Text()+"."+domain) > maxClusterDomain && !c.Diags.HasErrors():
		c.Diags.Add(diag.AgentRefuses, at, "the agent takes a name and domain of %d characters together; shorten it", maxClusterDomain)
	case strings.HasSuffix(domain, ".nip.io") || strings.HasSuffix(domain, ".sslip.io"):
		c.Diags.Add(diag.WildcardDomain, at, "every name under this domain resolves, which the agent takes for a stray wildcard "+
			"and waits on; write a domain of your own, unless the hosts' name server hides this one")
	}
}

func (c *checker) checkProxy() {
	proxy, written := c.Config.At("proxy"), c.At("proxy")
	secure := proxy.At("httpsProxy")
	// One URL for both has been refused as httpProxy.
	if isSecure := strings.HasPrefix(strings.ToLower(secure.Text()), "https://"); isSecure && c.Before(23) &&
		secure.Text() != proxy.At("httpProxy").Text() {
		c.Diags.Add(diag.AgentRefuses, secure.Or(platform.LongForm(written, "httpsProxy")),
			"up to 4.22 the agent reaches a proxy only by plain HTTP, for HTTPS too; write its http:// URL")
	}
	list := proxy.At("noProxy")
	entries := slices.Sorted(strings.SplitSeq(list.Text(), ","))
	if count := len(entries); len(slices.Compact(entries)) < count {
		c.Diags.Add(c.From(18, diag.AgentRefuses), list, "from 4.18 the agent refuses an entry that is listed twice; remove one")
	}
}

var agentKeyTypes = []string{"ssh-rsa", "ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521", "ssh-dss"}

func (c *checker) checkKeys() {
	for _, key := range c.Keys {
		switch {
		case !slices.Contains(agentKeyTypes, key.Type):
			c.Diags.Add(diag.AgentRefuses, key.At, "the agent refuses %s keys; make one with `ssh-keygen -t ed25519`", key.Type)
		case !strings.HasPrefix(key.Line, key.Type+" AAAA"):
			c.Diags.Add(diag.AgentRefuses, key.At,
				"the agent takes a key without options; start the line with %s and one space", key.Type)
		}
	}
	setting := c.Config.At("sshKey")
	for line := range strings.Lines(strings.Trim(setting.Text(), "\n\t")) {
		if line = strings.TrimSpace(line); setting.IsPatched() && (line == "" || line[0] == '#') {
			c.Diags.Add(diag.AgentRefuses, setting, "the agent takes every line for a key; remove blank lines and comments")
		}
	}
	// Advice can wait until the spec renders.
	if setting.Text() == "" && !c.Diags.HasErrors() {
		c.Diags.Add(diag.NoSSHKey, setting.Or(c.At("sshKeys")),
			"without a key nobody can log in to a host to see why an install hangs; add sshKeys")
	}
}
