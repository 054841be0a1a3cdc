package verify

import (
	"fmt"
	"reflect"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

var anyObject = kube.Type{New: func() any { return new(metav1.PartialObjectMetadata) }, Partial: true}

// Object checks a lone object's types and metadata, and if admit is set, the rules that its webhook would apply.
func Object(o *bundle.Object, admit bool, diags *diag.List) {
	j := newJudge(admission.Cluster{}, nil, diags)
	if admit {
		j.written(o, true)
	} else {
		j.decode(o)
	}
}

// judge puts objects through admission, and blames each finding on whoever caused it.
type judge struct {
	on admission.Cluster
	// unpatched has what the VMs' own entries caused, before any patch.
	unpatched map[*bundle.Object][]admission.Finding
	diags     *diag.List
	// ofEntries gathers the findings that are blamed on those entries.
	ofEntries *diag.List
	// told keeps one patch's mistake from being reported for each VM of a fleet.
	told map[telling]bool
	// areManifests is set where no spec lists the objects.
	areManifests bool
}

type telling struct {
	author  diag.Locator
	message string
}

func newJudge(on admission.Cluster, unpatched map[*bundle.Object][]admission.Finding, diags *diag.List) judge {
	return judge{on: on, unpatched: unpatched, diags: diags, ofEntries: &diag.List{}, told: map[telling]bool{}}
}

// screen reports, working on all cores, which objects have nothing wrong with them. Only the others need be judged in order.
func (j judge) screen(objects []*bundle.Object) []bool {
	return parallel.Map(objects, func(o *bundle.Object) bool {
		if !o.IsWritten() {
			return fitOfBuilt(o, j.on) == nil
		}
		quiet := newJudge(j.on, nil, &diag.List{})
		return quiet.written(o, true) && quiet.diags.Len() == 0
	})
}

// fitOfBuilt returns nothing for an object that is no VM from a builder.
func fitOfBuilt(o *bundle.Object, on admission.Cluster) []admission.Finding {
	if o.Handwritten || kube.KindOf(o.Body) != kube.VirtualMachine {
		return nil
	}
	if vm := kube.As[kubevirtv1.VirtualMachine](o.Body); vm != nil {
		return admission.Built(vm, on)
	}
	return nil
}

func (j judge) built(o *bundle.Object) {
	for _, finding := range fitOfBuilt(o, j.on) {
		j.blameEntry(o, finding)
	}
}

// decode returns the object as its Go type, or nil if its types are wrong.
func (j judge) decode(o *bundle.Object) (any, *decoder) {
	kind := o.Body.GetObjectKind().GroupVersionKind()
	known := kube.Lookup(kind.GroupKind()).Type
	if known.New == nil || known.Version != kind.Version {
		known = anyObject
	}
	typed, d := known.New(), &decoder{name: o.ID().String(), at: authorsOf(o), diags: j.diags, release: j.on.Release}
	switch {
	case !checkOperand(o, j.diags):
		return nil, d
	case reflect.TypeOf(typed) == reflect.TypeOf(o.Body) && j.on.Release == (spec.Version{}):
		// It can have no wrong type or unknown field, and no field is too recent for an unknown release.
		return o.Body, d
	case !d.decode(o.Body, typed, known.Partial):
		return nil, d
	}
	return typed, d
}

// written checks a handwritten or patched object, and reports whether its types are right.
// Unless isSound, the object may hold its spec's errors, which must not be blamed on a patch.
func (j judge) written(o *bundle.Object, isSound bool) bool {
	before := j.diags.Len()
	typed, d := j.decode(o)
	// What a misspelt field was meant to give would be reported as missing.
	if typed == nil || d.unknownFields > 0 && j.diags.Len() > before {
		return typed != nil
	}
	for _, field := range d.tooRecent {
		j.tell(diag.DependsOnRelease, whoWrote(d.at, field.path), o, fmt.Sprintf(
			"%s came with OpenShift 4.%d, and %s would drop or refuse it; remove it, or upgrade the Cluster first",
			field.path, field.since, j.on.Release))
	}
	var findings []admission.Finding
	if isSound {
		findings = admission.Form(o.Body, typed, d.hasNewerFields, j.on)
	}
	if set, isSet := typed.(*machinev1.MachineSet); isSet && isSound {
		findings = append(findings, providerFindings(set, o, j.diags)...)
	}
	if vm, isVM := typed.(*kubevirtv1.VirtualMachine); isVM {
		o.AttachedDisks = kube.AttachedDisks(vm)
		findings = append(findings, admission.Fit(vm, j.on)...)
	}
	for _, finding := range findings {
		switch {
		case slices.ContainsFunc(j.unpatched[o], func(own admission.Finding) bool { return own.Message == finding.Message }):
			j.blameEntry(o, finding)
		case j.areManifests:
			j.tell(ruleForManifest(finding.Rule), placeOfQuoted(o, finding.Message), o, finding.Message)
		default:
			j.tell(finding.Rule, blame(o), o, finding.Message)
		}
	}
	return true
}

func (j judge) blameEntry(o *bundle.Object, finding admission.Finding) {
	at := o.Origin
	if entry, isNode := at.(*document.Node); isNode && finding.Cause != nil {
		at = finding.Cause(entry)
	}
	j.ofEntries.Add(finding.Rule, at, "%s", finding.Message)
}

func (j judge) tell(rule *diag.Rule, at diag.Locator, o *bundle.Object, message string) {
	if key := (telling{blame(o), message}); !j.told[key] {
		j.told[key] = true
		// A patch is the way out when a rule is wrong, so what is said of one can always be silenced.
		if rule == diag.InvalidObject || !rule.CanSilence {
			j.diags.Add(diag.InvalidObject, at, "the cluster would refuse %s: %s", o.ID(), message)
		} else {
			j.diags.Add(rule, at, "%s: %s", o.ID(), message)
		}
	}
}
