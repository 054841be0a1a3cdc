package generator_test

import (
	"fmt"
	"testing"
)

// BenchmarkRender is for profiles. `make bench` measures what users wait for.
func BenchmarkRender(b *testing.B) {
	body := []string{"defaults: {image: fedora, cloudInit: {packages: [nginx]}, ports: {http: {port: 80, route: true}}}", "vms:"}
	for i := range 1000 {
		body = append(body, fmt.Sprintf("  vm-%d: {cpu: 2, memory: 2Gi, cloudInit: {fqdn: vm-%[1]d.example.com}}", i))
	}
	spec := workload(body...)
	b.ReportAllocs()
	for b.Loop() {
		mustRender(b, spec)
	}
}
