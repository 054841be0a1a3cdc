package oracle

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	repoURL  = "https://git.example.com/estate.git"
	header   = "apiVersion: virtwave.dev/v1alpha1\nkind: %s\nmetadata: {name: %s}\nspec:\n"
	noRetain = `, annotations: {virtwave.dev/retain: "false"}`

	namespaceResource = "{apiVersion: v1, kind: Namespace, metadata: {name: %s" + noRetain + "}}"
	quotaResource     = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: quota}, spec: {hard: {pods: "20"}}}`
	claimResource     = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %s%s}, " +
		"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"
)

// writeSpecs writes one file a spec.
func (e estate) writeSpecs(t *testing.T, dir string) {
	must(t, os.MkdirAll(dir, 0o755))
	for _, c := range e.clusters {
		must(t, os.WriteFile(filepath.Join(dir, c.file), []byte(e.clusterSpec(c)), 0o644))
	}
	for _, w := range e.workloads {
		must(t, os.WriteFile(filepath.Join(dir, w.file), []byte(e.workloadSpec(w)), 0o644))
	}
}

func (e estate) clusterSpec(c cluster) string {
	lines := []string{`version: "4.20"`, "platform: {none: {}}", "operators: {virtualization: {}}", c.gitops.spec()}
	var listed []string
	for _, w := range e.workloads {
		if w.listed && w.cluster == c.file {
			listed = append(listed, w.file)
		}
	}
	return document("Cluster", c.name, slices.Concat(lines, list("workloads", listed), acceptSpec(c.accept)))
}

func (e estate) workloadSpec(w workload) string {
	lines := []string{"namespace: " + w.namespace}
	if w.names {
		lines = append(lines, "cluster: "+w.cluster)
	} else {
		// Only a Cluster that is named supplies its server.
		w.gitops.server = e.serverOf(w)
	}
	lines = append(lines, w.gitops.spec())

	var resources []string
	if first := e.firstInNamespace(w); !first || w.disposableNamespace {
		lines = append(lines, "createNamespace: false")
		if first {
			resources = append(resources, fmt.Sprintf(namespaceResource, w.namespace))
		}
	}
	if w.quota {
		resources = append(resources, quotaResource)
	}
	for _, c := range w.claims {
		resources = append(resources, fmt.Sprintf(claimResource, c.name, when(c.disposable, noRetain)))
	}
	lines = append(append(lines, list("resources", resources)...), "vms:")
	for _, v := range w.vms {
		lines = append(lines, "  "+v.spec())
	}
	return document("Workload", w.name, append(lines, acceptSpec(w.accept)...))
}

func acceptSpec(lines []string) []string {
	var quoted []string
	for _, line := range lines {
		quoted = append(quoted, strconv.Quote(line))
	}
	return list("accept", quoted)
}

// firstInNamespace picks the one Workload that renders a Namespace which several share.
func (e estate) firstInNamespace(w workload) bool {
	first := slices.IndexFunc(e.workloads, func(other workload) bool {
		return other.namespace == w.namespace && e.siteOf(other) == e.siteOf(w)
	})
	return e.workloads[first].file == w.file
}

func (g gitops) spec() string {
	return fmt.Sprintf("gitops: {repoURL: %q, layout: %s%s%s%s}", repoURL, g.layout,
		when(g.name != "", ", name: "+g.name), when(g.path != "", ", path: "+g.path),
		when(cmp.Or(g.server, inCluster) != inCluster, fmt.Sprintf(", server: %q", g.server)))
}

func (v vm) spec() string {
	var disks []string
	for _, d := range v.disks[1:] {
		disks = append(disks, d.name+": "+d.spec())
	}
	if v.claim != "" {
		disks = append(disks, "attached: {claim: "+v.claim+growToSpec(v.claimGrowTo)+"}")
	}
	return fmt.Sprintf("%s: {image: fedora, memory: 2Gi, disk: %s%s%s%s%s%s}", v.name, v.disks[0].spec(),
		when(len(disks) > 0, ", disks: {"+strings.Join(disks, ", ")+"}"),
		when(v.label != "", ", vmMetadata: {labels: {team: "+v.label+"}}"),
		when(v.formerly != "", ", formerly: "+v.formerly),
		when(v.halted, ", runStrategy: Halted"), when(v.retired, ", retired: true"))
}

func (d disk) spec() string {
	return "{size: 30Gi" + when(d.disposable, ", retain: false") + when(d.owned, ", owned: true") +
		when(d.dataVolume != "", ", dataVolume: "+d.dataVolume) + growToSpec(d.growTo) + "}"
}

func growToSpec(size int) string { return when(size > 0, fmt.Sprintf(", growTo: %dGi", size)) }

func document(kind, name string, lines []string) string {
	return fmt.Sprintf(header, kind, name) + "  " + strings.Join(lines, "\n  ") + "\n"
}

func list(key string, entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	return []string{key + ":\n  - " + strings.Join(entries, "\n  - ")}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
