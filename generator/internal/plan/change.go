package plan

import (
	"cmp"
	"fmt"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
)

// Effect is what a change does. A greater one is worse.
type Effect int

// The effects. Those from Manual on need a person's consent.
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

// EffectNames are the effects as users write them, in the same order.
var EffectNames = []string{"create", "update", "restart", "no-effect", "delete", "manual", "outage", "orphan", "rejected", "data-loss"}

func (e Effect) String() string { return EffectNames[e] }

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
