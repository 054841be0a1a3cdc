package vms

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// setNetworks lists the NICs wherever one that is added later could otherwise come before one of them, and so rename it.
func setNetworks(vm *spec.VM, instance *kubevirtv1.VirtualMachineInstanceSpec) {
	vm.Networks = map[string]*spec.Network{}
	var cards, listed []string
	for _, card := range instance.Domain.Devices.Interfaces {
		var source kubevirtv1.NetworkSource
		if i := slices.IndexFunc(instance.Networks, func(network kubevirtv1.Network) bool { return network.Name == card.Name }); i >= 0 {
			source = instance.Networks[i].NetworkSource
		}
		vm.Networks[card.Name], cards = nicOf(card, source), append(cards, card.Name)
	}
	if slices.ContainsFunc(cards, func(name string) bool { return vm.Networks[name].Multus != "" }) {
		vm.NICOrder = cards
	}
	for _, network := range instance.Networks {
		if vm.Networks[network.Name] != nil {
			listed = append(listed, network.Name)
		}
	}
	if !slices.Equal(listed, cards) {
		vm.NetworkOrder = listed
	}
}

func nicOf(card kubevirtv1.Interface, source kubevirtv1.NetworkSource) *spec.Network {
	pod := kube.ValueOf(source.Pod)
	nic := &spec.Network{
		Binding: draft.Unless(spec.Masquerade, binding(card)), MAC: card.MacAddress, Model: card.Model,
		BootOrder: kube.ValueOf(card.BootOrder), State: string(card.State), PCIAddress: card.PciAddress,
		VMNetworkCIDR: pod.VMNetworkCIDR, VMIPv6NetworkCIDR: pod.VMIPv6NetworkCIDR,
	}
	if multus := source.Multus; multus != nil {
		nic.Multus, nic.MultusDefault, nic.Binding = multus.NetworkName, multus.Default, draft.Unless(spec.Bridge, binding(card))
	}
	for _, port := range card.Ports {
		nic.Ports = append(nic.Ports, spec.ForwardedPort{Port: port.Port, Name: port.Name, Protocol: port.Protocol})
	}
	return nic
}

// shortenNICPorts writes each port that is only a number as that number.
func shortenNICPorts(fields draft.Fields) {
	for name := range draft.Map(fields, "networks") {
		ports, _ := draft.Map(fields, "networks", name)["ports"].([]any)
		for i, port := range ports {
			if long, _ := port.(draft.Fields); len(long) == 1 {
				ports[i] = long["port"]
			}
		}
	}
}

func binding(card kubevirtv1.Interface) string {
	switch {
	case card.Masquerade != nil:
		return spec.Masquerade
	case card.Bridge != nil:
		return spec.Bridge
	case card.SRIOV != nil:
		return spec.SRIOV
	}
	return cmp.Or(kube.ValueOf(card.Binding).Name, spec.AutoBinding)
}

// usualPorts name the ports that a Service left unnamed.
var usualPorts = map[int32]string{22: "ssh", 80: "http", 443: "https", 3389: "rdp", 8080: "http"}

func (w *workload) setService(vm *spec.VM, m *machine) {
	service := m.service
	if service == nil {
		return
	}
	vm.Service = spec.Service{
		Name: draft.Unless(m.key, service.Name), Type: draft.Unless("ClusterIP", string(service.Spec.Type)),
		Headless: service.Spec.ClusterIP == corev1.ClusterIPNone,
		Selector: service.Spec.Selector, Labels: service.Labels, Annotations: service.Annotations,
	}
	vm.Ports = map[string]*spec.Port{}
	routes := slices.Clone(w.routes[service.Name])
	for _, source := range service.Spec.Ports {
		name := cmp.Or(source.Name, usualPorts[source.Port], "port-"+strconv.Itoa(int(source.Port)))
		port := &spec.Port{
			Port: source.Port, TargetPort: draft.Unless(source.Port, source.TargetPort.IntVal), Unnamed: source.Name == "",
			Protocol: draft.Unless(spec.DefaultProtocol, string(source.Protocol)), NodePort: source.NodePort,
		}
		if i := slices.IndexFunc(routes, func(route *routev1.Route) bool { return leadsTo(route, source) }); i >= 0 {
			port.Route = &spec.Route{
				Name: draft.Unless(spec.DefaultName(m.key, name), routes[i].Name),
				Host: routes[i].Spec.Host, Path: routes[i].Spec.Path, TLS: "none",
			}
			if tls := routes[i].Spec.TLS; tls != nil {
				port.Route.TLS = draft.Unless(spec.DefaultTLS, strings.ToLower(string(tls.Termination)))
			}
			routes = slices.Delete(routes, i, i+1)
		}
		vm.Ports[name] = port
	}
}

func leadsTo(route *routev1.Route, port corev1.ServicePort) bool {
	if route.Spec.Port == nil {
		return true
	}
	target := route.Spec.Port.TargetPort
	return target.String() == port.Name || target.IntVal == cmp.Or(port.TargetPort.IntVal, port.Port)
}
