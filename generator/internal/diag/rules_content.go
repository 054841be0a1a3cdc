package diag

const (
	cloudInitReleases  = "cloud-init 22.4 and later"
	ignitionReleases   = "Ignition 2.14 and later"
	attachmentReleases = "Multus, the CNI plugins and OVN-Kubernetes of OpenShift 4.16 and later"
	nmstateReleases    = "nmstate 2.2, and the agent installer of OpenShift 4.16 and later"
)

// Rules on what other programs read from a string: first-boot data, attachments and NMState.
var (
	InvalidSysprep = refuse("invalid-sysprep", "sysprep does not have exactly one source, or its file is no answer file in XML.")

	CloudInitHeader = silenceable("cloud-init-header",
		"User data does not start with a header that cloud-init knows, so it would be ignored. "+
			"Silence this for an appliance that reads a format of its own.").holdsFor(cloudInitReleases)
	CloudInitType = silenceable("cloud-config-type",
		"A value in cloud-config or network data is one that cloud-init refuses or misreads, such as \"no\" for a boolean.").
		holdsFor(cloudInitReleases)
	CloudInitKey = warn("cloud-config-key",
		"A key or encoding in first-boot data is misspelt or unknown, and the guest would ignore it.").
		holdsFor(cloudInitReleases + ", and " + ignitionReleases)
	CloudInitDeprecated = warn("cloud-config-deprecated",
		"A cloud-config or network-config key is deprecated.").holdsFor(cloudInitReleases)
	CloudInitUser = warn("cloud-config-user",
		"A password, key or file would not reach the user that it is meant for.").holdsFor(cloudInitReleases)
	CloudInitNetwork = warn("cloud-init-network",
		"Network data has a value that only some distributions read as it is meant.").holdsFor(cloudInitReleases)
	CloudInitRelease = note("cloud-init-release",
		"Network data has a value that works only with netplan or a recent cloud-init.").holdsFor(cloudInitReleases)
	CloudInitDisk = silenceable("cloud-init-disk",
		"Network data is in the format of one type of cloud-init disk, and travels on the other.").holdsFor(cloudInitReleases)
	CloudInitDiskPath = warn("cloud-config-disk-path",
		"First-boot data looks for a disk under /dev/disk/by-id by a serial or bus that the disk does not have.").
		holdsFor("every Linux guest")
	InvalidIgnition = silenceable("invalid-ignition",
		"An Ignition config is not JSON, lacks its version, or has a value that Ignition refuses or misreads.").holdsFor(ignitionReleases)
	SecretKey = silenceable("missing-secret-key",
		"A Secret or ConfigMap that the spec renders lacks the key that a VM or an import reads from it.").
		holdsFor("KubeVirt 1.2 to 1.9, and CDI 1.59 to 1.66")

	InvalidAttachment = silenceable("invalid-attachment",
		"Multus or a CNI plugin would refuse a NetworkAttachmentDefinition, or two attachments disagree about one OVN network.").
		holdsFor(attachmentReleases)
	DoubtfulAttachment = warn("doubtful-attachment",
		"An attachment has a key that its plugin ignores or does not suit the VM's NIC, or a VM names a near miss of one that is rendered.").
		holdsFor(attachmentReleases)
	AttachmentIPAM = note("attachment-ipam",
		"An attachment that a VM uses has ipam, which Red Hat does not support for VMs.").holdsFor(attachmentReleases)

	InvalidNMState = silenceable("invalid-nmstate",
		"nmstate or the agent would refuse a host's network: a field, a route, a port, a name server, or a NIC without a MAC address.").
		holdsFor(nmstateReleases)
	DoubtfulNMState = warn("doubtful-nmstate",
		"A host's networkConfig has a field that virtwave does not know, or settings that would likely leave the host unreachable.").
		holdsFor(nmstateReleases)
)
