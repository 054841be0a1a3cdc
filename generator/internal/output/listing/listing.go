// Package listing describes the VMs of bundles, a row each. It reads the finished objects, so patches and handwritten VMs count.
package listing

import (
	"cmp"
	"net"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/firstboot"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Row is one VM. Its JSON is a promise to users.
type Row struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// CPU is 0 where only the cluster knows it.
	CPU       uint32   `json:"cpu"`
	Memory    Bytes    `json:"memory"`
	Disks     []Disk   `json:"disks"`
	Addresses []string `json:"addresses"`
	MACs      []string `json:"macs"`
	File      string   `json:"file"`
}

// Disk is a claim that a VM attaches.
type Disk struct {
	Name  string `json:"name"`
	Claim string `json:"claim"`
	Size  Bytes  `json:"size"`
}

// Bytes is a size, or 0 where only the cluster knows it.
type Bytes int64

// String gives a Kubernetes quantity, or "".
func (b Bytes) String() string {
	if b == 0 {
		return ""
	}
	binary, decimal := resource.NewQuantity(int64(b), resource.BinarySI).String(), resource.NewQuantity(int64(b), resource.DecimalSI).String()
	if len(decimal) < len(binary) {
		return decimal
	}
	return binary
}

// MarshalText makes it a string in JSON.
func (b Bytes) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// Rows returns the VMs by cluster, namespace and name.
func Rows(bundles []*bundle.Bundle) []Row {
	rows, sizes := []Row{}, claimSizes(bundles)
	for _, b := range bundles {
		cluster, find := clusterOf(b), b.Finder()
		for _, o := range b.Objects {
			if vm := machineIn(o); vm != nil {
				row := rowOf(vm, find)
				row.Cluster, row.File = cluster.String(), o.Origin.Location().File
				for _, disk := range kube.AttachedDisks(vm) {
					row.Disks = append(row.Disks, Disk{disk.Volume, disk.To.Name, sizes[disk.To.Underlying().On(cluster)]})
				}
				rows = append(rows, row)
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(a.Cluster, b.Cluster), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return rows
}

// clusterOf gives a Cluster's VMs one key, whether or not their specs spell out its server.
func clusterOf(b *bundle.Bundle) kube.Cluster {
	s := b.Origin.(spec.Spec)
	if spec.HomeOf(s) == nil && s.Shared().GitOps == nil {
		return kube.Cluster{}
	}
	return kube.Cluster{Name: spec.ClusterOf(s).String()}
}

// machineIn returns nil for any other object.
func machineIn(o *bundle.Object) *kubevirtv1.VirtualMachine {
	if kube.KindOf(o.Body) != kube.VirtualMachine {
		return nil
	}
	if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil && vm.Spec.Template != nil {
		return vm
	}
	return nil
}

// claimSizes takes growTo as it is written, since the claim that it renders may add a file system's overhead.
func claimSizes(bundles []*bundle.Bundle) map[kube.ID]Bytes {
	sizes := map[kube.ID]Bytes{}
	for _, b := range bundles {
		cluster := clusterOf(b)
		grow := func(claim kube.ID, size resource.Quantity) {
			claim = claim.Underlying().On(cluster)
			sizes[claim] = max(sizes[claim], Bytes(size.Value()))
		}
		for _, o := range b.Objects {
			if o.Partial {
				continue
			}
			for _, disk := range kube.DisksMadeBy(o.Body) {
				grow(disk.Claim, disk.Size)
			}
			if vm := machineIn(o); vm != nil && o.Entry != nil {
				for _, disk := range kube.AttachedDisks(vm) {
					grow(disk.To, kube.ValueOf(kube.Quantity(spec.DiskAt(o.Entry, disk.Volume).At("growTo").Plain())))
				}
			}
		}
	}
	return sizes
}

func rowOf(vm *kubevirtv1.VirtualMachine, find kube.Finder) Row {
	cpus, memory := kube.SizeOf(vm, kube.InstancetypeOf(vm, find))
	row := Row{Namespace: vm.Namespace, Name: vm.Name, CPU: cpus, Memory: Bytes(memory), Disks: []Disk{}, Addresses: []string{}, MACs: []string{}}
	for _, card := range vm.Spec.Template.Spec.Domain.Devices.Interfaces {
		if mac, err := net.ParseMAC(card.MacAddress); err == nil {
			row.MACs = append(row.MACs, mac.String())
		}
	}
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		for _, data := range kube.CloudInitDataOf(volume) {
			if data.Field == kube.NetworkData {
				row.Addresses = append(row.Addresses, addressesIn(data, kube.IDOf(vm), find)...)
			}
		}
	}
	return row
}

func addressesIn(data kube.CloudInitData, vm kube.ID, find kube.Finder) []string {
	var secret *corev1.Secret
	if data.Secret != nil {
		if body := find(vm.Sibling(kube.Secret, data.Secret.Name)); body != nil {
			secret = kube.As[corev1.Secret](body)
		}
	}
	if text := data.Text(secret); text != "" {
		return firstboot.Addresses([]byte(text))
	}
	return nil
}
