package agentimport

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/agent"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (c *cluster) Drop(path string) bool {
	keys := draft.Resolve(c.Body, path)
	switch field, _, _ := strings.Cut(path, "."); {
	case field == "rendezvousIP":
		return c.fallBackOnRendezvous()
	case len(keys) > 1 && keys[0] == "platform" && keys[1] == "baremetal":
		c.Body["platform"] = draft.Fields{"none": draft.Fields{}}
	case len(keys) > 2 && keys[0] == "hosts":
		c.dropFromHost(keys)
	default:
		return false
	}
	return true
}

func (c *cluster) fallBackOnRendezvous() bool {
	switch c.triedRendezvous++; c.triedRendezvous {
	case 1:
		delete(c.Body, "rendezvousIP")
	case 2:
		c.assumeRendezvous()
	case 3:
		delete(c.Body, "hosts")
		c.assumeRendezvous()
	default:
		return false
	}
	return true
}

// assumeRendezvous gives an address to a cluster whose files have none, since an agent-config is always rendered.
func (c *cluster) assumeRendezvous() {
	machine, _ := draft.Map(c.Body, "network")["machine"].(string)
	if list, _ := draft.Map(c.Body, "network")["machine"].([]any); list != nil {
		machine, _ = list[0].(string)
	}
	c.Body["rendezvousIP"] = agent.SpareRendezvous(cmp.Or(machine, spec.DefaultMachineNetwork))
	c.Comments["rendezvousIP"] = "Assumed: only an agent install uses it, and needs a control-plane host's address."
}

func (c *cluster) dropFromHost(keys []string) {
	isLink := slices.Contains(linkFields, keys[2])
	switch {
	case isLink && c.useRawNetwork(keys[1]):
	case isLink || slices.Contains([]string{"role", "rootDevice", "rootDeviceHints", "networkConfig"}, keys[2]):
		draft.Remove(c.Body, keys[:3]...)
	default:
		draft.Remove(c.Body, keys[:2]...)
	}
}
