package installer

import (
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const secretSuffix = "-install"

// IsSecret reports whether an object of a stream is what Secret made, and so is for the installer and not the cluster.
func IsSecret(body kube.Body) bool {
	name, isOne := strings.CutSuffix(body.GetName(), secretSuffix)
	return isOne && kube.KindOf(body) == kube.Secret &&
		body.GetAnnotations()[bundle.SpecAnnotation] == spec.KindCluster+"/"+name
}
