package kube

import (
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Kinds other than a VM use claims too. Only that use is followed, since it is what keeps a disk from being deleted.

// claimsAt returns the references of a kind that names claims at the paths, by name alone or with a namespace.
func claimsAt(how Reference, paths ...string) func(Body) []Reference {
	return func(body Body) []Reference {
		c, fields := collector{from: IDOf(body)}, As[untyped.Map](body)
		if fields == nil {
			return nil
		}
		for _, path := range paths {
			untyped.Visit(*fields, path, func(holder untyped.Map, key string) {
				name, _ := holder[key].(string)
				namespace, _ := holder["namespace"].(string)
				c.addIn(namespace, Claim, name, how)
			})
		}
		return c.found
	}
}

// mountsAt is claimsAt for a kind with the spec of a pod or a guest at the path. more are further paths.
func mountsAt(spec string, more ...string) func(Body) []Reference {
	for _, claim := range []string{"persistentVolumeClaim.claimName", "ephemeral.persistentVolumeClaim.claimName", "dataVolume.name"} {
		more = append(more, spec+".volumes.*."+claim)
	}
	return claimsAt(Reference{}, more...)
}
