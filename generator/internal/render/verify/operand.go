package verify

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

var anyOperand = outline.Lazy("{apiVersion: any, kind: any, metadata: any, spec: mapping, status: any}")

// checkOperand holds the spec of an operator's custom resource to its outline, and reports whether its types are right.
// The API server drops a field that it does not know without a word, and refuses a wrong type or choice.
func checkOperand(o *bundle.Object, diags *diag.List) (typesAreRight bool) {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	known := kube.Lookup(kind.GroupKind()).SpecOutline(kind.Version)
	if known == nil {
		return true
	}
	plain, _ := yamlout.Plain(o.Body) // What cannot be encoded is reported when it is decoded.
	fields, _ := plain.(map[string]any)
	problems := anyOperand().Check(fields)
	if spec, isMapping := fields["spec"].(map[string]any); isMapping {
		for _, problem := range known.Check(spec) {
			problem.Keys, problem.Message = append([]string{"spec"}, problem.Keys...), "spec."+problem.Message
			problems = append(problems, problem)
		}
	}
	for _, problem := range problems[:min(len(problems), maxUnknownFields)] {
		rule := diag.UnknownOperandField
		if problem.Fault == outline.WrongType {
			rule = diag.InvalidObject
		}
		diags.Add(rule, whoSet(o, problem), "in %s, %s", o.ID(), problem.Message)
	}
	return !slices.ContainsFunc(problems, func(problem outline.Problem) bool { return problem.Fault == outline.WrongType })
}

// whoSet finds the place that last gave a value to a field of the object.
func whoSet(o *bundle.Object, problem outline.Problem) diag.Locator {
	for _, author := range slices.Backward(authorsOf(o)) {
		written, _ := author.(*document.Node)
		var set *document.Node
		switch {
		case written == nil:
		case author == o.Origin:
			set = written.Under(problem.Keys...)
		// An operator's spec is merged into its operand's as it stands.
		case written.Key == "spec" && problem.Keys[0] == "spec":
			set = written.Under(problem.Keys[1:]...)
		default:
			set = document.SetByPatch(written.At("patch"), problem.Keys)
		}
		if set != nil && problem.Fault == outline.UnknownField {
			return set.KeyLocation()
		} else if set != nil {
			return set
		}
	}
	// A later operation may have moved the item of a list.
	return whoWrote(authorsOf(o), problem.Field)
}
