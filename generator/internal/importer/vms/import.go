// Package vms turns VirtualMachines, and the objects that go with them, into one Workload a namespace.
//
// It says what it can in named fields, renders that, and adds patches for whatever differs from the source.
// It then renders the result again, and keeps only what comes back equal.
package vms

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Options are what manifests cannot tell.
type Options struct {
	// Namespace is for the objects that name none.
	Namespace string
	// Beside are finished specs that the Workloads must render together with.
	Beside []*draft.Spec
}

// Import returns the proven Workloads, and the objects that they give back. It reports every other object.
func Import(objects []*manifest.Object, options Options, trials *draft.Trials, diags *diag.List) (specs []*draft.Spec, carried []draft.Fields) {
	r := &run{beside: options.Beside, trials: trials}
	r.workloads = sortOut(objects, options.Namespace, diags)
	for _, w := range r.workloads {
		w.Kind, w.Name = spec.KindWorkload, w.namespace
		if slices.ContainsFunc(r.beside, func(other *draft.Spec) bool { return other.Name == w.Name }) {
			w.Name += "-vms"
		}
		w.describe()
	}
	for done := false; !done; {
		done = r.holds((*workload).writeNamedFields, (*workload).addTheRest, curable...) && r.holds(func(*workload) {}, (*workload).prove)
	}
	for _, w := range r.workloads {
		specs = append(specs, w.Spec)
		for _, o := range w.byName {
			carried = append(carried, o.Object)
		}
	}
	return specs, carried
}

// run tries all Workloads together, since MACs, UUIDs and hosts must be unique among them.
type run struct {
	workloads []*workload
	beside    []*draft.Spec
	trials    *draft.Trials
}

func (r *run) try() draft.Trial {
	specs := slices.Clone(r.beside)
	for _, w := range r.workloads {
		specs = append(specs, w.Spec)
	}
	return r.trials.Try(specs...)
}

// curable are the rules on a whole VM, which its named fields may break until patches have added the rest.
var curable = []*diag.Rule{diag.InvalidObject, diag.NeverStarts, diag.BelowMinimum}

// holds makes one trial. Where it reports false, the drafts have fallen back and are to be tried again.
func (r *run) holds(prepare func(*workload), judge func(*workload, *bundle.Bundle) bool, overlooked ...*diag.Rule) bool {
	r.workloads = slices.DeleteFunc(r.workloads, func(w *workload) bool { return len(w.byName) == 0 })
	if len(r.workloads) == 0 {
		return true
	}
	for _, w := range r.workloads {
		prepare(w)
	}
	trial := r.try()
	trial.Errors = slices.DeleteFunc(trial.Errors, func(found draft.Finding) bool { return slices.Contains(overlooked, found.Rule) })
	ok := len(trial.Errors) == 0
	for _, w := range r.workloads {
		if len(trial.Errors) > 0 {
			w.fallBack(trial.Errors, r.beside)
		} else if !judge(w, trial.Bundles[w.Spec]) {
			ok = false
		}
	}
	return ok
}

func (w *workload) writeNamedFields() {
	entries := draft.Fields{}
	for key, m := range w.machines {
		delete(m.fields, "patches")
		// Nothing goes under defaults, where a VM that is added later would inherit it.
		m.fields["adopted"], entries[key] = true, m.fields
	}
	w.resources, w.Body["namespace"], w.Body["vms"] = nil, w.namespace, entries
	for _, key := range []string{"resources", "patches", "createNamespace"} {
		delete(w.Body, key)
	}
	if w.Name == w.namespace && w.Comments["namespace"] == "" {
		delete(w.Body, "namespace")
	}
	if w.find(kube.Namespace, w.namespace) == nil {
		w.Body["createNamespace"] = false
	}
}

// addTheRest adds patches for what the named fields got wrong, and resources for the objects that they did not render.
func (w *workload) addTheRest(rendered *bundle.Bundle) bool {
	pairs := w.pairs(rendered)
	if !w.reject(pairs, func(p pair) bool { return p.source == nil }) {
		return false
	}
	isRendered := map[*manifest.Object]bool{}
	if !slices.ContainsFunc(pairs, differs) {
		w.proven = rendered
	}
	for _, p := range pairs {
		isRendered[p.source] = true
		holder := w.Body
		if p.machine != nil {
			holder = p.machine.fields
		}
		if p.patches != nil {
			earlier, _ := holder["patches"].([]any)
			holder["patches"] = append(earlier, p.patches...)
		}
	}
	var listed []any
	for _, o := range w.objects {
		if w.carries(o) && !isRendered[o] {
			inline := o.DeepCopy().Object
			draft.Remove(inline, "metadata", "namespace")
			w.resources, listed = append(w.resources, o), append(listed, inline)
			w.Body["resources"] = listed
		}
	}
	return true
}

func differs(p pair) bool { return p.source == nil || p.difference != "" }

func (w *workload) prove(rendered *bundle.Bundle) bool {
	return rendered == w.proven || w.reject(w.pairs(rendered), differs)
}

// reject falls back on the pairs that are wrong, and reports whether none was.
func (w *workload) reject(pairs []pair, isWrong func(pair) bool) bool {
	wrong := slices.DeleteFunc(slices.Clone(pairs), func(p pair) bool { return !isWrong(p) })
	stripped := map[*machine]bool{}
	for _, p := range wrong {
		problem := "rendering would change " + p.id.String() + p.difference + "; keep its manifest beside the spec"
		switch {
		case p.machine == nil && p.source == nil:
			w.giveUpAll(problem)
		case p.machine == nil:
			w.giveUp(p.source, problem)
		case !stripped[p.machine]:
			stripped[p.machine] = true
			w.stripOrGiveUp(p.machine, problem)
		}
	}
	return len(wrong) == 0
}
