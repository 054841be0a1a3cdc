package oracle

import (
	"path/filepath"
	"testing"

	"virtwave.dev/virtwave/generator"
)

// trial is one seed's commit, on disk, with what Argo CD would make of it.
type trial struct {
	commit
	// dir holds old and new, each with the folders specs and trees.
	dir string
	// start is the clusters before the commit, and ends has them after it, once for each order.
	start *world
	ends  []*world
	// goal is the clusters as the new commit alone would leave them.
	goal *world
	// losses are the disks, VMs and Namespaces of start that some order deletes.
	losses map[id]loss
}

type loss struct {
	deletion
	order string
}

func (tr *trial) specs(side string) string { return filepath.Join(tr.dir, side, "specs") }

func (tr *trial) trees(side string) string { return filepath.Join(tr.dir, side, "trees") }

// newTrial is nil, with the reasons, if either side does not render.
func newTrial(t *testing.T, seed int, dir string) (*trial, generator.Diagnostics) {
	tr := &trial{commit: newDice(seed).commit(), dir: dir, losses: map[id]loss{}}
	old, diagnostics := tr.render(t, "old", tr.before)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	next, diagnostics := tr.render(t, "new", tr.after)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}

	tr.start, tr.goal = old.install(), next.install()
	r := rollout{tr.start, tr.goal, next}
	for _, o := range orders {
		end := r.play(o)
		tr.ends = append(tr.ends, end)
		for i, d := range end.deleted {
			was, existed := tr.start.objects[i]
			_, known := tr.losses[i]
			// A claim that git does not make is covered by the DataVolume or Namespace that it goes with.
			covered := existed && was.isPartial() && !d.cause.isArgoCDs()
			if existed && !known && !covered && (i.isDisk() || i.kind == kindVM || i.kind == kindNamespace) {
				tr.losses[i] = loss{d, o.name}
			}
		}
	}
	return tr, nil
}

func (tr *trial) render(t *testing.T, side string, e estate) (snapshot, generator.Diagnostics) {
	e.writeSpecs(t, tr.specs(side))
	_, diagnostics := generator.WriteTrees(tr.trees(side), []string{tr.specs(side)}, generator.Options{})
	if diagnostics.HasErrors() {
		return snapshot{}, diagnostics
	}
	return snapshot{readRepository(t, tr.trees(side)), e.roots(), e.attachedClaims()}, nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
