package content

import (
	"slices"
	"strings"

	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// checkImport checks the Secret of an import. Its pod does not start without the keys that CDI reads.
func (p *pass) checkImport(o *bundle.Object, source *cdiv1.DataVolumeSource) {
	name, wanted := credentialsOf(source)
	s := p.stores[o.ID().Sibling(kube.Secret, name)]
	if s == nil {
		return
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(key string) bool { return s.firstOf(key) != "" })
	switch len(missing) {
	case 0:
	case 1:
		p.reportMissing(s, "CDI", missing[0], wanted...)
	default:
		p.diags.Add(diag.SecretKey, s.placeOfKey(keysOf(s.entries)[0]), "%s has neither of the keys that CDI reads; write %s",
			s.id, strings.Join(wanted, " for the user and ")+" for the password")
	}
}

func credentialsOf(source *cdiv1.DataVolumeSource) (secret string, keys []string) {
	keys = []string{"accessKeyId", "secretKey"}
	switch {
	case source == nil:
	case source.HTTP != nil:
		return source.HTTP.SecretRef, keys
	case source.S3 != nil:
		return source.S3.SecretRef, keys
	case source.Imageio != nil:
		return source.Imageio.SecretRef, keys
	case source.VDDK != nil:
		return source.VDDK.SecretRef, keys
	case source.GCS != nil:
		return source.GCS.SecretRef, []string{"credentials.json"}
	case source.Registry != nil && source.Registry.SecretRef != nil:
		// A node pulls with a pull secret instead.
		if method := source.Registry.PullMethod; method == nil || *method != cdiv1.RegistryPullNode {
			return *source.Registry.SecretRef, keys
		}
	}
	return "", nil
}
