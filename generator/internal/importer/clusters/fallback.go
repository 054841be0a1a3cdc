package clusters

import (
	"cmp"
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/platforms/importers"
)

// fallBack answers a trial's errors: by silencing those that can be, or else by leaving the first refused field to a patch.
// The rest may be its consequences. If there is nothing left to give up, it says why.
func (c *cluster) fallBack(errors []draft.Finding) (problem string) {
	i := slices.IndexFunc(errors, c.cannotSilence)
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

func (c *cluster) cannotSilence(found draft.Finding) bool {
	return found.Spec != c.Spec || !found.CanSilence() || isFatal(found)
}

// isFatal is true of a config that no installer would read, however its spec silenced that.
func isFatal(found draft.Finding) bool { return found.Rule == diag.InvalidObject }

// indispensable are the fields that no patch can stand in for.
var indispensable = []string{"version", "baseDomain", "rendezvousIP", "patches", "resources"}

// drop reports whether the draft now says less.
func (c *cluster) drop(path string) bool {
	if c.platform.Drop(path) {
		return true
	}
	switch keys := draft.Resolve(c.Body, path); {
	case len(keys) == 0 || slices.Contains(indispensable, keys[0]):
		return false
	case keys[0] == "platform":
		return c.dropFromPlatform(keys)
	case keys[0] == "pools" && len(keys) > 1:
		c.dropFromPool(keys)
	case keys[0] == "proxy":
		delete(c.Body, "proxy")
	default:
		draft.Remove(c.Body, keys...)
	}
	return true
}

func (c *cluster) dropFromPlatform(keys []string) bool {
	switch {
	case len(keys) > 2 && !slices.Contains(c.importer.Required, keys[2]):
		draft.Remove(c.Body, keys[:3]...)
	case len(c.sets) > 0:
		c.listAsResources(c.sets[0].Pool)
	default:
		return false
	}
	return true
}

func (c *cluster) dropFromPool(keys []string) {
	if field := cmp.Or(keys[2:]...); field == "" || slices.Contains([]string{"name", "instanceType", "zones", "os", "autoscale"}, field) {
		c.listAsResources(keys[1])
	} else {
		draft.Remove(c.Body, keys[:3]...)
	}
}

// listAsResources keeps a pool's MachineSets as they are written.
func (c *cluster) listAsResources(pool string) {
	draft.Remove(c.Body, "pools", pool)
	c.sets = slices.DeleteFunc(c.sets, func(set *machineSet) bool {
		if set.Pool == pool {
			c.resources = append(c.resources, set.objects()...)
		}
		return set.Pool == pool
	})
}

// useFallback gives up the platform's own fields, and with them the pools.
func (c *cluster) useFallback() {
	for _, set := range c.sets {
		c.resources = append(c.resources, set.objects()...)
	}
	c.importer, c.sets, c.firstPatches = importers.Fallback, nil, nil
	clear(c.Comments)
}
