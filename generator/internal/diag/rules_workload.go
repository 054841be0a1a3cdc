package diag

// The releases that the rules on VMs were read from.
const (
	anyKubeVirt   = "KubeVirt 1.6 to 1.9"
	anyCDI        = "KubeVirt 1.6 to 1.9, with CDI up to 1.66"
	standardTypes = "KubeVirt 1.6 to 1.9, with the instance types and preferences that it ships"
	anyOpenShift  = "OpenShift 4"
)

// Rules on VMs.
var (
	NameCollision  = refuse("name-collision", "Two VMs, disks, volumes or Services come out with the same name, or a name is reserved or is a VM's former one.")
	SharedIdentity = refuse("shared-identity", "count would give several VMs something that only one can have, or two VMs have one UUID.")
	InvalidImage   = refuse("invalid-image", "An image is in none of the forms that CDI can import, or clones wait for each other.").
			holdsFor(anyCDI)
	InvalidDisk = refuse("invalid-disk", "KubeVirt or CDI would refuse a disk's bus, serial or storage settings.").
			holdsFor(anyCDI)
	InvalidGrowth = refuse("invalid-growth", "growTo is below the disk's size or on a disk without a claim, or a patch lets it do more to the claim than grow it.").
			holdsFor(anyCDI)
	UnboundGrowth = note("growth-needs-start", "growTo is on a VM that no sync starts. Until the VM has run once, its claim may be unbound, and cannot grow.").
			holdsFor(anyCDI)
	RetiredWithData = refuse("retired-with-data", "A retired VM owns disks, or TPM or EFI state, that would be deleted with it.").
			holdsFor(anyKubeVirt)
	CloneTooSmall = warn("clone-too-small", "A clone is smaller than its source, and would never fill. Silence it if the source grew afterwards.").
			holdsFor(anyCDI)
	VolumeMode = silenceable("unsupported-volume-mode", "A storage class makes no volume of this mode, so the disk would wait for ever.").
			holdsFor("the CSI drivers of EFS, NFS and Ceph")
	BootOrder = refuse("invalid-boot-order", "A boot order is 0, or two devices share one.").
			holdsFor(anyKubeVirt)
	NothingToBoot = warn("nothing-to-boot", "The VM has only blank disks, or its firmware would not try the disk with the system.").
			holdsFor(anyKubeVirt)
	SharedClaim    = warn("shared-claim", "Two VMs write to one claim, which corrupts any file system not made for that.")
	InvalidNetwork = refuse("invalid-network", "KubeVirt would refuse a NIC, or the VM lacks the pod network that a port or probe needs.").
			holdsFor(anyKubeVirt)
	UserDefinedNet = warn("user-defined-network", "A primary user-defined network is used but not among resources, or some VMs of its namespace do not use its binding.").
			holdsFor("OpenShift 4.18 and later")
	InvalidPort = refuse("invalid-port", "A port is out of range, used twice, or does not suit the Service's type.").
			holdsFor(anyOpenShift)
	InvalidRoute = refuse("invalid-route", "The router would refuse a Route's host, path, protocol or TLS mode.").
			holdsFor(anyOpenShift)
	RouteHostLength = refuse("route-host-too-long", "The host that the router would generate has a label of over 63 characters.").
			holdsFor(anyOpenShift)
	InvalidProbe = refuse("invalid-probe", "A probe does not have exactly one action, or has a setting that the VM's pod cannot.").
			holdsFor(anyKubeVirt)
	NotMigratable = silenceable("not-migratable", "A VM that must live-migrate cannot, so it would block every drain of its node.").
			holdsFor(anyKubeVirt)
	NeverStarts = silenceable("never-starts", "KubeVirt would accept the VM, but its instance, its pod or libvirt would be refused at every start.").
			holdsFor(anyKubeVirt)
	FeatureGate = warn("feature-gate", "The VM needs a feature gate that is off by default. Silence it if the gate is turned on outside the Cluster's spec.").
			holdsFor("OpenShift Virtualization 4.17 to 4.22")
	BelowMinimum = silenceable("below-minimum", "The VM is smaller than its preference demands, or of another architecture, so KubeVirt would refuse it.").
			holdsFor(standardTypes)
	CountsSockets = warn("preference-counts-sockets", "The VM has its vCPUs as cores, which KubeVirt does not count towards the minimum of a preference that prefers sockets.").
			holdsFor(standardTypes)
	MisspeltMatcher = warn("misspelt-instancetype",
		"An instancetype or preference is one letter off a standard one, or lacks the kind of one under resources. "+
			"Silence it if the cluster has it.").
		holdsFor(standardTypes)
	InferredMatcher = warn("infer-from-volume", "KubeVirt replaces inferFromVolume by a name and refuses later applies, and no Application of the spec's ignores that field.").
			holdsFor(anyKubeVirt)
	OverRequest = warn("request-above-size", "The VM's pod asks its node for more CPUs or memory than the guest has.")
	HotplugOff  = note("hotplug-needs-gate", "A disk has hotplug, and the Cluster's release leaves that off.").
			holdsFor("OpenShift Virtualization 4.17 to 4.22")
	UnknownVolume = note("unknown-volume", "diskOrder or volumeOrder lists a volume that the VM lacks.")
	SameProcessor = note("needs-same-processor",
		"A VM that must live-migrate sees its node's own processor, so it can move only to an identical one.")
	TinyMemory      = warn("tiny-memory", "The VM has too little memory for any usual guest.")
	SelfHealRestart = warn("self-heal-restarts", "With this runStrategy, stopping the VM edits its spec, and Argo CD's self-heal starts it again.").
			holdsFor(anyKubeVirt)
	NoCloudInit = warn("needs-cloudbase-init", "A Windows guest ignores keys and addresses unless its image has Cloudbase-Init.")
)
