package spec

import (
	"cmp"
	"strings"
)

// The storage classes that operators bring.
const (
	ODFBlockClass          = "ocs-storagecluster-ceph-rbd"
	ODFVirtualizationClass = ODFBlockClass + "-virtualization"
	ODFFileClass           = "ocs-storagecluster-cephfs"
	EFSClass               = "efs-sc"
)

// resolve gives the platform its turn once the pools and networks are known, and before machines are counted.
func (c *Cluster) resolve(resolvePlatform func(*Cluster)) {
	s := &c.Spec
	s.Distribution = cmp.Or(s.Distribution, OCP)
	s.Release = ParseVersion(s.Version)
	s.ConfigureArgoCD = cmp.Or(s.ConfigureArgoCD, new(true))
	s.BaseDomain = strings.TrimSuffix(s.BaseDomain, ".")
	s.resolvePools()
	s.resolveClusterNetwork()
	s.resolveEgress()
	s.resolveStorage()
	resolvePlatform(c)
	for _, pool := range s.AllPools {
		pool.resolveShares(pool.zoneNames())
	}
	s.resolveInstallPools()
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
