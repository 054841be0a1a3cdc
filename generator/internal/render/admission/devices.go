package admission

import (
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/valid"
)

func (v vmChecker) checkDevices() {
	devices := &v.Domain.Devices
	for _, device := range devices.PanicDevices {
		oneOf(v.checker, "a model of panic device", kube.ValueOf(device.Model), "pvpanic isa hyperv")
	}
	v.refuseIf(devices.Video != nil && !kube.IsOn(devices.AutoattachGraphicsDevice), "video needs a graphics device; remove autoattachGraphicsDevice")
	for _, shared := range devices.Filesystems {
		v.refuseIf(shared.Virtiofs == nil || v.volume(shared.Name) == nil,
			"the file system %q is incomplete; give it virtiofs: {}, and a volume of that name", shared.Name)
	}
	policy := kube.ValueOf(v.Domain.IOThreadsPolicy)
	oneOf(v.checker, "an ioThreadsPolicy", policy, "shared auto supplementalPool")
	v.refuseIf(policy == kubevirtv1.IOThreadsPolicySupplementalPool && kube.ValueOf(kube.ValueOf(v.Domain.IOThreads).SupplementalPoolThreadCount) == 0,
		"a supplemental pool needs its size; add ioThreads.supplementalPoolThreadCount")
	v.checkPassthrough()
}

func (v vmChecker) checkSmallDevices() {
	devices := &v.Domain.Devices
	for _, input := range devices.Inputs {
		v.about(inputsField)
		v.refuseIf(input.Name == "" || input.Type == "", "an input device is incomplete; give it a name and type: tablet")
		oneOf(v.checker, "a type of input device", input.Type, "tablet")
		oneOf(v.checker, "an input device's bus", input.Bus, "usb virtio")
	}
	if sound := devices.Sound; sound != nil {
		v.about(field("devices", "sound"))
		v.refuseIf(sound.Name == "", "its sound device has no name; add one")
		oneOf(v.checker, "a model of sound device", sound.Model, "ich9 ac97")
	}
	if dog := devices.Watchdog; dog != nil {
		v.about(field("devices", "watchdog"))
		v.refuseIf(dog.Name == "", "its watchdog has no name; add one")
		oneOf(v.checker, "a watchdog's action", kube.ValueOf(dog.I6300ESB).Action, "poweroff reset shutdown")
	}
}

func (v vmChecker) checkPassthrough() {
	gpus, others, displays := seen[string]{}, seen[string]{}, 0
	for _, gpu := range v.Domain.Devices.GPUs {
		v.checkPassedDevice(gpus, gpu.Name, gpu.DeviceName, gpu.ClaimRequest)
		display := kube.ValueOf(gpu.VirtualGPUOptions).Display
		if display != nil && kube.IsOn(display.Enabled) && (display.RamFB == nil || kube.ValueOf(display.RamFB.Enabled)) {
			displays++
		}
	}
	v.refuseIf(displays > 1, "only one GPU's display can have a ramFB; add ramFB: {enabled: false} to the others")
	for _, device := range v.Domain.Devices.HostDevices {
		v.checkPassedDevice(others, device.Name, device.DeviceName, device.ClaimRequest)
	}
}

func (v vmChecker) checkPassedDevice(names seen[string], name, resource string, claim *kubevirtv1.ClaimRequest) {
	v.refuseIf(name == "" || names.again(name), "the name of the GPU or host device %q is missing or repeated; give each its own", name)
	v.refuseIf(claim != nil && resource != "", "the device %q has both a deviceName and a resource claim; keep one", name)
	v.refuseIf(claim == nil && !valid.IsDeviceResource(resource), "the device %q names no resource; write deviceName as vendor/device, as `oc describe node` lists it", name)
}

// checkClock has rules that only libvirt applies.
func (v vmChecker) checkClock() {
	timer := kube.ValueOf(kube.ValueOf(v.Domain.Clock).Timer)
	for _, policy := range []string{
		string(kube.ValueOf(timer.HPET).TickPolicy), string(kube.ValueOf(timer.PIT).TickPolicy), string(kube.ValueOf(timer.RTC).TickPolicy),
	} {
		if policy != "" && !isAmong(policy, "delay catchup merge discard") {
			v.report(diag.NeverStarts, field("clock", "timer"), "%q is not a timer's tickPolicy; write delay or catchup", policy)
		}
	}
}
