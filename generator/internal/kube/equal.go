package kube

import (
	"encoding/base64"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// DropDefaults removes the fields that the API server would fill in or ignore.
// Two manifests that are then equal give the same stored object.
func DropDefaults(kind schema.GroupKind, fields untyped.Map) {
	row := Lookup(kind)
	DropValues(fields, row.defaults)
	if row.dropDefaults != nil {
		row.dropDefaults(fields)
	}
	DropEmpty(fields)
}

// Canonical goes further than DropDefaults, and spells in one way what a controller takes to mean the same.
// It is for comparing only: KubeVirt asks for a restart when a VM's template is respelt.
func Canonical(kind schema.GroupKind, fields untyped.Map) {
	row := Lookup(kind)
	DropDefaults(kind, fields)
	if row.canonical != nil {
		row.canonical(fields)
	}
	DropValues(fields, row.assumed)
	dropMeaningless(fields)
}

// DropValues removes the fields that have these values, by path.
// It takes the longest path first, since that may leave a mapping empty that is a default too.
func DropValues(fields, values untyped.Map) {
	for _, path := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		untyped.Visit(fields, path, func(holder untyped.Map, key string) {
			if reflect.DeepEqual(holder[key], values[path]) {
				delete(holder, key)
			}
		})
	}
}

// emptyMeansAbsent are the mappings that the API server stores alike whether they are empty or missing.
var emptyMeansAbsent = strings.Fields(`metadata labels annotations resources requests limits nodeSelector`)

// DropEmpty removes, at any depth, the empty lists and mappings that mean the same as no field, unlike masquerade: {}.
func DropEmpty(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			DropEmpty(item)
		}
	case untyped.Map:
		for key, child := range value {
			if DropEmpty(child); isEmpty(child, key, emptyMeansAbsent) {
				delete(value, key)
			}
		}
	}
}

func isEmpty(value any, key string, mappings []string) bool {
	list, isList := value.([]any)
	mapping, isMapping := value.(untyped.Map)
	return isList && len(list) == 0 || isMapping && len(mapping) == 0 && slices.Contains(mappings, key)
}

// sections only hold other fields, so an empty one means nothing to a controller.
var sections = append(strings.Fields(`spec template domain devices cpu memory firmware machine features affinity data
	disks volumes interfaces networks gpus ports defaultNetwork ovnKubernetesConfig kmsKey`), emptyMeansAbsent...)

// IsSection reports whether a field of this name only holds other fields.
func IsSection(key string) bool { return slices.Contains(sections, key) }

// dropMeaningless also removes nulls and empty text, except among the keys that users choose.
func dropMeaningless(value any) {
	items, _ := value.([]any)
	for _, item := range items {
		dropMeaningless(item)
	}
	fields, _ := value.(untyped.Map)
	for key, field := range fields {
		if key != "labels" && key != "annotations" && key != "nodeSelector" && key != "data" {
			dropMeaningless(field)
		}
		if field == nil || field == "" || isEmpty(field, key, sections) {
			delete(fields, key)
		}
	}
}

var hugeQuantity = lazy.Regexp("^" + hugeExponent + "$")

// Quantity parses a value of a manifest, and returns nil for one that is no quantity.
func Quantity(value any) *resource.Quantity {
	text := fmt.Sprint(value)
	if hugeQuantity().MatchString(text) {
		return nil
	}
	if quantity, err := resource.ParseQuantity(text); err == nil {
		return &quantity
	}
	return nil
}

// SameQuantity reports whether the field, given by its keys, holds a quantity, and the two values are the same amount.
func SameQuantity(field []string, a, b any) bool {
	n := len(field)
	if n < 2 || !slices.Contains([]string{"requests", "limits", "hard", "capacity"}, field[n-2]) &&
		!slices.Contains([]string{"guest", "maxGuest", "capacity", "pageSize"}, field[n-1]) {
		return false
	}
	x, y := Quantity(a), Quantity(b)
	return x != nil && y != nil && x.Cmp(*y) == 0
}

func dropNamespaceDefaults(fields untyped.Map) {
	delete(fields, "spec")
	untyped.Visit(fields, "metadata.labels", func(metadata untyped.Map, key string) {
		labels, _ := metadata[key].(untyped.Map)
		delete(labels, corev1.LabelMetadataName)
	})
}

// respellSecretData takes the line breaks out of base64.
func respellSecretData(fields untyped.Map) {
	data, _ := fields["data"].(untyped.Map)
	for key, value := range data {
		text, isText := value.(string)
		if decoded, err := base64.StdEncoding.DecodeString(text); isText && err == nil {
			data[key] = base64.StdEncoding.EncodeToString(decoded)
		}
	}
}

func dropTargetPorts(service untyped.Map) {
	untyped.Visit(service, "spec.ports.*.targetPort", func(port untyped.Map, key string) {
		if number, ok := port[key].(int64); ok && (number == 0 || port["port"] == number) {
			delete(port, key)
		}
	})
}

// dropPodDefaultsAt is for a kind with the spec of a pod at the path.
func dropPodDefaultsAt(spec string) func(untyped.Map) {
	return func(fields untyped.Map) {
		untyped.Visit(fields, spec, func(holder untyped.Map, key string) {
			pod, _ := holder[key].(untyped.Map)
			DropValues(pod, untyped.Map{
				"restartPolicy": "Always", "dnsPolicy": "ClusterFirst", "schedulerName": corev1.DefaultSchedulerName,
				"terminationGracePeriodSeconds": int64(corev1.DefaultTerminationGracePeriodSeconds), "securityContext": untyped.Map{},
				"containers.*.terminationMessagePath":   corev1.TerminationMessagePathDefault,
				"containers.*.terminationMessagePolicy": "File", "containers.*.ports.*.protocol": "TCP",
			})
			untyped.Visit(pod, "containers.*.imagePullPolicy", dropUsualPullPolicy)
		})
	}
}

func dropUsualPullPolicy(container untyped.Map, key string) {
	image, _ := container["image"].(string)
	usual := corev1.PullIfNotPresent
	if name := path.Base(image); strings.HasSuffix(name, ":latest") || !strings.Contains(name, ":") {
		usual = corev1.PullAlways
	}
	if container[key] == string(usual) {
		delete(container, key)
	}
}

const domain = "spec.template.spec.domain."

// dropVMDefaults removes the revision of an instance type or preference only if it is empty: a name pins one.
func dropVMDefaults(vm untyped.Map) {
	untyped.Drop(vm, "spec.dataVolumeTemplates.*.apiVersion", "spec.dataVolumeTemplates.*.kind")
	if metadata, _ := vm["metadata"].(untyped.Map); metadata["namespace"] != nil {
		DropValues(vm, untyped.Map{"spec.dataVolumeTemplates.*.metadata.namespace": metadata["namespace"]})
	}
	DropValues(vm, untyped.Map{"spec.instancetype.revisionName": "", "spec.preference.revisionName": ""})
}

func canonicalVM(vm untyped.Map) {
	untyped.Visit(vm, "spec.running", func(body untyped.Map, key string) {
		if body["runStrategy"] = "Halted"; body[key] == true {
			body["runStrategy"] = "Always"
		}
		delete(body, key)
	})
	for _, matcher := range []string{"instancetype", "preference"} {
		untyped.Drop(vm, "spec."+matcher+".revisionName")
		untyped.Visit(vm, "spec."+matcher+".kind", func(holder untyped.Map, key string) {
			if kind, _ := holder[key].(string); strings.EqualFold(kind, "VirtualMachineCluster"+matcher) {
				delete(holder, key)
			}
		})
	}
	untyped.Visit(vm, domain+"devices.interfaces.*.macAddress", respell(valid.CanonicalMAC))
	untyped.Visit(vm, domain+"firmware.bootloader.efi", func(loader untyped.Map, key string) {
		if efi, ok := loader[key].(untyped.Map); ok && efi["secureBoot"] == nil {
			efi["secureBoot"] = true
		}
	})
	// BIOS is the default, unless a preference picks another.
	if body, _ := vm["spec"].(untyped.Map); body["preference"] == nil {
		DropValues(vm, untyped.Map{domain + "firmware.bootloader": untyped.Map{"bios": untyped.Map{}}})
	}
}

func canonicalAgentConfig(config untyped.Map) {
	untyped.Visit(config, "hosts.*.interfaces.*.macAddress", respell(valid.CanonicalMAC))
}

func canonicalApplication(app untyped.Map) {
	untyped.Visit(app, "spec.destination.server", respell(CanonicalServer))
}

func respell(canonical func(string) string) func(untyped.Map, string) {
	return func(holder untyped.Map, key string) {
		if text, ok := holder[key].(string); ok {
			holder[key] = canonical(text)
		}
	}
}
