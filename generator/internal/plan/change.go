package plan

import (
	"cmp"
	"fmt"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/internal/consent"
)

// Effect is what a change does. A greater one is worse.
type Effect int

// The effects, in the order of consent.Effects. Those from Manual on need a person's consent.
const (
	Create Effect = iota
	Update
	Restart
	NoEffect
	Delete
	Manual
	Outage
	Orphan
	Rejected
	DataLoss
)

func (e Effect) String() string { return consent.Effects[e] }

// Change is one line of a plan.
type Change struct {
	kube.ID
	Effect Effect
	// File is the spec that caused it, and Path the field.
	File, Path string
	// Message says what happens and what to do. If there is a Command, it leads up to it.
	Message string
	// Command is the next step, quoted for a shell.
	Command string
	// Accepted is set if it needs consent and a spec gives that. Otherwise ToAccept says how one could.
	Accepted bool
	ToAccept Acceptance

	// object is the one that was being judged, whose specs may accept it.
	object *estate.Object
}

// NeedsConsent reports whether the change fails a plan unless it is accepted.
func (c Change) NeedsConsent() bool { return c.Effect >= Manual }

func (c Change) subject() consent.Subject {
	return consent.Subject{
		Effect: c.Effect.String(), Cluster: c.Cluster.String(), Group: c.Group, Kind: c.Kind, Namespace: c.Namespace, Name: c.Name,
	}
}

func change(id kube.ID, effect Effect, path, format string, args ...any) Change {
	return Change{ID: id, Effect: effect, Path: path, Message: fmt.Sprintf(format, args...)}
}

func (c Change) then(more string) Change {
	c.Message += more
	return c
}

func (c Change) run(command string) Change {
	c.Command = command
	return c
}

func sortWorstFirst(changes []Change) {
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(b.Effect, a.Effect), cmp.Compare(a.Cluster.String(), b.Cluster.String()),
			cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
}
