package spec

import "cmp"

// The storage classes that operators bring.
const (
	ODFBlockClass          = "ocs-storagecluster-ceph-rbd"
	ODFVirtualizationClass = ODFBlockClass + "-virtualization"
	ODFFileClass           = "ocs-storagecluster-cephfs"
	EFSClass               = "efs-sc"
)

func (c *Cluster) resolve() {
	c.Spec.Distribution = cmp.Or(c.Spec.Distribution, OCP)
	c.Spec.Release = ParseVersion(c.Spec.Version)
	c.Spec.ConfigureArgoCD = cmp.Or(c.Spec.ConfigureArgoCD, new(true))
	c.Spec.resolvePools()
	c.resolveInstall()
	c.Spec.resolveStorage()
}

func (s *ClusterSpec) resolveStorage() {
	if s.Operators[OperatorODF] != nil {
		class := ODFBlockClass
		// ODF makes its class for VMs from 4.14, and only where it finds KubeVirt.
		if s.Operators[OperatorVirtualization] != nil && s.Release.AtLeast(4, 14) {
			class = ODFVirtualizationClass
		}
		s.Storage.Class = cmp.Or(s.Storage.Class, class)
	}
	switch s.Storage.Class {
	case ODFBlockClass, ODFVirtualizationClass, ODFFileClass, EFSClass:
		s.Storage.RWX = cmp.Or(s.Storage.RWX, new(true))
	}
}
