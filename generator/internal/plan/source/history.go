package source

import (
	"bytes"
	"maps"
	"path"
	"slices"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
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
		// A disk is under the identity of its DataVolume, and a growth under that of its claim.
		last := map[kube.ID]*estate.Object{}
		for _, removal := range removals[dir] {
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
				if o.IsGrowth && last[o.ID] == nil {
					last[o.ID] = o.Object
				}
				for _, id := range o.Supplies() {
					if volume := id.Sibling(kube.DataVolume, id.Name); id.IsDisk() && last[volume] == nil {
						last[volume] = o.Object
					}
				}
			}
		}
		for _, disk := range wanted[dir] {
			if o := last[disk.On(kube.Cluster{})]; o != nil && o.SurvivesPrune {
				found[disk.ID] = o
			}
		}
	}
	return found, err
}
