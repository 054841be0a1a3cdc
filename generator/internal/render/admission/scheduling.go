package admission

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// checkScheduling has Kubernetes' rules for the fields that KubeVirt copies to the launcher pod.
func (v vmChecker) checkScheduling() {
	v.checkLabels(v.NodeSelector)
	for _, toleration := range v.Tolerations {
		v.checkToleration(toleration)
	}
}

func (v vmChecker) checkPlacement() {
	if v.PriorityClassName != "" && !isSubdomain(v.PriorityClassName) {
		v.report(diag.InvalidObject, field("priorityClassName"), "priorityClassName is no object's name; write it in lower case")
	}
	if affinity := v.Affinity; affinity != nil {
		v.about(field("affinity", "nodeAffinity"))
		v.checkNodeAffinity(kube.ValueOf(affinity.NodeAffinity))
		v.about(field("affinity", "podAffinity"))
		v.checkPodAffinity(kube.ValueOf(affinity.PodAffinity))
		v.about(field("affinity", "podAntiAffinity"))
		v.checkPodAffinity(corev1.PodAffinity(kube.ValueOf(affinity.PodAntiAffinity)))
	}
	constraints := seen[[2]string]{}
	for i, spread := range v.TopologySpreadConstraints {
		v.about(item(i, "topologySpreadConstraints"))
		v.checkSpread(spread)
		v.refuseIf(constraints.again([2]string{spread.TopologyKey, string(spread.WhenUnsatisfiable)}),
			"two spread constraints have the same topologyKey and whenUnsatisfiable; keep one")
	}
}

func isKey(key string) bool { return len(validation.IsQualifiedName(key)) == 0 }

func (v vmChecker) checkToleration(toleration corev1.Toleration) {
	oneOf(v.checker, "a toleration's operator", toleration.Operator, "Equal Exists Lt Gt")
	oneOf(v.checker, "a taint's effect", toleration.Effect, "NoSchedule PreferNoSchedule NoExecute")
	matchesAny := toleration.Operator == corev1.TolerationOpExists
	v.refuseIf(!isKey(toleration.Key) && (toleration.Key != "" || !matchesAny), "a toleration has no valid key; give it the taint's")
	v.refuseIf(matchesAny && toleration.Value != "", "a toleration with operator: Exists takes no value; remove it")
	v.refuseIf(toleration.TolerationSeconds != nil && toleration.Effect != corev1.TaintEffectNoExecute,
		"only effect: NoExecute takes tolerationSeconds; remove it")
}

func (v vmChecker) checkNodeAffinity(affinity corev1.NodeAffinity) {
	required := affinity.RequiredDuringSchedulingIgnoredDuringExecution
	terms := slices.Clone(kube.ValueOf(required).NodeSelectorTerms)
	v.refuseIf(required != nil && len(terms) == 0, "its required node affinity has no terms; add nodeSelectorTerms")
	for _, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		v.checkWeight(preferred.Weight)
		terms = append(terms, preferred.Preference)
	}
	for _, term := range terms {
		for _, expression := range term.MatchExpressions {
			v.checkNodeExpression(expression)
		}
		for _, match := range term.MatchFields {
			v.refuseIf(match.Key != metav1.ObjectNameField || !isAmong(match.Operator, "In NotIn") || len(match.Values) != 1,
				"matchFields takes only the key metadata.name, In or NotIn, and one value; write matchExpressions for a label")
		}
	}
}

func (v vmChecker) checkNodeExpression(expression corev1.NodeSelectorRequirement) {
	count := len(expression.Values)
	isSound := isAmong(expression.Operator, "In NotIn") && count > 0 ||
		isAmong(expression.Operator, "Exists DoesNotExist") && count == 0 || isAmong(expression.Operator, "Gt Lt") && count == 1
	v.refuseIf(!isSound || !isKey(expression.Key), "the node affinity on %q is malformed; "+
		"give a label's key, and In or NotIn with values, Exists or DoesNotExist without, or Gt or Lt with one", expression.Key)
}

func (v vmChecker) checkPodAffinity(affinity corev1.PodAffinity) {
	terms := slices.Clone(affinity.RequiredDuringSchedulingIgnoredDuringExecution)
	for _, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		v.checkWeight(preferred.Weight)
		terms = append(terms, preferred.PodAffinityTerm)
	}
	for _, term := range terms {
		v.refuseIf(!isKey(term.TopologyKey), "a pod affinity has no valid topologyKey; write one such as %s", corev1.LabelHostname)
		v.refuseIf(slices.ContainsFunc(term.Namespaces, func(name string) bool { return !isLabel(name) }),
			"a pod affinity lists what is no namespace; write each in lower case")
		v.checkSelector(term.LabelSelector)
		v.checkSelector(term.NamespaceSelector)
	}
}

func (v vmChecker) checkWeight(weight int32) {
	v.refuseIf(weight < 1 || weight > 100, "an affinity has the weight %d; write 1 to 100", weight)
}

func (v vmChecker) checkSelector(selector *metav1.LabelSelector) {
	// Our own labels, which spread and formerly select by, hold the VM's name. That has its own check.
	selector = selector.DeepCopy()
	maps.DeleteFunc(kube.ValueOf(selector).MatchLabels, func(key, _ string) bool { return strings.HasPrefix(key, spec.Group+"/") })
	_, err := metav1.LabelSelectorAsSelector(selector)
	v.refuseIf(err != nil, "a label selector is malformed; give valid labels, and In or NotIn with values, or Exists or DoesNotExist without")
}

func (v vmChecker) checkSpread(spread corev1.TopologySpreadConstraint) {
	v.refuseIf(spread.MaxSkew < 1 || spread.TopologyKey == "" || spread.WhenUnsatisfiable == "",
		"a spread constraint is incomplete; give maxSkew from 1, topologyKey and whenUnsatisfiable")
	oneOf(v.checker, "a value of whenUnsatisfiable", spread.WhenUnsatisfiable, "DoNotSchedule ScheduleAnyway")
	oneOf(v.checker, "a nodeAffinityPolicy", kube.ValueOf(spread.NodeAffinityPolicy), "Honor Ignore")
	oneOf(v.checker, "a nodeTaintsPolicy", kube.ValueOf(spread.NodeTaintsPolicy), "Honor Ignore")
	v.refuseIf(spread.MinDomains != nil && (*spread.MinDomains < 1 || spread.WhenUnsatisfiable != corev1.DoNotSchedule),
		"minDomains starts at 1, and needs whenUnsatisfiable: DoNotSchedule; correct one of them")
	v.checkSelector(spread.LabelSelector)
}
