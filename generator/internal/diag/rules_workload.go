package diag

// Rules on VMs.
var (
	NameCollision   = refuse("name-collision", "Two VMs, disks, volumes or Services come out with the same name, or a name is reserved.")
	SharedIdentity  = refuse("shared-identity", "count would give several VMs something that only one can have, or two VMs have one UUID.")
	InvalidImage    = refuse("invalid-image", "An image is in none of the forms that CDI can import.")
	InvalidDisk     = refuse("invalid-disk", "KubeVirt or CDI would refuse a disk's bus, serial or storage settings.")
	BootOrder       = refuse("invalid-boot-order", "A boot order is 0, or two devices share one.")
	NothingToBoot   = warn("nothing-to-boot", "The VM has only blank disks, or its root disk is left out of the boot order.")
	SharedClaim     = warn("shared-claim", "Two VMs write to one claim, which corrupts any file system not made for that.")
	InvalidNetwork  = refuse("invalid-network", "KubeVirt would refuse a NIC, or the VM lacks the pod network that a port or probe needs.")
	UserDefinedNet  = warn("user-defined-network", "A primary user-defined network is used but not among resources, or some VMs of its namespace do not use its binding.")
	InvalidPort     = refuse("invalid-port", "A port is out of range, used twice, or does not suit the Service's type.")
	InvalidRoute    = refuse("invalid-route", "The router would refuse a Route's host, path, protocol or TLS mode.")
	RouteHostLength = refuse("route-host-too-long", "The host that the router would generate has a label of over 63 characters.")
	InvalidProbe    = refuse("invalid-probe", "A probe does not have exactly one action, or that action is incomplete.")
	NotMigratable   = silenceable("not-migratable", "A VM that must live-migrate cannot, so it would block every drain of its node.")
	BelowMinimum    = refuse("below-minimum", "The VM is smaller than its preference demands, so KubeVirt would refuse it.")
	CountsSockets   = warn("preference-counts-sockets", "The VM has its vCPUs as cores, which KubeVirt does not count towards the minimum of a preference that prefers sockets.")
	TinyMemory      = warn("tiny-memory", "The VM has too little memory for any usual guest.")
	SelfHealRestart = warn("self-heal-restarts", "With this runStrategy, stopping the VM edits its spec, and Argo CD's self-heal starts it again.")
	NoCloudInit     = warn("needs-cloudbase-init", "A Windows guest ignores keys and addresses unless its image has Cloudbase-Init.")
)
