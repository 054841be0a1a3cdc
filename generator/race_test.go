package generator_test

import (
	"fmt"
	"strings"
	"testing"
)

// Comparing or printing a fractional quantity writes to it. Under `make race`, this fails if a check or a builder does so to the spec's own.
func TestChecksAndBuildersShareNoQuantity(t *testing.T) {
	body := []string{
		"resources: [{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: shared}, spec: {resources: {requests: {storage: 1.5Gi}}}}]",
		"defaults:",
		"  {image: fedora, memory: 1.5Mi, maxMemory: 2.5Gi, requests: {memory: 2.5Gi}, limits: {memory: 3.5Gi}, disk: {size: 20.5Gi, growTo: 10.5Gi},",
		"   disks: {data: {size: 1.5Gi, growTo: 20Gi}, shared: {claim: shared, growTo: 2.5Gi, shareable: true}, temp: {emptyDisk: 1.5Gi}}}",
		"vms:",
	}
	for i := range 200 {
		body = append(body, fmt.Sprintf("  vm-%d: {count: 2}", i))
	}
	_, diagnostics := renderText(workload(body...), "")
	for _, want := range []string{"1536Ki is too little", "the pod asks for 2560Mi", "10752Mi is less than"} {
		if !strings.Contains(lines(diagnostics), want) {
			t.Errorf("no check says %q:\n%.2000s", want, lines(diagnostics))
		}
	}
}
