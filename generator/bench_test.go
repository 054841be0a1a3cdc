package generator_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
)

// These benchmarks are for profiles. `make bench` measures what users wait for.

func thousandVMs(more ...string) string {
	body := []string{"defaults: {image: fedora, cloudInit: {packages: [nginx]}, ports: {http: {port: 80, route: true}}}", "vms:"}
	for i := range 1000 {
		body = append(body, fmt.Sprintf("  vm-%d: {cpu: 2, memory: 2Gi, cloudInit: {fqdn: vm-%[1]d.example.com}}", i))
	}
	return workload(append(body, more...)...)
}

func benchmark(b *testing.B, input string, run func(paths []string, stdin io.Reader) generator.Diagnostics) {
	b.ReportAllocs()
	for b.Loop() {
		if diagnostics := run([]string{"-"}, strings.NewReader(input)); diagnostics.HasErrors() {
			b.Fatal(lines(diagnostics))
		}
	}
}

func renderToNothing(paths []string, stdin io.Reader) generator.Diagnostics {
	return generator.Render(io.Discard, paths, generator.Options{Stdin: stdin})
}

func BenchmarkRender(b *testing.B) { benchmark(b, thousandVMs(), renderToNothing) }

func BenchmarkPatched(b *testing.B) {
	const patch = "patches: [{target: {kind: VirtualMachine}, patch: {spec: {template: {spec: {priorityClassName: high}}}}}]"
	benchmark(b, thousandVMs(patch), renderToNothing)
}

func BenchmarkImport(b *testing.B) {
	benchmark(b, mustRender(b, thousandVMs()), func(paths []string, stdin io.Reader) generator.Diagnostics {
		_, diagnostics := generator.Import(io.Discard, paths, generator.ImportOptions{Stdin: stdin})
		return diagnostics
	})
}

func BenchmarkCheckManifests(b *testing.B) {
	benchmark(b, mustRender(b, thousandVMs()), func(paths []string, stdin io.Reader) generator.Diagnostics {
		return generator.CheckManifests(paths, nil, generator.Options{Stdin: stdin})
	})
}
