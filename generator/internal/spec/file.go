package spec

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/internal/paths"
)

// file is one file's text, parsed at most once.
type file struct {
	origin *document.Origin
	text   []byte
	err    error

	documents          []*document.Node
	parsed, wellFormed bool
}

func (f *file) parse(diags *diag.List) ([]*document.Node, bool) {
	if !f.parsed {
		f.parsed = true
		f.documents, f.wellFormed = document.Parse(f.text, f.origin, diags)
	}
	return f.documents, f.wellFormed
}

func (l *Loader) stdin() *file {
	f := &file{origin: &document.Origin{Name: document.Stdin, Dir: ".", Root: l.rootFor(".")}}
	f.text, f.err = document.ReadText(l.Stdin)
	return f
}

func (l *Loader) open(path, root string) *file {
	return l.remember(path, root, func() ([]byte, error) { return document.ReadFile(path) })
}

// remember returns the run's one copy of a file, and calls read only if there is none yet.
func (l *Loader) remember(path, root string, read func() ([]byte, error)) *file {
	key := paths.Real(path)
	if known := l.files[key]; known != nil {
		return known
	}
	f := &file{origin: &document.Origin{Name: path, Dir: filepath.Dir(path), Root: root}}
	f.text, f.err = read()
	if l.files == nil {
		l.files = map[string]*file{}
	}
	l.files[key] = f
	return f
}

// decoder reads the files that fields name through the loader, so that they count towards its limits.
func (l *Loader) decoder(diags *diag.List) *document.Decoder {
	return &document.Decoder{Diags: diags, ReadFile: func(path *document.Node) (*document.Origin, []byte) {
		if f := l.named(path, diags); f != nil {
			return f.origin, f.text
		}
		return nil, nil
	}}
}

// named reads the file that a value in a spec names, or reports why it cannot and returns nil.
func (l *Loader) named(reference *document.Node, diags *diag.List) *file {
	// Not quoted, as it is probably the content, and may hold a password.
	if strings.Contains(reference.Text, "\n") {
		diags.Reject(diag.UnreadableFile, reference, "this is several lines of text, not a file's name; save it in a file and name that")
		return nil
	}
	path, err := confine(reference.Origin(), reference.Text)
	if err == nil {
		if l.Fetch != nil {
			l.Fetch(path)
		}
		f := l.open(path, reference.Origin().Root)
		if err = f.err; err == nil {
			return f
		}
	}
	diags.Reject(document.RuleFor(err), reference, "cannot read %q: %s", reference.Text, err)
	return nil
}

// referenced returns the one spec of the kind in the file that a value names, or nil.
func (l *Loader) referenced(reference *document.Node, kind string, diags *diag.List) *document.Node {
	f := l.named(reference, diags)
	if f == nil {
		return nil
	}
	documents, ok := f.parse(l.Diags)
	matches := slices.DeleteFunc(onlySpecs(documents), func(root *document.Node) bool { return root.At("kind").Text != kind })
	if len(matches) == 1 {
		return matches[0]
	}
	if ok {
		diags.Reject(diag.SpecReference, reference, "%q holds %d specs of kind %s; name a file with exactly one", reference.Text, len(matches), kind)
	}
	return nil
}

// confine returns the path of a file named in from, provided that it is a plain file in the repository.
func confine(from *document.Origin, name string) (string, error) {
	outside := &document.ReadError{Rule: diag.OutsideRepo,
		Message: "it lies outside the repository, where Argo CD could not read it; move it inside and give a relative path"}
	path := filepath.Join(from.Dir, filepath.FromSlash(name))
	relative, inside := paths.Within(from.Root, paths.Real(path))
	if !inside || filepath.IsAbs(name) || strings.HasPrefix(name, "/") || slices.Contains(strings.Split(relative, "/"), ".git") {
		return "", outside
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not a plain file; name a file")
	}
	return path, nil
}

// rootFor returns the repository of a spec in dir.
func (l *Loader) rootFor(dir string) string {
	// A search asks once for each file of a folder.
	if l.lastRoot.dir != dir {
		l.lastRoot.dir, l.lastRoot.root = dir, l.findRoot(dir)
	}
	return l.lastRoot.root
}

func (l *Loader) findRoot(dir string) string {
	if l.Root != "" {
		return paths.Real(l.Root)
	}
	dir = paths.Real(dir)
	if root := paths.GitRoot(dir); root != "" {
		return root
	}
	working := paths.Real(".")
	if _, inside := paths.Within(working, dir); inside {
		return working
	}
	return dir
}

// locate finds the file that the plugin must be told to read.
func (l *Loader) locate(head *Header) {
	origin := head.Node().Origin()
	if origin.NoPositions || origin.Name == document.Stdin {
		quiet := Loader{Diags: &diag.List{}, Root: origin.Root}
		beside := quiet.specsBeside(origin.Dir)
		found := slices.IndexFunc(beside, func(root *document.Node) bool {
			return root.At("kind").Text == head.Kind && root.At("metadata", "name").Text == head.Metadata.Name
		})
		if found < 0 {
			return
		}
		origin = beside[found].Origin()
	}
	head.File = filepath.Base(origin.Name)
	if paths.GitRoot(origin.Root) == origin.Root {
		head.RepoDir, _ = paths.Within(origin.Root, paths.Real(origin.Dir))
	}
}
