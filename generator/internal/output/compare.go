package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Action is what a file needs.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// Change is one file that is not as it should be.
type Change struct {
	// Path is relative to the root, with slashes.
	Path    string
	Action  Action
	content []byte
	of      *tree
}

// Comparison is how the trees on disk differ from the bundles.
type Comparison struct {
	Changes   []Change
	Unchanged []string
	// Stray are the files that Argo CD would sync along with a tree whose spec does not silence that.
	Stray []string
	root  string
}

// Compare reads the trees under root and changes nothing. It reports whatever would keep Write from finishing.
// declared gives every spec there is, and is called only if needed.
func Compare(root string, bundles []*bundle.Bundle, declared func() []spec.DeclaredTree, progress parallel.Progress, diags *diag.List) *Comparison {
	c := &Comparison{root: root}
	var wanted []treeFile
	existing := map[string]existingFile{}
	for _, b := range bundles {
		t := &tree{kind: b.Kind, name: b.Name, path: b.Path, formerOwner: c.formerOwner(b, declared)}
		files := filesOf(b, t)
		s, isSpec := b.Origin.(spec.Spec)
		if isSpec && s.Location().File != document.Stdin {
			t.specFile = s.Location().File
		}
		if !isSpec || !slices.Contains(s.Shared().Silence, diag.StrayFile.ID) {
			t.watched = syncedFolders(b, files)
		}
		wanted = append(wanted, files...)
		c.list(t, existing, diags)
	}
	changes, obstacles := make([]Change, len(wanted)), make([]obstacle, len(wanted))
	err := progress.Each("files compared", len(wanted), func(i int) (err error) {
		changes[i], obstacles[i], err = c.compare(wanted[i], existing)
		wanted[i].value = nil
		return err
	})
	if err != nil {
		diags.Add(diag.WriteFailed, diag.Location{File: root}, "%s; check the folder's permissions", err)
		return c
	}
	for i, change := range changes {
		delete(existing, wanted[i].path)
		switch t := wanted[i].of; {
		case obstacles[i].owner != "":
			diags.Add(diag.ForeignFile, c.locate(t.path), "files here were generated from %s, whose root Application may still "+
				"read this folder and would then prune its VMs; give %s another gitops.path, or delete the files once "+
				"that Application is gone or reads elsewhere", obstacles[i].owner, t.owner())
		case obstacles[i].problem != "":
			diags.Add(diag.ForeignFile, c.locate(change.Path), "%s; move or delete it, or give %s another gitops.path",
				obstacles[i].problem, t.owner())
		case change.Action == "":
			c.Unchanged = append(c.Unchanged, change.Path)
		default:
			c.Changes = append(c.Changes, change)
		}
	}
	c.addRemovals(existing, diags)
	return c
}

// obstacle is why a file cannot be written: it is another spec's, or there is some other problem.
type obstacle struct{ owner, problem string }

type existingFile struct {
	mode fs.FileMode
	in   *tree
}

func (c *Comparison) onDisk(slashed string) string {
	return filepath.Join(c.root, filepath.FromSlash(slashed))
}

func (c *Comparison) locate(slashed string) diag.Location {
	return diag.Location{File: c.onDisk(slashed)}
}

// list notes what is in a tree's folders. It follows no symlink, so that nothing is written outside the root.
func (c *Comparison) list(t *tree, existing map[string]existingFile, diags *diag.List) {
	for dir := t.path; dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(c.onDisk(dir)); err == nil && !info.IsDir() {
			diags.Add(diag.ForeignFile, c.locate(dir), "this is a file or symlink where the tree needs a folder; move it, or give %s another gitops.path", t.owner())
			return
		}
	}
	for _, dir := range treeDirs {
		start := c.onDisk(path.Join(t.path, dir))
		_ = filepath.WalkDir(start, func(found string, entry fs.DirEntry, err error) error {
			slashed := path.Join(t.path, dir, filepath.ToSlash(strings.TrimPrefix(found, start)))
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				diags.Add(diag.WriteFailed, c.locate(slashed), "%s; check the folder's permissions", err)
			case !entry.IsDir() || strings.HasSuffix(found, ".yaml"):
				existing[slashed] = existingFile{entry.Type(), t}
			}
			return nil
		})
	}
}

func (c *Comparison) compare(file treeFile, existing map[string]existingFile) (change Change, _ obstacle, err error) {
	change.Path = file.path
	for dir := path.Dir(file.path); len(dir) > len(file.of.path); dir = path.Dir(dir) {
		if _, isFile := existing[dir]; isFile {
			return Change{Path: dir}, obstacle{problem: "this is a file or symlink where the tree needs a folder"}, nil
		}
	}
	content, err := file.content()
	found, exists := existing[file.path]
	switch {
	case err != nil || !exists:
		return Change{file.path, Create, content, file.of}, obstacle{}, err
	case !found.mode.IsRegular():
		return change, obstacle{problem: "this is a folder or symlink where the tree needs a file"}, nil
	}
	old, err := os.ReadFile(c.onDisk(file.path))
	// Git on Windows checks the same file out with CRLF.
	switch old = bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")); {
	case err != nil || bytes.Equal(old, content):
		return change, obstacle{}, err
	case file.of.owns(Owner(old)) || isCutShort(old, content):
		return Change{file.path, Update, content, file.of}, obstacle{}, nil
	case Owner(old) != "":
		return change, obstacle{owner: Owner(old)}, nil
	}
	return change, obstacle{problem: "this file was not generated by virtwave"}, nil
}

// isCutShort recognises what a crash left of a file before its header was whole.
func isCutShort(old, content []byte) bool { return bytes.HasPrefix(content, old) }

func (c *Comparison) addRemovals(unwanted map[string]existingFile, diags *diag.List) {
	for slashed, found := range unwanted {
		owner := ""
		if found.mode.IsRegular() {
			owner = ownerOfFile(c.onDisk(slashed))
		}
		switch {
		case found.mode.IsDir():
			continue
		case found.mode.IsRegular() && (found.in.owns(owner) || isScratch(slashed)):
			c.Changes = append(c.Changes, Change{Path: slashed, Action: Remove, of: found.in})
			continue
		case owner != "":
			diags.Add(diag.OrphanedTree, c.locate(slashed), "this file was generated from %s, but Argo CD syncs it with %s; delete it",
				owner, found.in.owner())
		}
		c.noteIfStray(slashed, owner, found.in, diags)
	}
	slices.Sort(c.Stray)
	sortChanges(c.Changes)
}

// ownerOfFile takes a file that cannot be read for someone else's, which is the safe side.
func ownerOfFile(name string) string {
	opened, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = opened.Close() }()
	start := make([]byte, 512)
	length, _ := opened.Read(start)
	return Owner(start[:length])
}
