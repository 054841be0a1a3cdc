package plan

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// sections only hold other fields, so an empty one means nothing, unlike `masquerade: {}`.
var sections = strings.Fields(`spec metadata labels annotations template domain devices resources requests limits cpu memory firmware machine
	features nodeSelector affinity data disks volumes interfaces networks gpus ports defaultNetwork ovnKubernetesConfig lifecycleHooks kmsKey metadataServiceOptions`)

// ownAnnotations start the annotations that steer delivery. What matters in them is compared as protection.
var ownAnnotations = []string{"argocd.argoproj.io/", spec.Group + "/", "cdi.kubevirt.io/storage.deleteAfterCompletion"}

// apiDefaults are values that a server fills in, by kind and field. A * stands for each item of a list.
var apiDefaults = map[string]map[string]any{
	"Service": {
		"spec.type": "ClusterIP", "spec.sessionAffinity": "None", "spec.internalTrafficPolicy": "Cluster", "spec.externalTrafficPolicy": "Cluster",
		"spec.ipFamilyPolicy": "SingleStack", "spec.allocateLoadBalancerNodePorts": true, "spec.ports.*.protocol": "TCP",
	},
	"Route": {"spec.wildcardPolicy": "None", "spec.to.kind": "Service", "spec.to.weight": int64(100)},
	kindInstallConfig: {
		"fips": false, "publish": "External", "additionalTrustBundlePolicy": "Proxyonly",
		"controlPlane.hyperthreading": "Enabled", "compute.*.hyperthreading": "Enabled", "controlPlane.architecture": "amd64", "compute.*.architecture": "amd64",
	},
	kindMachineSet: {provider + "deviceIndex": int64(0), provider + "blockDevices.*.ebs.iops": int64(0)},
	kindSecret:     {"type": "Opaque"},
	kindVM: {
		"spec.template.spec.domain.cpu.sockets": int64(1), "spec.template.spec.domain.cpu.cores": int64(1), "spec.template.spec.domain.cpu.threads": int64(1),
		"spec.template.spec.domain.devices.interfaces.*.model": "virtio",
	},
}

// essentials strips an object's fields of those that say nothing or that are compared by other means.
func essentials(kind string, fields map[string]any) map[string]any {
	// Reading a tree drops them, so the spec that rendered it must lose them too.
	manifest.DropServerFields(&unstructured.Unstructured{Object: fields})
	metadata, _ := fields["metadata"].(map[string]any)
	maps.DeleteFunc(metadata, func(key string, _ any) bool { return key != "labels" && key != "annotations" && key != "finalizers" })
	annotations, _ := metadata["annotations"].(map[string]any)
	maps.DeleteFunc(annotations, func(key string, _ any) bool {
		return slices.ContainsFunc(ownAnnotations, func(start string) bool { return strings.HasPrefix(key, start) })
	})
	labels, _ := metadata["labels"].(map[string]any)
	delete(labels, "kubernetes.io/metadata.name")
	drop(fields, "apiVersion")
	switch kind {
	case kindVM:
		normaliseVM(fields)
	case kindDataVolume, kindClaim, kindNamespace:
		drop(fields, "spec")
	case kindAgentConfig:
		visit(fields, "hosts.*.interfaces.*.macAddress", normaliseMAC)
	case kindSecret:
		drop(fields, "data", "stringData")
	case "Service":
		visit(fields, "spec.ports.*.targetPort", func(port map[string]any, key string) {
			if number, ok := port[key].(int64); ok && (number == 0 || port["port"] == number) {
				delete(port, key)
			}
		})
	}
	for path, value := range apiDefaults[kind] {
		visit(fields, path, func(holder map[string]any, key string) {
			if holder[key] == value {
				delete(holder, key)
			}
		})
	}
	dropEmpty(fields)
	return fields
}

func normaliseVM(fields map[string]any) {
	visit(fields, "spec.running", func(body map[string]any, key string) {
		if body["runStrategy"] = "Halted"; body[key] == true {
			body["runStrategy"] = "Always"
		}
		delete(body, key)
	})
	drop(fields, "spec.dataVolumeTemplates", "spec.instancetype.revisionName", "spec.preference.revisionName")
	for _, matcher := range []string{"instancetype", "preference"} {
		visit(fields, "spec."+matcher+".kind", func(holder map[string]any, key string) {
			if kind, _ := holder[key].(string); strings.EqualFold(kind, "VirtualMachineCluster"+matcher) {
				delete(holder, key)
			}
		})
	}
	visit(fields, devices+"interfaces.*.macAddress", normaliseMAC)
	visit(fields, domain+"firmware.bootloader.efi", func(loader map[string]any, key string) {
		if efi, ok := loader[key].(map[string]any); ok && efi["secureBoot"] == nil {
			efi["secureBoot"] = true
		}
	})
	// BIOS is the default, unless a preference picks another.
	if body, _ := fields["spec"].(map[string]any); body["preference"] == nil {
		visit(fields, domain+"firmware.bootloader", func(firmware map[string]any, key string) {
			if reflect.DeepEqual(firmware[key], map[string]any{"bios": map[string]any{}}) {
				delete(firmware, key)
			}
		})
	}
	for _, source := range []string{"cloudInitNoCloud", "cloudInitConfigDrive"} {
		visit(fields, "spec.template.spec.volumes.*."+source, func(volume map[string]any, key string) { volume[key] = map[string]any{} })
	}
}

func normaliseMAC(holder map[string]any, key string) {
	if mac, ok := holder[key].(string); ok {
		holder[key] = spec.CanonicalMAC(mac)
	}
}

// visit calls found for each field that exists at the dotted path.
func visit(value any, path string, found func(holder map[string]any, key string)) {
	key, rest, hasMore := strings.Cut(path, ".")
	if items, isList := value.([]any); isList && key == "*" {
		for _, item := range items {
			visit(item, rest, found)
		}
	}
	switch holder, _ := value.(map[string]any); {
	case holder[key] == nil:
	case hasMore:
		visit(holder[key], rest, found)
	default:
		found(holder, key)
	}
}

func drop(fields map[string]any, paths ...string) {
	for _, path := range paths {
		visit(fields, path, func(holder map[string]any, key string) { delete(holder, key) })
	}
}

func dropEmpty(value any) {
	items, _ := value.([]any)
	for _, item := range items {
		dropEmpty(item)
	}
	fields, _ := value.(map[string]any)
	for key, field := range fields {
		if key != "labels" && key != "annotations" && key != "nodeSelector" && key != "data" {
			dropEmpty(field)
		}
		entries, isMapping := field.(map[string]any)
		items, isList := field.([]any)
		if field == nil || field == "" || isList && len(items) == 0 || isMapping && len(entries) == 0 && slices.Contains(sections, key) {
			delete(fields, key)
		}
	}
}
