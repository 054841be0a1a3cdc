package diag

// The releases whose behaviour these rules were written from.
const (
	installers  = "the installer of 4.19 to 4.22"
	agents      = "the agent of 4.18 to 4.21"
	bothOfThose = installers + ", and " + agents
)

// Rules on installing a cluster.
var (
	InstallerRefuses = silenceable("installer-refuses",
		"A patch gives an install config a value, or a mix of fields, that the installer refuses.").holdsFor(installers)
	AgentRefuses = silenceable("agent-refuses",
		"The image would build, and the agent would refuse this value after the hosts have booted.").holdsFor(agents)
	DroppedByAgent = note("dropped-by-agent",
		"A patch sets a field of install-config that an agent install does not pass on to the cluster.").holdsFor(installers)
	UnknownInstallField = warn("unknown-install-field",
		"A patched install-config or nodes-config has a field that the installer would ignore. "+
			"Silence it for a field newer than virtwave.").
		holdsFor("the installer up to 4.22")
	MisspeltInstallField = refuse("misspelt-install-field",
		"A patch to install-config misspells a field that the install cannot do without.").holdsFor("the installer up to 4.22")
	KeptByPatch = warn("kept-by-patch",
		"A patch, such as one from import, keeps a value that the spec's own field refuses. A new install would refuse it too.").
		holdsFor(installers)
	PatchBypassesSpec = warn("patch-bypasses-spec",
		"A patch changes a name, address or MAC that the DNS and Terraform files take from the spec, "+
			"or a network, subnet or other setting that pools expect.")
	InvalidPlatform = refuse("invalid-platform",
		"platform does not have exactly one entry, or that entry does not suit the distribution or architecture.").holdsFor(installers)

	NetworkOverlap = silenceable("network-overlap", "Two of a cluster's address ranges overlap.").holdsFor(installers)
	ReservedRange  = silenceable("reserved-range",
		"An address range overlaps one that OVN-Kubernetes uses inside the cluster. Silence it if you have moved OVN's.").
		holdsFor("OVN-Kubernetes up to OpenShift 4.22")
	DockerRange = warn("docker-range",
		"An address range overlaps 172.17.0.0/16, so a machine that runs Docker could not reach it.").holdsFor(installers)
	NetworkSize = silenceable("invalid-network-size",
		"The service network is too wide, or a pod network or the join subnet does not give every node a usable share.").
		holdsFor(bothOfThose)
	NetworkType = silenceable("retired-network-type",
		"A patch asks for OpenShiftSDN or Kuryr. Silence it for a cluster that was installed earlier.").holdsFor("the installer from 4.15")
	IPFamilies = silenceable("ip-families",
		"The machine, cluster and service networks do not have the same IP families in an order that the platform takes.").
		holdsFor(bothOfThose)
	OutsideMachineNet = silenceable("outside-machine-network",
		"The address of a host, gateway or VIP is not in the machine network.").holdsFor(bothOfThose)
	VIPOutsideMachineNet = warn("vip-outside-machine-network",
		"On vSphere a VIP is not in the machine network. The installer takes that, but the nodes can hold only an address of their own subnet.").
		holdsFor(installers)
	UnusableZoneTag = warn("unusable-zone-tag",
		"On vSphere a region or zone is no valid label, or one datacenter or compute cluster would need two.")
	IncompleteHostNet = warn("incomplete-host-network",
		"A host with a static address lacks a gateway, a name server, or an address in the other IP family, or its subnet is not the machine network.").holdsFor(agents)

	InvalidTopology = silenceable("invalid-topology",
		"The installer or the agent does not take these numbers of control-plane nodes, workers and hosts.").holdsFor(bothOfThose)
	UnusualTopology = warn("unusual-topology",
		"The install waits for more hosts than are listed, or needs a newer release for this control plane or platform.").
		holdsFor("the releases that its message names, or any")
	InvalidRendezvous = refuse("invalid-rendezvous",
		"The rendezvous IP is missing or is no control-plane host's, so every host would wait for ever.").holdsFor(installers)
	InvalidJoin = refuse("invalid-join",
		"A host with joinLater is not a worker, the release cannot add it, or no host is left to install.").
		holdsFor("oc adm node-image, from 4.17")
	AssumedRoles = note("assumed-roles",
		"Only the order of the hosts' names decides which are the control plane, so a new host could change that.")
	NoLoadBalancer = warn("no-load-balancer",
		"A cluster of several hosts has neither VIPs nor a load balancer, so the DNS files list the nodes themselves.")
	DNSWildcard = refuse("dns-wildcard",
		"A search domain lies in the *.apps wildcard, so every name would resolve and the install would not start.").holdsFor(agents)
	WildcardDomain = note("wildcard-domain",
		"The base domain belongs to a service that answers for every name, which an agent install does not start with.").holdsFor(agents)

	ArchitectureMismatch = silenceable("architecture-mismatch", "An instance type or pool is not of the cluster's architecture.").
				holdsFor(installers)
	MixedArchitecture = warn("mixed-architecture",
		"The control plane and the workers differ in architecture, which needs the multi-architecture release.").
		holdsFor("the installer from 4.17")
	UndersizedHost = silenceable("undersized-host", "A host or instance type is smaller than the installer demands for its role.").
			holdsFor(bothOfThose)
	InvalidRootDevice = silenceable("invalid-root-device", "A root device is neither /dev/x nor /dev/disk/by-path/x.").holdsFor(installers)
	GuestMismatch     = warn("guest-mismatch", "The libvirt guest that Terraform makes lacks the disk or firmware that the spec needs.")
	IncompleteVPC     = warn("incomplete-vpc", "The subnets of an existing VPC are not the ones that publish calls for.").
				holdsFor(installers)

	FIPSKey      = silenceable("fips-key-type", "FIPS mode takes only RSA and ECDSA SSH keys.").holdsFor(installers)
	NoSSHKey     = note("no-ssh-key", "An agent install has no SSH key, so nobody can log in to a host that hangs.")
	InvalidProxy = silenceable("invalid-proxy", "A proxy's URL or an entry of noProxy is in a form that the installer refuses.").
			holdsFor(installers)
	InvalidMirror = silenceable("invalid-mirror",
		"A mirror or its source is not a registry or a repository's full name, without wildcard, scheme, tag or digest.").
		holdsFor(installers)
	InvalidTrustBundle = silenceable("invalid-trust-bundle", "The trust bundle holds something other than PEM certificates.").
				holdsFor(installers)
	InvalidSecrets    = refuse("invalid-secrets", "The file given to `--secrets` is not one YAML mapping of names to text.")
	MissingSecret     = refuse("missing-secret", "An install config refers to a secret that `--secrets` gives no value for.")
	InvalidPullSecret = refuse("invalid-pull-secret", "The pull secret is missing or malformed, or a patch would put it in git.").
				holdsFor(installers)
)
