package admission

import (
	"cmp"
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// newerVM has the fields of KubeVirt 1.7 to 1.9 that rules look at. Its lists run beside those of the Go type.
type newerVM struct {
	Spec struct {
		Template struct {
			Spec newerInstance `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

type newerInstance struct {
	ServiceAccountName string     `json:"serviceAccountName"`
	UtilityVolumes     []struct{} `json:"utilityVolumes"`
	Volumes            []struct {
		ContainerPath *struct {
			Path string `json:"path"`
		} `json:"containerPath"`
	} `json:"volumes"`
	Networks []struct {
		ResourceClaim *kubevirtv1.ClaimRequest `json:"resourceClaim"`
	} `json:"networks"`
	Domain struct {
		LaunchSecurity struct {
			SNP *struct{} `json:"snp"`
			TDX *struct{} `json:"tdx"`
		} `json:"launchSecurity"`
		Memory struct {
			ReservedOverhead *struct{} `json:"reservedOverhead"`
		} `json:"memory"`
		Devices struct {
			Interfaces []newerInterface `json:"interfaces"`
		} `json:"devices"`
	} `json:"domain"`
}

type newerInterface struct {
	PasstBinding *struct{}   `json:"passtBinding"`
	PortRanges   []portRange `json:"portRanges"`
}

type portRange struct {
	Protocol string `json:"protocol"`
	Start    int32  `json:"start"`
	End      int32  `json:"end"`
}

// itemOf gives the zero value for a list that was not read.
func itemOf[T any](list []T, index int) (item T) {
	if index < len(list) {
		item = list[index]
	}
	return item
}

func (v vmChecker) checkNewerFields() {
	v.refuseIf(len(v.newer.UtilityVolumes) > 0, "utility volumes are only plugged into a running instance; remove utilityVolumes")
	if v.newer.Domain.Memory.ReservedOverhead != nil {
		v.needsGate("ReservedOverheadMemlock", "reservedOverhead", nil)
	}
	if account := v.newer.ServiceAccountName; account != "" {
		isOther := func(volume kubevirtv1.Volume) bool {
			return volume.ServiceAccount != nil && volume.ServiceAccount.ServiceAccountName != account
		}
		v.refuseIf(!isSubdomain(account), "serviceAccountName is no object's name; write it in lower case")
		v.refuseIf(slices.ContainsFunc(v.Volumes, isOther), "serviceAccountName and its serviceAccount volume name different accounts; write one in both")
	}
	for i, volume := range v.Volumes {
		if source := itemOf(v.newer.Volumes, i).ContainerPath; source != nil {
			v.checkContainerPath(volume.Name, source.Path)
		}
	}
}

func (v vmChecker) checkContainerPath(name, path string) {
	v.needsGate("ContainerPathVolumes", "a containerPath", nil)
	isShared := slices.ContainsFunc(v.Domain.Devices.Filesystems, func(shared kubevirtv1.Filesystem) bool { return shared.Name == name })
	isDisk := slices.ContainsFunc(v.Domain.Devices.Disks, func(disk kubevirtv1.Disk) bool { return disk.Name == name })
	v.refuseIf(!isShared || isDisk, "the containerPath %q is a folder, and no disk; list it under filesystems alone", name)
	v.refuseIf(!strings.HasPrefix(path, "/") || strings.HasPrefix(path, "/var/run/kubevirt") || strings.HasPrefix(path, "/var/run/libvirt"),
		"the containerPath %q is relative or KubeVirt's own; write an absolute path outside /var/run/kubevirt and /var/run/libvirt", name)
}

func (v vmChecker) checkPortRanges(card kubevirtv1.Interface, ranges []portRange) {
	v.needsGate("PortRangesSpec", "portRanges", nil)
	v.refuseIf(card.Masquerade == nil || len(card.Ports) > 0 || len(ranges) > 10,
		"up to ten portRanges take the place of ports, on a masqueraded interface; correct interface %q", card.Name)
	for i, span := range ranges {
		oneOf(v.checker, "a protocol that an interface forwards", span.Protocol, "TCP UDP")
		overlaps := func(other portRange) bool {
			return cmp.Or(other.Protocol, "TCP") == cmp.Or(span.Protocol, "TCP") && other.Start <= span.End && span.Start <= other.End
		}
		v.refuseIf(!isPort(span.Start) || !isPort(span.End) || span.Start > span.End || slices.ContainsFunc(ranges[:i], overlaps),
			"the port range %d to %d is backwards, out of range or overlaps another; correct it", span.Start, span.End)
	}
}

// checkResourceClaims is for devices and networks that dynamic resource allocation supplies.
func (v vmChecker) checkResourceClaims() {
	claims := seen[string]{}
	for _, claim := range v.ResourceClaims {
		v.refuseIf(claims.again(claim.Name) || !isLabel(claim.Name), "the resource claim's name %q is repeated or not a DNS label; rename it", claim.Name)
		v.refuseIf((claim.ResourceClaimName == nil) == (claim.ResourceClaimTemplateName == nil),
			"the resource claim %q needs exactly one of resourceClaimName and resourceClaimTemplateName; give one", claim.Name)
	}
	var requests []*kubevirtv1.ClaimRequest
	for _, gpu := range v.Domain.Devices.GPUs {
		requests = append(requests, gpu.ClaimRequest)
	}
	for _, device := range v.Domain.Devices.HostDevices {
		requests = append(requests, device.ClaimRequest)
	}
	for _, network := range v.newer.Networks {
		requests = append(requests, network.ResourceClaim)
	}
	taken := seen[[2]string]{}
	for _, request := range slices.DeleteFunc(requests, func(request *kubevirtv1.ClaimRequest) bool { return request == nil }) {
		claim, name := kube.ValueOf(request.ClaimName), kube.ValueOf(request.RequestName)
		v.refuseIf(!claims[claim] || name == "" || taken.again([2]string{claim, name}),
			"a device or network asks for the resource claim %q; list that under resourceClaims, and give each its own requestName", claim)
	}
}
