package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// installation is a product with the user's settings applied to its listing.
type installation struct {
	product
	key      string
	settings *spec.Operator
	// groupName is the operatorGroupName that any operator of its namespace sets.
	groupName string
}

// installations lists the known operators and then the others, so that the known decide how a shared namespace is set up.
func installations(c *spec.Cluster) []installation {
	wanted := map[string]*spec.Operator{}
	for key, settings := range c.Spec.Operators {
		if settings.Node().Kind != document.Mapping {
			continue
		}
		wanted[key] = settings
		if needed := products[key].needs; needed != "" && c.Spec.Operators[needed] == nil {
			wanted[needed] = &spec.Operator{Source: document.SourceAt(c.Spec.At("operators", needed)), Approval: settings.Approval}
		}
	}
	var known, others []installation
	for _, key := range slices.Sorted(maps.Keys(wanted)) {
		if p, ok := products[key]; ok {
			known = append(known, install(c, key, p, wanted[key]))
		} else {
			others = append(others, install(c, key, product{listing: listing{namespace: key, allNamespaces: true}}, wanted[key]))
		}
	}
	all, groupNames := slices.Concat(known, others), map[string]string{}
	for _, i := range all {
		groupNames[i.namespace] = cmp.Or(groupNames[i.namespace], i.settings.OperatorGroupName)
	}
	for n := range all {
		all[n].groupName = groupNames[all[n].namespace]
	}
	return all
}

func install(c *spec.Cluster, key string, p product, settings *spec.Operator) installation {
	if c.Spec.Distribution == spec.OKD && p.okd != nil {
		p.listing = *p.okd
	}
	p.pkg = cmp.Or(settings.Package, p.pkg)
	p.namespace = cmp.Or(settings.Namespace, p.namespace)
	p.catalog = cmp.Or(settings.Catalog, p.catalog, "redhat-operators")
	p.channel = cmp.Or(settings.Channel, strings.ReplaceAll(p.channel, "<version>", c.Spec.Release.String()), "stable")
	p.allNamespaces = *cmp.Or(settings.AllNamespaces, &p.allNamespaces)
	return installation{product: p, key: key, settings: settings}
}

func addOperators(c *spec.Cluster, into *bundle.Bundle) {
	prepared := map[string]bool{}
	for _, i := range installations(c) {
		add := func(body kube.Body, wave int, protected bool) {
			into.Add(&bundle.Object{Body: body, Origin: i.settings, Layer: operatorsLayer, Wave: wave, Protected: protected})
		}
		var operands []kube.Body
		if i.operands != nil {
			operands = i.operands(c, i)
		}
		hasGroup, exists := existingNamespaces[i.namespace]
		if !prepared[i.namespace] && !exists {
			add(i.namespaceObject(), operatorsLayer.Wave-2, false)
		}
		// An operator stops without its group, and would leave a protected operand untended.
		if !prepared[i.namespace] && !hasGroup {
			add(i.operatorGroup(), operatorsLayer.Wave-1, slices.ContainsFunc(operands, holdsData))
		}
		prepared[i.namespace] = true
		add(i.subscription(), operatorsLayer.Wave, false)
		if operands != nil {
			addOperands(i, operands, into)
		}
	}
}

func holdsData(operand kube.Body) bool { return kube.DataOf(operand, kube.FindNone).Any() }

func addOperands(i installation, bodies []kube.Body, into *bundle.Bundle) {
	var objects []*bundle.Object
	for _, body := range bodies {
		o := &bundle.Object{Body: body, Origin: i.settings, Layer: operandsLayer, Wave: operandsLayer.Wave}
		o.AwaitsCRD = !kube.IsBuiltIn(o.ID().Group)
		objects = append(objects, o)
	}
	into.Add(objects...)
	if written := i.settings.Spec; written != nil && written.Kind == document.Mapping {
		// What YAML gave as plain values always encodes.
		body, _ := kube.JSON(map[string]any{"spec": written.Plain()})
		into.Patches = append(into.Patches, &bundle.Patch{Origin: written, Kind: objects[0].ID().Kind, Body: body, Among: objects[:1]})
	}
}

// OperatorNamespace returns where a known operator that the Cluster lists is installed.
func OperatorNamespace(c *spec.Cluster, key string) string {
	return install(c, key, products[key], c.Spec.Operators[key]).namespace
}

// GitOpsBootstrap returns the objects that install OpenShift GitOps, in the order to apply them.
func GitOpsBootstrap(c *spec.Cluster) []kube.Body {
	i := install(c, "gitops", gitOps, &spec.Operator{})
	return []kube.Body{i.namespaceObject(), i.operatorGroup(), i.subscription()}
}

func (i installation) namespaceObject() *corev1.Namespace {
	namespace := &corev1.Namespace{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"}, ObjectMeta: metav1.ObjectMeta{Name: i.namespace}}
	if i.monitored {
		namespace.Labels = map[string]string{"openshift.io/cluster-monitoring": "true"}
	}
	return namespace
}

func (i installation) operatorGroup() kube.Body {
	var group apis.OperatorGroupSpec
	if !i.allNamespaces {
		group.TargetNamespaces = []string{i.namespace}
	}
	return apis.New("operators.coreos.com/v1", "OperatorGroup", i.namespace, cmp.Or(i.groupName, i.namespace), group)
}

func (i installation) subscription() kube.Body {
	subscription := apis.SubscriptionSpec{
		Name: i.pkg, Channel: i.channel, Source: i.catalog, SourceNamespace: "openshift-marketplace",
		InstallPlanApproval: cmp.Or(i.settings.Approval, "Automatic"),
	}
	if i.settings.RoleARN != "" {
		subscription.Config.Env = []corev1.EnvVar{{Name: "ROLEARN", Value: i.settings.RoleARN}}
	}
	return apis.New("operators.coreos.com/v1alpha1", "Subscription", i.namespace, cmp.Or(i.settings.SubscriptionName, i.pkg), subscription)
}
