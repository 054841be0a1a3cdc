// Package gitrev reads files out of one git revision. It never writes to the repository, its index or its work tree.
package gitrev

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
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
	// Files lists the revision's files and symlinks, in git's order.
	Files []string

	ref string
	// tree is "" in a repository that has no commit yet.
	tree string
	// blobs holds the id of each plain file, and submodules the commit of each submodule.
	blobs, submodules map[string]string
	reader            *blobReader
	nested            map[string]*Revision
}

// Open finds the repository around dir, and the revision in it. HEAD before the first commit is an empty revision.
func Open(dir, ref string) (*Revision, error) {
	top, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	r := &Revision{Root: filepath.FromSlash(strings.TrimSuffix(top, "\n")), blobs: map[string]string{}, submodules: map[string]string{}, nested: map[string]*Revision{}}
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
	return r, err
}

// isUnborn tells a branch without commits from one whose commit is damaged.
func (r *Revision) isUnborn() bool {
	_, err := git(r.Root, "rev-parse", "--verify", "--quiet", "HEAD")
	return err != nil
}

// Read returns at most limit bytes of a file, following symlinks and submodules. It returns os.ErrNotExist if there is no such file.
func (r *Revision) Read(path string, limit int64) ([]byte, error) {
	for dir, commit := range r.submodules {
		if inner, isInside := strings.CutPrefix(path, dir+"/"); isInside {
			return r.readSubmodule(dir, commit, inner, limit)
		}
	}
	// Requests are lines, and a file with such a name can be had only by its id.
	if r.tree == "" || r.blobs[path] == "" && strings.ContainsAny(path, "\r\n") {
		return nil, os.ErrNotExist
	}
	return r.read(cmp.Or(r.blobs[path], r.tree+":"+path), limit)
}

func (r *Revision) read(object string, limit int64) ([]byte, error) {
	if r.reader == nil {
		var err error
		if r.reader, err = startBlobReader(r.Root); err != nil {
			return nil, err
		}
	}
	return r.reader.read(object, limit)
}

func (r *Revision) readSubmodule(dir, commit, path string, limit int64) ([]byte, error) {
	if r.nested[dir] == nil {
		nested, err := Open(filepath.Join(r.Root, dir), commit)
		if err != nil {
			return nil, fmt.Errorf("in the submodule %s: %w", dir, err)
		}
		r.nested[dir] = nested
	}
	return r.nested[dir].Read(path, limit)
}

// maxVersions bounds how far back Versions looks.
const maxVersions = 50

// Versions returns at most limit bytes of each version of a plain file, from the revision's own back along first parents.
// isWhole reports whether the last is the one that added the file, which a shallow clone cannot tell.
func (r *Revision) Versions(path string, limit int64) (versions [][]byte, isWhole bool, err error) {
	if r.blobs[path] == "" || strings.ContainsAny(path, "\r\n") {
		return nil, false, nil
	}
	listing, err := git(r.Root, "--literal-pathspecs", "rev-list", "--first-parent", fmt.Sprint("--max-count=", maxVersions), "--end-of-options", r.ref, "--", path)
	if err != nil {
		return nil, false, err
	}
	for commit := range strings.FieldsSeq(listing) {
		content, err := r.read(commit+":"+path, limit)
		if errors.Is(err, os.ErrNotExist) {
			return versions, true, nil
		} else if err != nil {
			return nil, false, err
		}
		versions = append(versions, content)
	}
	shallow, err := git(r.Root, "rev-parse", "--is-shallow-repository")
	return versions, len(versions) > 0 && len(versions) < maxVersions && shallow == "false\n", err
}

// Renames returns the files that git takes to have moved since, each as its old and new path.
func (r *Revision) Renames() ([][2]string, error) {
	if r.tree == "" {
		return nil, nil
	}
	// Unlike git diff, this never refreshes the index.
	listing, err := git(r.Root, "diff-index", "-z", "--name-status", "--find-renames", "--diff-filter=R", r.tree, "--")
	var renames [][2]string
	for fields := range slices.Chunk(strings.Split(listing, "\x00"), 3) {
		if len(fields) == 3 {
			renames = append(renames, [2]string{fields[1], fields[2]})
		}
	}
	return renames, err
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

func git(dir string, args ...string) (string, error) {
	out, err := command(dir, args...).Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := bytes.Cut(failure.Stderr, []byte("\n"))
		err = fmt.Errorf("git says: %s", bytes.TrimPrefix(line, []byte("fatal: ")))
	}
	return string(out), err
}
