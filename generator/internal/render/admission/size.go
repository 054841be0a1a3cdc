package admission

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (v vmChecker) hasHugepages() bool {
	return kube.ValueOf(v.Domain.Memory).Hugepages != nil || v.instancetype != nil && v.instancetype.Memory.Hugepages != nil
}

func (v vmChecker) checkHasMemory() {
	if v.vm.Spec.Instancetype == nil && kube.GuestMemory(&v.Domain) == 0 && !v.hasHugepages() {
		v.report(diag.NeverStarts, field("memory"), "a VM cannot start without memory; add memory: 2Gi, or an instancetype")
	}
}

func (v vmChecker) checkGuestMemory() {
	guest := kube.ValueOf(kube.ValueOf(v.Domain.Memory).Guest)
	v.refuseIf(guest.Sign() < 0, "its guest memory is negative; remove the minus sign")
	v.refuseIf(kube.PodMemory(&v.Domain) > 0 && kube.PodMemory(&v.Domain) < 1e6, "its memory is under 1M; add the unit, such as Gi")
}

func (v vmChecker) checkResources() {
	requests, limits := v.Domain.Resources.Requests, v.Domain.Resources.Limits
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceEphemeralStorage} {
		request, limit := requests[name], limits[name]
		v.about(firstOf(field("limits", string(name)), field("requests", string(name))))
		v.refuseIf(request.Sign() < 0 || limit.Sign() < 0, "its %s request or limit is negative; remove the minus sign", name)
		v.refuseIf(limit.Sign() > 0 && request.Cmp(limit) > 0, "its %s request is above its limit; raise the limit", name)
	}
	guest := kube.ValueOf(kube.ValueOf(v.Domain.Memory).Guest)
	if limit := limits.Memory(); limit.Sign() > 0 && guest.Cmp(*limit) > 0 && requests.Memory().Cmp(*limit) <= 0 {
		v.report(diag.DependsOnRelease, field("limits", "memory"), "its guest memory is above its limit, which KubeVirt refuses without live updates, "+
			"as up to OpenShift 4.16; with them, the guest is killed once it uses that memory; raise the limit")
	}
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if valid.IsDeviceResource(string(name)) && !requests[name].Equal(limits[name]) {
			v.report(diag.NeverStarts, field("requests", string(name)), "a pod gets %s only with a limit that equals its request; add that", name)
		}
	}
	if request := requests.Memory(); v.hasHugepages() && request.Sign() > 0 && request.Cmp(guest) < 0 {
		v.report(diag.NeverStarts, field("requests", "memory"), "the pod would get fewer huge pages than the guest needs; remove its memory request")
	}
}

func (v vmChecker) checkCPU() {
	cpu := kube.ValueOf(v.Domain.CPU)
	for i, feature := range cpu.Features {
		v.about(item(i, "cpu", "features"))
		v.refuseIf(feature.Name == "", "a CPU feature has no name; add one")
		oneOf(v.checker, "a CPU feature's policy", feature.Policy, "require force optional disable forbid")
	}
	v.about(field("cpu", "maxSockets"))
	v.refuseIf(cpu.MaxSockets > 0 && cpu.Sockets > cpu.MaxSockets, "it has more sockets than maxSockets; raise that")
	if cpu.DedicatedCPUPlacement {
		v.checkDedicatedCPUs()
	}
	if v.vm.Spec.Instancetype != nil && v.instancetype == nil {
		return
	}
	given := kube.ValueOf(v.instancetype)
	isDedicated := cpu.DedicatedCPUPlacement || kube.ValueOf(given.CPU.DedicatedCPUPlacement)
	mapsNUMA := kube.ValueOf(cpu.NUMA).GuestMappingPassthrough != nil
	v.about(firstOf(field("cpu", "realtime"), field("cpu", "numa"), field("cpu", "isolateEmulatorThread")))
	v.refuseIf(!isDedicated && (cpu.IsolateEmulatorThread || mapsNUMA || cpu.Realtime != nil),
		"isolateEmulatorThread, numa and realtime need dedicated CPUs; add cpu.dedicated, or in a manifest dedicatedCpuPlacement")
	v.refuseIf(mapsNUMA && !v.hasHugepages(), "numa needs huge pages; add hugepages")
	v.refuseIf(cpu.Realtime != nil && !mapsNUMA && given.CPU.NUMA == nil, "realtime needs the host's NUMA; add numa.guestMappingPassthrough: {}")
}

// checkDedicatedCPUs has the rules that make the launcher pod's quality of service Guaranteed.
func (v vmChecker) checkDedicatedCPUs() {
	requests, limits := v.Domain.Resources.Requests, v.Domain.Resources.Limits
	for _, name := range []corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		// A request above the limit is reported already.
		request, limit := requests[name], limits[name]
		v.about(firstOf(field("limits", string(name)), field("requests", string(name))))
		v.refuseIf(request.Sign() > 0 && request.Cmp(limit) < 0, "with dedicated CPUs its %s request and limit must be equal; remove the limit", name)
	}
	v.about(firstOf(field("requests", "cpu"), field("limits", "cpu")))
	switch asked := max(requests.Cpu().MilliValue(), limits.Cpu().MilliValue()); {
	case asked%1000 != 0:
		v.refuseIf(true, "dedicated CPUs come only whole; remove the cpu request and limit")
	case asked > 0 && kube.TopologyCPUs(&v.Domain) > 0:
		vCPUs := int64(kube.TopologyCPUs(&v.Domain))
		v.refuseIf(requests.Cpu().Value() != vCPUs && limits.Cpu().Value() != vCPUs,
			"with dedicated CPUs its cpu request and limit must match its vCPUs; remove them")
	}
	most := uint32(2)
	if v.architecture() == "arm64" {
		most = 1
	}
	v.about(field("cpu", "threads"))
	v.refuseIf(v.Domain.CPU.Threads > most, "a dedicated core has at most %d threads here; write cores in their place", most)
}

func (v vmChecker) checkHugepages() {
	pages := kube.ValueOf(v.Domain.Memory).Hugepages
	if pages == nil {
		return
	}
	v.about(field("hugepages"))
	if !isAmong(pages.PageSize, "2Mi 1Gi 64Ki 1Mi 32Mi 512Mi 2Gi 16Gi") {
		v.refuseIf(true, "%q is no size of huge page that a node has; write 2Mi or 1Gi", pages.PageSize)
		return
	}
	size, memory := resource.MustParse(pages.PageSize), kube.PodMemory(&v.Domain)
	if v.instancetype != nil {
		_, memory = kube.SizeOf(v.vm, v.instancetype)
	}
	v.refuseIf(memory%size.Value() != 0, "its memory is not a whole number of huge pages; write a multiple of %s", pages.PageSize)
}

// checkMemoryHotplug applies where the VM asks for it by name. Otherwise KubeVirt only leaves it off.
func (v vmChecker) checkMemoryHotplug() {
	memory, cpu := kube.ValueOf(v.Domain.Memory), kube.ValueOf(v.Domain.CPU)
	if memory.MaxGuest == nil || v.vm.Spec.Instancetype != nil {
		return
	}
	v.about(field("maxMemory"))
	block := int64(2 << 20)
	if kube.ValueOf(memory.Hugepages).PageSize == "1Gi" {
		block = 1 << 30
	}
	switch guest := kube.GuestMemory(&v.Domain); {
	case cpu.Realtime != nil || cpu.NUMA != nil || v.Domain.LaunchSecurity != nil || v.architecture() == "s390x":
		v.refuseIf(true, "memory cannot be added live with realtime, numa or launchSecurity, or on s390x; remove maxMemory (maxGuest)")
	case v.architecture() == "arm64":
		v.report(v.from(21, diag.InvalidObject), nil,
			"KubeVirt 1.7 (OpenShift 4.21) and later add no memory live on arm64; remove maxMemory (maxGuest)")
	case guest < 1<<30:
		v.refuseIf(true, "memory can be added live only to 1Gi or more of guest memory; raise that, or remove maxMemory (maxGuest)")
	case guest > memory.MaxGuest.Value():
		v.refuseIf(true, "its guest memory is above maxMemory (maxGuest); raise that")
	default:
		v.refuseIf(guest%block != 0 || memory.MaxGuest.Value()%block != 0,
			"with maxMemory (maxGuest), both sizes must be multiples of %s; round them", resource.NewQuantity(block, resource.BinarySI))
	}
}
