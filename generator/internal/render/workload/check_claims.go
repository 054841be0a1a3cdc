package workload

import (
	"net"
	"net/netip"
	"path"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Claim reports the names, MACs and addresses that collide within the run. It covers every VM,
// however few are built, so that no selection renders half of a collision.
func Claim(w *spec.Workload, claims valid.Claims) {
	cluster := spec.ClusterOf(w)
	c := claimer{Workload: w, claims: claims, cluster: cluster.Name + "@" + cluster.Server}
	c.namespace = c.cluster + "/" + w.Spec.Namespace
	c.claimResources()
	for _, group := range w.Groups {
		c.claimPublished(group.Name, group.VM)
		for _, m := range group.Machines {
			if m.VM != group.VM {
				c.claimPublished(m.Name, m.VM)
			}
			c.claimNames(m, group)
		}
	}
	for _, group := range w.Groups {
		for _, m := range distinct(group) {
			c.claimIdentity(m)
		}
	}
}

type claimer struct {
	*spec.Workload
	claims valid.Claims
	// cluster and namespace are the scopes that things must be unique in.
	cluster, namespace string
}

func (c claimer) holder(name string) string { return c.Spec.Namespace + "/" + name }

func (c claimer) claimNames(m spec.Machine, group *spec.VMGroup) {
	c.claims.Take(c.Diags, diag.NameCollision, keyOf{m.Node()}, c.namespace, "a VM named "+m.Name, c.holder(group.Name))
	for _, disk := range m.AllDisks {
		if countsAsOne := len(group.Machines) > 1 && group.Instances == nil && disk.DataVolume != ""; disk.IsProvisioned() && !countsAsOne {
			c.claims.Take(c.Diags, diag.NameCollision, disk.At("dataVolume"), c.namespace, "a disk named "+disk.DataVolumeName(m.Name), c.holder(m.Name))
		}
	}
	// Rendering into a Secret that the VM also names as someone else's would overwrite it.
	for _, named := range written(m.Node(), secretFields...) {
		if named.Text == spec.CloudInitSecretOf(m.Name) && (rendersUserData(m.VM) || hasNetworkData(m.VM)) ||
			named.Text == spec.SSHKeysSecretOf(m.Name) && len(m.SSHKeys) > 0 {
			c.Diags.Add(diag.NameCollision, named, "virtwave renders a Secret %s for this VM's other first-boot fields; give yours another name", named.Text)
		}
	}
}

// claimResources keeps a disk from being named like a claim or DataVolume that is delivered beside it.
func (c claimer) claimResources() {
	for _, entry := range c.Spec.Resources {
		for _, manifest := range entry.Manifests {
			kind := schema.FromAPIVersionAndKind(manifest.At("apiVersion").Text, manifest.At("kind").Text).GroupKind()
			name, namespace := manifest.At("metadata", "name"), manifest.At("metadata", "namespace").Text
			if (kube.ID{GroupKind: kind}).IsDisk() && (namespace == "" || namespace == c.Spec.Namespace) {
				c.claims.Take(c.Diags, diag.NameCollision, name, c.namespace, "a disk named "+name.Text, "resources")
			}
		}
	}
}

func (c claimer) claimIdentity(m spec.Machine) {
	holder := c.holder(m.Name)
	if m.Firmware.UUID != "" {
		c.claims.Take(c.Diags, diag.SharedIdentity, m.At("firmware", "uuid"), c.cluster, "the UUID "+strings.ToLower(m.Firmware.UUID), holder)
	}
	for _, nic := range m.NICs {
		if mac, err := net.ParseMAC(nic.MAC); err == nil {
			c.claims.TakeMAC(c.Diags, nic.At("mac"), mac.String(), holder)
		}
		for i, text := range nic.Address {
			// Each namespace usually has its own attachment to one VLAN, under the same name.
			network := c.namespace
			if nic.Multus != "" {
				network = path.Base(nic.Multus)
			}
			if prefix, err := netip.ParsePrefix(text); err == nil {
				c.claims.Take(c.Diags, diag.DuplicateIP, nic.At("address").Item(i), network, "the address "+prefix.Addr().String(), holder)
			}
		}
	}
}

func (c claimer) claimPublished(name string, vm *spec.VM) {
	if !needsService(vm) {
		return
	}
	holder := c.holder(name)
	c.claims.Take(c.Diags, diag.NameCollision, vm.At("service", "name"), c.namespace, "a Service named "+vm.Service.Name, holder)
	for _, port := range vm.AllPorts {
		if port.NodePort != 0 {
			c.claims.Take(c.Diags, diag.InvalidPort, port.At("nodePort"), c.cluster, "the node port "+strconv.Itoa(int(port.NodePort))+"/"+port.Protocol, holder)
		}
		if route := port.Route; route != nil {
			c.claims.Take(c.Diags, diag.NameCollision, route.Node(), c.namespace, "a Route named "+port.RouteName(name), holder)
			if route.Host != "" {
				c.claims.Take(c.Diags, diag.InvalidRoute, route.At("host"), c.cluster, "a Route for "+route.Host+route.Path, holder)
			}
		}
	}
}
