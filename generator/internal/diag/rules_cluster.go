package diag

// Whose behaviour several of the rules below rest on.
const (
	forPlatforms = "EC2, Azure, GCP and vSphere, whatever the release"
	forROSA      = "the rosa command 1.2 and the rhcs provider 1.7, on OpenShift 4.14 and later"
	forOpenShift = "OpenShift 4.14 and later"
)

// Rules on a Cluster's pools and operators, and on how its Workloads fit it.
var (
	InvalidVersion = refuse("invalid-version", "version is neither major.minor nor a full release string.")
	InvalidZone    = refuse("invalid-zone", "A zone is not in the region or among the failure domains, or is listed twice.").holdsFor(forPlatforms)
	NoSubnet       = silenceable("no-subnet", "Machines would find no subnet in a zone, or could land in a public one.").
			holdsFor(forOpenShift)
	InvalidPool = refuse("invalid-pool", "A pool has a size, role, disk or other setting that its machines cannot have.").
			holdsFor("the Machine API of " + forOpenShift + "; on ROSA, the rosa command 1.2")
	InstallerPoolName = silenceable("installer-pool-name", "A pool is named like one that the install created, and would take it over.").
				holdsFor(forOpenShift)
	UnknownInstanceType = warn("unknown-instance-type",
		"An instance type is misspelt, or newer than virtwave's table, so its size is not checked.")
	ImageArchitecture = silenceable("image-architecture",
		"A pool would boot an image that is for another architecture than its instance type.").holdsFor(forPlatforms)
	SmallRootDisk = warn("small-root-disk", "A pool on vSphere has a smaller disk than the Machine API recommends, and perhaps than its template.").
			holdsFor("the Machine API of " + forOpenShift)
	MachinesFail = warn("machines-fail",
		"The Machine API takes a patched or handwritten MachineSet, and the platform would then refuse each of its machines.").
		holdsFor(forPlatforms)
	UnknownProviderField = warn("unknown-provider-field",
		"A MachineSet under resources has a field in its providerSpec that the cluster would ignore. Silence it for one newer than virtwave.").
		holdsFor("the Machine API up to OpenShift 4.22")
	WindowsPool = silenceable("windows-pool", "A Windows pool lacks its operator, has too long a name, or is where Windows nodes cannot run.").
			holdsFor(forOpenShift)

	InvalidAWSInstall = silenceable("invalid-aws-install",
		"The installer would refuse a tag, subnet, security group, image or other AWS setting of install-config, as patches leave it. "+
			"Silence it for a cluster that is installed already.").
		holdsFor("the installer of 4.14 to 4.21; a tag's characters and domain from 4.19, or with propagateUserTags")
	InvalidCloudInstall = silenceable("invalid-cloud-install",
		"The installer would refuse a network, tag, disk or other setting of Azure or GCP in install-config, as patches leave it. "+
			"Silence it for a cluster that is installed already.").holdsFor(installers)
	IncompleteVSphere = silenceable("incomplete-vsphere",
		"A Cluster on vSphere lacks a VIP, or a place in vCenter that machines are made in. "+
			"Silence it if you make the machines yourself.").holdsFor(installers)
	AWSAssumption = note("aws-assumption", "The spec works only if a VPC or a ROSA cluster is laid out in a way that it does not state.")

	ROSAReplicas = refuse("rosa-replicas", "A ROSA pool over three zones has a size that is not a multiple of three.").holdsFor(forROSA)
	ROSALimit    = silenceable("rosa-limit", "A ROSA pool has more machines or a larger disk than ROSA allows.").holdsFor(forROSA)
	ROSATools    = warn("rosa-tools", "The rosa command or its Terraform provider cannot give a pool one of its settings.").
			holdsFor(forROSA)
	ROSAPools = note("rosa-pools",
		"A ROSA cluster's pools are not Kubernetes objects, so `virtwave installer` writes them and a render does not.")

	OperatorFails = warn("operator-fails", "The install leaves out OLM, or an operator is outside the one namespace that it works in.").
			holdsFor("OLM v0, in " + forOpenShift)
	InvalidOperator = refuse("invalid-operator", "An operator lacks what OLM needs to install it, or does not suit the platform.").
			holdsFor("OLM v0, in " + forOpenShift)
	UnknownOperandField = warn("unknown-operand-field",
		"An operator's custom resource has a field that the cluster would drop, or a choice that it would refuse. "+
			"Silence it for one that is newer than virtwave.").
		holdsFor("the operators of OpenShift 4.14 to 4.22; a field that any of those has is taken")
	NoMetal = silenceable("needs-metal-pool",
		"On AWS and GCP, VMs run only on bare-metal instances, and the cluster has none. Silence it if they are made elsewhere.").
		holdsFor("OpenShift Virtualization 4.14 and later")
	UnsupportedVirtualization = warn("unsupported-virtualization",
		"Red Hat does not support OpenShift Virtualization on this platform, or not yet in this release.").
		holdsFor("the documentation of OpenShift 4.21")
	ODFNodes = silenceable("odf-nodes",
		"ODF would have too few nodes, or too little CPU or memory on them. Silence it if its nodes are made elsewhere.").
		holdsFor("ODF 4.14 and later")
	ODFByHand = warn("odf-by-hand",
		"ODF needs a step that the spec cannot take: labelled nodes and a class of local disks, or a toleration.").
		holdsFor("ODF 4.14 and later")
	ODFOnROSA   = warn("odf-on-rosa", "Red Hat's support for ODF on ROSA depends on the version and the kind of cluster.")
	GPUUnpaired = warn("gpu-unpaired", "The cluster has NVIDIA's operator without a GPU pool, or such a pool without the operator.")

	NoVirtualization = silenceable("needs-virtualization",
		"A Workload's Cluster does not install the virtualization operator. Silence it if that is installed by other means.")
	NotReadWriteMany = silenceable("not-read-write-many",
		"Live migration or an access mode needs ReadWriteMany, which the storage class cannot give. EBS classes never can.").
		holdsFor("every release of KubeVirt")
	NoNodeFits = silenceable("no-node-fits",
		"No node of the Cluster is large enough for a VM, matches its selector and has only taints that it tolerates; "+
			"or a bridge, an interface or storage may not be on the nodes that need it.")
	MultusOnAWS = silenceable("multus-on-aws",
		"AWS, Azure and GCP have no bridge, macvtap or SR-IOV networks. Silence it for an OVN layer 2 network that is defined elsewhere.").
		holdsFor("those clouds, whatever the release")
)
