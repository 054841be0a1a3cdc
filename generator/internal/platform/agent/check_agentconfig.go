package agent

import (
	"net/url"
	"reflect"
	"strconv"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/agent/nmstate"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// agentConfig returns that config after its patches.
func (c *checker) agentConfig() platform.Setting { return c.Documents[kube.AgentConfig.Kind] }

// maxTimeServer is the longest name that the agent takes, dots included.
const maxTimeServer = 63

func (c *checker) checkTimeServers() {
	for i, server := range c.agentConfig().At("additionalNTPSources").Items() {
		switch text, at := server.Text(), server.Or(c.At("network", "ntp").Item(i)); {
		case !platform.IsHostOrAddress(text):
			c.Diags.Add(diag.InvalidAddress, at, "%q is neither a host name nor an IP address; give one server an entry", text)
		case platform.ParseAddresses(text) != nil:
			valid.IP(c.Diags, at, text)
		case text != tidyTimeServer(text):
			c.Diags.Add(diag.InstallerRefuses, at,
				"an agent install takes this name only in lower case, without a final dot; write %s",
				tidyTimeServer(text))
		case len(text) > maxTimeServer || len(text) == 1:
			c.Diags.Add(diag.AgentRefuses, at,
				"the agent takes a time server's name of 2 to %d characters; write its address", maxTimeServer)
		}
	}
}

// checkPatchedAgentConfig checks what a patch wrote. The spec's own hosts are checked where they are written.
func (c *checker) checkPatchedAgentConfig() {
	config := c.agentConfig()
	if !config.IsPatched() {
		return
	}
	if version := config.At("apiVersion"); version.Text() == "" {
		c.Diags.Add(diag.InvalidObject, version, "agent-config.yaml needs apiVersion: v1beta1; keep it")
	}
	if base := config.At("bootArtifactsBaseURL"); base.Text() != "" {
		if parsed, err := url.Parse(secrets.Masked(base.Text())); err != nil || !parsed.IsAbs() {
			c.Diags.Add(diag.InstallerRefuses, base, "this is not a URL; write one such as http://boot.example.com/agent")
		}
	}
}

// listedHosts are the entries of agent-config and then of nodes-config, after their patches.
func (c *checker) listedHosts() []platform.Setting {
	return append(c.agentConfig().At("hosts").Items(), c.Documents[kube.NodesConfig.Kind].At("hosts").Items()...)
}

func (c *checker) checkPatchedHosts() {
	if !c.agentConfig().IsPatched() && !c.Documents[kube.NodesConfig.Kind].IsPatched() {
		return
	}
	hosts, claims := c.listedHosts(), valid.Claims{}
	// What the spec gave is claimed first, so that a clash is blamed on the patch.
	for i, host := range hosts {
		c.claimUnpatched(claims, host, i)
	}
	for i, host := range hosts {
		c.checkPatchedHost(claims, host, i)
	}
}

func hostLabel(host platform.Setting, index int) string {
	if name := host.At("hostname").Text(); name != "" {
		return "host " + name
	}
	return "host " + strconv.Itoa(index)
}

func (c *checker) claimUnpatched(claims valid.Claims, host platform.Setting, index int) {
	var reported diag.List
	name := host.At("hostname")
	at := c.At("hosts", name.Text())
	if !name.IsPatched() {
		claims.Take(&reported, diag.InvalidName, at, "", "the name "+name.Text(), hostLabel(host, index))
	}
	for _, nic := range host.At("interfaces").Items() {
		if mac := nic.At("macAddress"); !mac.IsPatched() {
			claims.TakeMAC(&reported, at, mac.Text(), hostLabel(host, index))
		}
	}
}

func (c *checker) checkPatchedHost(claims valid.Claims, host platform.Setting, index int) {
	if name := host.At("hostname"); name.IsPatched() && name.Text() != "" && c.checkHostNameForm(name.Text(), name) {
		claims.Take(c.Diags, diag.InvalidName, name, "", "the name "+name.Text(), "another host")
	}
	nics := host.At("interfaces")
	if nics.IsPatched() && len(nics.Items()) == 0 {
		c.Diags.Add(diag.MissingField, nics,
			"the installer knows a host by its MAC address; add interfaces, each with name and macAddress")
	}
	for _, nic := range nics.Items() {
		if mac := nic.At("macAddress"); mac.IsPatched() {
			claims.TakeMAC(c.Diags, mac, valid.MAC(c.Diags, mac, mac.Text()), hostLabel(host, index))
		}
	}
	if device := host.At("rootDeviceHints", "deviceName"); device.IsPatched() && device.Text() != "" {
		c.checkDeviceName(device.Text(), device)
	}
}

// checkBaremetalHosts checks install-config's list of hosts, which the agent takes if agent-config has none.
func (c *checker) checkBaremetalHosts() {
	if len(c.agentConfig().At("hosts").Items()) > 0 {
		return
	}
	claims := valid.Claims{}
	for i, host := range c.Config.At("platform", "baremetal", "hosts").Items() {
		if mac := host.At("bootMACAddress"); mac.Text() != "" {
			claims.TakeMAC(c.Diags, mac, valid.MAC(c.Diags, mac, mac.Text()), hostLabel(host, i))
		}
		if device := host.At("rootDeviceHints", "deviceName"); device.Text() != "" {
			c.checkDeviceName(device.Text(), device)
		}
		// A config that several patches made has no one place to check.
		config := host.At("networkConfig")
		if written := config.Or(nil); config.Keys() != nil && written != nil && reflect.DeepEqual(written.Plain(), config.Value()) {
			nmstate.Check(written, nil, c.Diags)
		}
	}
}

// hostSettings finds the entry of agent-config or nodes-config that a host of the spec became.
func (c *checker) hostSettings(name string) platform.Setting {
	if c.hostsByName == nil {
		c.hostsByName = map[string]platform.Setting{}
		for _, host := range c.listedHosts() {
			c.hostsByName[host.At("hostname").Text()] = host
		}
	}
	return c.hostsByName[name]
}
