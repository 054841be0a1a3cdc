package spec

import (
	"cmp"
	"maps"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
)

// The defaults of a port and its Route.
const (
	DefaultProtocol = "TCP"
	DefaultTLS      = "edge"
)

func (vm *VM) resolveNICs() {
	if vm.Networks == nil && !vm.Adopted {
		vm.Networks = map[string]*Network{"default": {Source: document.SourceAt(vm.At("networks"))}}
	}
	for name, nic := range vm.Networks {
		nic.Name = name
		if nic.Multus != "" {
			nic.Binding = cmp.Or(nic.Binding, Bridge)
		}
		nic.Binding = cmp.Or(nic.Binding, Masquerade)
		vm.NICs = append(vm.NICs, nic)
	}
	slices.SortFunc(vm.NICs, func(a, b *Network) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Order, b.Order), cmp.Compare(a.Name, b.Name))
	})
}

// rank puts the pod NIC before the others, unless it declines.
func (nic *Network) rank() int {
	if nic.Multus == "" && (nic.First == nil || *nic.First) {
		return 0
	}
	return 1
}

// PodNIC returns the NIC on the pod network, or nil.
func (vm *VM) PodNIC() *Network {
	for _, nic := range vm.NICs {
		if nic.Multus == "" {
			return nic
		}
	}
	return nil
}

// resolvePorts settles the Service of a group, or of one of its instances. An instance has a Service of its own only
// if it changes ports or service, and Routes only for the ports that it changes: the others are the group's.
func (vm *VM) resolvePorts(name string, group *VM) {
	inherited := func(keys ...string) bool {
		if group == nil {
			return false
		}
		own := vm.At(keys...)
		return !own.Present() || own == group.At(keys...)
	}
	if inherited("ports") && inherited("service") {
		return
	}
	if vm.Service.Name == "" || inherited("service", "name") {
		vm.Service.Name = name
	}
	for _, key := range slices.Sorted(maps.Keys(vm.Ports)) {
		port := vm.Ports[key]
		port.Name, port.TargetPort, port.Protocol = key, cmp.Or(port.TargetPort, port.Port), cmp.Or(port.Protocol, DefaultProtocol)
		if route := port.Route; route != nil {
			route.TLS = cmp.Or(route.TLS, DefaultTLS)
			if route.Enabled != nil && !*route.Enabled || inherited("ports", key, "route") {
				port.Route = nil
			}
		}
		if inherited("ports", key, "nodePort") {
			port.NodePort = 0
		}
		vm.AllPorts = append(vm.AllPorts, port)
	}
}
