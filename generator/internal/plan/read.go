package plan

import (
	"io"
	"path/filepath"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// manifestFile is one file of a tree or of plain manifests.
type manifestFile struct {
	name string
	text []byte
	// generated is set for a file of a tree.
	generated bool
	objects   []*object
	diags     *diag.List
}

func readFiles(path string, stdin io.Reader, diags *diag.List) (files []*manifestFile) {
	manifest.Walk([]string{path}, stdin, diags, func(name string, text []byte) {
		files = append(files, &manifestFile{name: name, text: text})
	})
	return files
}

// fromManifests reads rendered trees, a rendered stream or plain manifests.
func fromManifests(files []*manifestFile, progress parallel.Progress, diags *diag.List) *state {
	_ = progress.Each("files read", len(files), func(i int) error {
		files[i].parse()
		return nil
	})
	s := newState()
	for _, f := range files {
		diags.Include(f.diags)
		for i, o := range f.objects {
			if known := s.owned(o.owner, o.ID); known != nil {
				f.objects[i] = known
			} else {
				s.add(o)
			}
		}
	}
	linkTrees(files, diags)
	return s
}

// parse keeps only the objects' JSON, since a fleet's trees would not fit in memory as nodes.
func (f *manifestFile) parse() {
	var set manifest.Set
	owner := output.Owner(f.text)
	f.diags, f.generated = &diag.List{}, owner != ""
	set.Add(f.name, f.text, f.diags)
	f.objects = installConfigs(&set, owner)
	for _, read := range set.Objects {
		if !isApplied(read) {
			continue
		}
		o := newObject(&bundle.Object{Body: read.Unstructured})
		o.content = manifestContent(read.Object)
		f.objects = append(f.objects, o)
	}
	f.text = nil
}

// isApplied is false for the files of tools, and for exported objects that another made, as a DataVolume does its claim.
func isApplied(o *manifest.Object) bool {
	for _, owner := range o.Owners {
		// A disk that was plugged in later has its VM as an owner too, but not as its controller.
		isMaker := owner.Controller != nil && *owner.Controller
		if isMaker && (owner.Kind == kindVM || owner.Kind == kindDataVolume) && o.GetKind() != kindSecret {
			return false
		}
	}
	id := o.ID()
	return id.Group != spec.Group && id.Group != "kustomize.config.k8s.io" && id.Kind != kindAgentConfig && !isInstallSecret(o)
}

// linkTrees gives each object of a tree the Application that points at its folder.
func linkTrees(files []*manifestFile, diags *diag.List) {
	deliverers := map[string]*object{}
	for _, f := range files {
		if !f.generated || len(f.objects) == 0 || f.objects[0].application == nil {
			continue
		}
		app, dir := f.objects[0], filepath.Dir(f.name)
		switch tree := filepath.Dir(dir); filepath.Base(dir) {
		case argocd.RootDir:
			deliverers[filepath.Join(tree, argocd.ApplicationsDir)] = app
			deliverers[filepath.Join(tree, argocd.ManifestDir)] = app
			if app.application.Spec.Source.Plugin != nil {
				diags.Add(diag.NothingToCompare, diag.Location{File: f.name},
					"with delivery: plugin a tree holds only its root Application; give the spec instead, or use --base")
			}
		case argocd.ApplicationsDir:
			deliverers[filepath.Join(tree, argocd.ManifestDir, strings.TrimSuffix(filepath.Base(f.name), ".yaml"))] = app
		}
	}
	for _, f := range files {
		for _, o := range f.objects {
			if app := deliverers[filepath.Dir(f.name)]; f.generated && app != nil && !o.delivers(app) {
				o.app = app
			}
		}
	}
}
