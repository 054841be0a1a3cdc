package generator

import (
	"io"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/output/krm"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// RunFunction is the KRM function: it reads a ResourceList from options.Stdin, whose functionConfig is the spec, and writes one.
// After an error that holds the findings as results, and the items unchanged.
func RunFunction(w io.Writer, options Options) Diagnostics {
	var diags diag.List
	if call, err := krm.ReadResourceList(options.loader(&diags).Stdin); readable(err, &diags) {
		objects := options.renderCall(call, &diags)
		reportWrite(call.Answer(w, objects, diags.Sorted()), "<stdout>", &diags)
	}
	return export(&diags)
}

// RunExecPlugin is kustomize's legacy exec plugin: config is the spec, and options.Stdin the objects to pass through.
func RunExecPlugin(w io.Writer, config io.Reader, options Options) Diagnostics {
	var diags diag.List
	if call, err := krm.ReadExecPlugin(config, options.loader(&diags).Stdin); readable(err, &diags) {
		if objects := options.renderCall(call, &diags); !diags.HasErrors() {
			reportWrite(call.Answer(w, objects, nil), "<stdout>", &diags)
		}
	}
	return export(&diags)
}

func readable(err error, diags *diag.List) bool {
	if err != nil {
		diags.Add(diag.InvalidYAML, diag.Location{File: document.Stdin}, "%s", err)
	}
	return err == nil
}

func (o Options) renderCall(call *krm.Call, diags *diag.List) []*bundle.Object {
	specs := o.streamLoader(diags).Config(call.Config)
	if len(specs) == 0 {
		return nil
	}
	o.Select = specs[0].Head().Metadata.Annotations[krm.SelectAnnotation]
	bundles, objects := o.renderStream(specs, diags)
	if !diags.HasErrors() {
		call.Replace(bundles[0], objects, diags)
	}
	if diags.HasErrors() {
		return nil
	}
	return objects
}
