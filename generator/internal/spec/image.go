package spec

import "strings"

// ImageKind is where a disk's first content comes from.
type ImageKind int

// The kinds of image. NoImage also stands for one that could not be understood.
const (
	NoImage ImageKind = iota
	HTTPImage
	RegistryImage
	DataSourceImage
	PVCImage
	SnapshotImage
)

// The namespaces of the golden images, which everyone may clone from.
const (
	GoldenImages    = "openshift-virtualization-os-images"
	GoldenImagesOKD = "kubevirt-os-images"
)

// OwnNamespace stands for the VM's namespace in datasource://./name.
const OwnNamespace = "."

// Image is the value of an image field, parsed. Clones have a namespace and name.
type Image struct {
	Kind            ImageKind
	Namespace, Name string
	// IsLocal is set for a DataSource beside the VM, whose namespace the manifest then leaves out.
	IsLocal bool
}

// IsClone reports whether the image is copied from elsewhere in the cluster.
func (i Image) IsClone() bool { return i.Kind >= DataSourceImage }

var imageSchemes = map[string]ImageKind{
	"http": HTTPImage, "https": HTTPImage, "docker": RegistryImage, "oci-archive": RegistryImage,
	"datasource": DataSourceImage, "pvc": PVCImage, "snapshot": SnapshotImage,
}

func parseImage(text, goldenImages, own string) Image {
	scheme, rest, isURL := strings.Cut(text, "://")
	if !isURL && text != "" {
		return Image{Kind: DataSourceImage, Namespace: goldenImages, Name: text}
	}
	image := Image{Kind: imageSchemes[scheme]}
	if image.IsClone() {
		image.Namespace, image.Name, _ = strings.Cut(rest, "/")
	}
	if image.Kind == DataSourceImage && image.Namespace == OwnNamespace {
		image.Namespace, image.IsLocal = own, true
	}
	return image
}
