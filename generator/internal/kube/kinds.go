package kube

import (
	"maps"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

var named = schema.ParseGroupKind

// The kinds that code refers to by name.
var (
	AddressPool            = named("IPAddressPool.metallb.io")
	Application            = named("Application.argoproj.io")
	BackupApplication      = named("DataProtectionApplication.oadp.openshift.io")
	BackupSchedule         = named("Schedule.velero.io")
	CatalogSource          = named("CatalogSource.operators.coreos.com")
	Claim                  = named("PersistentVolumeClaim")
	ClusterAutoscaler      = named("ClusterAutoscaler.autoscaling.openshift.io")
	ClusterInstancetype    = named("VirtualMachineClusterInstancetype.instancetype.kubevirt.io")
	ClusterNetwork         = named("ClusterUserDefinedNetwork.k8s.ovn.org")
	ClusterPreference      = named("VirtualMachineClusterPreference.instancetype.kubevirt.io")
	ClusterVersion         = named("ClusterVersion.config.openshift.io")
	ConfigMap              = named("ConfigMap")
	ContentSourcePolicy    = named("ImageContentSourcePolicy.operator.openshift.io")
	DataSource             = named("DataSource.cdi.kubevirt.io")
	DataVolume             = named("DataVolume.cdi.kubevirt.io")
	DigestMirrorSet        = named("ImageDigestMirrorSet.config.openshift.io")
	HyperConverged         = named("HyperConverged.hco.kubevirt.io")
	Instancetype           = named("VirtualMachineInstancetype.instancetype.kubevirt.io")
	Job                    = named("Job.batch")
	KubeletConfig          = named("KubeletConfig.machineconfiguration.openshift.io")
	LocalVolumeSet         = named("LocalVolumeSet.local.storage.openshift.io")
	LVMCluster             = named("LVMCluster.lvm.topolvm.io")
	Machine                = named("Machine.machine.openshift.io")
	MachineAutoscaler      = named("MachineAutoscaler.autoscaling.openshift.io")
	MachineConfig          = named("MachineConfig.machineconfiguration.openshift.io")
	MachineSet             = named("MachineSet.machine.openshift.io")
	Namespace              = named("Namespace")
	NetworkAttachment      = named("NetworkAttachmentDefinition.k8s.cni.cncf.io")
	NodeHealthCheck        = named("NodeHealthCheck.remediation.medik8s.io")
	NodeNetworkPolicy      = named("NodeNetworkConfigurationPolicy.nmstate.io")
	OperatorGroup          = named("OperatorGroup.operators.coreos.com")
	OperatorHub            = named("OperatorHub.config.openshift.io")
	PersistentVolume       = named("PersistentVolume")
	Pod                    = named("Pod")
	Preference             = named("VirtualMachinePreference.instancetype.kubevirt.io")
	PriorityClass          = named("PriorityClass.scheduling.k8s.io")
	Project                = named("Project.project.openshift.io")
	Restore                = named("VirtualMachineRestore.snapshot.kubevirt.io")
	Route                  = named("Route.route.openshift.io")
	Secret                 = named("Secret")
	Service                = named("Service")
	ServiceAccount         = named("ServiceAccount")
	StorageClass           = named("StorageClass.storage.k8s.io")
	StorageCluster         = named("StorageCluster.ocs.openshift.io")
	StorageSystem          = named("StorageSystem.odf.openshift.io")
	Subscription           = named("Subscription.operators.coreos.com")
	TagMirrorSet           = named("ImageTagMirrorSet.config.openshift.io")
	VirtualMachine         = named("VirtualMachine.kubevirt.io")
	VirtualMachineInstance = named("VirtualMachineInstance.kubevirt.io")
	VolumeSnapshot         = named("VolumeSnapshot.snapshot.storage.k8s.io")
)

// These parts of a Cluster are no objects, but patches and plans name them as if they were.
var (
	InstallConfig = named("InstallConfig")
	AgentConfig   = named("AgentConfig")
	NodesConfig   = named("NodesConfig")
	HybridOverlay = named("Network")
	ManagedPool   = named("MachinePool")
)

// MachineNamespace holds the objects of the machine API.
const MachineNamespace = "openshift-machine-api"

// What several kinds lose.
const (
	diskData      = "all data on the disk with it"
	disksInside   = "every disk in it"
	storedDisks   = "every disk that it stores"
	everyVM       = "KubeVirt with it, which takes every VM along"
	savedState    = "the data that it saved"
	clusterConfig = "the cluster cannot work without it"
	nodeWorkloads = "whatever runs on the node stops"
)

// Reboots is what any change to a pool's configuration does.
const Reboots = "its pool's nodes are drained and reboot one by one"

const podTemplate = "spec.template.spec"

// What several rows share.
var (
	harmless            = &Kind{Deletion: Harmless}
	harmlessClusterWide = &Kind{Deletion: Harmless, ClusterScoped: true}
	fixedSpec           = []string{"spec"}
)

type rows = map[schema.GroupKind]*Kind

// subjects are the parts of the table of kinds. To teach virtwave a kind, add its row to one, in its kinds_*.go.
func subjects() []rows {
	return []rows{
		kubernetesKinds(), kubeVirtKinds(), networkKinds(), storageKinds(), openShiftKinds(), machineKinds(), operatorKinds(),
	}
}

func kinds() rows {
	all := rows{}
	for _, subject := range subjects() {
		maps.Copy(all, subject)
	}
	return all
}

func onlyOne(Body) string { return "" }
