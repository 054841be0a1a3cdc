package generator

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/plan"
	"virtwave.dev/virtwave/internal/consent"
)

// Change is one thing that a plan will do on a cluster.
type Change struct {
	// Cluster is the name of the object's Cluster, or else its server. It is "" where the specs give neither.
	Cluster string `json:"cluster"`
	// Group is the API group of Kind.
	Group string `json:"-"`
	// Kind, Namespace and Name are the object's. Namespace is "" for one that has none.
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Effect is one of Effects.
	Effect string `json:"effect"`
	// File is the spec that caused it, or else what the object was read from.
	File string `json:"file"`
	// Path is the spec field that caused it, such as spec.vms.web.memory.
	Path string `json:"path"`
	// Message says what happens and what to do. It never holds a Secret's content.
	Message string `json:"message"`
	// Command is the shell command that Message ends with, if it ends with one.
	Command string `json:"command"`
	// Accepted is set if the change needs consent and a spec gives it, by a new line of accept or by retired.
	Accepted bool `json:"accepted"`
	// ToAccept says how a spec could accept it. It is zero if none has to, or none can.
	ToAccept Acceptance `json:"-"`
}

// Acceptance is a line to add to a spec's accept.
type Acceptance struct {
	// File holds the spec, and Spec is its Kind/name.
	File, Spec string
	// Line is the text to add.
	Line string
}

// Effects lists what a change can do, from the mildest to the worst.
func Effects() []string { return slices.Clone(consent.Effects) }

// NeedsConsent reports whether the change should fail a plan unless someone has allowed it. See also Accepted.
func (c Change) NeedsConsent() bool { return slices.Contains(consent.Effects[plan.Manual:], c.Effect) }

// Plan says what going from oldPath to newPath will do, worst first.
// Each is a spec, a folder of specs, a rendered tree, plain manifests, or "-".
func Plan(oldPath, newPath string, options Options) ([]Change, Diagnostics) {
	var diags diag.List
	changes := plan.Paths(oldPath, newPath, options.planInput(), &diags)
	return exportChanges(changes), export(&diags)
}

// PlanSince is Plan for the specs in paths, from a git revision to the work tree. It runs git, and changes nothing.
// With no paths it looks in the working directory.
func PlanSince(revision string, paths []string, options Options) ([]Change, Diagnostics) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var diags diag.List
	changes := plan.Since(revision, paths, options.planInput(), &diags)
	return exportChanges(changes), export(&diags)
}

func (o Options) planInput() plan.Input {
	return plan.Input{Repository: o.Repository, AllowEmpty: o.AllowEmpty, Stdin: o.loader(nil).Stdin, Progress: o.Progress}
}

func exportChanges(changes []plan.Change) []Change {
	exported := make([]Change, len(changes))
	for i, c := range changes {
		if c.Command != "" {
			c.Message += ": " + c.Command
		}
		exported[i] = Change{
			Cluster: c.Cluster.String(), Group: c.Group, Kind: c.Kind, Namespace: c.Namespace, Name: c.Name,
			Effect: c.Effect.String(), File: c.File, Path: c.Path, Message: c.Message, Command: c.Command,
			Accepted: c.Accepted, ToAccept: Acceptance(c.ToAccept),
		}
	}
	return exported
}
