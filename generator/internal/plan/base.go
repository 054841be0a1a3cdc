package plan

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/plan/source/gitrev"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// base is as much of a revision as its specs need, copied to a temporary folder where the loader can read it.
type base struct {
	*gitrev.Revision
	dir    string
	copied map[string]bool
	// err is the first failure to copy a file that the revision has.
	err error
}

// Since plans the change that the specs in paths have undergone since a git revision.
func Since(ref string, paths []string, input Input, diags *diag.List) []Change {
	changes, err := input.since(ref, paths, diags)
	if err != nil {
		diags.Add(diag.UnreadableBase, diag.Location{File: paths[0]}, "%s; --base needs paths in one git work tree, and a revision that has been fetched", err)
		return nil
	}
	return changes
}

func (in Input) since(ref string, paths []string, diags *diag.List) ([]Change, error) {
	nearest, _ := splitAtExisting(paths[0])
	revision, err := gitrev.Open(nearest, ref)
	if err != nil {
		return nil, err
	}
	defer revision.Close()
	dir, err := os.MkdirTemp("", "virtwave-plan-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	b := &base{Revision: revision, copied: map[string]bool{}}
	b.dir, _ = splitAtExisting(dir)
	// The loader takes the folder with .git for the repository.
	b.err = os.Mkdir(filepath.Join(b.dir, ".git"), 0o700)

	old, now, err := b.load(paths, in.Repository)
	for err == nil && b.rewindBroken(old, ref, diags) {
		old, now, err = b.load(paths, in.Repository)
	}
	if err := errors.Join(err, b.err); err != nil {
		return nil, err
	}
	if len(old.specs)+len(now.specs) == 0 && !in.AllowEmpty && !old.diags.HasErrors() && !now.diags.HasErrors() {
		diags.Add(diag.NoSpec, diag.Location{File: strings.Join(paths, ", ")}, "no spec is here, nor was one in %s; `virtwave init` prints one to start from", ref)
	}
	return in.compare(old, now, strings.NewReplacer(b.dir+string(filepath.Separator), ref+":").Replace, diags), nil
}

func (b *base) load(paths []string, repository string) (old, now *side, err error) {
	old, now = &side{loader: platforms.NewLoader(spec.Loader{Fetch: b.fetch})}, &side{loader: platforms.NewLoader(spec.Loader{Root: repository})}
	for _, given := range paths {
		relative, isInside := relativeTo(b.Root, given)
		if !isInside {
			return nil, nil, fmt.Errorf("%s is outside the repository", given)
		}
		b.loadBoth(old, now, relative, given)
	}
	return old, now, b.followMoves(old, now)
}

// loadBoth loads a file or folder on each side that has it. One that neither has is the loader's to report.
func (b *base) loadBoth(old, now *side, relative, given string) {
	existed := b.copySpecs(relative)
	if _, err := os.Stat(filepath.Join(b.dir, relative)); err == nil {
		old.load(filepath.Join(b.dir, relative))
	}
	if _, err := os.Stat(given); !existed || !errors.Is(err, os.ErrNotExist) {
		now.load(given)
	}
}

// copySpecs copies what a search of the path would read, and reports whether the revision has the path.
func (b *base) copySpecs(relative string) (exists bool) {
	for _, file := range b.Files {
		isKustomization := strings.HasPrefix(strings.ToLower(path.Base(file)), "kustomization")
		switch {
		case file == relative:
			b.copy(file, nil)
		case relative != "." && !strings.HasPrefix(file, relative+"/"):
			continue
		case isKustomization:
			b.copy(file, nil)
		case document.HasDataExtension(file):
			b.copy(file, mayBeSpec)
		}
		exists = true
	}
	return exists
}

func mayBeSpec(content []byte) bool {
	text, _ := document.ReadText(bytes.NewReader(content)) // It returns what it cannot decode as it is.
	return spec.MayBeIn(text)
}

func (b *base) fetch(file string) {
	if relative, isInside := relativeTo(b.dir, file); isInside {
		b.copy(relative, nil)
	}
}

// copy writes a symlink as the file that it leads to, so nothing can be written or read through one.
func (b *base) copy(file string, isWanted func([]byte) bool) {
	if b.copied[file] || b.err != nil || !filepath.IsLocal(file) {
		return
	}
	content, err := b.Read(file, document.MaxFileBytes+1)
	if errors.Is(err, os.ErrNotExist) || err == nil && isWanted != nil && !isWanted(content) {
		return
	}
	target := filepath.Join(b.dir, file)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(target), 0o700)
	}
	if err == nil {
		err = os.WriteFile(target, content, 0o600)
	}
	b.copied[file], b.err = true, err
}

// followMoves loads the other end of each spec that has moved into or out of the paths, which is neither new nor deleted.
func (b *base) followMoves(old, now *side) error {
	wasLoaded, isLoaded := loadedBy(old, b.dir), loadedBy(now, b.Root)
	if len(missingFrom(isLoaded, wasLoaded))+len(missingFrom(wasLoaded, isLoaded)) == 0 {
		return nil
	}
	b.copySpecs(".")
	before, after := relativeAll(b.dir, spec.Declarations(b.dir)), relativeAll(b.Root, spec.Declarations(b.Root))
	renames, err := b.Renames()
	renamed := map[string]string{}
	for _, files := range renames {
		renamed[files[0]] = files[1]
	}
	arrivals := missingFrom(before, after)
	for _, from := range missingFrom(after, before) {
		for _, to := range arrivals {
			if from.Owner != to.Owner && renamed[from.File] != to.File {
				continue
			}
			switch left, came := slices.Contains(wasLoaded, from), slices.Contains(isLoaded, to); {
			case left && !came:
				b.loadBoth(old, now, to.File, filepath.Join(b.Root, to.File))
			case came && !left:
				b.loadBoth(old, now, from.File, filepath.Join(b.Root, from.File))
			}
		}
	}
	return err
}

func loadedBy(s *side, root string) []spec.Declaration {
	var loaded []spec.Declaration
	for _, one := range s.specs {
		loaded = append(loaded, spec.DeclarationOf(one.Head().Node()))
	}
	return relativeAll(root, loaded)
}

func relativeAll(root string, declarations []spec.Declaration) []spec.Declaration {
	for i := range declarations {
		declarations[i].File, _ = relativeTo(root, declarations[i].File)
	}
	return declarations
}

func missingFrom(others, declarations []spec.Declaration) []spec.Declaration {
	known := map[spec.Declaration]bool{}
	for _, other := range others {
		known[other] = true
	}
	return slices.DeleteFunc(slices.Clone(declarations), func(d spec.Declaration) bool { return known[d] })
}

// relativeTo returns a path as git would name it under root.
func relativeTo(root, given string) (relative string, isInside bool) {
	folder, rest := splitAtExisting(given)
	relative, err := filepath.Rel(root, filepath.Join(folder, rest))
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// splitAtExisting cuts a path after its last folder that exists, which it makes absolute and free of symlinks.
func splitAtExisting(given string) (folder, rest string) {
	folder, _ = filepath.Abs(given) // It fails only without a working directory, and then so does git.
	for folder != filepath.Dir(folder) {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			if info, err := os.Stat(resolved); err == nil && info.IsDir() {
				return resolved, rest
			}
		}
		folder, rest = filepath.Dir(folder), filepath.Join(filepath.Base(folder), rest)
	}
	return folder, rest
}
