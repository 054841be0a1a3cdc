package verify

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/platform"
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
	top := platform.NewSetting(fields, writings(o))
	for _, problem := range problems[:min(len(problems), maxUnknownFields)] {
		switch at := top.At(problem.Keys...); problem.Fault {
		case outline.UnknownField:
			diags.Add(diag.UnknownOperandField, at.KeyLocation(), "in %s, %s", o.ID(), problem.Message)
		case outline.UnknownChoice:
			diags.Add(diag.UnknownOperandField, at, "in %s, %s", o.ID(), problem.Message)
		case outline.WrongType, outline.Refused:
			diags.Add(diag.InvalidObject, at, "in %s, %s", o.ID(), problem.Message)
		}
	}
	return !slices.ContainsFunc(problems, func(problem outline.Problem) bool { return problem.Fault == outline.WrongType })
}

// writings returns what people wrote for an object, in order, each as a patch of the whole object.
func writings(o *bundle.Object) (bodies []*document.Node) {
	for _, author := range authorsOf(o) {
		switch written, _ := author.(*document.Node); {
		case written == nil:
		case author == o.Origin:
			bodies = append(bodies, written)
		// An operator's spec is merged into its operand's as it stands.
		case written.Key == "spec":
			bodies = append(bodies, written.Parent().WithChildren([]*document.Node{written}))
		default:
			bodies = append(bodies, written.At("patch"))
		}
	}
	return bodies
}
