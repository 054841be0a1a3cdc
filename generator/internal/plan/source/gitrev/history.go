package gitrev

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
)

// maxVersions bounds how far back Versions looks.
const maxVersions = 50

// Versions returns at most limit bytes of each version of a plain file, from the revision's own back along first parents.
// isWhole reports whether the last is the one that added the file, which a shallow clone cannot tell.
func (r *Revision) Versions(path string, limit int64) (versions [][]byte, isWhole bool, err error) {
	for dir, nested := range r.nested {
		if inner, isInside := strings.CutPrefix(path, dir+"/"); isInside {
			return nested.Versions(inner, limit)
		}
	}
	if r.blobs[path] == "" || strings.ContainsAny(path, "\r\n") {
		return nil, false, nil
	}
	listing, err := git(r.Root, "--literal-pathspecs", "rev-list", "--first-parent", fmt.Sprint("--max-count=", maxVersions), "--end-of-options", r.ref, "--", path)
	if err != nil {
		return nil, false, err
	}
	for commit := range strings.FieldsSeq(listing) {
		content, err := r.ReadBlob(commit+":"+path, limit)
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

// Renames returns the new path of each file that git takes to have moved since, by its old one.
func (r *Revision) Renames() (map[string]string, error) {
	if r.tree == "" {
		return nil, nil
	}
	// Unlike git diff, this never refreshes the index.
	listing, err := git(r.Root, "diff-index", "-z", "--name-status", "--find-renames", "--diff-filter=R", r.tree, "--")
	renames := map[string]string{}
	for fields := range slices.Chunk(strings.Split(listing, "\x00"), 3) {
		if len(fields) == 3 {
			renames[fields[1]] = fields[2]
		}
	}
	return renames, err
}

// Removal is a file that a commit deleted, with the content that it last had.
type Removal struct {
	Path, Blob string
	// Age is 1 for the folder's last commit, 2 for the one before, and so on.
	Age int
}

// Removals returns, by folder and newest first, the files deleted by the last commits that touched each of the folders.
func (r *Revision) Removals(folders []string, commits int) (map[string][]Removal, error) {
	if r.tree == "" || len(folders) == 0 {
		return nil, nil
	}
	// One process serves all folders, since each would walk the whole history.
	process := command(r.Root, "--literal-pathspecs", "log", "--stdin", "--first-parent", "-m", "--raw", "-z", "--no-abbrev",
		"--no-renames", "--no-show-signature", "--format=%x01", fmt.Sprint("--max-count=", commits*len(folders)))
	process.Stdin = strings.NewReader(r.ref + "\n--\n" + strings.Join(folders, "\n") + "\n")
	listing, err := run(process)
	removals, seen := map[string][]Removal{}, map[string]int{}
	for commit := range strings.SplitSeq(listing, "\x01") {
		isCounted := map[string]bool{}
		// Each file is ":<mode> <mode> <old blob> <new blob> <status>" and its path.
		for entry := range slices.Chunk(strings.Split(strings.TrimLeft(commit, "\x00\n"), "\x00"), 2) {
			details := strings.Fields(entry[0])
			if len(entry) < 2 || len(details) < 5 {
				continue
			}
			folder := folderOf(entry[1], folders)
			if !isCounted[folder] {
				isCounted[folder], seen[folder] = true, seen[folder]+1
			}
			if details[4] == "D" && seen[folder] <= commits {
				removals[folder] = append(removals[folder], Removal{entry[1], details[2], seen[folder]})
			}
		}
	}
	return removals, err
}

// folderOf returns the one of the sorted folders that holds the file.
func folderOf(name string, folders []string) string {
	for name != "." {
		name = path.Dir(name)
		if _, found := slices.BinarySearch(folders, name); found {
			break
		}
	}
	return name
}
