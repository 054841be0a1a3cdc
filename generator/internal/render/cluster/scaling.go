package cluster

import (
	"cmp"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// isAutoscaled is false for a zone that the pool's maximum does not stretch to: a MachineAutoscaler needs at least 1.
func (z zonal) isAutoscaled() bool { return z.pool.Autoscale != nil && z.share.Max > 0 }

// replicas leaves the count to the autoscaler where it can, and the MachineSet then starts with one machine.
// But the autoscaler never grows a set to its minimum, so a larger one is written where no sync would put it back.
func (z zonal) replicas(driftIsIgnored bool) *int32 {
	isWritten := z.pool.Replicas != nil || len(z.pool.Zones.Replicas) > 0
	if z.isAutoscaled() && !isWritten && (z.share.Min <= 1 || !driftIsIgnored) {
		return nil
	}
	return new(int32(z.share.Replicas))
}

func (z zonal) autoscaler() kube.Body {
	name := z.name()
	if own := z.pool.Autoscale.Name; own != "" {
		name = z.pool.NameInZone(own, z.suffix())
	}
	return apis.NewMachineAutoscaler(kube.MachineNamespace, name, apis.MachineAutoscalerSpec{
		MinReplicas:    &z.share.Min,
		MaxReplicas:    z.share.Max,
		ScaleTargetRef: apis.ScaleTarget{TypeMeta: metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: "MachineSet"}, Name: z.name()},
	})
}

func clusterAutoscaler() kube.Body {
	return apis.New("autoscaling.openshift.io/v1", "ClusterAutoscaler", "", "default", apis.ClusterAutoscalerSpec{
		BalanceSimilarNodeGroups: true,
		ScaleDown:                apis.Switch{Enabled: true},
	})
}

func (z zonal) healthCheck(hardware platform.Hardware) *machinev1.MachineHealthCheck {
	startup, unready := 10*time.Minute, metav1.Duration{Duration: 5 * time.Minute}
	// Metal has been seen to take half an hour to join, and it reboots slowly in every upgrade. Windows is set up over SSH after it boots.
	if hardware.IsMetal || z.pool.OS == spec.Windows {
		startup, unready.Duration = 50*time.Minute, 30*time.Minute
	}
	written := z.pool.HealthCheck
	if timeout, err := time.ParseDuration(written.NodeStartupTimeout); err == nil {
		startup = timeout
	}
	return &machinev1.MachineHealthCheck{
		TypeMeta:   metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: "MachineHealthCheck"},
		ObjectMeta: metav1.ObjectMeta{Name: z.name(), Namespace: kube.MachineNamespace},
		Spec: machinev1.MachineHealthCheckSpec{
			Selector: metav1.LabelSelector{MatchLabels: z.selector()},
			UnhealthyConditions: []machinev1.UnhealthyCondition{
				{Type: corev1.NodeReady, Status: corev1.ConditionFalse, Timeout: unready},
				{Type: corev1.NodeReady, Status: corev1.ConditionUnknown, Timeout: unready},
			},
			// A count, because 40% of one or two machines rounds down to never.
			MaxUnhealthy:       cmp.Or(written.MaxUnhealthy, new(intstr.FromInt(max(1, z.share.Max*2/5)))),
			NodeStartupTimeout: &metav1.Duration{Duration: startup},
		},
	}
}
