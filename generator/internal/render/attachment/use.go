package attachment

import (
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Binding is how a VM's NIC joins the pod's.
type Binding int

// The bindings that a rule tells apart.
const (
	OtherBinding Binding = iota
	Bridge
	SRIOV
)

// sharedNamespaces are those whose attachments OpenShift's Multus lets any other use.
var sharedNamespaces = []string{"default", "openshift-cnv", "openshift-multus", "openshift-sriov-network-operator"}

// CheckUse reports what keeps the attachment from working for a VM of the namespace, whose NIC is written at nic.
func (a *Attachment) CheckUse(namespace string, binding Binding, nic diag.Locator) {
	c, name := a.config, a.ID.Name
	doubt := func(format string, args ...any) { a.diags.Add(diag.DoubtfulAttachment, nic, format, args...) }
	isBridge := c.Type == "bridge" || c.Type == "cnv-bridge"
	switch {
	case a.ID.Namespace != namespace && !slices.Contains(sharedNamespaces, a.ID.Namespace):
		doubt("OpenShift keeps a VM from the attachments of %s; render %s in the VM's namespace, or in default", a.ID.Namespace, name)
	case a.IsOVN() && c.Role == "primary":
		doubt("%s is a primary network, which replaces the pod network; remove multus, and write binding: l2bridge", name)
	case binding == Bridge && (c.Type == "ipvlan" || c.Type == "macvlan" && c.Mode != "passthru"):
		doubt("%s uses %s, which drops the frames of a guest behind it; use the plugin bridge, or OVN's localnet", name, c.Type)
	case binding == Bridge && c.Type == "sriov":
		doubt("%s gives a virtual function, which is meant to be passed to the guest; write binding: sriov", name)
	case binding == SRIOV && (isBridge || c.Type == "macvlan" || c.Type == "ipvlan"):
		doubt("%s uses %s, which has no virtual function to pass to the guest; write binding: bridge", name, c.Type)
	case binding == SRIOV && c.Type == "sriov" && a.Resource == "":
		a.doubt("no virtual function is set aside for the VM; add the annotation %s", ResourceName)
	case isBridge && c.Bridge == "":
		a.doubt(`without a bridge's name, each node gets a bridge cni0 that leads nowhere; add "bridge"`)
	case c.IPAM.Type == "static" && len(c.IPAM.Addresses) == 0:
		a.doubt("static IPAM waits for an address that a VM's pod never asks for; remove ipam, and give the NIC an address")
	case c.IPAM.Type != "" && !a.IsOVN():
		a.diags.Add(diag.AttachmentIPAM, a.At,
			"ipam gives its address to the VM's pod, so the guest's does not outlast a restart or "+
				"a migration; remove ipam, and use DHCP or the NIC's address")
	}
}

var nameParts = lazy.Regexp(`[a-z]+|[0-9]+`)

// DiffersOnlyInDashes reports whether two names have the same words and numbers, as vlan10 and vlan-10 do.
func DiffersOnlyInDashes(a, b string) bool {
	return slices.Equal(nameParts().FindAllString(a, -1), nameParts().FindAllString(b, -1)) ||
		!strings.ContainsAny(a, "0123456789") && strings.ReplaceAll(a, "-", "") == strings.ReplaceAll(b, "-", "")
}

// IsTypo reports whether two names differ by one slip in a word. Another number or last letter is how siblings differ.
func IsTypo(a, b string) bool {
	x, y := nameParts().FindAllString(a, -1), nameParts().FindAllString(b, -1)
	if len(x) != len(y) {
		return false
	}
	slips := 0
	for i := range x {
		if x[i] != y[i] && !isSlip(x[i], y[i]) {
			return false
		} else if x[i] != y[i] {
			slips++
		}
	}
	return slips == 1
}

func isSlip(a, b string) bool {
	longest, distance := max(len(a), len(b)), levenshtein.Distance(a, b, nil)
	switch {
	case longest < 4 || a[0] <= '9' || b[0] <= '9':
		return false
	case len(a) != len(b):
		return distance == 1
	case distance == 1:
		return longest >= 6 && a[longest-1] == b[longest-1]
	}
	return distance == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
