package verify

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// problems are reasons for a cluster to refuse an object, each as "what is wrong; what to do".
type problems []string

func (p *problems) when(wrong bool, format string, args ...any) {
	if wrong {
		*p = append(*p, fmt.Sprintf(format, args...))
	}
}

// countSet counts the members that are set in one of the API's unions of pointers.
func countSet(union any) (count int) {
	for _, member := range reflect.ValueOf(union).Fields() {
		if !member.IsZero() {
			count++
		}
	}
	return count
}

func (p *problems) inLabels(labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		p.when(len(validation.IsQualifiedName(key))+len(validation.IsValidLabelValue(labels[key])) > 0,
			"the label %q is malformed; use up to 63 letters, digits and -_. in its name and value", key)
	}
}

func (p *problems) inDataVolume(volume cdiv1.DataVolumeSpec) {
	p.when((volume.PVC == nil) == (volume.Storage == nil), "a DataVolume needs exactly one of pvc and storage; keep one")
	p.when(volume.PVC != nil && len(volume.PVC.AccessModes) != 1, "a DataVolume's pvc needs exactly one access mode; give one")
	access, mode := modesOf(volume)
	for _, wanted := range access {
		known := []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce, corev1.ReadWriteMany, corev1.ReadOnlyMany, corev1.ReadWriteOncePod}
		p.when(!slices.Contains(known, wanted), "%q is not an access mode; write ReadWriteOnce or ReadWriteMany", wanted)
	}
	p.when(!slices.Contains([]corev1.PersistentVolumeMode{"", "Block", "Filesystem", "FromStorageProfile"}, mode), "%q is not a volume mode; write Block or Filesystem", mode)
	if source := volume.Source; source != nil {
		p.when(countSet(*source) != 1 || volume.SourceRef != nil, "a DataVolume needs exactly one source; set the others to null")
		if registry := source.Registry; registry != nil && registry.URL != nil {
			p.when(!strings.HasPrefix(*registry.URL, "docker://") && !strings.HasPrefix(*registry.URL, "oci-archive://"),
				"a registry URL has an unknown scheme; start it with docker://")
		}
	}
}

// modesOf reads the modes from whichever of its two APIs a DataVolume uses.
func modesOf(volume cdiv1.DataVolumeSpec) (access []corev1.PersistentVolumeAccessMode, mode corev1.PersistentVolumeMode) {
	storage := cmp.Or(volume.Storage, kube.StorageOf(volume))
	if storage.VolumeMode != nil {
		mode = *storage.VolumeMode
	}
	return storage.AccessModes, mode
}

func (p *problems) inService(service *corev1.Service) {
	types := []corev1.ServiceType{"", corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer, corev1.ServiceTypeExternalName}
	p.when(!slices.Contains(types, service.Spec.Type), "%q is not a type of Service; write ClusterIP, NodePort or LoadBalancer", service.Spec.Type)
	for _, port := range service.Spec.Ports {
		p.when(port.Name == "" && len(service.Spec.Ports) > 1, "one of several ports has no name; name each")
		p.when(len(validation.IsValidPortNum(int(port.Port))) > 0, "%d is not a port; write a number from 1 to 65535", port.Port)
	}
}

func (p *problems) inRoute(route *routev1.Route) {
	if tls := route.Spec.TLS; tls != nil {
		modes := []string{"edge", "passthrough", "reencrypt"}
		p.when(!slices.Contains(modes, strings.ToLower(string(tls.Termination))), "%q is not a TLS termination; write edge, passthrough or reencrypt", tls.Termination)
		p.when(tls.Termination == routev1.TLSTerminationPassthrough && route.Spec.Path != "", "a passthrough Route cannot have a path; remove it")
	}
}
