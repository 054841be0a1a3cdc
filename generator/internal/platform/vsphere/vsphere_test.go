package vsphere

import "testing"

func TestTheDefaultSocketsAreAlwaysFull(t *testing.T) {
	for cpus := int32(1); cpus <= maxCPUs; cpus++ {
		cores := DefaultCoresPerSocket(cpus)
		if cpus%cores != 0 || cpus%InstallerCores == 0 && cores != InstallerCores {
			t.Errorf("%d vCPUs get sockets of %d cores", cpus, cores)
		}
	}
}
