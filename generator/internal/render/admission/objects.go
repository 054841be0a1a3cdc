package admission

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// The rules of Kubernetes and OpenShift for the other kinds that virtwave builds.

func (c *checker) checkMetadata(body kube.Body) {
	id := kube.IDOf(body)
	c.refuseIf(id.Kind == "", "it has no apiVersion or kind; keep both")
	isNamed := isSubdomain(id.Name)
	if id.Group == rbacv1.GroupName {
		isNamed = id.Name != "" && !strings.ContainsAny(id.Name, `/%\`)
	}
	c.refuseIf(!isNamed, "its name is not valid; use lower-case letters, digits, dashes and dots")
	c.refuseIf(id.Namespace != "" && !isLabel(id.Namespace), "its namespace is not valid; use lower-case letters, digits and dashes")
	c.checkLabels(body.GetLabels())
	c.checkAnnotations(body.GetAnnotations())
}

func (c *checker) checkAnnotations(annotations map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		c.refuseIf(!isKey(strings.ToLower(key)), "the annotation %q is malformed; use up to 63 letters, digits and -_. in its name", key)
	}
}

func (c *checker) checkService(service *corev1.Service) {
	wanted := service.Spec
	c.refuseIf(wanted.Type != "" && !isAmong(wanted.Type, "ClusterIP NodePort LoadBalancer ExternalName"),
		"%q is not a type of Service; write ClusterIP, NodePort or LoadBalancer", wanted.Type)
	isOnNodes := isAmong(wanted.Type, "NodePort LoadBalancer")
	c.refuseIf(isOnNodes && wanted.ClusterIP == corev1.ClusterIPNone, "a %s Service cannot be headless; remove clusterIP", wanted.Type)
	oneOf(c, "an externalTrafficPolicy", wanted.ExternalTrafficPolicy, "Cluster Local")
	c.refuseIf(wanted.ExternalTrafficPolicy != "" && isAmong(cmp.Or(wanted.Type, "ClusterIP"), "ClusterIP") && len(wanted.ExternalIPs) == 0,
		"a ClusterIP Service has no externalTrafficPolicy; remove it, or set the type")
	oneOf(c, "a sessionAffinity", wanted.SessionAffinity, "ClientIP None")
	names := seen[string]{}
	for _, port := range wanted.Ports {
		c.refuseIf(port.Name == "" && len(wanted.Ports) > 1, "one of several ports has no name; name each")
		c.refuseIf(port.Name != "" && (names.again(port.Name) || !isLabel(port.Name)), "the port name %q is repeated or not a DNS label; rename it", port.Name)
		c.refuseIf(!isPort(port.Port), "%d is not a port; write a number from 1 to 65535", port.Port)
		oneOf(c, "a protocol", port.Protocol, "TCP UDP SCTP")
	}
}

func (c *checker) checkRoute(route *routev1.Route) {
	tls := route.Spec.TLS
	if tls == nil {
		return
	}
	c.refuseIf(!isAmong(strings.ToLower(string(tls.Termination)), "edge passthrough reencrypt"),
		"%q is not a TLS termination; write edge, passthrough or reencrypt", tls.Termination)
	if tls.Termination == routev1.TLSTerminationPassthrough {
		c.refuseIf(route.Spec.Path != "", "a passthrough Route cannot have a path; remove it")
		c.refuseIf(tls.InsecureEdgeTerminationPolicy == routev1.InsecureEdgeTerminationPolicyAllow,
			"a passthrough Route cannot allow plain HTTP; write insecureEdgeTerminationPolicy: Redirect")
	}
}

func (c *checker) checkMachineSet(set *machinev1.MachineSet) {
	selector, err := metav1.LabelSelectorAsSelector(&set.Spec.Selector)
	c.refuseIf(err != nil || !selector.Matches(labels.Set(set.Spec.Template.Labels)), "its selector does not match its template's labels; change both")
	c.refuseIf(kube.ValueOf(set.Spec.Replicas) < 0, "its replicas are negative; write 0 or more")
	c.checkLabels(set.Spec.Template.Spec.Labels)
}
