package workload

import (
	"slices"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (c checker) checkVM(vm *spec.VM) {
	c.checkSize(vm)
	c.checkMatcher(vm, "instancetype", vm.Instancetype)
	c.checkMatcher(vm, "preference", vm.Preference)
	c.checkFirmware(vm)
	c.checkGPUs(vm)
	c.checkDisks(vm)
	c.checkNICs(vm)
	c.checkFirstBoot(vm)
	c.checkMigration(vm)
	c.checkMetadata(vm)
	c.checkProbe(vm, "readinessProbe", vm.ReadinessProbe)
	c.checkProbe(vm, "livenessProbe", vm.LivenessProbe)
	for i, toleration := range vm.Tolerations {
		c.checkToleration(vm.At("tolerations").Item(i), toleration)
	}
	if vm.Hostname != "" {
		valid.Label(c.Diags, vm.At("hostname"), vm.Hostname)
	}
	if g := c.Spec.GitOps; g != nil && *g.AutoSync && (vm.RunStrategy == "Always" || vm.RunStrategy == "Once") {
		c.Diags.Add(diag.SelfHealRestart, vm.At("runStrategy"), "Argo CD would undo every stop of this VM; write RerunOnFailure")
	}
}

func (c checker) checkSize(vm *spec.VM) {
	_, memory := vm.Size()
	switch {
	case vm.Instancetype != nil:
		for _, field := range written(vm.Node(), "cpu", "memory") {
			c.Diags.Add(diag.Conflict, field, "an instancetype decides %s; remove %[1]s, or set instancetype: null", field.Key)
		}
	case memory == 0 && !vm.Has("memory") && !vm.Has("instancetype") && !vm.Adopted:
		c.Diags.Reject(diag.MissingField, vm.At("memory"), "a VM cannot start without memory; add memory: 2Gi, or an instancetype")
	case memory > 0 && memory < 64<<20:
		c.Diags.Add(diag.TinyMemory, vm.At("memory"), "%s is too little to boot; check that Gi was not meant", &vm.Memory)
	}
	vm.At("cpu").Walk(func(n *document.Node) {
		if count, ok := n.Plain().(int64); ok && (count == 0 || count > 1024) {
			c.Diags.Add(diag.InvalidValue, n, "no VM can have %d of these; write a number from 1 to 1024", count)
		}
	})
}

func (c checker) checkMatcher(vm *spec.VM, field string, matcher *spec.Matcher) {
	if matcher == nil {
		return
	}
	at := vm.At(field)
	c.atMostOne(written(at, "name", "inferFromVolume"))
	if matcher.InferFromVolume == "" {
		valid.Subdomain(c.Diags, at, matcher.Name)
	} else if !slices.ContainsFunc(vm.AllDisks, func(disk *spec.Disk) bool { return disk.Name == matcher.InferFromVolume }) {
		c.Diags.Add(diag.InvalidValue, at.At("inferFromVolume"), "the VM has no volume %q; name one, such as rootdisk", matcher.InferFromVolume)
	}
	if matcher.Kind != "" && !kube.IsMatcherKind(field, matcher.Kind) {
		c.Diags.Reject(diag.InvalidValue, at.At("kind"), "%q is not a kind of %s; %s", matcher.Kind, field, diag.Instead(matcher.Kind, kube.MatcherKinds(field)))
	}
}

func (c checker) checkFirmware(vm *spec.VM) {
	firmware := vm.Firmware
	if _, err := uuid.Parse(firmware.UUID); firmware.UUID != "" && (err != nil || len(firmware.UUID) != len(uuid.Nil.String())) {
		c.Diags.Add(diag.InvalidValue, vm.At("firmware", "uuid"), "%q is not a UUID; write one as uuidgen prints it", firmware.UUID)
	}
	if firmware.Persistent && !hasTPM(vm) && firmware.Boot != spec.BootEFI && firmware.Boot != spec.BootSecure {
		c.Diags.Add(diag.IgnoredField, vm.At("firmware", "persistent"), "there is no EFI or TPM state to keep; set boot: efi or tpm: true")
	}
}

func (c checker) checkGPUs(vm *spec.VM) {
	names := map[string]bool{}
	for _, gpu := range vm.GPUs.List {
		if isWritten := gpu.Has("deviceName") || gpu.At().Kind == document.String; isWritten && !valid.IsDeviceResource(gpu.DeviceName) {
			c.Diags.Add(diag.InvalidValue, gpu.Node(), "%q is not a device resource; write vendor/device, as `oc describe node` lists it", gpu.DeviceName)
		}
		if names[gpu.Name] {
			c.Diags.Add(diag.NameCollision, gpu.Node(), "two GPUs are named %s; rename one", gpu.Name)
		}
		names[gpu.Name] = true
	}
}

func (c checker) checkMetadata(vm *spec.VM) {
	if len(vm.Labels)+len(vm.NodeSelector)+len(vm.Annotations) > 0 {
		valid.Labels(c.Diags, vm.At("labels"), vm.Labels)
		valid.Labels(c.Diags, vm.At("nodeSelector"), vm.NodeSelector)
		valid.Annotations(c.Diags, vm.At("annotations"), vm.Annotations)
	}
	for field, metadata := range map[string]spec.ObjectMetadata{"vmMetadata": vm.VMMetadata, "templateMetadata": vm.TemplateMetadata} {
		if vm.Has(field) {
			valid.Labels(c.Diags, vm.At(field, "labels"), metadata.Labels)
			valid.Annotations(c.Diags, vm.At(field, "annotations"), metadata.Annotations)
		}
	}
}

func (c checker) checkToleration(at *document.Node, toleration corev1.Toleration) {
	if toleration.Effect != "" {
		valid.TaintEffect(c.Diags, at.At("effect"), toleration.Effect)
	}
	if toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute {
		c.Diags.Add(diag.InvalidLabel, at.At("tolerationSeconds"), "only effect: NoExecute takes tolerationSeconds; remove it")
	}
	switch toleration.Operator {
	case corev1.TolerationOpExists:
		if toleration.Value != "" {
			c.Diags.Add(diag.InvalidLabel, at.At("value"), "operator: Exists takes no value; remove it, or write operator: Equal")
		}
		if toleration.Key != "" {
			valid.Key(c.Diags, at.At("key"), toleration.Key)
		}
	case corev1.TolerationOpEqual, "":
		valid.Key(c.Diags, at.At("key"), toleration.Key)
		valid.LabelValue(c.Diags, at.At("value"), toleration.Value)
	default:
		c.Diags.Add(diag.InvalidValue, at.At("operator"), "%q is not an operator; write Equal or Exists", toleration.Operator)
	}
}

func (c checker) checkProbe(vm *spec.VM, field string, probe *kubevirtv1.Probe) {
	if probe == nil {
		return
	}
	at := vm.At(field)
	actions := written(at, "httpGet", "tcpSocket", "exec", "guestAgentPing")
	switch {
	case len(actions) != 1:
		c.Diags.Add(diag.InvalidProbe, at, "a probe needs exactly one action; give httpGet, tcpSocket, exec or guestAgentPing")
	case probe.Exec != nil && len(probe.Exec.Command) == 0:
		c.Diags.Add(diag.InvalidProbe, actions[0], "exec has nothing to run; add command")
	case probe.HTTPGet == nil && probe.TCPSocket == nil:
	case !hasPodNetwork(vm):
		c.Diags.Add(diag.InvalidNetwork, actions[0], "this probe needs the pod network; add default: {} to networks, or use guestAgentPing")
	default:
		if port, _ := actions[0].At("port").Plain().(int64); port < 1 || port > maxPort {
			c.Diags.Add(diag.InvalidProbe, actions[0].At("port"), "the probe needs the guest's port; write a number from 1 to %d", maxPort)
		}
	}
}
