package workload

import kubevirtv1 "kubevirt.io/api/core/v1"

// TuneForWindows adds the Hyper-V enlightenments and timers without which Windows idles hot and its clock drifts.
// Reenlightenment is left out: it stops a VM migrating between nodes whose clocks run at different rates.
func TuneForWindows(domain *kubevirtv1.DomainSpec) {
	on := &kubevirtv1.FeatureState{}
	domain.Features = &kubevirtv1.Features{
		ACPI: kubevirtv1.FeatureState{Enabled: new(true)},
		APIC: &kubevirtv1.FeatureAPIC{},
		Hyperv: &kubevirtv1.FeatureHyperv{
			Frequencies: on, IPI: on, Relaxed: on, Reset: on, Runtime: on, SyNIC: on, TLBFlush: on, VAPIC: on, VPIndex: on,
			Spinlocks:  &kubevirtv1.FeatureSpinlocks{Retries: new(uint32(8191))},
			SyNICTimer: &kubevirtv1.SyNICTimer{Direct: on},
		},
	}
	domain.Clock = &kubevirtv1.Clock{
		ClockOffset: kubevirtv1.ClockOffset{UTC: &kubevirtv1.ClockOffsetUTC{}},
		Timer: &kubevirtv1.Timer{
			HPET:   &kubevirtv1.HPETTimer{Enabled: new(false)},
			Hyperv: &kubevirtv1.HypervTimer{},
			PIT:    &kubevirtv1.PITTimer{TickPolicy: kubevirtv1.PITTickPolicyDelay},
			RTC:    &kubevirtv1.RTCTimer{TickPolicy: kubevirtv1.RTCTickPolicyCatchup},
		},
	}
	// Without a tablet the pointer drifts away from the cursor in the console.
	domain.Devices.Inputs = tablet("usb")
}
