package admission

import (
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/kube"
)

func (c *checker) checkDataVolume(volume cdiv1.DataVolumeSpec) {
	if (volume.PVC == nil) == (volume.Storage == nil) {
		c.refuseIf(true, "a DataVolume needs exactly one of pvc and storage; keep one")
	} else {
		c.checkStorage(volume)
	}
	oneOf(c, "a contentType", volume.ContentType, "kubevirt archive")
	claim, storage := kube.ValueOf(volume.PVC), kube.ValueOf(volume.Storage)
	isPopulated := claim.DataSource != nil || claim.DataSourceRef != nil || storage.DataSource != nil || storage.DataSourceRef != nil
	sources := countSet(kube.ValueOf(volume.Source))
	for _, isSet := range []bool{volume.SourceRef != nil, isPopulated} {
		if isSet {
			sources++
		}
	}
	switch {
	case sources != 1:
		c.refuseIf(true, "a DataVolume needs exactly one source; give one, and set the others to null")
	case volume.SourceRef != nil:
		c.refuseIf(volume.SourceRef.Kind != cdiv1.DataVolumeDataSource || volume.SourceRef.Name == "", "sourceRef is incomplete; give kind: DataSource and a name")
	case volume.Source != nil:
		c.checkSource(volume.Source)
		c.refuseIf(volume.ContentType == cdiv1.DataVolumeArchive && (volume.Source.Blank != nil || volume.Source.Registry != nil),
			"a blank disk or a container image is no archive; remove contentType")
	}
}

func (c *checker) checkImportCron(cron cdiv1.DataImportCronSpec) {
	if source := kube.ValueOf(cron.Template.Spec.Source); source.Registry == nil && source.PVC == nil {
		c.refuseIf(true, "a DataImportCron follows only a container image or a claim; give its template a registry source")
	} else {
		c.checkDataVolume(cron.Template.Spec)
	}
	// The others are a name such as @daily, or start with a time zone.
	isPlain := cron.Schedule != "" && !strings.ContainsAny(cron.Schedule, "@=")
	c.refuseIf(isPlain && len(strings.Fields(cron.Schedule)) != 5, "its schedule does not have five fields; write it as in \"0 2 * * *\"")
	c.refuseIf(cron.ManagedDataSource == "", "it names no DataSource to keep up to date; add managedDataSource")
	oneOf(c, "a way to collect garbage", kube.ValueOf(cron.GarbageCollect), "Outdated Never")
}

func (c *checker) checkStorage(volume cdiv1.DataVolumeSpec) {
	storage := kube.StorageOf(volume)
	c.refuseIf(volume.PVC != nil && len(storage.AccessModes) != 1, "a DataVolume's pvc needs exactly one access mode; give one")
	for _, mode := range storage.AccessModes {
		c.refuseIf(!isAmong(mode, "ReadWriteOnce ReadWriteMany ReadOnlyMany ReadWriteOncePod"), "%q is not an access mode; write ReadWriteOnce or ReadWriteMany", mode)
	}
	mode := kube.ValueOf(storage.VolumeMode)
	c.refuseIf(mode != "" && !isAmong(mode, "Block Filesystem FromStorageProfile"), "%q is not a volume mode; write Block or Filesystem", mode)
	c.refuseIf(mode == corev1.PersistentVolumeBlock && volume.ContentType == cdiv1.DataVolumeArchive, "an archive needs a file system; write volumeMode: Filesystem")
	class := kube.ValueOf(storage.StorageClassName)
	c.refuseIf(class != "" && !isSubdomain(class), "%q is not the name of a storage class; write it in lower case", class)
	source := kube.ValueOf(volume.Source)
	takesSourceSize := volume.Storage != nil && (volume.SourceRef != nil || source.PVC != nil || source.Snapshot != nil)
	size, isGiven := storage.Resources.Requests[corev1.ResourceStorage]
	c.refuseIf((isGiven || !takesSourceSize) && size.Value() < 1<<20, "a DataVolume needs a size of 1Mi or more; give resources.requests.storage")
}

// checkSource never quotes a URL, which may hold a password or a signed token.
func (c *checker) checkSource(source *cdiv1.DataVolumeSource) {
	switch {
	case source.HTTP != nil:
		c.refuseIf(!hasScheme(source.HTTP.URL, "http https"), "its http source has no such URL; start it with https://")
	case source.S3 != nil:
		c.refuseIf(!hasScheme(source.S3.URL, "http https gs"), "its s3 source needs the bucket's web address; start the URL with https://")
	case source.GCS != nil:
		c.refuseIf(!hasScheme(source.GCS.URL, "http https gs"), "its gcs source has no such URL; start it with gs:// or https://")
	case source.Registry != nil:
		c.checkRegistry(source.Registry)
	case source.PVC != nil || source.Snapshot != nil:
		claim, snapshot := kube.ValueOf(source.PVC), kube.ValueOf(source.Snapshot)
		c.refuseIf(claim.Name+snapshot.Name == "" || claim.Namespace+snapshot.Namespace == "", "a clone needs its source's namespace and name; give both")
	case source.Imageio != nil:
		from := source.Imageio
		c.refuseIf(!hasScheme(from.URL, "http https") || from.SecretRef == "" || from.DiskID == "", "its imageio source is incomplete; give url, secretRef and diskId")
	case source.VDDK != nil:
		from := source.VDDK
		c.refuseIf(!hasScheme(from.URL, "http https") || from.SecretRef == "" || from.UUID == "" || from.BackingFile == "",
			"its vddk source is incomplete; give url, secretRef, uuid and backingFile")
	}
}

func (c *checker) checkRegistry(from *cdiv1.DataVolumeSourceRegistry) {
	method := kube.ValueOf(from.PullMethod)
	oneOf(c, "a pullMethod", method, "pod node")
	switch {
	case (from.URL == nil) == (from.ImageStream == nil):
		c.refuseIf(true, "a registry source needs exactly one of url and imageStream; keep one")
	case from.URL != nil:
		scheme, _, _ := strings.Cut(*from.URL, "://")
		c.refuseIf(!isAmong(scheme, "docker oci-archive"), "a registry URL has an unknown scheme; start it with docker://")
	default:
		c.refuseIf(*from.ImageStream == "" || method != cdiv1.RegistryPullNode, "only a node pulls from an image stream; name one, and add pullMethod: node")
	}
}

func hasScheme(address, schemes string) bool {
	parsed, err := url.ParseRequestURI(address)
	return err == nil && isAmong(parsed.Scheme, schemes)
}
