package clusters

import (
	"cmp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
)

// fallBack answers a trial's errors: by silencing those that can be, or else by leaving the first refused field to a patch.
// The rest may be its consequences. If there is nothing left to give up, it says why.
func (c *cluster) fallBack(errors []draft.Finding) (problem string) {
	i := slices.IndexFunc(errors, func(found draft.Finding) bool { return !found.CanSilence() || isFatal(found) })
	if i < 0 {
		for _, found := range errors {
			c.Silence(found, c.first, c.diags)
		}
		return ""
	}
	if found := errors[i]; isFatal(found) || found.Spec != c.Spec || !c.drop(found.Path) {
		return found.Message
	}
	return ""
}

// isFatal is true of a config that no installer would read, however its spec silenced that.
func isFatal(found draft.Finding) bool { return found.Rule == diag.InvalidObject }

// drop reports whether the draft now says less.
func (c *cluster) drop(path string) bool {
	keys := draft.Resolve(c.Body, path)
	switch field, _, _ := strings.Cut(path, "."); {
	case field == "rendezvousIP":
		return c.fallBackOnRendezvous()
	case len(keys) == 0 || slices.Contains([]string{"version", "baseDomain", "patches", "resources"}, keys[0]):
		return false
	case keys[0] == "platform":
		return c.dropFromPlatform(keys)
	case keys[0] == "pools" && len(keys) > 1:
		c.dropFromPool(keys)
	case keys[0] == "hosts" && len(keys) > 2:
		c.dropFromHost(keys)
	case keys[0] == "proxy":
		delete(c.Body, "proxy")
	default:
		draft.Remove(c.Body, keys...)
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

func (c *cluster) dropFromPlatform(keys []string) bool {
	switch {
	case len(keys) > 1 && keys[1] == "baremetal":
		c.Body["platform"] = draft.Fields{"none": draft.Fields{}}
	case len(keys) > 2 && keys[2] != "region":
		draft.Remove(c.Body, keys[:3]...)
	case len(c.sets) > 0:
		c.listAsResources(c.sets[0].pool)
	default:
		return false
	}
	return true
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

func (c *cluster) dropFromPool(keys []string) {
	if field := cmp.Or(keys[2:]...); field == "" || slices.Contains([]string{"name", "instanceType", "zones", "os"}, field) {
		c.listAsResources(keys[1])
	} else {
		draft.Remove(c.Body, keys[:3]...)
	}
}

// listAsResources keeps a pool's MachineSets as they are written.
func (c *cluster) listAsResources(pool string) {
	draft.Remove(c.Body, "pools", pool)
	c.sets = slices.DeleteFunc(c.sets, func(set *machineSet) bool {
		if set.pool == pool {
			c.resources = append(c.resources, set.source)
		}
		return set.pool == pool
	})
}
