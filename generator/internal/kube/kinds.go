package kube

import (
	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

var named = schema.ParseGroupKind

// The kinds that code refers to by name.
var (
	Application            = named("Application.argoproj.io")
	Claim                  = named("PersistentVolumeClaim")
	ClusterInstancetype    = named("VirtualMachineClusterInstancetype.instancetype.kubevirt.io")
	ClusterPreference      = named("VirtualMachineClusterPreference.instancetype.kubevirt.io")
	ConfigMap              = named("ConfigMap")
	DataSource             = named("DataSource.cdi.kubevirt.io")
	DataVolume             = named("DataVolume.cdi.kubevirt.io")
	Instancetype           = named("VirtualMachineInstancetype.instancetype.kubevirt.io")
	Job                    = named("Job.batch")
	Machine                = named("Machine.machine.openshift.io")
	MachineAutoscaler      = named("MachineAutoscaler.autoscaling.openshift.io")
	MachineSet             = named("MachineSet.machine.openshift.io")
	Namespace              = named("Namespace")
	NetworkAttachment      = named("NetworkAttachmentDefinition.k8s.cni.cncf.io")
	OperatorGroup          = named("OperatorGroup.operators.coreos.com")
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
	Subscription           = named("Subscription.operators.coreos.com")
	VirtualMachine         = named("VirtualMachine.kubevirt.io")
	VirtualMachineInstance = named("VirtualMachineInstance.kubevirt.io")
	VolumeSnapshot         = named("VolumeSnapshot.snapshot.storage.k8s.io")
)

// These parts of a Cluster are no objects, but patches and plans name them as if they were.
var (
	InstallConfig = named("InstallConfig")
	AgentConfig   = named("AgentConfig")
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

// kinds is the table of kinds. To teach virtwave a kind, add its row.
func kinds() map[schema.GroupKind]*Kind {
	harmless, harmlessClusterWide := &Kind{Deletion: Harmless}, &Kind{Deletion: Harmless, ClusterScoped: true}
	const (
		template = "spec.template.spec"
		pooledVM = "spec.virtualMachineTemplate."
	)
	fixedSpec := []string{"spec"}
	roleGroup := untyped.Map{"roleRef.apiGroup": rbacv1.GroupName}
	clusterSetting := &Kind{ClusterScoped: true, Deletion: BreaksCluster, Loss: clusterConfig}
	return map[schema.GroupKind]*Kind{
		// Kubernetes.
		Claim: {
			Deletion: LosesData, Loss: diskData, Unawaited: true, Type: typeOf[corev1.PersistentVolumeClaim]("v1"),
			explicit: true, references: claimReferences,
		},
		PersistentVolume: {
			ClusterScoped: true, Deletion: LosesData, Loss: diskData, explicit: true, Storage: []string{"spec.claimRef"},
			Immutable: []string{"spec.csi", "spec.fc", "spec.hostPath", "spec.iscsi", "spec.local", "spec.nfs", "spec.volumeMode"},
			defaults:  untyped.Map{"spec.volumeMode": "Filesystem"},
		},
		Namespace: {
			ClusterScoped: true, Deletion: LosesData, Loss: disksInside, WithVMs: true, Type: typeOf[corev1.Namespace]("v1"),
			explicit: true, dropDefaults: dropNamespaceDefaults,
		},
		ConfigMap: {Deletion: Harmless, Type: typeOf[corev1.ConfigMap]("v1")},
		Secret: {
			Deletion: Harmless, Immutable: []string{"type"}, Type: typeOf[corev1.Secret]("v1"),
			defaults: untyped.Map{"type": "Opaque"}, dropDefaults: respellSecretData,
		},
		Service: {
			Deletion: Harmless, WithVMs: true, Type: typeOf[corev1.Service]("v1"), dropDefaults: dropTargetPorts,
			defaults: untyped.Map{
				"spec.type": "ClusterIP", "spec.sessionAffinity": "None", "spec.ipFamilyPolicy": "SingleStack",
				"spec.internalTrafficPolicy": "Cluster", "spec.externalTrafficPolicy": "Cluster",
				"spec.allocateLoadBalancerNodePorts": true, "spec.ports.*.protocol": "TCP",
			},
		},
		named("Node"):          {ClusterScoped: true, Deletion: BreaksCluster, Loss: nodeWorkloads},
		ServiceAccount:         harmless,
		named("Endpoints"):     harmless,
		named("LimitRange"):    harmless,
		Pod:                    {Deletion: Harmless, Immutable: fixedSpec, references: mountsAt("spec"), dropDefaults: dropPodDefaultsAt("spec")},
		named("ResourceQuota"): {Deletion: Harmless, Immutable: []string{"spec.scopes"}},
		named("CronJob.batch"): {Deletion: Harmless, references: mountsAt("spec.jobTemplate." + template)},
		Job: {
			Deletion: Harmless, references: mountsAt(template), dropDefaults: dropPodDefaultsAt(template),
			Immutable: []string{
				"spec.template", "spec.selector", "spec.completions", "spec.completionMode", "spec.podFailurePolicy",
				"spec.successPolicy", "spec.backoffLimitPerIndex", "spec.managedBy",
			},
			defaults: untyped.Map{"spec.completionMode": "NonIndexed"}, assumed: untyped.Map{"spec.completions": int64(1)},
		},
		named("ReplicaSet.apps"): {Immutable: []string{"spec.selector"}},
		named("DaemonSet.apps"):  {Deletion: Harmless, Immutable: []string{"spec.selector"}, references: mountsAt(template)},
		named("Deployment.apps"): {
			Deletion: Harmless, Immutable: []string{"spec.selector"}, Type: typeOf[appsv1.Deployment]("v1"),
			references: mountsAt(template),
		},
		named("StatefulSet.apps"): {
			Deletion: Harmless, Loss: "its claims with it", Type: typeOf[appsv1.StatefulSet]("v1"), data: statefulSetData,
			Immutable:  []string{"spec.selector", "spec.volumeClaimTemplates", "spec.serviceName", "spec.podManagementPolicy"},
			references: mountsAt(template),
			defaults: untyped.Map{
				"spec.podManagementPolicy": "OrderedReady", "spec.volumeClaimTemplates.*.spec.volumeMode": "Filesystem",
				"spec.volumeClaimTemplates.*.apiVersion": "v1", "spec.volumeClaimTemplates.*.kind": Claim.Kind,
			},
		},
		StorageClass: {
			ClusterScoped: true, Deletion: Harmless, Type: typeOf[storagev1.StorageClass]("v1"),
			Immutable: []string{"parameters", "provisioner", "reclaimPolicy", "volumeBindingMode"},
			defaults:  untyped.Map{"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
		},
		VolumeSnapshot: {
			Deletion: LosesData, Loss: savedState, Immutable: []string{"spec.source"},
			references: claimsAt(Reference{Optional: true}, "spec.source.persistentVolumeClaimName"),
		},
		named("VolumeSnapshotContent.snapshot.storage.k8s.io"): {
			ClusterScoped: true, Deletion: LosesData, Loss: savedState, Immutable: []string{"spec.source"},
		},
		named("VolumeSnapshotClass.snapshot.storage.k8s.io"): harmlessClusterWide,
		named("CustomResourceDefinition.apiextensions.k8s.io"): {
			ClusterScoped: true, Deletion: LosesData, Loss: "every object of the kind that it defines",
			Immutable: []string{"spec.scope"}, Storage: []string{"spec.versions.*.served"},
		},
		named("Role.rbac.authorization.k8s.io"): {Deletion: Harmless, Type: typeOf[rbacv1.Role]("v1")},
		named("RoleBinding.rbac.authorization.k8s.io"): {
			Deletion: Harmless, Immutable: []string{"roleRef"}, Type: typeOf[rbacv1.RoleBinding]("v1"), assumed: roleGroup,
		},
		named("ClusterRole.rbac.authorization.k8s.io"): {
			ClusterScoped: true, Deletion: Harmless, Type: typeOf[rbacv1.ClusterRole]("v1"),
		},
		named("ClusterRoleBinding.rbac.authorization.k8s.io"): {
			ClusterScoped: true, Deletion: Harmless, Immutable: []string{"roleRef"},
			Type: typeOf[rbacv1.ClusterRoleBinding]("v1"), assumed: roleGroup,
		},
		named("APIService.apiregistration.k8s.io"): {
			ClusterScoped: true, Deletion: Disrupts, Loss: "its API is no longer served",
		},
		PriorityClass: {
			ClusterScoped: true, Deletion: Harmless, Immutable: []string{"value", "preemptionPolicy"},
			defaults: untyped.Map{"preemptionPolicy": "PreemptLowerPriority"},
		},
		named("EndpointSlice.discovery.k8s.io"): {Deletion: Harmless, Immutable: []string{"addressType"}},
		named("IngressClass.networking.k8s.io"): {ClusterScoped: true, Deletion: Harmless, Immutable: []string{"spec.controller"}},
		named("RuntimeClass.node.k8s.io"):       {ClusterScoped: true, Deletion: Harmless, Immutable: []string{"handler"}},

		named("HorizontalPodAutoscaler.autoscaling"):                         harmless,
		named("PodDisruptionBudget.policy"):                                  harmless,
		named("Ingress.networking.k8s.io"):                                   harmless,
		named("NetworkPolicy.networking.k8s.io"):                             harmless,
		named("Gateway.gateway.networking.k8s.io"):                           {Deletion: Harmless, plural: "gateways"},
		named("HTTPRoute.gateway.networking.k8s.io"):                         harmless,
		named("MutatingWebhookConfiguration.admissionregistration.k8s.io"):   harmlessClusterWide,
		named("ValidatingWebhookConfiguration.admissionregistration.k8s.io"): harmlessClusterWide,

		// KubeVirt and CDI.
		VirtualMachine: {
			Deletion: StopsWorkloads, Loss: "the guest stops", Injected: true, Type: typeOf[kubevirtv1.VirtualMachine]("v1"),
			data: vmData, references: vmReferences, makes: vmMakes, dropDefaults: dropVMDefaults, canonical: canonicalVM,
			clusterOwned: inferredMatchers,
			assumed: untyped.Map{
				domain + "cpu.sockets": int64(1), domain + "cpu.cores": int64(1), domain + "cpu.threads": int64(1),
				domain + "devices.interfaces.*.model": "virtio", domain + "devices.disableHotplug": false,
				domain + "cpu.dedicatedCpuPlacement": false, domain + "cpu.isolateEmulatorThread": false,
				domain + "resources.overcommitGuestOverhead": false,
			},
		},
		// CDI refuses any edit to a DataVolume's spec, so Argo CD must never try one.
		DataVolume: {
			Deletion: LosesData, Loss: diskData, ClusterOwned: []string{"/spec"}, Unawaited: true, explicit: true,
			Type: typeOf[cdiv1.DataVolume]("v1beta1"), references: dataVolumeReferences, makes: makesOwnName(Claim),
		},
		VirtualMachineInstance: {
			Deletion: StopsWorkloads, Loss: "the guest stops", Immutable: fixedSpec, references: mountsAt("spec"),
		},
		named("VirtualMachineInstanceReplicaSet.kubevirt.io"): {Deletion: StopsWorkloads, Loss: "its guests stop", references: mountsAt(template)},
		named("VirtualMachinePool.pool.kubevirt.io"): {
			Deletion: LosesData, Loss: "its VMs and their disks", Immutable: []string{"spec.selector"},
			Storage: []string{
				pooledVM + "spec.dataVolumeTemplates", pooledVM + template + ".volumes.*.dataVolume",
				pooledVM + domain + "devices.tpm.persistent", pooledVM + domain + "firmware.bootloader.efi.persistent",
			},
			references: mountsAt(pooledVM+template, pooledVM+"spec.dataVolumeTemplates.*.spec.source.pvc.name"),
		},
		named("VirtualMachineSnapshot.snapshot.kubevirt.io"): {
			Deletion: LosesData, Loss: savedState, Immutable: fixedSpec,
		},
		named("VirtualMachineSnapshotContent.snapshot.kubevirt.io"): {Deletion: LosesData, Loss: savedState},
		named("VirtualMachineExport.export.kubevirt.io"):            {Deletion: Harmless, Immutable: fixedSpec},
		named("VirtualMachineInstanceMigration.kubevirt.io"):        {Deletion: Harmless, Immutable: fixedSpec},
		named("DataImportCron.cdi.kubevirt.io"):                     {Immutable: fixedSpec, Type: partOf[cdiv1.DataImportCronSpec]("v1beta1")},
		named("VolumeImportSource.cdi.kubevirt.io"):                 {Immutable: fixedSpec},
		named("MigrationPolicy.migrations.kubevirt.io"):             harmlessClusterWide,
		Restore:                       {Deletion: Harmless, Immutable: fixedSpec},
		Instancetype:                  {Deletion: Harmless, WithVMs: true},
		Preference:                    {Deletion: Harmless, WithVMs: true},
		ClusterInstancetype:           harmlessClusterWide,
		ClusterPreference:             harmlessClusterWide,
		DataSource:                    {Deletion: Harmless, WithVMs: true, references: claimsAt(Reference{Optional: true}, "spec.source.pvc.name")},
		named("KubeVirt.kubevirt.io"): {Deletion: LosesData, Loss: everyVM},
		named("CDI.cdi.kubevirt.io"):  {ClusterScoped: true, Deletion: LosesData, Loss: "every DataVolume with it"},
		named("HyperConverged.hco.kubevirt.io"): {
			Deletion: LosesData, Loss: everyVM, Type: partOf[apis.HyperConvergedSpec]("v1beta1"), exclusive: onlyOne,
			specs: outlined("hyperconverged"),
		},
		named("HostPathProvisioner.hostpathprovisioner.kubevirt.io"): {
			ClusterScoped: true, Deletion: LosesData, Loss: storedDisks, Storage: []string{"spec.storagePools", "spec.pathConfig"},
		},

		// Networks.
		NetworkAttachment: {Deletion: Harmless, WithVMs: true, plural: "network-attachment-definitions"},
		named("UserDefinedNetwork.k8s.ovn.org"): {
			Deletion: Disrupts, Loss: "the VMs on it lose that network", WithVMs: true, Immutable: fixedSpec,
			makes: makesOwnName(NetworkAttachment),
		},
		named("ClusterUserDefinedNetwork.k8s.ovn.org"): {
			ClusterScoped: true, Deletion: Disrupts, Loss: "the VMs on it lose that network", Immutable: []string{"spec.network"},
		},
		named("EgressIP.k8s.ovn.org"):               harmlessClusterWide,
		named("EgressFirewall.k8s.ovn.org"):         harmless,
		named("MultiNetworkPolicy.k8s.cni.cncf.io"): {Deletion: Harmless, plural: "multi-networkpolicies"},
		named("NMState.nmstate.io"): {
			ClusterScoped: true, Deletion: Harmless, specs: outlined("nmstate"),
		},
		named("NodeNetworkConfigurationPolicy.nmstate.io"): harmlessClusterWide,

		// Storage and backup.
		StorageCluster: {
			Deletion: LosesData, Loss: disksInside, Type: partOf[apis.StorageClusterSpec]("v1"),
			Storage: []string{"spec.storageDeviceSets.*.count", "spec.storageDeviceSets.*.replica", "spec.externalStorage"},
			specs:   outlined("storagecluster"),
		},
		named("StorageSystem.odf.openshift.io"): {
			Deletion: LosesData, Loss: "it can take the StorageCluster along", Type: partOf[apis.StorageSystemSpec]("v1alpha1"),
		},
		named("LVMCluster.lvm.topolvm.io"): {
			Deletion: LosesData, Loss: storedDisks, exclusive: onlyOne,
			Immutable: []string{"spec.storage.deviceClasses.*.fstype"},
			defaults:  untyped.Map{"spec.storage.deviceClasses.*.fstype": "xfs"},
			Storage: []string{
				"spec.storage.deviceClasses.*.deviceSelector", "spec.storage.deviceClasses.*.nodeSelector",
				"spec.storage.deviceClasses.*.thinPoolConfig.name",
			},
			specs: outlined("lvmcluster"),
		},
		named("LocalVolume.local.storage.openshift.io"): {
			Deletion: LosesData, Loss: "the volumes that it made", Storage: []string{"spec.storageClassDevices", "spec.nodeSelector"},
		},
		named("LocalVolumeSet.local.storage.openshift.io"): {
			Deletion: LosesData, Loss: "the volumes that it made", Storage: []string{"spec.deviceInclusionSpec", "spec.nodeSelector"},
			specs: outlined("localvolumeset"),
		},
		named("CephCluster.ceph.rook.io"): {
			Deletion: LosesData, Loss: storedDisks, Storage: []string{"spec.storage", "spec.dataDirHostPath", "spec.cleanupPolicy"},
		},
		named("CephBlockPool.ceph.rook.io"):        {Deletion: LosesData, Loss: storedDisks, Storage: []string{"spec.replicated", "spec.erasureCoded"}},
		named("CephFilesystem.ceph.rook.io"):       {Deletion: LosesData, Loss: storedDisks, Storage: []string{"spec.dataPools", "spec.metadataPool"}},
		named("CephObjectStore.ceph.rook.io"):      {Deletion: LosesData, Loss: "its buckets with it"},
		named("NooBaa.noobaa.io"):                  {Deletion: LosesData, Loss: "its buckets with it"},
		named("ObjectBucketClaim.objectbucket.io"): {Deletion: LosesData, Loss: "its bucket with it"},
		named("ClusterCSIDriver.operator.openshift.io"): {
			ClusterScoped: true, Deletion: Disrupts, Loss: "its volumes can no longer be mounted",
			Type:  partOf[apis.ClusterCSIDriverSpec]("v1"),
			specs: outlined("clustercsidriver"),
		},

		// OpenShift.
		Project: {ClusterScoped: true, Deletion: LosesData, Loss: disksInside, makes: makesOwnName(Namespace)},
		Route: {
			Deletion: Harmless, WithVMs: true, Type: typeOf[routev1.Route]("v1"), Immutable: []string{"spec.wildcardPolicy"},
			defaults: untyped.Map{
				"spec.wildcardPolicy": "None", "spec.host": "", "spec.to.kind": "Service", "spec.to.weight": int64(100),
			},
		},
		named("IngressController.operator.openshift.io"): {Deletion: BreaksCluster, Loss: "its Routes stop answering"},
		named("APIServer.config.openshift.io"):           clusterSetting,
		named("ClusterVersion.config.openshift.io"):      clusterSetting,
		named("Image.config.openshift.io"):               clusterSetting,
		named("Ingress.config.openshift.io"):             clusterSetting,
		named("Network.config.openshift.io"):             clusterSetting,
		named("Network.operator.openshift.io"):           clusterSetting,
		named("OAuth.config.openshift.io"):               clusterSetting,
		named("OperatorHub.config.openshift.io"):         clusterSetting,
		named("Proxy.config.openshift.io"):               clusterSetting,
		named("Scheduler.config.openshift.io"):           clusterSetting,
		named("Config.imageregistry.operator.openshift.io"): {
			ClusterScoped: true, Deletion: LosesData, Loss: "the registry's storage with it",
			Storage: []string{"spec.storage", "spec.managementState"},
		},
		named("SecurityContextConstraints.security.openshift.io"): {
			ClusterScoped: true, Deletion: Disrupts, Loss: "pods that need it can no longer start",
			plural: "securitycontextconstraints",
		},
		named("ClusterResourceQuota.quota.openshift.io"):  harmlessClusterWide,
		named("Group.user.openshift.io"):                  harmlessClusterWide,
		named("ConsoleLink.console.openshift.io"):         harmlessClusterWide,
		named("ConsoleNotification.console.openshift.io"): harmlessClusterWide,
		named("Template.template.openshift.io"):           harmless,
		named("AlertmanagerConfig.monitoring.coreos.com"): harmless,
		named("PodMonitor.monitoring.coreos.com"):         harmless,
		named("PrometheusRule.monitoring.coreos.com"):     harmless,
		named("ServiceMonitor.monitoring.coreos.com"):     harmless,

		// Machines.
		MachineSet: {
			Deletion: StopsWorkloads, Loss: "its nodes with it", Type: typeOf[machinev1.MachineSet]("v1beta1"),
			data: machineSetData, dropDefaults: dropProviderDefaults,
			defaults: untyped.Map{"spec.template.spec.lifecycleHooks": untyped.Map{}, "spec.template.spec.taints.*.value": ""},
		},
		named("AWSMachineProviderConfig.machine.openshift.io"): {
			Type: typeOf[machinev1.AWSMachineProviderConfig]("v1beta1"),
			defaults: untyped.Map{
				"deviceIndex": int64(0), "capacityReservationId": "", "metadataServiceOptions": untyped.Map{},
				"blockDevices.*.ebs.iops": int64(0), "blockDevices.*.ebs.kmsKey": untyped.Map{},
				"blockDevices.*.ebs.kmsKey.arn": "",
			},
		},
		Machine: {Deletion: StopsWorkloads, Loss: nodeWorkloads},
		named("MachineHealthCheck.machine.openshift.io"): {Deletion: Harmless, Type: typeOf[machinev1.MachineHealthCheck]("v1beta1")},
		named("BareMetalHost.metal3.io"):                 {Deletion: LosesData, Loss: "the host is erased", Storage: []string{"spec.image", "spec.raid"}},
		MachineAutoscaler:                                {Deletion: Harmless, Type: typeOf[apis.Object[apis.MachineAutoscalerSpec]]("v1beta1")},
		named("ClusterAutoscaler.autoscaling.openshift.io"): {
			ClusterScoped: true, Deletion: Harmless, Type: partOf[apis.ClusterAutoscalerSpec]("v1"),
			specs: outlined("clusterautoscaler"),
		},
		named("MachineConfig.machineconfiguration.openshift.io"): {
			ClusterScoped: true, Deletion: StopsWorkloads, Loss: "its pool's nodes reboot",
		},
		named("KubeletConfig.machineconfiguration.openshift.io"): {
			ClusterScoped: true, Deletion: StopsWorkloads, Loss: "its pool's nodes reboot",
		},
		named("MachineConfigPool.machineconfiguration.openshift.io"): {
			ClusterScoped: true, Deletion: BreaksCluster, Loss: "its nodes lose their configuration",
		},

		// Operators. Deleting a Subscription leaves the operator running.
		Subscription: {
			Deletion: Harmless, Type: partOf[apis.SubscriptionSpec]("v1alpha1"), exclusive: subscribedPackage,
			specs: outlined("subscription"),
		},
		OperatorGroup: {
			Deletion: Harmless, Type: partOf[apis.OperatorGroupSpec]("v1"), exclusive: onlyOne, specs: outlined("operatorgroup"),
		},
		named("CatalogSource.operators.coreos.com"): {
			Deletion: Harmless, specs: outlined("catalogsource"),
		},
		named("NodeFeatureDiscovery.nfd.openshift.io"): {
			Deletion: Harmless, Type: partOf[apis.NodeFeatureDiscoverySpec]("v1"), specs: outlined("nodefeaturediscovery"),
		},
		named("ClusterPolicy.nvidia.com"): {
			ClusterScoped: true, Deletion: Disrupts, Loss: "the GPUs lose their driver", Type: partOf[apis.ClusterPolicySpec]("v1"),
			specs: outlined("clusterpolicy"),
		},
		named("ClusterPolicy.kyverno.io"): {ClusterScoped: true},

		// Argo CD. What an Application deletes depends on its finalizer.
		Application: {
			Deletion: Harmless, canonical: canonicalApplication,
			Type: Type{Version: "v1alpha1", New: func() any { return new(apis.Application) }, Partial: true},
		},
		named("ArgoCD.argoproj.io"): {
			Deletion: BreaksCluster, Loss: "nothing is synced any more", Type: partOf[apis.ArgoCDSpec]("v1beta1"),
			specs: outlined("argocd"),
		},

		// Secrets and certificates.
		named("ExternalSecret.external-secrets.io"):        {Deletion: Harmless, WithVMs: true, makes: externalSecretMakes},
		named("SecretStore.external-secrets.io"):           harmless,
		named("ClusterSecretStore.external-secrets.io"):    harmlessClusterWide,
		named("ClusterExternalSecret.external-secrets.io"): {ClusterScoped: true, Deletion: Disrupts, Loss: "its Secrets with it"},
		named("SealedSecret.bitnami.com"):                  {Deletion: Harmless, WithVMs: true, makes: makesOwnName(Secret)},
		named("Certificate.cert-manager.io"):               harmless,
		named("Issuer.cert-manager.io"):                    harmless,
		named("ClusterIssuer.cert-manager.io"):             harmlessClusterWide,

		// What the installer reads.
		InstallConfig: {
			defaults: untyped.Map{"fips": false, "sshKey": "", "additionalTrustBundlePolicy": "Proxyonly"},
			assumed: untyped.Map{
				"publish": "External", "controlPlane.hyperthreading": "Enabled", "compute.*.hyperthreading": "Enabled",
				"controlPlane.architecture": "amd64", "compute.*.architecture": "amd64",
			},
		},
		AgentConfig: {canonical: canonicalAgentConfig},
	}
}

func onlyOne(Body) string { return "" }

func subscribedPackage(body Body) string { return textAt(body, "spec", "name") }
