// Package generator is virtwave as a library: it renders Workload and Cluster specs to Kubernetes objects.
//
// Every function reports what is wrong with its input as Diagnostics, and writes nothing if any is an error.
package generator

import (
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Options are the settings that all functions share. The zero value is ready to use.
type Options struct {
	// Select narrows a stream to root, applications, resources, install, or one child's objects.
	Select string
	// Target narrows the Workloads that have targets to that one. A stream needs it where there are several. Plans take every target.
	Target string
	// Repository is the folder that the files a spec names must lie in. By default it is found from the spec's place.
	Repository string
	// UnderArgoCD says that an Application will sync the stream, so a spec with gitops needs a selection.
	UnderArgoCD bool
	// AllowEmpty makes it no error for the folders to hold no spec, as in a repository's first and last commits.
	AllowEmpty bool
	// SecretsFile is for WriteInstaller: a YAML mapping of the passwords that install configs refer to, or "-" for Stdin.
	SecretsFile string
	// Stdin is what the path "-" reads.
	Stdin io.Reader
	// Progress, if set, is told from any goroutine how far a long step is. step is for people, as in "files written".
	Progress func(step string, done, total int)
}

func (o Options) loader(diags *diag.List) *spec.Loader {
	if o.Stdin == nil {
		o.Stdin = strings.NewReader("")
	}
	return platforms.NewLoader(spec.Loader{
		Diags: diags, Root: o.Repository, Stdin: o.Stdin, Target: o.Target, AllowEmpty: o.AllowEmpty && !o.UnderArgoCD,
	})
}

func (o Options) streamLoader(diags *diag.List) *spec.Loader {
	loader := o.loader(diags)
	loader.OneTarget = true
	return loader
}

// Check reports what is wrong with the specs in paths: files, folders to search, or "-".
func Check(paths []string, options Options) Diagnostics {
	var diags diag.List
	render.Specs(options.loader(&diags).Paths(paths), render.Request{}, &diags)
	return export(&diags)
}

// CheckManifests reports what is wrong with plain Kubernetes manifests in paths, leaving out the rules whose ids are in silence.
// It skips specs, kustomize's patches and Helm's templates.
func CheckManifests(paths, silence []string, options Options) Diagnostics {
	var diags diag.List
	for _, id := range silence {
		diags.SilenceID(id, diag.Location{})
	}
	render.CheckManifests(paths, options.loader(nil).Stdin, options.AllowEmpty, &diags)
	return export(&diags)
}

// Render writes the objects of the specs in paths as one YAML stream.
func Render(w io.Writer, paths []string, options Options) Diagnostics {
	var diags diag.List
	_, objects := options.renderStream(options.streamLoader(&diags).Paths(paths), &diags)
	return options.writeStream(w, objects, &diags)
}

// Objects returns the objects that Render would write, in its order, or none after an error.
func Objects(paths []string, options Options) ([]*unstructured.Unstructured, Diagnostics) {
	var diags diag.List
	_, rendered := options.renderStream(options.streamLoader(&diags).Paths(paths), &diags)
	objects := make([]*unstructured.Unstructured, len(rendered))
	for i, o := range rendered {
		fields, err := yamlout.Plain(o.Body)
		reportWrite(err, o.Origin.Location().File, &diags)
		objects[i] = &unstructured.Unstructured{Object: fields.(map[string]any)}
	}
	if diags.HasErrors() {
		objects = nil
	}
	return objects, export(&diags)
}

// RenderPlugin is Render for Argo CD's plugin: file is a spec in the repository, or "" for those in the working directory,
// and having no objects is an error.
func RenderPlugin(w io.Writer, file string, options Options) Diagnostics {
	var diags diag.List
	options.UnderArgoCD = true
	_, objects := options.renderStream(options.streamLoader(&diags).Named(file), &diags)
	return options.writeStream(w, objects, &diags)
}

func (o Options) renderStream(specs []spec.Spec, diags *diag.List) ([]*bundle.Bundle, []*bundle.Object) {
	bundles := render.Specs(specs, render.Request{Select: o.Select, OneStream: true}, diags)
	if o.UnderArgoCD && o.Select == "" {
		render.RequireSelection(bundles, diags)
	}
	if diags.HasErrors() {
		return nil, nil
	}
	objects := render.Select(bundles, o.Select, diags)
	if o.UnderArgoCD && len(objects) == 0 && !diags.HasErrors() {
		diags.Add(diag.Selection, bundles[0].Origin, "the spec gives no objects, which Argo CD would take as an order to prune; add something to it")
	}
	return bundles, objects
}

func (o Options) writeStream(w io.Writer, objects []*bundle.Object, diags *diag.List) Diagnostics {
	if !diags.HasErrors() {
		reportWrite(output.Stream(w, objects, o.Progress), "<stdout>", diags)
	}
	return export(diags)
}

func reportWrite(err error, file string, diags *diag.List) {
	if err != nil {
		diags.Add(diag.WriteFailed, diag.Location{File: file}, "%s; correct that and run again", err)
	}
}
