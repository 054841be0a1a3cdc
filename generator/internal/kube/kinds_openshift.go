package kube

import (
	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"

	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

func openShiftKinds() rows {
	clusterSetting := &Kind{ClusterScoped: true, Deletion: BreaksCluster, Loss: clusterConfig}
	mirrors := &Kind{ClusterScoped: true, Deletion: StopsWorkloads, Loss: "the nodes are drained, and no longer pull from its mirrors"}
	return rows{
		Project: {ClusterScoped: true, Deletion: LosesData, Loss: disksInside, makes: makesOwnName(Namespace)},
		Route: {
			Deletion: Harmless, WithVMs: true, Type: typeOf[routev1.Route]("v1"), Immutable: []string{"spec.wildcardPolicy"},
			defaults: untyped.Map{
				"spec.wildcardPolicy": "None", "spec.host": "", "spec.to.kind": "Service", "spec.to.weight": int64(100),
			},
		},
		named("IngressController.operator.openshift.io"): {Deletion: BreaksCluster, Loss: "its Routes stop answering"},
		named("APIServer.config.openshift.io"):           clusterSetting,
		ClusterVersion: {
			ClusterScoped: true, Deletion: BreaksCluster, Loss: clusterConfig, specs: outlined("clusterversion"),
		},
		named("Image.config.openshift.io"):     clusterSetting,
		named("Ingress.config.openshift.io"):   clusterSetting,
		named("Network.config.openshift.io"):   clusterSetting,
		named("Network.operator.openshift.io"): clusterSetting,
		named("OAuth.config.openshift.io"):     clusterSetting,
		OperatorHub: {
			ClusterScoped: true, Deletion: BreaksCluster, Loss: clusterConfig, specs: outlined("operatorhub"),
		},
		named("Proxy.config.openshift.io"):     clusterSetting,
		named("Scheduler.config.openshift.io"): clusterSetting,
		DigestMirrorSet:                        mirrors,
		TagMirrorSet:                           mirrors,
		ContentSourcePolicy:                    mirrors,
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

func machineKinds() rows {
	remediation := &Kind{Deletion: Disrupts, Loss: "a NodeHealthCheck that names it is disabled"}
	return rows{
		MachineSet: {
			Deletion: StopsWorkloads, Loss: "its nodes with it", Type: typeOf[machinev1.MachineSet]("v1beta1"),
			data: machineSetData,
			// Each platform knows its own providerSpec.
			defaults: untyped.Map{
				"spec.template.spec.lifecycleHooks": untyped.Map{}, "spec.template.spec.taints.*.value": "",
				"spec.authoritativeAPI": "MachineAPI", "spec.template.spec.authoritativeAPI": "MachineAPI",
			},
		},
		Machine: {Deletion: StopsWorkloads, Loss: nodeWorkloads},
		named("MachineHealthCheck.machine.openshift.io"): {Deletion: Harmless, Type: typeOf[machinev1.MachineHealthCheck]("v1beta1")},
		named("BareMetalHost.metal3.io"): {
			Deletion: LosesData, Loss: "the host is erased", Storage: []string{"spec.image", "spec.raid"},
		},
		MachineAutoscaler: {
			Deletion: Harmless, Type: typeOf[apis.Object[apis.MachineAutoscalerSpec]]("v1beta1"),
		},
		ClusterAutoscaler: {
			ClusterScoped: true, Deletion: Harmless, Type: partOf[apis.ClusterAutoscalerSpec]("v1"),
			specs: outlined("clusterautoscaler"),
		},
		MachineConfig: {
			ClusterScoped: true, Deletion: StopsWorkloads, Loss: Reboots,
			specs: outlined("machineconfig"),
		},
		KubeletConfig: {
			ClusterScoped: true, Deletion: StopsWorkloads, Loss: Reboots,
		},
		named("MachineConfigPool.machineconfiguration.openshift.io"): {
			ClusterScoped: true, Deletion: BreaksCluster, Loss: "its nodes lose their configuration",
		},

		// Remediation and rebalancing.
		NodeHealthCheck: {
			ClusterScoped: true, Deletion: Disrupts, Loss: "a dead node's VMs no longer restart elsewhere", specs: outlined("nodehealthcheck"),
		},
		named("SelfNodeRemediationTemplate.self-node-remediation.medik8s.io"):       remediation,
		named("FenceAgentsRemediationTemplate.fence-agents-remediation.medik8s.io"): remediation,
		named("KubeDescheduler.operator.openshift.io"):                              harmless,
	}
}
