package content

import (
	"bytes"
	"slices"

	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

const byID = "/dev/disk/by-id/virtio-"

var pathByID = lazy.Regexp(byID + `([\w.+-]+?)(?:-part\d+)?(?:[^\w.+*?[{$-]|$)`)

// serialsIn leaves out the paths that a shell's pattern or variable completes.
func serialsIn(text []byte) (serials []string) {
	if bytes.Contains(text, []byte(byID)) {
		for _, match := range pathByID().FindAllSubmatch(text, -1) {
			serials = append(serials, string(match[1]))
		}
	}
	return serials
}

// addDiskPaths notes the serials by which the first-boot data in a Secret looks for virtio disks.
func (p *pass) addDiskPaths(o *bundle.Object) {
	if kube.KindOf(o.Body) != kube.Secret {
		return
	}
	for _, text := range kube.SecretData(kube.As[corev1.Secret](o.Body)) {
		if serials := serialsIn(text); serials != nil {
			p.serials[o.ID()] = append(p.serials[o.ID()], serials...)
			slices.Sort(p.serials[o.ID()])
		}
	}
}

// checkDiskPaths reports a path that is meant for one of the VM's disks and misses it.
// One that fits no disk at all may be for another VM with the same data, or for a disk that is plugged in later.
func (p *pass) checkDiskPaths(vm *bundle.Object, instance *kubevirtv1.VirtualMachineInstanceSpec, secret *corev1.LocalObjectReference) {
	if secret == nil {
		return
	}
	disks := instance.Domain.Devices.Disks
	for _, serial := range p.serials[vm.ID().Sibling(kube.Secret, secret.Name)] {
		meant := slices.IndexFunc(disks, func(d kubevirtv1.Disk) bool { return d.Name == serial || d.Serial == serial })
		if meant < 0 || slices.ContainsFunc(disks, func(d kubevirtv1.Disk) bool { return kube.VirtioSerial(d) == serial }) {
			continue
		}
		at, hasPath := vm.Origin, func(n *document.Node) bool { return slices.Contains(serialsIn([]byte(n.Text)), serial) }
		if field := lastIn(vm.Origin, hasPath, nil); field != nil {
			at = field
		}
		advice := "give it bus: virtio and serial: " + serial
		if found := kube.VirtioSerial(disks[meant]); found != "" {
			advice = "write " + byID + found
		}
		p.diags.Add(diag.CloudInitDiskPath, at, "the guest will not find the disk %s at %s%s; %s", disks[meant].Name, byID, serial, advice)
	}
}
