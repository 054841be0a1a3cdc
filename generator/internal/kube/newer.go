package kube

import (
	"reflect"
	"sync"

	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/outline"
)

// RecentField is a field of KubeVirt or CDI that not every supported OpenShift has.
type RecentField struct {
	// Since is the minor version of the first OpenShift 4 that may have it.
	Since int
	// Outline is set for a field that is newer than our Go types.
	Outline func() *outline.Outline
}

// RecentFieldsOf returns those of one of KubeVirt's or CDI's struct types, by key.
func RecentFieldsOf(t reflect.Type) map[string]RecentField { return recentFields()[t] }

// OpenShift 4.20 has KubeVirt 1.6 and CDI 1.63, and each later one the next of both.
var recentFields = sync.OnceValue(func() map[reflect.Type]map[string]RecentField {
	since := func(minor int) RecentField { return RecentField{Since: minor} }
	newer := func(minor int, text string) RecentField { return RecentField{minor, outline.Lazy(text)} }
	return map[reflect.Type]map[string]RecentField{
		reflect.TypeFor[kubevirtv1.VirtualMachineSpec](): {"updateVolumesStrategy": since(17)},
		reflect.TypeFor[kubevirtv1.VirtualMachineInstanceSpec](): {
			"resourceClaims":     since(20),
			"utilityVolumes":     newer(22, "[{name: string, claimName: string, readOnly: bool, type: string}]"),
			"serviceAccountName": newer(23, "string"),
		},
		reflect.TypeFor[kubevirtv1.DomainSpec]():      {"ioThreads": since(19), "rebootPolicy": newer(22, "one of Reboot Terminate")},
		reflect.TypeFor[kubevirtv1.Memory]():          {"reservedOverhead": newer(22, "{addedOverhead: int|string, memLock: one of Required NotRequired}")},
		reflect.TypeFor[kubevirtv1.LaunchSecurity]():  {"snp": newer(21, "{}"), "tdx": newer(21, "{}")},
		reflect.TypeFor[kubevirtv1.FeatureHyperv]():   {"tlbflush": newer(0, "{enabled: bool, direct: {enabled: bool}, extended: {enabled: bool}}")},
		reflect.TypeFor[kubevirtv1.Devices]():         {"panicDevices": since(20), "video": since(20)},
		reflect.TypeFor[kubevirtv1.Disk]():            {"changedBlockTracking": newer(21, "bool")},
		reflect.TypeFor[kubevirtv1.CustomBlockSize](): {"discardGranularity": newer(21, "int")},
		reflect.TypeFor[kubevirtv1.Volume]():          {"containerPath": newer(22, "{path: string, readOnly: bool}")},
		reflect.TypeFor[kubevirtv1.Network]():         {"resourceClaim": newer(23, "{claimName: string, requestName: string}")},
		reflect.TypeFor[kubevirtv1.Interface](): {
			"passtBinding": newer(22, "{}"),
			"portRanges":   newer(23, "[{protocol: string, start: int, end: int}]"),
		},

		reflect.TypeFor[cdiv1.DataVolumeSpec]():           {"serviceAccountName": newer(22, "string")},
		reflect.TypeFor[cdiv1.DataVolumeSourceHTTP]():     {"checksum": newer(22, "string"), "insecureSkipVerify": newer(22, "bool")},
		reflect.TypeFor[cdiv1.DataVolumeSourceRegistry](): {"platform": newer(20, "{architecture: string}")},
		reflect.TypeFor[cdiv1.DataVolumeSourceImageIO]():  {"insecureSkipVerify": newer(21, "bool")},
		reflect.TypeFor[cdiv1.DataVolumeSourceVDDK]():     {"extraArgs": newer(18, "string"), "certConfigMap": newer(22, "string")},
	}
})
