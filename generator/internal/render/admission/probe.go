package admission

import (
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
)

func (v vmChecker) checkProbe(probe *kubevirtv1.Probe) {
	v.refuseIf(countSet(probe.Handler) != 1, "a probe needs exactly one action; give httpGet, tcpSocket, exec or guestAgentPing")
	v.refuseIf(probe.Exec != nil && len(probe.Exec.Command) == 0, "a probe's exec has nothing to run; add command")
	if probe.HTTPGet == nil && probe.TCPSocket == nil {
		return
	}
	port := kube.ValueOf(probe.HTTPGet).Port
	if probe.TCPSocket != nil {
		port = probe.TCPSocket.Port
	}
	v.refuseIf(port.Type == intstr.Int && !isPort(port.IntVal), "a probe needs the guest's port; write a number from 1 to 65535")
	v.refuseIf(!v.hasPodNetwork(), "a network probe needs the pod network; add it")
}

// checkProbeSettings has Kubernetes' rules, which KubeVirt leaves for the launcher pod to break.
func (v vmChecker) checkProbeSettings(name string, probe *kubevirtv1.Probe) {
	if probe == nil {
		return
	}
	if name == "livenessProbe" && probe.SuccessThreshold > 1 {
		v.report(diag.InvalidProbe, field(name, "successThreshold"), "a liveness probe's successThreshold can only be 1; remove it")
	}
	if min(probe.InitialDelaySeconds, probe.TimeoutSeconds, probe.PeriodSeconds, probe.SuccessThreshold, probe.FailureThreshold) < 0 {
		v.report(diag.InvalidProbe, field(name), "a probe's times and thresholds cannot be negative; write 0 or more")
	}
	request := kube.ValueOf(probe.HTTPGet)
	if request.Scheme != "" && !isAmong(request.Scheme, "HTTP HTTPS") {
		v.report(diag.InvalidProbe, field(name, "httpGet", "scheme"), "%q is not a probe's scheme; write HTTP or HTTPS", request.Scheme)
	}
	for _, header := range request.HTTPHeaders {
		if len(validation.IsHTTPHeaderName(header.Name)) > 0 {
			v.report(diag.InvalidProbe, field(name, "httpGet", "httpHeaders"), "a header's name is malformed; use letters, digits and dashes")
		}
	}
}
