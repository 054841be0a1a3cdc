package generator_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator"
)

// placement is one target of a random fleet.
type placement struct{ cluster, namespace, layout, vms string }

var fleetClusters = []string{"east", "west", "north"}

func randomPlacement(random *rand.Rand, cluster, target string) placement {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	return placement{
		cluster, pick("shop", "shop", target), pick("layers", "layers", "per-vm", "single"),
		pick("db: {}", "db: {}, web: {}", "db: {memory: 4Gi}", "db: {disk: {retain: false}}", "db: {retired: true}, web: {count: 2}"),
	}
}

// randomFleet keeps some of an earlier fleet's targets as they are, and gives each target a cluster of its own.
func randomFleet(random *rand.Rand, earlier map[string]placement) map[string]placement {
	fleet, clusters := map[string]placement{}, slices.Clone(fleetClusters)
	if random.IntN(4) == 0 {
		random.Shuffle(len(clusters), func(i, j int) { clusters[i], clusters[j] = clusters[j], clusters[i] })
	}
	for i, target := range []string{"a", "b", "c"} {
		switch was, existed := earlier[target]; {
		case len(fleet) > 0 && random.IntN(4) == 0:
		case existed && random.IntN(2) == 0:
			was.cluster = clusters[i]
			fleet[target] = was
		default:
			fleet[target] = randomPlacement(random, clusters[i], target)
		}
	}
	return fleet
}

// fleetFiles writes a fleet with targets, or with a file for each. Every Cluster but the last lists what runs on it.
func fleetFiles(fleet map[string]placement, asTargets bool) map[string]string {
	const shared = "defaults: {image: fedora, memory: 2Gi}"
	document := func(kind, name, body string) string {
		return fmt.Sprintf("{apiVersion: virtwave.dev/v1alpha1, kind: %s, metadata: {name: %s}, spec: {%s}}\n", kind, name, body)
	}
	files, listed := map[string]string{}, map[string]string{}
	var entries []string
	for _, target := range slices.Sorted(maps.Keys(fleet)) {
		p := fleet[target]
		own := fmt.Sprintf("cluster: %s.yaml, namespace: %s, gitops: {layout: %s}, vms: {%s}", p.cluster, p.namespace, p.layout, p.vms)
		entries, listed[p.cluster] = append(entries, target+": {"+own+"}"), "shop.yaml"
		if !asTargets {
			own = strings.Replace(own, "gitops: {", fmt.Sprintf("gitops: {name: shop-%s, path: rendered/shop-%[1]s, ", target), 1)
			files[target+".yaml"], listed[p.cluster] = document("Workload", "shop", shared+", "+own), target+".yaml"
		}
	}
	if asTargets {
		files["shop.yaml"] = document("Workload", "shop", shared+", targets: {"+strings.Join(entries, ", ")+"}")
	}
	delete(listed, fleetClusters[len(fleetClusters)-1])
	for _, cluster := range fleetClusters {
		files[cluster+".yaml"] = document("Cluster", cluster,
			`managed: false, version: "4.20", gitops: {repoURL: "https://git.example.com/a.git"}, workloads: [`+listed[cluster]+"]")
	}
	return files
}

// The oracle holds plan to Argo CD for specs without targets. This extends that to specs with them.
func TestTargetsArePlannedLikeAFileEach(t *testing.T) {
	folderOf := func(fleet map[string]placement, asTargets bool) string {
		dir := t.TempDir()
		writeFiles(t, dir, fleetFiles(fleet, asTargets))
		return dir
	}
	planned := func(old, now string) (effects []string) {
		changes, diagnostics := generator.Plan(old, now, generator.Options{})
		if diagnostics.HasErrors() {
			t.Fatal(lines(diagnostics))
		}
		for _, c := range changes {
			effects = append(effects, strings.Join([]string{c.Effect, c.Cluster, c.Namespace, c.Kind, c.Name}, " "))
		}
		slices.Sort(effects)
		// Edits to one object share a line where they share a cause, and the two forms have different fields.
		return slices.Compact(effects)
	}
	losses := 0
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 14))
		old := randomFleet(random, nil)
		now := randomFleet(random, old)
		oldFiles, oldTargets, newFiles, newTargets := folderOf(old, false), folderOf(old, true), folderOf(now, false), folderOf(now, true)
		want := planned(oldFiles, newFiles)
		for name, got := range map[string][]string{
			"targets": planned(oldTargets, newTargets), "files to targets": planned(oldFiles, newTargets), "targets to files": planned(oldTargets, newFiles),
		} {
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("seed %d, %s, from %v to %v (-files +got):\n%s", seed, name, old, now, diff)
			}
		}
		if slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "data-loss") }) {
			losses++
		}
	}
	if losses == 0 {
		t.Error("no seed loses data")
	}
}
