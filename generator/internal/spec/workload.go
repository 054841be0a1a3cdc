package spec

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/document"
)

// Workload describes the VMs of one namespace, with their disks, Services and Routes.
type Workload struct {
	Header
	// The VMs and how they are delivered.
	Spec WorkloadSpec `json:"spec" required:"true"`

	// Cluster is the spec that spec.cluster names, or nil.
	Cluster *Cluster `json:"-"`
	// ListedBy are the Clusters of this run that list it.
	ListedBy []*Cluster `json:"-"`
	// Groups are the entries of spec.vms, sorted by name.
	Groups []*VMGroup `json:"-"`
}

// Shared implements Spec.
func (w *Workload) Shared() *Common { return &w.Spec.Common }

// WorkloadSpec is the body of a Workload.
type WorkloadSpec struct {
	Common
	// A Cluster spec. The VMs are checked against it, and it supplies gitops (but for path and name), storage and sshKeys.
	Cluster string `json:"cluster,omitempty"`
	// The VMs' namespace. Default metadata.name.
	Namespace string `json:"namespace,omitempty"`
	// Set it to false if the Namespace is someone else's. Default true.
	CreateNamespace *bool `json:"createNamespace,omitempty"`
	// Any VM field, merged under every entry of vms.
	Defaults *VM `json:"defaults,omitempty"`
	// The VMs, by name.
	VMs map[string]*VM `json:"vms,omitempty"`
}

// VMGroup is one entry of vms: a lone VM, or several behind one Service.
type VMGroup struct {
	Name string
	*VM
	Machines []Machine
}

// IsRetired reports whether the group has VMs, and all of them are retired.
func (g *VMGroup) IsRetired() bool {
	return len(g.Machines) > 0 && !slices.ContainsFunc(g.Machines, func(m Machine) bool { return !m.Retired })
}

// Machine is one VirtualMachine. Those made by count share their settings.
type Machine struct {
	Name string
	*VM
	// Former is Formerly, or "" if that cannot be this VM's.
	Former string
}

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
	// Makes <name>-0, <name>-1 and so on, behind one Service. Adding it, even as 1, renames the VM.
	Count *int `json:"count,omitempty"`
	// Makes <name>-<key> for each key, behind one Service. Each entry holds that VM's own fields.
	Instances map[string]*VM `json:"instances,omitempty"`
	// The name that the VM was created under. It keeps that name's disks, UUID and derived MACs, so the line must stay.
	Formerly string `json:"formerly,omitempty"`
	// Deletes the VM, with its Secrets, Service and Routes, and keeps its disks. Without the line, the same VM comes back.
	Retired bool `json:"retired,omitempty"`
	// For a VM that existed before its spec: render only what is written, without virtwave's own UUID, CPU, size, network, bus, serial, device or label defaults.
	Adopted bool `json:"adopted,omitempty"`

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
	// Changes to this VM's objects, applied before the spec's own patches.
	Patches []Patch `json:"patches,omitempty"`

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
