package admission

// These causes are made once, since every Windows VM of a fleet comes to their rules.
var hypervField, inputsField = field("features", "hyperv"), field("devices", "inputs")

// checkSettings has the rules on the fields that a spec hands to KubeVirt as they are. Each is skipped where its fields are unset.
func (v vmChecker) checkSettings() {
	if resources := v.Domain.Resources; len(resources.Requests)+len(resources.Limits) > 0 {
		v.checkResources()
	}
	if cpu := v.Domain.CPU; cpu != nil && (len(cpu.Features) > 0 || cpu.MaxSockets > 0 ||
		cpu.DedicatedCPUPlacement || cpu.IsolateEmulatorThread || cpu.NUMA != nil || cpu.Realtime != nil) {
		v.checkCPU()
	}
	v.checkHugepages()
	v.checkMemoryHotplug()
	v.checkBootloader()
	v.checkHyperV()
	v.checkClock()
	v.checkSmallDevices()
	for _, disk := range v.Domain.Devices.Disks {
		v.checkDiskSettings(disk)
	}
	for _, card := range v.Domain.Devices.Interfaces {
		v.checkLinkState(card)
	}
	v.checkSoleVolumes()
	v.checkPlacement()
	if v.DNSPolicy != "" || v.DNSConfig != nil {
		v.about(firstOf(field("dnsConfig"), field("dnsPolicy")))
		v.checkDNS()
	}
}
