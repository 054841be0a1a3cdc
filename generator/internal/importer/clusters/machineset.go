package clusters

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/valid"
)

const machineLabel = "machine.openshift.io/"

// machineSet is one zone of a pool.
type machineSet struct {
	*source
	draft.MachineSet
	spec     machinev1.MachineSetSpec
	provider *platform.ProviderSpec
	infraID  string
	// scaler is its MachineAutoscaler, or nil.
	scaler *source
}

// newMachineSet takes one of a platform that has MachineSets.
func newMachineSet(s *source) *machineSet {
	prepareMachineObject(s)
	set := &machineSet{source: s, spec: draft.Decode[machinev1.MachineSetSpec](draft.Map(s.fields, "spec"))}
	set.ProviderSpec = platform.ProviderSpecIn(s.fields)
	set.provider = platforms.ProviderSpecOf(set.ProviderSpec)
	set.provider.Normalise(set.ProviderSpec)
	set.Zone, set.IsWindows = set.provider.Zone(set.ProviderSpec), platform.IsWindows(set.spec.Template.Labels)
	set.infraID, set.scaler = set.findInfraID(), takeAutoscalersMarks(s)
	return set
}

func prepareMachineObject(s *source) {
	draft.DropOldDelivery(s.fields)
	if s.kind != kube.ClusterAutoscaler.Kind {
		draft.Fill(draft.Map(s.fields, "metadata"), draft.Fields{"namespace": kube.MachineNamespace})
	}
}

var infraIDInName = lazy.Regexp(`^[a-z0-9-]+?-[a-z0-9]{5}\b`)

// findInfraID always gives one that a spec can have. Where the set has another, or none, patches say so.
func (m *machineSet) findInfraID() string {
	const label = machinev1.MachineClusterIDLabel
	own, _ := draft.Map(m.fields, "metadata", "labels")[label].(string)
	return valid.CleanName(cmp.Or(m.spec.Selector.MatchLabels[label], m.spec.Template.Labels[label], own,
		infraIDInName().FindString(m.name()), "cluster"))
}

// problems says why the Machine API would refuse it. isReadable is false if a field of its providerSpec has the wrong type.
func (m *machineSet) problems() (problems []string, isReadable bool) {
	typed := reflect.New(m.provider.Type).Interface()
	isReadable = draft.DecodeInto(m.ProviderSpec, typed)
	return m.provider.Problems(typed), isReadable
}

func (m *machineSet) objects() []*source {
	if m.scaler == nil {
		return []*source{m.source}
	}
	return []*source{m.source, m.scaler}
}

// suffix is what ends its name, if that is derived.
func (m *machineSet) suffix() string { return m.provider.SuffixOf(m.ProviderSpec, m.Zone) }

// The annotations that the cluster gives a MachineSet.
const (
	scalerMark = "autoscaling.openshift.io/machineautoscaler"
	minMark    = machineLabel + "cluster-api-autoscaler-node-group-min-size"
	maxMark    = machineLabel + "cluster-api-autoscaler-node-group-max-size"
	labelsMark = "capacity.cluster-autoscaler.kubernetes.io/labels"
)

var onlyArchitecture = lazy.Regexp(`^kubernetes\.io/arch=\w+$`)

// takeAutoscalersMarks removes them from a live MachineSet, and returns the MachineAutoscaler that they tell of, or nil.
func takeAutoscalersMarks(set *source) *source {
	marks := draft.Map(set.fields, "metadata", "annotations")
	text := func(key string) string {
		value, _ := marks[key].(string)
		return value
	}
	if onlyArchitecture().MatchString(text(labelsMark)) {
		delete(marks, labelsMark)
	}
	_, name, isScaled := strings.Cut(text(scalerMark), "/")
	least, badMin := strconv.Atoi(text(minMark))
	most, badMax := strconv.Atoi(text(maxMark))
	if !isScaled || badMin != nil || badMax != nil {
		return nil
	}
	for _, key := range []string{scalerMark, minMark, maxMark} {
		delete(marks, key)
	}
	target := apis.ScaleTarget{TypeMeta: metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: set.kind}, Name: set.name()}
	scaler := apis.NewMachineAutoscaler(kube.MachineNamespace, name, apis.MachineAutoscalerSpec{
		MinReplicas: &least, MaxReplicas: most, ScaleTargetRef: target,
	})
	return &source{kind: kube.MachineAutoscaler.Kind, fields: draft.FieldsOf(scaler), at: set.at, isImplied: true}
}

func scalingOf(scaler *source) apis.MachineAutoscalerSpec {
	return draft.Decode[apis.MachineAutoscalerSpec](draft.Map(scaler.fields, "spec"))
}

// alignMachineObject takes out of the comparison the zero values that the Machine API writes.
func alignMachineObject(got, want draft.Fields) {
	for _, fields := range []draft.Fields{got, want} {
		platforms.NormaliseMachineSet(fields)
		kube.DropDefaults(kube.MachineSet, fields)
	}
	draft.AllowDelivery(got, want)
}
