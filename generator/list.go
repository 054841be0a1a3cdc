package generator

import (
	"io"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/output/listing"
	"virtwave.dev/virtwave/generator/internal/render"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// List writes a row for each VM of the specs in paths, and of the Workloads that their Clusters list:
// as "csv", as "json", or else as a table with each cluster's totals.
func List(w io.Writer, paths []string, format string, options Options) Diagnostics {
	var diags diag.List
	bundles := render.Specs(withListed(options.loader(&diags).Paths(paths), options.Target), render.Request{}, &diags)
	if !diags.HasErrors() {
		write := listing.Table
		switch format {
		case "csv":
			write = listing.CSV
		case "json":
			write = listing.JSON
		}
		reportWrite(write(w, listing.Rows(bundles)), "<stdout>", &diags)
	}
	return export(&diags)
}

func withListed(specs []spec.Spec, target string) []spec.Spec {
	isNamed := map[spec.Spec]bool{}
	for _, s := range specs {
		isNamed[s] = true
	}
	for _, s := range specs {
		cluster, isCluster := s.(*spec.Cluster)
		if !isCluster {
			continue
		}
		for _, w := range cluster.Workloads {
			if (target == "" || w.Target == "" || w.Target == target) && !isNamed[w] {
				specs, isNamed[w] = append(specs, w), true
			}
		}
	}
	return specs
}
