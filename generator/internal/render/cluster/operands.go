package cluster

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func hyperConverged(c *spec.Cluster, i installation) []kube.Body {
	return []kube.Body{apis.New("hco.kubevirt.io/v1beta1", "HyperConverged", i.namespace, "kubevirt-hyperconverged", apis.HyperConvergedSpec{
		Workloads: apis.HyperConvergedWorkloads{NodePlacement: tolerating(c, runsVMs)},
	})}
}

func runsVMs(hardware platform.Hardware) bool { return hardware.RunsVMs }

// tolerating tolerates the taints of the Linux pools of some hardware, if they have any, beside those to keep.
func tolerating(c *spec.Cluster, matches func(platform.Hardware) bool, keep ...corev1.Toleration) apis.Tolerating {
	tolerations, on := keep, platforms.Of(c)
	for _, pool := range c.Spec.AllPools {
		if pool.OS == spec.Windows || !matches(on.Hardware(pool)) {
			continue
		}
		for _, taint := range pool.NodeTaints {
			if toleration := (corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpExists, Effect: taint.Effect}); !slices.Contains(tolerations, toleration) {
				tolerations = append(tolerations, toleration)
			}
		}
	}
	return apis.Tolerating{Tolerations: tolerations}
}

// odfNodes is how many copies ODF keeps, each on a node of its own.
const odfNodes = 3

func odfDeviceClass(c *spec.Cluster, settings *spec.Operator) string {
	return cmp.Or(settings.StorageClass, platforms.Of(c).Traits().BlockClass, "localblock")
}

func storageCluster(c *spec.Cluster, i installation) []kube.Body {
	const name = "ocs-storagecluster"
	size := i.settings.Size
	if size.IsZero() {
		size = resource.MustParse("512Gi")
	}
	operands := []kube.Body{apis.New("ocs.openshift.io/v1", "StorageCluster", i.namespace, name, apis.StorageClusterSpec{
		StorageDeviceSets: []apis.StorageDeviceSet{{
			Name: "ocs-deviceset", Count: 1, Replica: odfNodes, Portable: platforms.Of(c).Traits().BlockClass != "",
			DataPVCTemplate: corev1.PersistentVolumeClaimTemplate{Spec: corev1.PersistentVolumeClaimSpec{
				AccessModes:      []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
				VolumeMode:       new(corev1.PersistentVolumeBlock),
				StorageClassName: new(odfDeviceClass(c, i.settings)),
				Resources:        corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}},
			}},
		}},
	})}
	if !c.Spec.Release.AtLeast(4, 19) {
		operands = append(operands, apis.New("odf.openshift.io/v1alpha1", "StorageSystem", i.namespace, name+"-storagesystem",
			apis.StorageSystemSpec{Kind: "storagecluster.ocs.openshift.io/v1", Name: name, Namespace: i.namespace}))
	}
	return operands
}

// nfdConfig gives the label that NVIDIA's operator looks for, feature.node.kubernetes.io/pci-10de.present.
const nfdConfig = `sources:
  pci:
    deviceClassWhitelist: ["0200", "03", "12"]
    deviceLabelFields: [vendor]
`

// nfdImage is "" from 4.17, when the operator picks its own, and for a build that is not Red Hat's.
func nfdImage(c *spec.Cluster, i installation) string {
	const repository = "registry.redhat.io/openshift4/ose-node-feature-discovery"
	switch release := c.Spec.Release; {
	case release.AtLeast(4, 17) || c.Spec.Distribution == spec.OKD || i.catalog == "community-operators":
		return ""
	case release.AtLeast(4, 15):
		return repository + "-rhel9:v" + release.String()
	default:
		return repository + ":v" + release.String()
	}
}

func nodeFeatureDiscovery(c *spec.Cluster, i installation) []kube.Body {
	return []kube.Body{apis.New("nfd.openshift.io/v1", "NodeFeatureDiscovery", i.namespace, "nfd-instance", apis.NodeFeatureDiscoverySpec{
		Operand:      apis.NFDOperand{Image: nfdImage(c, i), ServicePort: 12000},
		WorkerConfig: apis.NFDWorkerConfig{ConfigData: nfdConfig},
	})}
}

// mayHaveNVIDIA gives a type that virtwave does not know the benefit of the doubt.
func mayHaveNVIDIA(hardware platform.Hardware) bool { return !hardware.LacksNVIDIA }

func clusterPolicy(c *spec.Cluster, _ installation) []kube.Body {
	on := apis.Switch{Enabled: true}
	// Listing tolerations replaces the operator's own.
	own := corev1.Toleration{Key: "nvidia.com/gpu", Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}
	return []kube.Body{apis.New("nvidia.com/v1", "ClusterPolicy", "", "gpu-cluster-policy", apis.ClusterPolicySpec{
		Operator:   apis.GPUOperator{UseDriverToolkit: true},
		DaemonSets: tolerating(c, mayHaveNVIDIA, own),
		Driver:     on, Toolkit: on, DevicePlugin: on, DCGM: on, DCGMExporter: on, GFD: on, NodeStatusExporter: on,
	})}
}

func efsDriver(_ *spec.Cluster, i installation) []kube.Body {
	const driver = "efs.csi.aws.com"
	return []kube.Body{
		apis.New("operator.openshift.io/v1", "ClusterCSIDriver", "", driver, apis.ClusterCSIDriverSpec{ManagementState: "Managed"}),
		&storagev1.StorageClass{
			TypeMeta:    metav1.TypeMeta{APIVersion: storagev1.SchemeGroupVersion.String(), Kind: "StorageClass"},
			ObjectMeta:  metav1.ObjectMeta{Name: spec.EFSClass},
			Provisioner: driver,
			Parameters:  map[string]string{"provisioningMode": "efs-ap", "fileSystemId": i.settings.FileSystemID, "directoryPerms": "700"},
		},
	}
}

func nmState(*spec.Cluster, installation) []kube.Body {
	return []kube.Body{apis.New("nmstate.io/v1", "NMState", "", "nmstate", struct{}{})}
}
