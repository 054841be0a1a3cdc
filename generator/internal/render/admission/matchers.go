package admission

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/standard"
)

// matcher is an instance type's or a preference's, whose types have the same fields.
type matcher struct {
	kubevirtv1.InstancetypeMatcher
	field string
}

func (v vmChecker) matchers() (all []matcher) {
	if wanted := v.vm.Spec.Instancetype; wanted != nil {
		all = append(all, matcher{*wanted, "instancetype"})
	}
	if wanted := v.vm.Spec.Preference; wanted != nil {
		all = append(all, matcher{kubevirtv1.InstancetypeMatcher(*wanted), "preference"})
	}
	return all
}

func (v vmChecker) checkMatchers() {
	for _, m := range v.matchers() {
		v.refuseIf((m.Name == "") == (m.InferFromVolume == ""), "its %s needs exactly one of name and inferFromVolume; keep one", m.field)
		v.refuseIf(m.Kind != "" && !kube.IsMatcherKind(m.field, m.Kind), "%q is not a kind of %s; remove it", m.Kind, m.field)
		oneOf(v.checker, "a policy for inferFromVolume", kube.ValueOf(m.InferFromVolumeFailurePolicy), "Reject Ignore")
		v.refuseIf(m.InferFromVolume != "" && v.volume(m.InferFromVolume) == nil,
			"its %s is inferred from the volume %q, which it lacks; name one that it has", m.field, m.InferFromVolume)
	}
	if v.vm.Spec.Instancetype == nil {
		return
	}
	cpu, memory, resources := kube.ValueOf(v.Domain.CPU), kube.ValueOf(v.Domain.Memory), v.Domain.Resources
	isSized := func(name corev1.ResourceName) bool {
		_, isRequested := resources.Requests[name]
		_, isLimited := resources.Limits[name]
		return isRequested || isLimited
	}
	v.refuseIf(cpu.Sockets+cpu.Cores+cpu.Threads > 0 || memory.Guest != nil || isSized(corev1.ResourceCPU) || isSized(corev1.ResourceMemory),
		"an instancetype excludes CPU topology, guest memory, requests and limits; remove them")
}

// checkInstancetype reports the settings that both the VM and its instance type make.
func (v vmChecker) checkInstancetype() {
	wanted, known := v.vm.Spec.Instancetype, v.instancetype
	if known == nil {
		if wanted != nil && wanted.Kind == "" {
			// A series of another name is the user's own.
			series, _, _ := strings.Cut(wanted.Name, ".")
			ofSeries := slices.DeleteFunc(standard.InstancetypeNames(), func(name string) bool { return !strings.HasPrefix(name, series+".") })
			v.checkUnknownName("instancetype", wanted.Name, kube.Instancetype, ofSeries)
		}
		return
	}
	cpu, memory := kube.ValueOf(v.Domain.CPU), kube.ValueOf(v.Domain.Memory)
	for _, both := range []struct {
		name string
		set  bool
	}{
		{"gpus", len(v.Domain.Devices.GPUs) > 0 && len(known.GPUs) > 0},
		{"hostDevices", len(v.Domain.Devices.HostDevices) > 0 && len(known.HostDevices) > 0},
		{"nodeSelector", v.NodeSelector != nil && known.NodeSelector != nil},
		{"schedulerName", v.SchedulerName != "" && known.SchedulerName != ""},
		{"ioThreadsPolicy", v.Domain.IOThreadsPolicy != nil && known.IOThreadsPolicy != nil},
		{"launchSecurity", v.Domain.LaunchSecurity != nil && known.LaunchSecurity != nil},
		{"hugepages", memory.Hugepages != nil && known.Memory.Hugepages != nil},
		{"cpu.model", cpu.Model != "" && known.CPU.Model != nil},
		{"cpu.dedicated", cpu.DedicatedCPUPlacement && known.CPU.DedicatedCPUPlacement != nil},
		{"cpu.isolateEmulatorThread", cpu.IsolateEmulatorThread && known.CPU.IsolateEmulatorThread != nil},
		{"cpu.numa", cpu.NUMA != nil && known.CPU.NUMA != nil},
		{"cpu.realtime", cpu.Realtime != nil && known.CPU.Realtime != nil},
	} {
		if both.set {
			v.report(diag.Conflict, field(strings.Split(both.name, ".")...),
				"the instancetype %s has its own %s; remove the VM's, or pick a u1 type", wanted.Name, both.name)
		}
	}
}

// checkUnknownName is for a name without a kind, which KubeVirt looks for only among the cluster-wide ones.
// It takes a name with other digits than a known one for a size or release of the user's own.
func (v vmChecker) checkUnknownName(what, name string, namespaced schema.GroupKind, known []string) {
	if v.Find(kube.IDOf(v.vm).Sibling(namespaced, name)) != nil {
		v.report(diag.MisspeltMatcher, field(what), "KubeVirt looks for a cluster-wide %s, and not for the namespace's %s; "+
			"write {name: %[2]s, kind: %s}", what, name, namespaced.Kind)
		return
	}
	digits := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	}
	i := slices.IndexFunc(known, func(other string) bool {
		return max(len(name)-len(other), len(other)-len(name)) < 2 && digits(name) == digits(other) && levenshtein.Distance(name, other, nil) == 1
	})
	if i >= 0 {
		v.report(diag.MisspeltMatcher, field(what), "KubeVirt ships no %s %s, and without it the VM never starts; write %s", what, name, known[i])
	}
}

func (v vmChecker) checkPreference() {
	wanted, needs := v.vm.Spec.Preference, v.preference
	if needs == nil {
		if wanted != nil && wanted.Kind == "" {
			v.checkUnknownName("preference", wanted.Name, kube.Preference, standard.PreferenceNames())
		}
		return
	}
	name, at := "the preference "+wanted.Name, field("preference")
	if wanted.Name == "" {
		name = "the image's preference"
	}
	cpus, memory := kube.SizeOf(v.vm, v.instancetype)
	switch sockets := kube.ValueOf(v.Domain.CPU).Sockets; {
	case cpus > 0 && cpus < needs.CPUs:
		v.report(diag.BelowMinimum, at, "%s needs at least %d vCPUs and %s; raise cpu and memory, or the instancetype",
			name, needs.CPUs, resource.NewQuantity(needs.Memory, resource.BinarySI))
	case memory > 0 && memory < needs.Memory:
		v.report(diag.BelowMinimum, at, "%s needs at least %s of memory; raise memory, or the instancetype",
			name, resource.NewQuantity(needs.Memory, resource.BinarySI))
	case v.instancetype != nil && needs.CPUStep > 0 && cpus%needs.CPUStep != 0:
		v.report(diag.BelowMinimum, at, "%s needs a multiple of %d vCPUs; pick another instancetype", name, needs.CPUStep)
	case v.vm.Spec.Instancetype == nil && kube.TopologyCPUs(&v.Domain) > 0 && needs.CountsSockets && sockets < needs.CPUs:
		v.report(diag.CountsSockets, field("cpu"), "%s needs %d vCPUs, and KubeVirt may count only sockets towards that; write sockets: %[2]d",
			name, needs.CPUs)
	}
	if v.mismatchesPreference() {
		// An older KubeVirt takes the VM, and may then refuse to boot it as the preference says.
		v.report(cmp.Or(v.from(23, diag.BelowMinimum), diag.DependsOnRelease), at,
			"%s is for %s, and KubeVirt 1.9 (OpenShift 4.23) and later refuse it on %s; pick one for that, such as rhel.9%s",
			name, needs.Architecture, v.Architecture, strings.TrimSuffix("."+v.Architecture, ".amd64"))
	}
}

// mismatchesPreference leaves out the Cluster's architecture, since a preference may also choose the VM's.
func (v vmChecker) mismatchesPreference() bool {
	stated, required := v.Architecture, kube.ValueOf(v.preference).Architecture
	return stated != "" && required != "" && stated != required && v.vm.Spec.Preference.Name != ""
}

func (v vmChecker) checkInference() {
	for _, m := range v.matchers() {
		if m.InferFromVolume == "" {
			continue
		}
		if m.Kind != "" {
			v.report(diag.Conflict, field(m.field, "kind"), "KubeVirt infers the kind along with the name, and refuses one that is given; remove kind")
		}
		volume, mayFail := v.volume(m.InferFromVolume), kube.ValueOf(m.InferFromVolumeFailurePolicy) == kubevirtv1.IgnoreInferFromVolumeFailure
		if volume != nil && !mayFail && !v.mayName(m.field, volume) {
			v.report(diag.InvalidObject, field(m.field, "inferFromVolume"),
				"KubeVirt can infer the %s only from a golden image or another claim, which the volume %s is not made from; write its name",
				m.field, volume.Name)
		}
	}
}

// mayName reports whether KubeVirt may find a default instance type or preference among a volume's labels.
func (v vmChecker) mayName(what string, volume *kubevirtv1.Volume) bool {
	if volume.DataVolume == nil {
		return volume.PersistentVolumeClaim != nil
	}
	disk := kube.DataVolumeBehind(v.vm, volume.Name, v.Find)
	if disk == nil || disk.Spec.SourceRef != nil {
		return true
	}
	// CDI labels a DataVolume of its own after a snapshot or container image. KubeVirt reads no labels from a template.
	source, isTemplate := cmp.Or(disk.Spec.Source, &cdiv1.DataVolumeSource{}), disk.Kind == ""
	isLabelled := disk.Labels["instancetype.kubevirt.io/default-"+what] != "" || source.Snapshot != nil || source.Registry != nil
	// From 1.9 it reads a snapshot's labels itself.
	return source.PVC != nil || isLabelled && !isTemplate || source.Snapshot != nil && !v.Release.IsBefore(4, 23)
}
