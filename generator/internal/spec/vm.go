package spec

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/document"
)

// The values of os and firmware.boot.
const (
	Windows    = "windows"
	BootBIOS   = "bios"
	BootEFI    = "efi"
	BootSecure = "secure"
)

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

	// The number of sockets, or a topology. Default 1.
	CPU *CPU `json:"cpu,omitempty"`
	// The guest's memory, such as 4Gi. Required, unless there is an instancetype.
	Memory resource.Quantity `json:"memory,omitzero"`
	// Writes memory as the pod's request instead of the guest's size, as older manifests do.
	MemoryAsRequest bool `json:"memoryAsRequest,omitempty"`
	// A KubeVirt instance type, such as u1.large. It replaces inherited cpu and memory.
	Instancetype *Matcher `json:"instancetype,omitempty"`
	// A KubeVirt preference, such as rhel.9. It then decides buses, NIC models and the grace period.
	Preference *Matcher `json:"preference,omitempty"`
	// windows adds Hyper-V features, timers, a tablet, SATA, e1000e, an hour to shut down, secure boot and a TPM. Default linux.
	OS string `json:"os,omitempty" enum:"linux,windows"`
	// How the VM boots, and its identity.
	Firmware *Firmware `json:"firmware,omitempty"`
	// GPUs to pass through, as a list or by name. They rule out live migration.
	GPUs GPUs `json:"gpus,omitzero"`
	// The guest's architecture. Default: the cluster's.
	Architecture string `json:"architecture,omitempty" enum:"amd64,arm64,s390x"`
	// The QEMU machine type, such as q35. Default: the cluster's.
	MachineType string `json:"machineType,omitempty"`
	// Whether the guest gets a random number device. Default true for Linux.
	RNG *bool `json:"rng,omitempty"`
	// Gives virtio NICs one queue a vCPU.
	NetworkMultiqueue *bool `json:"networkMultiqueue,omitempty"`
	// The guest's host name. Default: the VM's name.
	Hostname string `json:"hostname,omitempty"`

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
	// The ports that the Service publishes, by name.
	Ports map[string]*Port `json:"ports,omitempty"`
	// The Service that publishes ports.
	Service Service `json:"service,omitzero"`

	// Labels that a node must have.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Taints that the VM tolerates, as Kubernetes spells them.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// Keeps a group's VMs on different nodes or in different zones, where there is room.
	Spread string `json:"spread,omitempty" enum:"node,zone"`
	// Labels for the VirtualMachine and its template.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations for the VirtualMachine and its template.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels and annotations for the VirtualMachine alone.
	VMMetadata ObjectMetadata `json:"vmMetadata,omitzero"`
	// Labels and annotations for the template alone, which the running instance and its pod get.
	TemplateMetadata ObjectMetadata `json:"templateMetadata,omitzero"`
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

// CPU is a processor topology.
type CPU struct {
	// The number of sockets, which can grow while the VM runs. Default 1.
	Sockets uint32 `json:"sockets,omitempty" form:"scalar"`
	// Cores a socket. Default 1.
	Cores uint32 `json:"cores,omitempty"`
	// Threads a core. Default 1.
	Threads uint32 `json:"threads,omitempty"`
}

// Matcher names an instance type or a preference.
type Matcher struct {
	// Its name.
	Name string `json:"name,omitempty" form:"scalar"`
	// Its kind, for one in the VM's namespace: VirtualMachineInstancetype or VirtualMachinePreference. Default: the cluster-wide kind.
	Kind string `json:"kind,omitempty"`
	// A disk whose image names it, in place of name.
	InferFromVolume string `json:"inferFromVolume,omitempty"`
}

// Firmware is how a VM boots.
type Firmware struct {
	// bios, efi, or secure for EFI with secure boot. Default bios, or secure for Windows.
	Boot string `json:"boot,omitempty" enum:"bios,efi,secure"`
	// Adds a TPM. Default true for Windows with secure boot.
	TPM *bool `json:"tpm,omitempty"`
	// Keeps EFI variables and the TPM across restarts, on a volume that the VM owns. The VM is then protected like a disk.
	Persistent bool `json:"persistent,omitempty"`
	// The SMBIOS UUID. Changing it reruns first boot. Default: one derived from namespace and name.
	UUID string `json:"uuid,omitempty"`
}

// GPUs may be written as a list or as a mapping.
type GPUs struct {
	List  []GPU          `json:"-" form:"list"`
	Named map[string]GPU `json:"-" form:"map"`
}

// GPU is one passed-through device.
type GPU struct {
	document.Source
	// Its name in the VM. Default: its key, or gpu1, gpu2 and so on.
	Name string `json:"name,omitempty"`
	// The resource that nodes advertise it as, such as nvidia.com/TU104GL_Tesla_T4.
	DeviceName string `json:"deviceName" required:"true" form:"scalar"`
}
