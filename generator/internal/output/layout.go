package output

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

const installDir = "install"

// treeDirs are the folders of a tree. Nothing else under its path is virtwave's.
var treeDirs = []string{argocd.RootDir, argocd.ApplicationsDir, argocd.ManifestDir, installDir}

// treeFile is one file that a tree should have. Its path is relative to the repository, with slashes.
type treeFile struct {
	path  string
	value any
	of    *tree
}

// tree is all that files need to know of their bundle. Holding the bundle would keep a fleet's whole spec in memory.
type tree struct {
	kind, name, path string
	// specFile is "" for a spec that came from no file.
	specFile string
	// formerOwner is set if the files on disk have the header of the spec's earlier name.
	formerOwner string
	// watched are the folders in which a stray file draws a warning.
	watched map[string]bool
}

func (t *tree) owns(header string) bool {
	return header == t.owner() || header != "" && header == t.formerOwner
}

func (t *tree) owner() string { return t.kind + "/" + t.name }

func (f treeFile) content() ([]byte, error) {
	text, err := yamlout.Marshal(f.value)
	return append([]byte(spec.GeneratedPrefix+f.of.kind+" "+f.of.name+". Do not edit.\n"), text...), err
}

var header = lazy.Regexp(`^` + spec.GeneratedPrefix + `(\w+) (\S+)\. `)

// Owner returns Kind/name from the first line of a generated file, or "" for any other file.
func Owner(text []byte) string {
	match := header().FindSubmatch(bytes.TrimPrefix(text, []byte("\ufeff")))
	if match == nil {
		return ""
	}
	return string(match[1]) + "/" + string(match[2])
}

func filesOf(b *bundle.Bundle, t *tree) []treeFile {
	var files []treeFile
	add := func(value any, elements ...string) {
		files = append(files, treeFile{path.Join(b.Path, path.Join(elements...)), value, t})
	}
	type place struct{ child, name string }
	names, uses := make([]place, len(b.Objects)), map[place]int{}
	for i, o := range b.Objects {
		id := o.ID()
		names[i] = place{o.Child, fileName(id.Kind, id.Name)}
		uses[names[i]]++
	}
	for i, o := range b.Objects {
		switch {
		case o.Role == bundle.RootApplication:
			add(o.Body, rootFile(""))
		case b.RootOnly || o.Role == bundle.InstallSecret:
		case o.Role == bundle.ChildApplication:
			add(o.Body, argocd.ApplicationsDir, o.Child+".yaml")
		case uses[names[i]] > 1:
			id := o.ID()
			add(o.Body, argocd.ManifestDir, o.Child, fileName(id.Kind, id.Name+"_"+cmp.Or(id.Namespace, "cluster")+"_"+cmp.Or(id.Group, "core")))
		default:
			add(o.Body, argocd.ManifestDir, o.Child, names[i].name)
		}
	}
	for _, document := range b.Configs() {
		if !b.RootOnly {
			add(document.Value, installDir, document.File)
		}
	}
	return files
}

// fileName keeps to what every file system takes: RBAC names may hold colons, and any name may be 253 characters long.
func fileName(kind, name string) string {
	stem := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || strings.ContainsRune("-._", r) {
			return r
		}
		return '_'
	}, strings.ToLower(kind+"-"+name))
	if len(stem) > 200 {
		stem = fmt.Sprintf("%s-%.4x", stem[:190], sha256.Sum256([]byte(stem)))
	}
	return stem + ".yaml"
}

// rootFile returns the file that holds the root Application of the tree in dir.
func rootFile(dir string) string { return path.Join(dir, argocd.RootDir, "application.yaml") }

// MayHold reports whether a generated file's name is that of an object of one of the kinds.
func MayHold(name string, kinds ...schema.GroupKind) bool {
	return slices.ContainsFunc(kinds, func(kind schema.GroupKind) bool {
		return strings.HasPrefix(name, strings.TrimSuffix(fileName(kind.Kind, ""), ".yaml"))
	})
}

// Layout tells which tree a file lies in. A name alone may not: a tree's path, or a VM, may be called manifest.
type Layout struct{ hasRoot map[string]bool }

// NewLayout takes the names, with slashes, of all the files that will be asked about.
func NewLayout(names []string) Layout {
	l := Layout{map[string]bool{}}
	for _, name := range names {
		if dir := path.Dir(path.Dir(name)); name == rootFile(dir) {
			l.hasRoot[dir] = true
		}
	}
	return l
}

// Split returns a file's tree and its folder in that tree, such as manifest/configs, or "" for both.
func (l Layout) Split(name string) (dir, folder string) {
	parent := path.Dir(name)
	near, far := path.Dir(parent), path.Dir(path.Dir(parent))
	isNear, isFar := slices.Contains(treeDirs, path.Base(parent)), path.Base(near) == argocd.ManifestDir
	switch {
	case isNear && (l.hasRoot[near] || !isFar):
		return near, path.Base(parent)
	case isFar:
		return far, argocd.FolderOf(path.Base(parent))
	}
	return "", ""
}
