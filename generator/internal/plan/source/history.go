package source

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/plan/source/gitrev"
)

// maxCommits is how far back a tree's history is searched for retained disks. docs/limits.md states it.
const maxCommits = 100

// retained implements Sides.Retained. For a disk that a VM owned, the object is that VM.
func (c *checkout) retained(disks []Disk) (map[kube.ID]*estate.Object, error) {
	wanted := map[string][]Disk{}
	committedAt := map[*estate.Tree]string{}
	for dir, t := range c.trees {
		if t.read != nil {
			committedAt[t.read.Counterpart] = dir
		}
	}
	for _, disk := range disks {
		wanted[disk.Tree.Path] = append(wanted[disk.Tree.Path], disk)
		if former := committedAt[disk.Tree]; former != "" && former != disk.Tree.Path {
			wanted[former] = append(wanted[former], disk)
		}
	}
	removals, err := c.Removals(slices.Sorted(maps.Keys(wanted)), maxCommits)
	found := map[kube.ID]*estate.Object{}
	for _, dir := range slices.Sorted(maps.Keys(removals)) {
		left, err := c.leftBy(removals[dir])
		if err != nil {
			return nil, err
		}
		for _, disk := range wanted[dir] {
			if o := left[disk.On(kube.Cluster{})]; o != nil {
				found[disk.ID] = o
			}
		}
	}
	return found, err
}

// leftBy returns what outlived a tree's removals: a disk under the identity of its DataVolume, and a growth under that of its claim.
func (c *checkout) leftBy(removals []gitrev.Removal) (map[kube.ID]*estate.Object, error) {
	type removed struct {
		*estate.Object
		age int
	}
	last := map[kube.ID]removed{}
	note := func(id kube.ID, o removed) { last[id] = cmp.Or(last[id], o) }
	for _, removal := range removals {
		if !output.MayHold(path.Base(removal.Path), kube.DataVolume, kube.Claim, kube.VirtualMachine) {
			continue
		}
		content, err := c.ReadBlob(removal.Blob, document.MaxFileBytes+1)
		if err != nil {
			return nil, err
		}
		text, _ := document.ReadText(bytes.NewReader(content)) // What is no text was never applied, and holds no object.
		f := &file{name: removal.Path, Piece: manifest.Piece{Text: text}}
		f.parse()
		for _, o := range f.objects {
			if o.IsGrowth {
				note(o.ID, removed{o.Object, removal.Age})
			}
			for _, id := range o.Supplies() {
				if id.IsDisk() {
					note(id.Sibling(kube.DataVolume, id.Name), removed{o.Object, removal.Age})
				}
			}
		}
	}
	left := map[kube.ID]*estate.Object{}
	for id, o := range last {
		disk := last[id.Sibling(kube.DataVolume, id.Name)]
		if isDeletedSince := disk.Object != nil && !disk.SurvivesPrune && disk.age <= o.age; !isDeletedSince {
			left[id] = o.Object
		}
	}
	return left, nil
}
