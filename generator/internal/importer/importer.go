// Package importer turns existing manifests and install configs into specs that are proven to give them back.
package importer

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/importer/clusters"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/importer/templates"
	"virtwave.dev/virtwave/generator/internal/importer/vms"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/parallel"
	"virtwave.dev/virtwave/generator/internal/spec"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// Options are what the files cannot tell.
type Options struct {
	Namespace, RepoURL, Version string
	Stdin                       io.Reader
}

// Result is the specs, and how much they stand for.
type Result struct {
	Text           []byte
	Specs, Objects int
	// SourceLines is the length of those objects as block YAML, without server-set fields.
	SourceLines int
}

// Import leaves out, and reports, what it cannot carry. It gives nothing if a file that paths name cannot be read.
func Import(paths []string, options Options, diags *diag.List) Result {
	set := manifest.Read(paths, options.Stdin, diags)
	faulty := map[string]bool{}
	for _, d := range diags.Sorted() {
		faulty[d.File] = true
	}
	if faulty[document.Stdin] || slices.ContainsFunc(paths, func(path string) bool { return faulty[path] }) {
		return Result{}
	}
	// A file with a repeated key still parses, but what it means is a guess.
	set.Objects = slices.DeleteFunc(set.Objects, func(o *manifest.Object) bool { return faulty[o.Location().File] })
	set.Others = slices.DeleteFunc(set.Others, func(root *document.Node) bool { return faulty[root.Location().File] })
	set.Objects = templates.Expand(set.Objects, options.Namespace, diags)
	specs, carried := clusters.Import(set, options.Version, diags)
	for _, other := range set.Others {
		reportOther(other, diags)
	}
	var trials draft.Trials
	workloads, objects := vms.Import(set.Objects, vms.Options{Namespace: options.Namespace, Beside: specs}, &trials, diags)
	specs, carried = append(specs, workloads...), append(carried, objects...)
	everything := diag.Location{File: strings.Join(paths, ", ")}
	if len(specs) == 0 {
		if !diags.HasErrors() {
			diags.Add(diag.NothingToImport, everything, "there is no VirtualMachine, disk, install config or MachineSet here; name the files or folders that hold them")
		}
		return Result{}
	}
	result := Result{Text: finish(specs, options.RepoURL, &trials, everything, diags), Specs: len(specs), Objects: len(carried)}
	if result.Text == nil {
		return Result{}
	}
	for _, lines := range parallel.Map(carried, linesOf) {
		result.SourceLines += lines
	}
	return result
}

func linesOf(o draft.Fields) int {
	text, _ := yamlout.Marshal(o) // It came from YAML.
	return bytes.Count(text, []byte("\n"))
}

// finish adds gitops, which changes no object but for its wave, and returns the text if it renders.
func finish(specs []*draft.Spec, repoURL string, trials *draft.Trials, at diag.Locator, diags *diag.List) []byte {
	for _, s := range specs {
		if repoURL != "" {
			s.Body["gitops"] = draft.Fields{"repoURL": repoURL}
		} else if s.Kind == spec.KindCluster {
			s.Footer = "For Argo CD Applications, name the repository here or import with --repo-url:\ngitops: {repoURL: https://git.example.com/platform/vms.git}"
		}
	}
	trial := trials.Try(specs...)
	for _, found := range trial.Errors {
		diags.Add(diag.NotImported, at, "%s %s would not render: %s: %s", found.Spec.Kind, found.Spec.Name, found.Path, found.Message)
	}
	if len(trial.Errors) > 0 {
		return nil
	}
	if trial.HoldsSecrets {
		diags.Add(diag.LiteralSecret, at, "the spec holds passwords or Secrets, as its source does; `virtwave check` shows where, so move them out before you commit it")
	}
	return trial.Text
}

func reportOther(root *document.Node, diags *diag.List) {
	at := root.Location()
	at.Path = ""
	switch kind := root.At("kind").Text; {
	case kind == "VirtualMachine":
		diags.Add(diag.NotImported, at, "this VirtualMachine is not in the spec: it lacks an apiVersion or a name; add them")
	case kind == "Kustomization" || kind == "" && root.At("resources").Kind == document.List:
		diags.Add(diag.LeftOut, at, "this kustomization is not applied, so its namespace, names and patches are missing; import what `kustomize build` prints")
	default:
		diags.Add(diag.LeftOut, at, "this document is not in the spec: it is no Kubernetes object; give it an apiVersion, a kind and a name if it is meant as one")
	}
}
