// Package admission finds what a cluster would refuse in a finished object, and what would keep a VM that it accepts
// from starting. The rules were read from KubeVirt 1.6 to 1.9 and CDI, with OpenShift Virtualization's settings.
package admission

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	routev1 "github.com/openshift/api/route/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Cluster is what is known of where the objects go. The zero value knows nothing.
type Cluster struct {
	Release spec.Version
	// DefaultArchitecture is that of a VM that states none.
	DefaultArchitecture string
	// TurnsOn reports whether the Cluster's spec enables a feature gate.
	TurnsOn func(gate string) bool
	// Find looks up the other objects.
	Find kube.Finder
}

// Finding is one problem with an object.
type Finding struct {
	Rule *diag.Rule
	// Message reads "what is wrong; what to do", and names no VM, so that a fleet's shared mistake is reported once.
	Message string
	// Cause leads to the field of a VM's entry that is to blame, if no patch is. It is nil where only a patch can be.
	Cause Cause
}

type checker struct {
	Cluster
	found []Finding
	// cause is that of the findings that name none.
	cause Cause
}

func newChecker(on Cluster) *checker {
	if on.Find == nil {
		on.Find = kube.FindNone
	}
	return &checker{Cluster: on}
}

// Form checks what only a patch or a handwritten manifest can get wrong, since the spec's own fields are checked as they are read.
// hasNewerFields says that body has valid fields that typed lacks.
func Form(body kube.Body, typed any, hasNewerFields bool, on Cluster) []Finding {
	c := newChecker(on)
	c.checkMetadata(body)
	switch typed := typed.(type) {
	case *kubevirtv1.VirtualMachine:
		v := c.forVM(typed)
		v.newer = &newerInstance{}
		if hasNewerFields {
			*v.newer = kube.ValueOf(kube.As[newerVM](body)).Spec.Template.Spec
		}
		v.checkForm()
	case *cdiv1.DataVolume:
		c.checkDataVolume(typed.Spec)
	case *apis.Object[cdiv1.DataImportCronSpec]:
		c.checkImportCron(typed.Spec)
	case *corev1.Service:
		c.checkService(typed)
	case *machinev1.MachineSet:
		c.checkMachineSet(typed)
	case *routev1.Route:
		c.checkRoute(typed)
	}
	return c.found
}

// Fit checks that the parts of a VM suit each other and the cluster. Every VM of a fleet passes through it,
// so its rules do no costly work on a sound one.
func Fit(vm *kubevirtv1.VirtualMachine, on Cluster) []Finding {
	c := newChecker(on)
	if vm.Spec.Template != nil {
		c.forVM(vm).checkFit()
	}
	return c.found
}

// Built is Fit for a VM that no person has patched, with the one rule on form that a spec's fields can break.
func Built(vm *kubevirtv1.VirtualMachine, on Cluster) []Finding {
	v := newChecker(on).forVM(vm)
	v.checkFit()
	for _, card := range v.Domain.Devices.Interfaces {
		v.checkHasBinding(card)
	}
	return v.found
}

func (c *checker) report(rule *diag.Rule, cause Cause, format string, args ...any) {
	if cause == nil {
		cause = c.cause
	}
	if rule != nil {
		c.found = append(c.found, Finding{rule, fmt.Sprintf(format, args...), cause})
	}
}

// about names the cause of the findings that follow.
func (c *checker) about(cause Cause) { c.cause = cause }

func (c *checker) refuseIf(wrong bool, format string, args ...any) {
	if wrong {
		c.report(diag.InvalidObject, nil, format, args...)
	}
}

// oneOf refuses a value that is set, and is none of the words in choices.
func oneOf[T ~string](c *checker, what string, value T, choices string) {
	if value != "" && !isAmong(value, choices) {
		c.refuseIf(true, "%q is not %s; %s", value, what, diag.Instead(string(value), strings.Fields(choices)))
	}
}

func isAmong[T ~string](value T, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if word == string(value) {
			return true
		}
	}
	return false
}

// from returns the rule for a release from 4.minor, a warning where the release is not known, and nil for an older one.
func (c *checker) from(minor int, rule *diag.Rule) *diag.Rule {
	switch {
	case c.Release.AtLeast(4, minor):
		return rule
	case c.Release.IsBefore(4, minor):
		return nil
	}
	return diag.DependsOnRelease
}

// countSet counts the members that are set in one of the API's unions of pointers.
func countSet(union any) (count int) {
	for _, member := range reflect.ValueOf(union).Fields() {
		if !member.IsZero() {
			count++
		}
	}
	return count
}

func (c *checker) checkLabels(labels map[string]string) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		c.refuseIf(!isKey(key) || len(validation.IsValidLabelValue(labels[key])) > 0,
			"the label %q is malformed; use up to 63 letters, digits and -_. in its name and value", key)
	}
}

func isLabel(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }

func isSubdomain(name string) bool { return len(validation.IsDNS1123Subdomain(name)) == 0 }

// seen finds repeats.
type seen[T comparable] map[T]bool

func (s seen[T]) again(value T) bool {
	before := s[value]
	s[value] = true
	return before
}
