package diag

const (
	cloudInitReleases = "cloud-init 22.4 and later"
	nmstateReleases   = "nmstate 2.2, and the agent installer of OpenShift 4.16 and later"
)

// Rules on what other programs read from a string: first-boot data, attachments and NMState.
var (
	InvalidSysprep = refuse("invalid-sysprep", "sysprep does not have exactly one source, or its file is not XML.")

	CloudInitHeader = silenceable("cloud-init-header",
		"User data does not start with a header that cloud-init knows, so it would be ignored.").holdsFor(cloudInitReleases)
	CloudInitType = silenceable("cloud-config-type",
		"A cloud-config value has a type that cloud-init refuses or misreads, such as \"no\" for a boolean.").holdsFor(cloudInitReleases)
	CloudInitKey = warn("cloud-config-key",
		"A cloud-config key is misspelt or unknown, and cloud-init would ignore it.").holdsFor(cloudInitReleases)
	CloudInitDeprecated = warn("cloud-config-deprecated",
		"A cloud-config or network-config key is deprecated.").holdsFor(cloudInitReleases)
	CloudInitUser = warn("cloud-config-user",
		"A password or key would not reach the user that it is meant for.").holdsFor(cloudInitReleases)

	InvalidNMState = silenceable("invalid-nmstate",
		"nmstate or the agent would refuse a host's network: a field, a route, a port, a name server, or a NIC without a MAC address.").
		holdsFor(nmstateReleases)
	DoubtfulNMState = warn("doubtful-nmstate",
		"A host's networkConfig has a field that virtwave does not know, or settings that would likely leave the host unreachable.").
		holdsFor(nmstateReleases)
)
