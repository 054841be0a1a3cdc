package spec

import "cmp"

func (c *Cluster) resolve() {
	c.Spec.Distribution = cmp.Or(c.Spec.Distribution, OCP)
}
