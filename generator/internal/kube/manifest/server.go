package manifest

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube"
)

var (
	serverMetadata = strings.Fields(`uid resourceVersion generation creationTimestamp deletionTimestamp deletionGracePeriodSeconds
		managedFields selfLink ownerReferences generateName`)

	// The starts of the annotations and finalizers that controllers and clients keep their books in.
	serverAnnotations = strings.Fields(`kubectl.kubernetes.io/last-applied-configuration argocd.argoproj.io/tracking-id
		kubevirt.io/latest-observed-api-version kubevirt.io/storage-observed-api-version kubemacpool.io/transaction-timestamp
		cdi.kubevirt.io/storage.clone.token cdi.kubevirt.io/storage.extended.clone.token cdi.kubevirt.io/cloneType cdi.kubevirt.io/storage.usePopulator
		openshift.io/host.generated openshift.io/sa.scc. deployment.kubernetes.io/revision metallb.universe.tf/ip-allocated-from-pool
		metallb.io/ip-allocated-from-pool pv.kubernetes.io/ machine.openshift.io/GPU machine.openshift.io/memoryMb machine.openshift.io/vCPU
		 volume.kubernetes.io/ volume.beta.kubernetes.io/storage-provisioner`)
	serverFinalizers = strings.Fields(`kubevirt.io/ cdi.kubevirt.io/ kubernetes.io/ service.kubernetes.io/ foregroundDelete`)
)

// DropServerFields removes what a server sets, as reading a manifest does.
func DropServerFields(o *unstructured.Unstructured) {
	status, _ := o.Object["status"].(map[string]any)
	isLive := o.GetUID() != "" || o.GetResourceVersion() != "" || len(status) > 0
	if isLive {
		o.SetFinalizers(nil)
	}
	dropBookkeeping(o.Object)
	body, _ := o.Object["spec"].(map[string]any)
	switch kube.KindOf(o) {
	case kube.VirtualMachine:
		templates, _ := body["dataVolumeTemplates"].([]any)
		for _, template := range append(slices.Clone(templates), body["template"]) {
			if nested, ok := template.(map[string]any); ok {
				dropBookkeeping(nested)
			}
		}
	case kube.Service:
		// In a file that was never on a cluster, an address is one that its author pinned.
		if isLive {
			dropAllocations(body)
		}
	}
}

func dropBookkeeping(object map[string]any) {
	delete(object, "status")
	metadata, _ := object["metadata"].(map[string]any)
	for _, key := range serverMetadata {
		delete(metadata, key)
	}
	if annotations, ok := metadata["annotations"].(map[string]any); ok {
		maps.DeleteFunc(annotations, func(key string, value any) bool { return startsWithAny(key, serverAnnotations) && !isRendered(value) })
		if len(annotations) == 0 {
			delete(metadata, "annotations")
		}
	}
	if finalizers, ok := metadata["finalizers"].([]any); ok {
		finalizers = slices.DeleteFunc(finalizers, func(name any) bool {
			text, _ := name.(string)
			return startsWithAny(text, serverFinalizers)
		})
		if metadata["finalizers"] = finalizers; len(finalizers) == 0 {
			delete(metadata, "finalizers")
		}
	}
	if len(metadata) == 0 {
		delete(object, "metadata")
	}
}

// isRendered recognises the last-applied-configuration that virtwave itself gives a partial object: kubectl's always has metadata.
func isRendered(annotation any) bool {
	text, _ := annotation.(string)
	return strings.HasPrefix(text, `{"kind":`) && !strings.Contains(text, `"metadata"`)
}

func dropAllocations(service map[string]any) {
	if service["clusterIP"] != "None" {
		delete(service, "clusterIP")
	}
	delete(service, "clusterIPs")
	delete(service, "healthCheckNodePort")
	if policy := service["ipFamilyPolicy"]; policy == nil || policy == "SingleStack" {
		delete(service, "ipFamilies")
		delete(service, "ipFamilyPolicy")
	}
}

func startsWithAny(text string, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
}
