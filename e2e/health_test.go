package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// healthCasesDir has the statuses that the controllers write, in one file for each <group>_<Kind>.
const healthCasesDir = "../generator/internal/render/argocd/testdata/health"

// healthCases are objects by name, each with the health to want and a part of what its message says.
func healthCases(kind string) (cases map[string]map[string]any, err error) {
	data, err := os.ReadFile(filepath.Join(healthCasesDir, kind+".yaml"))
	if err != nil {
		return nil, err
	}
	ago := func(d time.Duration) string { return time.Now().Add(-d).UTC().Format(`"` + time.RFC3339 + `"`) }
	err = yaml.Unmarshal([]byte(strings.NewReplacer("NOW", ago(0), "EARLIER", ago(time.Hour)).Replace(string(data))), &cases)
	return cases, err
}

// TestHealthChecks has Argo CD itself run the shipped checks on every case, with only the libraries that it opens.
func TestHealthChecks(t *testing.T) {
	if buildDir == "" {
		t.Skip("needs the Argo CD that make e2e builds")
	}
	for key := range shippedChecks(t) {
		kind := strings.TrimPrefix(key, "resource.customizations.health.")
		cases, err := healthCases(kind)
		must(t, err)
		for name, fields := range cases {
			o, file := &object{Object: fields}, filepath.Join(t.TempDir(), "object.yaml")
			group, kindName, _ := strings.Cut(kind, "_")
			o.SetAPIVersion(group + "/v1")
			o.SetKind(kindName)
			o.SetName("case")
			data, err := o.MarshalJSON()
			must(t, err)
			writeFile(t, file, string(data))
			command := exec.Command("argocd", "admin", "settings", "resource-overrides", "health", file,
				"--argocd-cm-path", "../deploy/health/argocd-cm.yaml")
			// Far from UTC, in which the checks must compare times.
			command.Env = []string{"HOME=" + t.TempDir(), "TZ=Pacific/Auckland"}
			output, err := command.CombinedOutput()
			if said := string(output); err != nil || !strings.Contains(said, "STATUS: "+text(o, "want")) || !strings.Contains(said, text(o, "says")) {
				t.Errorf("%s/%s: want %s (%s), got %v:\n%s", kind, name, text(o, "want"), text(o, "says"), err, said)
			}
		}
	}
}

// testFailureReachesRoot has a VM that KubeVirt cannot start beside one that is stopped on purpose, and then mends it.
func testFailureReachesRoot(s *site) {
	const idle = "idle: {runStrategy: Halted}"
	s.deploy("app: {memory: null, instancetype: "+unknownInstancetype+"}", idle)
	await(s.t, "the root", func() error { return expect("its health", health(s.application(s.t, s.name)), "Degraded") })
	vms := s.child("virtualmachine")
	message := text(managed(vms, "VirtualMachine", "app"), "health", "message")
	must(s.t, expect("the instance type is in "+message, strings.Contains(message, unknownInstancetype), true))
	must(s.t, expect("the stopped VM", text(managed(vms, "VirtualMachine", "idle"), "health", "status"), "Healthy"))

	s.change("app: {memory: null, instancetype: u1.large}", idle)
	s.awaitVM("app", "Running")
	s.awaitHealthy()
}
