package diag

// Rules on a VM's NICs, and on the network data that is written for them.
var (
	ClosedPort = warn("closed-port", "A Service or a probe needs a port that the VM's masqueraded NIC does not let in.").
		holdsFor(anyKubeVirt)
)
