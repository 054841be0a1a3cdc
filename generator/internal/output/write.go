package output

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/parallel"
)

// scratchSuffix marks a file being written. Argo CD reads no such file, and the next run removes it.
const scratchSuffix = ".virtwave-tmp"

func isScratch(name string) bool { return strings.HasSuffix(name, scratchSuffix) }

func sortChanges(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
}

// Write carries out the changes. Removals come last, so that an interrupted write never lacks an object that both trees have.
func (c *Comparison) Write(progress parallel.Progress) error {
	made := map[string]bool{}
	var writes, removals []Change
	for _, change := range c.Changes {
		dir := path.Dir(change.Path)
		switch {
		case isScratch(change.Path):
			if err := os.Remove(c.onDisk(change.Path)); err != nil {
				return err
			}
			continue
		case change.Action == Remove:
			removals = append(removals, change)
			continue
		case !made[dir]:
			if err := os.MkdirAll(c.onDisk(dir), 0o755); err != nil {
				return err
			}
		}
		made[dir], writes = true, append(writes, change)
	}
	if err := progress.Each("files written", len(writes), func(i int) error { return c.write(writes[i]) }); err != nil {
		return err
	}
	for _, change := range removals {
		if err := os.Remove(c.onDisk(change.Path)); err != nil {
			return err
		}
		// Removing a folder fails, as it should, once one is not empty.
		for dir := path.Dir(change.Path); dir != "." && os.Remove(c.onDisk(dir)) == nil; {
			dir = path.Dir(dir)
		}
	}
	return nil
}

// write replaces a file in one step. A new file is written in place: if that is cut short, the next run knows the stub.
func (c *Comparison) write(change Change) error {
	name := c.onDisk(change.Path)
	if change.Action == Create {
		return writeNew(name, change.content)
	}
	scratch := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+scratchSuffix)
	if err := writeNew(scratch, change.content); err != nil {
		return err
	}
	return os.Rename(scratch, name)
}

// writeNew neither follows a symlink nor overwrites a file whose name differs only in case.
func writeNew(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Close())
}
