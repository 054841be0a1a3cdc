// Package manifest reads plain Kubernetes manifests, as people keep them or as `oc get -o yaml` prints them.
package manifest

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Set is what some files hold, in reading order. Its zero value is empty and ready.
type Set struct {
	Objects []*Object
	// Others are the documents without an apiVersion, kind and name, such as an install-config or a kustomization.
	Others []*document.Node
}

// Read reads files, the YAML and JSON files under folders, and for "-", stdin. What cannot be read is reported and left out.
// The objects that make up a fleet, being those that go with VMs, have forgotten their text.
func Read(paths []string, stdin io.Reader, diags *diag.List) *Set {
	var files []File
	Walk(paths, stdin, document.MaxFileBytes, diags, func(name string, text []byte) { files = append(files, File{name, text}) })
	set := &Set{}
	for _, piece := range Parse(files, diags, lighten) {
		set.Objects, set.Others = append(set.Objects, piece.Objects...), append(set.Others, piece.Others...)
	}
	return set
}

func lighten(piece *Set, _ *diag.List) *Set {
	for _, o := range piece.Objects {
		if id := o.ID(); id.Is(kube.VirtualMachine) || id.IsDisk() || kube.Lookup(id.GroupKind).WithVMs {
			o.ForgetText()
		}
	}
	return piece
}

// Walk visits the text of each file that Read would parse, for callers that cannot hold every parsed tree at once.
// limit is the most bytes that stdin or a named file may have. Those found in a folder have the usual limit.
func Walk(paths []string, stdin io.Reader, limit int, diags *diag.List, visit func(name string, text []byte)) {
	w := walker{seen: map[string]bool{}, visit: visit}
	for _, path := range paths {
		if path == "-" {
			text, err := document.ReadTextUpTo(stdin, limit)
			w.addRead(document.Stdin, text, err, diags)
		} else if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.search(path, diags)
		} else {
			text, err := document.ReadFileUpTo(path, limit)
			w.addRead(path, text, err, diags)
		}
	}
}

type walker struct {
	seen  map[string]bool
	visit func(name string, text []byte)
}

func (w walker) addRead(name string, text []byte, err error, diags *diag.List) {
	if err != nil {
		diags.Add(document.RuleFor(err), diag.Location{File: name}, "%s", err)
	} else if key := filepath.Clean(name); !w.seen[key] {
		w.seen[key] = true
		w.visit(name, text)
	}
}

// mayHoldManifest keeps a folder's other YAML and JSON, which need not even parse, out of the way.
var mayHoldManifest = lazy.Regexp(`apiVersion|"infraID"`)

func (w walker) search(dir string, diags *diag.List) {
	// The separator makes the walk enter dir even if it is a symlink.
	start := dir + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			diags.Add(diag.UnreadableFile, diag.Location{File: path}, "%s; check its permissions", err)
		case entry.IsDir() && path != start && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case isDataFile(path):
			text, err := document.ReadFile(path)
			// UTF-16 without a byte order mark is reported, not skipped.
			if text == nil || strings.HasPrefix(entry.Name(), "kustomization.") || mayHoldManifest().Match(bytes.ReplaceAll(text, []byte{0}, nil)) {
				w.addRead(path, text, err, diags)
			}
		}
		return nil
	})
}

func isDataFile(path string) bool {
	if !document.HasDataExtension(path) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
