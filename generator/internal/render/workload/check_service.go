package workload

import (
	"encoding/pem"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/valid"
)

const maxPort = 65535

// checkPublished checks the Service and Routes of a group or an instance, and the VMs behind them.
func (c checker) checkPublished(name string, vm *spec.VM, behind []spec.Machine) {
	if !needsService(vm) {
		if service := vm.At("service"); service.Present() && !vm.Has("ports") && service.Parent().Key != "defaults" && vm.Service.Name != "" {
			c.Diags.Add(diag.IgnoredField, service, "there is no Service without ports; add ports")
		}
		return
	}
	c.checkService(vm)
	for _, m := range behind {
		if !hasPodNetwork(m.VM) && primaryNIC(m.VM) == nil {
			c.Diags.Add(diag.InvalidNetwork, vm.At("ports"), "a Service reaches a VM only over the pod network; add default: {} to networks")
		}
		c.checkWayBack(m.VM, "the Service's clients")
		for _, port := range vm.AllPorts {
			c.checkForwarded(m.VM, port.TargetPort, port.Protocol, port.Node())
		}
		if wanted := vm.Service.Selector; wanted != nil && !labels.SelectorFromSet(wanted).Matches(labels.Set(union(m.Labels, m.TemplateMetadata.Labels))) {
			c.Diags.Add(diag.BrokenReference, vm.At("service", "selector"), "the selector does not match the VM; add its entries to labels")
		}
	}
	type listener struct {
		port     int32
		protocol string
	}
	taken := map[listener]string{}
	for _, port := range vm.AllPorts {
		valid.Label(c.Diags, keyOf{port.Node()}, port.Name)
		c.checkPortNumbers(vm, port)
		if port.Unnamed && len(vm.AllPorts) > 1 {
			c.Diags.Add(diag.InvalidPort, port.At("unnamed"), "a Service with several ports needs a name for each; remove unnamed")
		}
		if other, used := taken[listener{port.Port, port.Protocol}]; used && port.Port != 0 {
			c.Diags.Add(diag.InvalidPort, port.Node(), "%s also uses %d/%s; give each port its own number", other, port.Port, port.Protocol)
		}
		taken[listener{port.Port, port.Protocol}] = port.Name
		if port.Route != nil {
			c.checkRoute(port.RouteName(name), port)
		}
	}
}

func (c checker) checkService(vm *spec.VM) {
	service, at := vm.Service, vm.At("service")
	if valid.Label(c.Diags, at.At("name"), service.Name) && len(validation.IsDNS1035Label(service.Name)) > 0 {
		c.Diags.Add(diag.InvalidName, at.At("name"), "a Service's name must start with a letter, and %q does not; set service.name", service.Name)
	}
	if service.Headless && service.Type != "" && service.Type != "ClusterIP" {
		c.Diags.Add(diag.Conflict, at.At("headless"), "a %s Service cannot be headless; remove one of the two", service.Type)
	}
	if at.Present() {
		valid.Labels(c.Diags, at.At("selector"), service.Selector)
		valid.Labels(c.Diags, at.At("labels"), service.Labels)
		valid.Annotations(c.Diags, at.At("annotations"), service.Annotations)
	}
}

func (c checker) checkPortNumbers(vm *spec.VM, port *spec.Port) {
	numbers := written(port.Node(), "port", "targetPort")
	if len(port.Node().Children) == 0 {
		numbers = append(numbers, port.Node())
	}
	for _, at := range numbers {
		if number, ok := at.Plain().(int64); ok && (number < 1 || number > maxPort) {
			c.Diags.Add(diag.InvalidPort, at, "%d is not a port; write a number from 1 to %d", number, maxPort)
		}
	}
	switch {
	case port.NodePort == 0:
	case vm.Service.Type != "NodePort" && vm.Service.Type != "LoadBalancer":
		c.Diags.Add(diag.InvalidPort, port.At("nodePort"), "only a NodePort or LoadBalancer Service has node ports; set service.type")
	case port.NodePort < 30000 || port.NodePort > 32767:
		c.Diags.Add(diag.InvalidPort, port.At("nodePort"), "%d is outside the nodes' range; write a number from 30000 to 32767", port.NodePort)
	}
}

func (c checker) checkRoute(name string, port *spec.Port) {
	route := port.Route
	if route.Has("name") {
		valid.Subdomain(c.Diags, route.At("name"), route.Name)
	}
	if port.Protocol != "TCP" {
		c.Diags.Add(diag.InvalidRoute, route.Node(), "the router carries only HTTP and TLS; publish %s with service.type: LoadBalancer", port.Protocol)
	}
	if route.Host == "" {
		if label := name + "-" + c.Spec.Namespace; len(label) > validation.DNS1123LabelMaxLength {
			c.Diags.Add(diag.RouteHostLength, route.Node(), "the generated host would start with %q, which is over 63 characters; set route.host", label)
		}
	} else {
		for label := range strings.SplitSeq(route.Host, ".") {
			if len(validation.IsDNS1123Label(label)) > 0 || len(route.Host) > validation.DNS1123SubdomainMaxLength {
				c.Diags.Add(diag.InvalidRoute, route.At("host"),
					"%q is not a host name; write one in lower case, without scheme or port, with up to 63 characters between dots", route.Host)
			}
		}
	}
	switch {
	case route.Path == "":
	case route.TLS == "passthrough":
		c.Diags.Add(diag.InvalidRoute, route.At("path"), "the router cannot see paths in passthrough traffic; remove path, or write tls: reencrypt")
	case !strings.HasPrefix(route.Path, "/"):
		c.Diags.Add(diag.InvalidRoute, route.At("path"), "a path starts with a slash; write /%s", route.Path)
	}
	if file := route.DestinationCAFile; file != nil && file.Text != nil {
		block, _ := pem.Decode(file.Text)
		if route.TLS != "reencrypt" || block == nil || strings.Contains(string(file.Text), "PRIVATE KEY") {
			c.Diags.Add(diag.InvalidRoute, file.Node(), "this needs tls: reencrypt and a file of PEM certificates without any key; correct one or the other")
		}
	}
}
