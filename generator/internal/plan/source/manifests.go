package source

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/plan/estate"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/installer"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// file is one file of a tree or of manifests, or one piece of a long stream.
type file struct {
	// name has slashes.
	name string
	manifest.Piece
	// owner is the Kind/name in the header of a generated file.
	owner   string
	objects []owned
	diags   diag.List
}

// owned is an object with the Kind/name in its annotation, or "".
type owned struct {
	*estate.Object
	owner string
}

// newFiles cuts a long text into pieces, which are parsed on all cores and one at a time.
func newFiles(name string, text []byte) (files []*file) {
	for _, piece := range manifest.Split(text) {
		files = append(files, &file{name: filepath.ToSlash(name), Piece: piece, owner: output.Owner(text)})
	}
	return files
}

func parseAll(files []*file, progress parallel.Progress) {
	_ = progress.Each("files read", len(files), func(i int) error { // A file keeps its own findings.
		files[i].parse()
		return nil
	})
}

// parse keeps only the objects' JSON, since a fleet's trees would not fit in memory as nodes.
func (f *file) parse() {
	var set manifest.Set
	set.AddPiece(filepath.FromSlash(f.name), f.Piece, &f.diags)
	f.objects = installConfigs(&set, f.owner)
	for _, read := range set.Objects {
		if isApplied(read) {
			o := estate.NewObject(read.Unstructured)
			o.Owners, o.HasUnappliedRunning = read.Owners, o.Is(kube.VirtualMachine) && hasUnappliedRunning(read)
			f.objects = append(f.objects, owned{o, read.GetAnnotations()[bundle.SpecAnnotation]})
		}
	}
	for _, o := range f.objects {
		o.Pack(true)
	}
	if f.owner != "" || !argocd.IsOpaque(f.name) && !f.diags.HasErrors() {
		f.Text = nil
	}
}

// isApplied is false for the files of tools, and for exported objects that another made, as a DataVolume does its claim.
func isApplied(o *manifest.Object) bool {
	id := o.ID()
	for _, owner := range o.Owners {
		// A disk that was plugged in later has its VM as an owner too, but not as its controller.
		isMaker := owner.Controller != nil && *owner.Controller
		if isMaker && (owner.Kind == kube.VirtualMachine.Kind || owner.Kind == kube.DataVolume.Kind) && !id.Is(kube.Secret) {
			return false
		}
	}
	return id.Group != spec.Group && id.Group != "kustomize.config.k8s.io" && !isAgentConfig(o) && !installer.IsSecret(o.Unstructured)
}

// hasUnappliedRunning looks at the VM as it was written, since reading it drops what shows it to be an export.
func hasUnappliedRunning(vm *manifest.Object) bool {
	metadata := vm.Node.At("metadata")
	if vm.Node.At("spec", "running").Plain() == nil || metadata.At("uid").Text == "" || metadata.At("resourceVersion").Text == "" {
		return false
	}
	var applied struct{ Spec struct{ Running *bool } }
	err := json.Unmarshal([]byte(metadata.At("annotations", corev1.LastAppliedConfigAnnotation).Text), &applied)
	return err != nil || applied.Spec.Running == nil
}

// isAgentConfig goes by the kind alone, as the installer takes the file with or without an API group.
func isAgentConfig(o *manifest.Object) bool { return o.GetKind() == kube.AgentConfig.Kind }

// installConfigs returns the install configs among a file's documents, whether they stand alone or in a stream's Secret.
func installConfigs(set *manifest.Set, owner string) (found []owned) {
	add := func(id kube.ID, fields untyped.Map) {
		delete(fields, "pullSecret")
		found = append(found, owned{estate.NewUnsynced(id, fields), owner})
	}
	for _, other := range set.Others {
		if fields, ok := manifest.Plain(other).(untyped.Map); ok && fields["baseDomain"] != nil && fields["platform"] != nil {
			add(kube.ID{GroupKind: kube.InstallConfig, Name: other.At("metadata", "name").Text}, fields)
		}
	}
	for _, o := range set.Objects {
		if isAgentConfig(o) {
			add(kube.ID{GroupKind: kube.AgentConfig, Name: o.GetName()}, o.Object)
		} else if installer.IsSecret(o.Unstructured) {
			var inner manifest.Set
			for _, config := range o.Node.At("stringData").Children {
				inner.AddPiece(config.Key, manifest.Piece{Text: []byte(config.Text)}, &diag.List{})
			}
			found = append(found, installConfigs(&inner, o.GetAnnotations()[bundle.SpecAnnotation])...)
		}
	}
	return found
}

func newTree(form estate.Form, owner, fileName string) *estate.Tree {
	t := &estate.Tree{Form: form, File: filepath.FromSlash(fileName)}
	if t.Kind, t.Name, _ = strings.Cut(owner, "/"); t.IsCluster() {
		t.Cluster.Name = t.Name
	}
	return t
}

// readTrees makes a tree of each folder that generated files lie in, by that folder, and returns the files of none.
func readTrees(files []*file, diags *diag.List) (trees map[string]*estate.Tree, rest []*file) {
	var names []string
	for _, f := range files {
		if f.owner != "" {
			names = append(names, f.name)
		}
	}
	layout, trees := output.NewLayout(names), map[string]*estate.Tree{}
	// The root comes first and its children next, since they say which folders are synced. Other people's files come last.
	var passes [4][]*file
	for _, f := range files {
		pass := 2
		switch _, folder := layout.Split(f.name); {
		case f.owner == "":
			pass = 3
		case folder == argocd.RootDir:
			pass = 0
		case folder == argocd.ApplicationsDir:
			pass = 1
		}
		passes[pass] = append(passes[pass], f)
	}
	apps := map[string]*estate.Object{}
	for _, f := range slices.Concat(passes[:]...) {
		dir, folder := layout.Split(f.name)
		switch app := apps[path.Dir(f.name)]; {
		case f.owner == "" && app != nil:
			addStray(app, f)
		case f.owner == "" || folder == "":
			rest = append(rest, f)
		default:
			if trees[dir] == nil {
				trees[dir] = newTree(estate.Files, f.owner, dir)
				trees[dir].Path = dir
			}
			diags.Include(&f.diags)
			if added := addGenerated(trees[dir], f, folder, app); added != nil {
				apps[path.Join(dir, added.Folder)] = added
			}
		}
	}
	return trees, rest
}

// addGenerated adds a file's objects to its tree, and returns the one among them that syncs a folder of it, or nil.
func addGenerated(t *estate.Tree, f *file, folder string, deliveredBy *estate.Object) (app *estate.Object) {
	for _, o := range f.objects {
		t.Add(o.Object)
		o.DeliverBy(deliveredBy)
		switch {
		case !o.IsApplication():
		case folder == argocd.RootDir:
			app, o.Folder = o.Object, o.RootFolder()
			t.SetRoot(o.Object)
		case folder == argocd.ApplicationsDir:
			app, o.Folder = o.Object, argocd.FolderOf(strings.TrimSuffix(path.Base(f.name), ".yaml"))
		default:
			o.IsBorrowed = t.IsCluster() && strings.HasPrefix(o.owner, spec.KindWorkload+"/")
		}
	}
	return app
}

// addStray adds what Argo CD would make of a file that virtwave did not generate, in a folder that it syncs.
func addStray(app *estate.Object, f *file) {
	if argocd.IsOpaque(f.name) || f.diags.HasErrors() {
		app.Opaque.File, app.Opaque.Text = cmp.Or(app.Opaque.File, f.name), app.Opaque.Text+string(f.Text)
		return
	}
	for _, o := range f.objects {
		if o.StrayFile = f.name; !o.IsUnsynced {
			app.Tree.Add(o.Object)
			o.DeliverBy(app)
		}
	}
}

// readLoose makes a tree of the objects that each spec rendered, and one of those that none did.
func readLoose(files []*file, name string, diags *diag.List) (trees []*estate.Tree) {
	byOwner := map[string]*estate.Tree{}
	for _, f := range files {
		diags.Include(&f.diags)
		for _, o := range f.objects {
			if byOwner[o.owner] == nil {
				byOwner[o.owner] = newTree(estate.Stream, o.owner, name)
				if trees = append(trees, byOwner[o.owner]); o.owner == "" {
					byOwner[""].Form = estate.Plain
				}
			}
			byOwner[o.owner].Add(o.Object)
		}
	}
	return trees
}
