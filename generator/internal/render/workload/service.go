package workload

import (
	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func needsService(vm *spec.VM) bool {
	return len(vm.AllPorts) > 0 || vm.Service.Headless && vm.Service.Name != ""
}

// published returns the Service and Routes of a group or an instance, which one label tells from the rest.
func (b builder) published(name string, vm *spec.VM, label, value string) []*bundle.Object {
	if !needsService(vm) {
		return nil
	}
	service := config(b.service(vm, map[string]string{label: value}), vm.At("ports"))
	// Where nothing hands out addresses a LoadBalancer stays pending, which must not keep the VMs from starting.
	if vm.Service.Type == string(corev1.ServiceTypeLoadBalancer) {
		service.Wave, service.Unawaited = VMLayer.Wave, true
	}
	objects := []*bundle.Object{service}
	for _, port := range vm.AllPorts {
		if port.Route != nil {
			objects = append(objects, config(b.route(port.RouteName(name), vm.Service.Name, port), port.Route.Node()))
		}
	}
	return objects
}

func (b builder) service(vm *spec.VM, selector map[string]string) *corev1.Service {
	service := &corev1.Service{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Service"},
		ObjectMeta: b.objectMeta(vm.Service.Name),
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceType(vm.Service.Type), Selector: selector},
	}
	service.Labels, service.Annotations = union(vm.Service.Labels), union(vm.Service.Annotations)
	if vm.Service.Selector != nil {
		service.Spec.Selector = vm.Service.Selector
	}
	if vm.Service.Headless {
		service.Spec.ClusterIP = corev1.ClusterIPNone
	}
	for _, port := range vm.AllPorts {
		service.Spec.Ports = append(service.Spec.Ports, corev1.ServicePort{
			Name:       portName(port),
			Port:       port.Port,
			TargetPort: intstr.FromInt32(port.TargetPort),
			Protocol:   corev1.Protocol(port.Protocol),
			NodePort:   port.NodePort,
		})
	}
	return service
}

func portName(port *spec.Port) string {
	if port.Unnamed {
		return ""
	}
	return port.Name
}

func (b builder) route(name, service string, port *spec.Port) *routev1.Route {
	return &routev1.Route{
		TypeMeta:   metav1.TypeMeta{APIVersion: routev1.GroupVersion.String(), Kind: "Route"},
		ObjectMeta: b.objectMeta(name),
		Spec: routev1.RouteSpec{
			Host: port.Route.Host,
			Path: port.Route.Path,
			To:   routev1.RouteTargetReference{Kind: "Service", Name: service},
			Port: &routev1.RoutePort{TargetPort: routeTarget(port)},
			TLS:  routeTLS(port.Route),
		},
	}
}

// routeTarget is a name where there is one. The router compares a number with the guest's port and not the Service's.
func routeTarget(port *spec.Port) intstr.IntOrString {
	if port.Unnamed {
		return intstr.FromInt32(port.TargetPort)
	}
	return intstr.FromString(port.Name)
}

func routeTLS(route *spec.Route) *routev1.TLSConfig {
	if route.TLS == "none" {
		return nil
	}
	tls := &routev1.TLSConfig{
		Termination:                   routev1.TLSTerminationType(route.TLS),
		InsecureEdgeTerminationPolicy: routev1.InsecureEdgeTerminationPolicyRedirect,
	}
	if route.DestinationCAFile != nil {
		tls.DestinationCACertificate = string(route.DestinationCAFile.Text)
	}
	return tls
}
