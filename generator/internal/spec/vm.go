package spec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Windows is the value of os that changes defaults.
const Windows = "windows"

// AutoMachineType is the machineType that is written as an empty one.
const AutoMachineType = "auto"

// VM describes a virtual machine, or a group of them.
type VM struct {
	document.Source
	Entry

	// What the root disk starts as: a DataSource's name such as fedora, or a URL starting http(s)://, docker://, datasource://ns/name, pvc://ns/name or snapshot://ns/name.
	Image string `json:"image,omitempty"`
	// The root disk.
	Disk *Disk `json:"disk,omitempty"`
	// Further disks and CD-ROMs, by name.
	Disks map[string]*Disk `json:"disks,omitempty"`
	// Volumes by name, in the order that the guest sees them. Those left out follow, so a disk added later renames none.
	DiskOrder []string `json:"diskOrder,omitempty"`
	// Like diskOrder, for the manifest's list of volumes, where an adopted VM has them in another order than its disks.
	VolumeOrder []string `json:"volumeOrder,omitempty"`
	// How disks share I/O threads.
	IOThreadsPolicy string `json:"ioThreadsPolicy,omitempty" enum:"shared,auto"`

	// The number of sockets, or a topology and other settings. Default 1.
	CPU *CPU `json:"cpu,omitempty"`
	// The guest's memory, such as 4Gi. Required, unless there is an instancetype.
	Memory resource.Quantity `json:"memory,omitzero"`
	// Writes memory as the pod's request instead of the guest's size, as older manifests do.
	MemoryAsRequest bool `json:"memoryAsRequest,omitempty"`
	// Also writes memory as the pod's request, so that the cluster does not overcommit it.
	ReserveMemory bool `json:"reserveMemory,omitempty"`
	// Also writes memory as the pod's limit.
	LimitMemory bool `json:"limitMemory,omitempty"`
	// The most memory that it can grow to while it runs. Default: the cluster's ratio.
	MaxMemory resource.Quantity `json:"maxMemory,omitzero"`
	// Backs memory with the node's huge pages of this size: 2Mi or 1Gi.
	Hugepages string `json:"hugepages,omitempty"`
	// What the VM's pod asks its node for, such as {cpu: 500m, memory: 3Gi}. Default: KubeVirt works it out from cpu and memory.
	Requests corev1.ResourceList `json:"requests,omitempty" schema:"object"`
	// The most that the VM's pod may use, in the same form.
	Limits corev1.ResourceList `json:"limits,omitempty" schema:"object"`
	// Leaves KubeVirt's own overhead out of the pod's memory request.
	OvercommitGuestOverhead bool `json:"overcommitGuestOverhead,omitempty"`
	// A KubeVirt instance type, such as u1.large. It replaces what is inherited of cpu, memory, requests and limits.
	Instancetype *Matcher `json:"instancetype,omitempty"`
	// A KubeVirt preference, such as rhel.9. It then decides buses, NIC models and the grace period.
	Preference *Matcher `json:"preference,omitempty"`
	// windows adds Hyper-V features, timers, a tablet, SATA, e1000e, an hour to shut down, secure boot and a TPM. Default linux.
	OS string `json:"os,omitempty" enum:"linux,windows"`
	// How the VM boots, and its identity.
	Firmware *Firmware `json:"firmware,omitempty"`
	// ACPI, SMM, Hyper-V and other features, as KubeVirt spells them. They add to those of os and firmware.boot.
	Features *kubevirtv1.Features `json:"features,omitempty"`
	// The zone that the guest's hardware clock keeps, such as Europe/Berlin. Default UTC.
	Timezone string `json:"timezone,omitempty"`
	// The clock and its timers, as KubeVirt spells them. They add to those of os.
	Clock *kubevirtv1.Clock `json:"clock,omitempty"`
	// A tablet, which keeps the pointer under the cursor in the console: true, usb or virtio. Default true for Windows.
	Tablet *Tablet `json:"tablet,omitempty"`
	// Other devices and their settings.
	Devices *Devices `json:"devices,omitempty"`
	// GPUs to pass through, as a list or by name. They rule out live migration.
	GPUs PassedDevices `json:"gpus,omitzero"`
	// Other devices to pass through, by their keys in the Cluster's hostDevices. They rule out live migration.
	HostDevices PassedDevices `json:"hostDevices,omitzero"`
	// The guest's architecture. Default: the cluster's.
	Architecture string `json:"architecture,omitempty" enum:"amd64,arm64,s390x"`
	// The QEMU machine type, such as q35. Default: the cluster's. auto writes an empty one, which means the same, as some manifests do.
	MachineType string `json:"machineType,omitempty"`
	// Whether the guest gets a random number device. Default true for Linux.
	RNG *bool `json:"rng,omitempty"`
	// Gives virtio NICs one queue a vCPU.
	NetworkMultiqueue *bool `json:"networkMultiqueue,omitempty"`
	// The guest's host name. Default: the VM's name.
	Hostname string `json:"hostname,omitempty"`
	// A headless Service under which the host name resolves. Default: the VM's own, if it has one.
	Subdomain string `json:"subdomain,omitempty"`
	// Where the VM's pod, and so a guest on the pod network, looks up names. Default ClusterFirst.
	DNSPolicy string `json:"dnsPolicy,omitempty" enum:"ClusterFirst,ClusterFirstWithHostNet,Default,None"`
	// Name servers and search domains for the VM's pod, as Kubernetes spells them.
	DNSConfig *corev1.PodDNSConfig `json:"dnsConfig,omitempty"`

	// When the VM runs. Default RerunOnFailure, which boots it at once and lets people stop it without Argo CD starting it again.
	RunStrategy string `json:"runStrategy,omitempty" enum:"RerunOnFailure,Always,Manual,Halted,Once"`
	// Has the VM move when its node drains, and makes the disks ReadWriteMany unless it is adopted.
	LiveMigration bool `json:"liveMigration,omitempty"`
	// What a drain does to the VM. Default LiveMigrate with liveMigration, else the cluster's setting.
	EvictionStrategy string `json:"evictionStrategy,omitempty" enum:"LiveMigrate,LiveMigrateIfPossible,External,None"`
	// How long the guest has to shut down. Default 180, or 3600 for Windows.
	TerminationGracePeriodSeconds *int64 `json:"terminationGracePeriodSeconds,omitempty"`
	// When the VM counts as ready, as KubeVirt spells it.
	ReadinessProbe *kubevirtv1.Probe `json:"readinessProbe,omitempty"`
	// When the VM is restarted, as KubeVirt spells it.
	LivenessProbe *kubevirtv1.Probe `json:"livenessProbe,omitempty"`

	FirstBoot

	// The NICs, by name. Default: one on the pod network, masqueraded.
	Networks map[string]*Network `json:"networks,omitempty"`
	// NICs by name, in the order that the guest sees them. Those left out follow, so a NIC added later renames none.
	NICOrder []string `json:"nicOrder,omitempty"`
	// Like nicOrder, for the manifest's list of networks, where an adopted VM has them in another order than its NICs.
	NetworkOrder []string `json:"networkOrder,omitempty"`
	// The ports that the Service publishes, by name.
	Ports map[string]*Port `json:"ports,omitempty"`
	// The Service that publishes ports.
	Service Service `json:"service,omitzero"`

	// Labels that a node must have.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Taints that the VM tolerates, as Kubernetes spells them.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// The nodes and pods to run with or away from, as Kubernetes spells it.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// Spreads a group's VMs evenly over nodes or zones: node, zone, or a mapping.
	Spread *Spread `json:"spread,omitempty"`
	// Further rules for spreading, as Kubernetes spells them.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	// The PriorityClass of the VM's pod, which must exist.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// The scheduler that places the VM's pod. Default: the cluster's.
	SchedulerName string `json:"schedulerName,omitempty"`
	// Labels for the VirtualMachine and its template.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations for the VirtualMachine and its template.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels and annotations for the VirtualMachine alone.
	VMMetadata ObjectMetadata `json:"vmMetadata,omitzero"`
	// Labels and annotations for the template alone, which the running instance and its pod get.
	TemplateMetadata ObjectMetadata `json:"templateMetadata,omitzero"`
	// The VirtualMachine's name, for an adopted VM whose name has dots or is too long for a key. Default: the key.
	VMName string `json:"vmName,omitempty"`
	// The name in the template's metadata, which some manifests have and KubeVirt ignores.
	TemplateName string `json:"templateName,omitempty"`
	// Changes to this VM's objects, applied before the spec's own patches. A list, or a map, which merges and applies in order of key.
	Patches []Patch `json:"patches,omitempty" keyed:"true"`

	// AllDisks is the root disk and the others, in the order that the guest sees them.
	AllDisks []*Disk `json:"-"`
	// NICs are the networks, in the order that the guest sees them.
	NICs []*Network `json:"-"`
	// AllPorts are the ports that this entry's own Service publishes, sorted by name.
	AllPorts []*Port `json:"-"`
}

// ObjectMetadata is added to one object.
type ObjectMetadata struct {
	// Labels to add.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations to add.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Spread is how a group's VMs are kept apart.
type Spread struct {
	// What to spread them over. Default node.
	By string `json:"by,omitempty" enum:"node,zone" form:"scalar"`
	// Has a VM wait rather than start where that would make the spread uneven. By default it is only preferred.
	Required bool `json:"required,omitempty"`
}

// Matcher names an instance type or a preference.
type Matcher struct {
	// Its name.
	Name string `json:"name,omitempty" form:"scalar"`
	// Its kind, for one in the VM's namespace: VirtualMachineInstancetype or VirtualMachinePreference. Default: the cluster-wide kind.
	Kind string `json:"kind,omitempty"`
	// A disk whose image names it, in place of name.
	InferFromVolume string `json:"inferFromVolume,omitempty"`
	// What happens if the image names none. Default Reject.
	InferFromVolumeFailurePolicy string `json:"inferFromVolumeFailurePolicy,omitempty" enum:"Reject,Ignore"`
}
