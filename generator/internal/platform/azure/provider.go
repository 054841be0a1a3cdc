package azure

import (
	"cmp"
	"fmt"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const providerKind = "AzureMachineProviderSpec"

func (c machineSets) ProviderSpec(pool *spec.Pool, zone string) map[string]any {
	network := NetworkOf(c.azure)
	provider := &machinev1.AzureMachineProviderSpec{
		TypeMeta: metav1.TypeMeta{APIVersion: platform.MachineAPIVersion, Kind: providerKind},
		Location: c.azure.Region,
		Zone:     zone,
		VMSize:   pool.InstanceType,
		Image:    providerImage(pool.Image),
		OSDisk: machinev1.OSDisk{
			OSType:      "Linux",
			DiskSizeGB:  int32(pool.Disk.GiB()),
			ManagedDisk: machinev1.OSDiskManagedDiskParameters{StorageAccountType: pool.Disk.Type},
		},
		ResourceGroup:         network.ResourceGroup,
		NetworkResourceGroup:  network.NetworkResourceGroup,
		Vnet:                  network.VirtualNetwork,
		Subnet:                cmp.Or(cmp.Or(pool.Subnets.List...), network.Subnet),
		AcceleratedNetworking: parseSize(pool.InstanceType).isAccelerated(),
		ManagedIdentity:       c.azure.ManagedIdentity,
		Tags:                  pool.Tags,
		CredentialsSecret:     &corev1.SecretReference{Name: "azure-cloud-credentials", Namespace: kube.MachineNamespace},
		UserDataSecret:        &corev1.SecretReference{Name: platform.UserDataSecret(pool)},
	}
	if pool.OS == spec.Windows {
		provider.OSDisk.OSType = "Windows"
	}
	// The load balancer is the nodes' way out, whether or not the cluster is published through it.
	if c.azure.OutboundType != OwnRoutes {
		provider.PublicLoadBalancer = c.azure.InfraID
	}
	fields := platform.Plain(provider)
	if pool.IsSpot() {
		// As a Quantity, 0.50 would be written 500m.
		fields["spotVMOptions"] = platform.Plain(spec.Spot{MaxPrice: pool.Spot.MaxPrice})
	}
	return fields
}

func providerImage(image spec.MachineImage) machinev1.Image {
	return machinev1.Image{
		ResourceID: image.ResourceID, Type: machinev1.AzureImageType(image.Type),
		Publisher: image.Publisher, Offer: image.Offer, SKU: image.SKU, Version: image.Version,
	}
}

// suffix is as in the installer's own names: eastus1, or eastus for a set in no zone.
func suffix(value map[string]any) string {
	region, _ := value["location"].(string)
	zone, _ := value["zone"].(string)
	return region + zone
}

const entry = "/spec.platform." + key + "."

// causes follows ProviderSpec, above.
var causes = map[string][]string{
	"location":              {entry + "region"},
	"zone":                  {"zones", entry + "zones"},
	"vmSize":                {"instanceType"},
	"image":                 {"image", entry + "image", "os"},
	"osDisk":                {"disk", "instanceType", "os"},
	"resourceGroup":         {entry + "resourceGroup", entry + "infraID"},
	"networkResourceGroup":  {entry + "networkResourceGroup", entry + "resourceGroup", entry + "infraID"},
	"vnet":                  {entry + "virtualNetwork", entry + "infraID"},
	"subnet":                {"subnets", entry + "computeSubnet", entry + "infraID"},
	"acceleratedNetworking": {"instanceType"},
	"managedIdentity":       {entry + "managedIdentity"},
	"publicLoadBalancer":    {entry + "outboundType", entry + "infraID"},
	"spotVMOptions":         {"spot"},
	"tags":                  {"tags", entry + "tags"},
	"userDataSecret":        {"os"},
}

// maxRootGiB is the Machine API's limit, which is above Azure's own.
const maxRootGiB = 32767

func providerProblems(value any) (problems []string) {
	provider := value.(*machinev1.AzureMachineProviderSpec)
	if (provider.Vnet == "") != (provider.Subnet == "") {
		problems = append(problems, "vnet and subnet go together; give both, or neither")
	}
	if problem := imageProblem(provider.Image); problem != "" {
		problems = append(problems, problem)
	}
	disk := provider.OSDisk
	if disk.DiskSizeGB < 1 || disk.DiskSizeGB > maxRootGiB {
		problems = append(problems, fmt.Sprintf("osDisk.diskSizeGB has no default, and must be from 1 to %d; write a size such as %d",
			maxRootGiB, DefaultDiskGiB))
	}
	if disk.DiskSettings.EphemeralStorageLocation != "" && disk.CachingType != "ReadOnly" {
		problems = append(problems, "an ephemeral osDisk can only be cached for reading; write cachingType: ReadOnly")
	}
	return problems
}

// imageProblem says what is wrong with an image, if there is one, or returns "".
func imageProblem(image machinev1.Image) string {
	isResource := image == machinev1.Image{ResourceID: image.ResourceID}
	switch {
	case isResource:
	case image.ResourceID != "":
		return "an image with a resourceID can have no other field; keep it, or the marketplace's"
	case image.Publisher == "" || image.Offer == "" || image.SKU == "" || image.Version == "":
		return "an image from the marketplace needs publisher, offer, sku and version; give all four"
	}
	return ""
}

func providerFailures(value any) []string {
	provider := value.(*machinev1.AzureMachineProviderSpec)
	if problem := diskProblem(provider.VMSize, provider.OSDisk.ManagedDisk.StorageAccountType); problem != "" {
		return []string{problem}
	}
	return nil
}
