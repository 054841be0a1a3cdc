package generator

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer"
)

// ImportOptions are what manifests cannot tell. For each that is missing, the spec has a comment.
type ImportOptions struct {
	// Namespace is for the objects that name none.
	Namespace string
	// RepoURL is the git repository that Argo CD reads. Without it the specs have no gitops.
	RepoURL string
	// Version is a Cluster's OpenShift version.
	Version string
	// Stdin is what the path "-" reads.
	Stdin io.Reader
}

// Imported says how much an import wrote.
type Imported struct {
	// Specs and Lines are what was written.
	Specs, Lines int
	// Objects are what the specs give back, and SourceLines their length as block YAML without server-set fields.
	Objects, SourceLines int
}

// Import writes specs that render to the manifests and install configs in paths: files, folders to search, or "-".
// Unlike the other functions it may write beside an error: one object that cannot be carried does not hold up the rest.
func Import(w io.Writer, paths []string, options ImportOptions) (Imported, Diagnostics) {
	var diags diag.List
	result := importer.Import(paths, importer.Options{
		Namespace: options.Namespace, RepoURL: options.RepoURL, Version: options.Version, Stdin: cmp.Or[io.Reader](options.Stdin, strings.NewReader("")),
	}, &diags)
	_, err := w.Write(result.Text)
	reportWrite(err, "<stdout>", &diags)
	return Imported{result.Specs, bytes.Count(result.Text, []byte("\n")), result.Objects, result.SourceLines}, export(&diags)
}
