// Package gitrev reads files out of one git revision. It never writes to the repository, its index or its work tree.
package gitrev

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Revision is one commit of a repository. Its paths are relative to the repository's root, with slashes.
type Revision struct {
	// Root is the top of the work tree.
	Root string
	// Files lists the revision's files and symlinks, with those of its submodules, sorted.
	Files []string
	// Absent lists the submodules that are not checked out, whose files cannot be listed.
	Absent []string

	ref string
	// tree is "" in a repository that has no commit yet.
	tree string
	// blobs holds the id of each plain file, and submodules the commit of each submodule.
	blobs, submodules map[string]string
	reader            *blobReader
	nested            map[string]*Revision
}

// Open finds the repository around dir, and the revision in it. HEAD before the first commit is an empty revision.
// If dir is in a submodule of the working directory's repository, the revision is that repository's.
func Open(dir, ref string) (*Revision, error) {
	root, err := top(dir, "--show-toplevel")
	if err != nil {
		return nil, err
	}
	working, _ := top(".", "--show-toplevel") // It need not be in a repository.
	for outer := root; outer != "" && working != "" && root != working; {
		if outer, _ = top(outer, "--show-superproject-working-tree"); outer == working {
			root = working
		}
	}
	return open(root, ref)
}

func top(dir, which string) (string, error) {
	folder, err := git(dir, "rev-parse", which)
	return filepath.FromSlash(strings.TrimSuffix(folder, "\n")), err
}

func open(root, ref string) (*Revision, error) {
	r := &Revision{Root: root, blobs: map[string]string{}, submodules: map[string]string{}, nested: map[string]*Revision{}}
	tree, err := git(r.Root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{tree}")
	switch {
	case err != nil && ref == "HEAD" && r.isUnborn():
		return r, nil
	case err != nil:
		return nil, fmt.Errorf("git knows no revision %q here", ref)
	}
	r.ref, r.tree = ref, strings.TrimSpace(tree)
	listing, err := git(r.Root, "ls-tree", "-r", "-z", "--full-tree", r.tree)
	for entry := range strings.SplitSeq(listing, "\x00") {
		details, path, _ := strings.Cut(entry, "\t")
		switch fields := strings.Fields(details); {
		case len(fields) != 3:
		case fields[1] == "commit":
			r.submodules[path] = fields[2]
		case fields[0] == "120000":
			r.Files = append(r.Files, path)
		default:
			r.Files, r.blobs[path] = append(r.Files, path), fields[2]
		}
	}
	if err == nil {
		err = r.openSubmodules()
	}
	slices.Sort(r.Files)
	return r, err
}

func (r *Revision) openSubmodules() error {
	for _, dir := range slices.Sorted(maps.Keys(r.submodules)) {
		if _, err := os.Lstat(filepath.Join(r.Root, dir, ".git")); err != nil {
			r.Absent = append(r.Absent, dir)
			continue
		}
		nested, err := open(filepath.Join(r.Root, dir), r.submodules[dir])
		if err != nil {
			return fmt.Errorf("in the submodule %s: %w", dir, err)
		}
		r.nested[dir] = nested
		for _, name := range nested.Files {
			r.Files = append(r.Files, dir+"/"+name)
		}
	}
	return nil
}

// isUnborn tells a branch without commits from one whose commit is damaged.
func (r *Revision) isUnborn() bool {
	_, err := git(r.Root, "rev-parse", "--verify", "--quiet", "HEAD")
	return err != nil
}

// Read returns at most limit bytes of a file, following symlinks and submodules. It returns os.ErrNotExist if there is no such file.
func (r *Revision) Read(path string, limit int64) ([]byte, error) {
	for dir := range r.submodules {
		if inner, isInside := strings.CutPrefix(path, dir+"/"); isInside && r.nested[dir] == nil {
			return nil, fmt.Errorf("the submodule %s is not checked out", dir)
		} else if isInside {
			return r.nested[dir].Read(inner, limit)
		}
	}
	// Requests are lines, and a file with such a name can be had only by its id.
	if r.tree == "" || r.blobs[path] == "" && strings.ContainsAny(path, "\r\n") {
		return nil, os.ErrNotExist
	}
	return r.ReadBlob(cmp.Or(r.blobs[path], r.tree+":"+path), limit)
}

// ReadBlob returns at most limit bytes of what git calls by that name.
func (r *Revision) ReadBlob(object string, limit int64) ([]byte, error) {
	if r.reader == nil {
		var err error
		if r.reader, err = startBlobReader(r.Root); err != nil {
			return nil, err
		}
	}
	return r.reader.read(object, limit)
}

// Close ends the processes that Read started.
func (r *Revision) Close() {
	if r.reader != nil {
		r.reader.close()
	}
	for _, nested := range r.nested {
		nested.Close()
	}
}

// hookVariables are what git sets for a hook. They name the hook's repository, often relative to its working directory.
var hookVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}

func command(dir string, args ...string) *exec.Cmd {
	process := exec.Command("git", args...)
	process.Dir = dir
	process.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(hookVariables, name)
	}), "GIT_OPTIONAL_LOCKS=0")
	return process
}

func git(dir string, args ...string) (string, error) { return run(command(dir, args...)) }

func run(process *exec.Cmd) (string, error) {
	out, err := process.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := bytes.Cut(failure.Stderr, []byte("\n"))
		err = fmt.Errorf("git says: %s", bytes.TrimPrefix(line, []byte("fatal: ")))
	}
	return string(out), err
}
