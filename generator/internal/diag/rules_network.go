package diag

// Rules on a VM's NICs, and on the network data that is written for them.
var (
	ClosedPort = warn("closed-port", "A Service or a probe needs a port that the VM's masqueraded NIC does not let in.").
			holdsFor(anyKubeVirt)
	NICStaysDown = note("nic-stays-down", "Without network data, cloud-init sets up only a guest's first NIC.").
			holdsFor(cloudInitReleases)
	TwoDefaultRoutes = note("two-default-routes", "The guest gets a default route on two NICs, and may answer on the wrong one.")
	NoWayBack        = note("no-way-back", "The pod NIC has neither a default route nor routes, so the guest's answers to the cluster go astray.").
				holdsFor(anyKubeVirt)
	SameDerivedMAC = warn("same-derived-mac", "VMs of one name and namespace on two clusters get the same MAC, and have addresses in one subnet. "+
		"Silence it if the networks are separate.")
)
