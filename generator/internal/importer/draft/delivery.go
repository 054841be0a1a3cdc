package draft

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// deliveryKeys are the labels and annotations that rendering may add to an object without changing what it is.
var deliveryKeys = []string{bundle.SpecAnnotation, "argocd.argoproj.io/", "cdi.kubevirt.io/storage.deleteAfterCompletion"}

// AllowDelivery gives want the marks that got has for Argo CD, so that no patch takes them off.
func AllowDelivery(got, want Fields) {
	for _, field := range []string{"labels", "annotations"} {
		for key, value := range Map(got, "metadata", field) {
			if text, ok := value.(string); ok && slices.ContainsFunc(deliveryKeys, func(start string) bool { return strings.HasPrefix(key, start) }) {
				Mark(want, field, key, text)
			}
		}
	}
}

// Mark sets a label or annotation that the object lacks. To one that lists options, it adds those missing.
func Mark(object Fields, field, key, value string) {
	metadata := Map(object, "metadata")
	if Map(metadata, field) == nil {
		metadata[field] = Fields{}
	}
	marks := Map(metadata, field)
	own, _ := marks[key].(string)
	switch {
	case own == "":
		marks[key] = value
	case strings.HasSuffix(key, "-options"):
		for option := range strings.SplitSeq(value, ",") {
			if !strings.Contains(own, strings.TrimSpace(option)) {
				own += "," + option
			}
		}
		marks[key] = own
	}
}

// DropOldDelivery takes off an object the marks that tied it to the tree that it came from, and reports whether one was a wave.
func DropOldDelivery(object Fields) (hadWave bool) {
	annotations := Map(object, "metadata", "annotations")
	_, hadWave = annotations[argocd.SyncWave]
	delete(annotations, argocd.SyncWave)
	delete(annotations, bundle.SpecAnnotation)
	if len(annotations) == 0 {
		Remove(object, "metadata", "annotations")
	}
	return hadWave
}
