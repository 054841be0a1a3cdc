//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	header = `apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata:
  name: %s
  annotations:
    config.kubernetes.io/function: "exec: {path: virtwave}"
spec:
  defaults:
    image: fedora
    cloudInit: {packages: [nginx]}
    ports: {http: {port: 80, route: true}}
`
	gitops    = "  gitops: {repoURL: https://git.example.com/vms.git, layout: %s}\n"
	unmanaged = `apiVersion: virtwave.dev/v1alpha1
kind: Cluster
metadata: {name: %s}
spec: {managed: false, version: "4.20", gitops: {repoURL: https://git.example.com/vms.git}}
`
)

// writeInputs fills a folder named after the number of VMs. Each VM is an entry of its own with its own cloud-config,
// so that virtwave can share no work between them. The UUID is given because a chart cannot derive the same one.
func writeInputs(vms int) {
	dir := strconv.Itoa(vms)
	check(os.MkdirAll(filepath.Join(dir, "specs"), 0o755))
	write := func(name, text string) { check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)) }
	var entries, values strings.Builder
	for i := range vms {
		name, cpu, memory, uuid := settingsOf(i)
		entry := entryOf(i)
		entries.WriteString(entry)
		fmt.Fprintf(&values, "  %s: {cpu: %d, memory: %dGi, uuid: %s, fqdn: %[1]s.example.com}\n", name, cpu, memory, uuid)
		if vms <= 1000 {
			write("specs/"+name+".yaml", fmt.Sprintf(header+gitops, name, "layers")+"  vms:\n"+entry)
		}
	}
	spec := fmt.Sprintf(header, "fleet") + "  createNamespace: false\n  vms:\n" + entries.String()
	write("spec.yaml", spec)
	write("changed.yaml", strings.Replace(spec, "memory: 1Gi", "memory: 2Gi", 1))
	write("patched.yaml", spec+"  patches: [{target: {kind: VirtualMachine}, patch: {spec: {template: {spec: {priorityClassName: high}}}}}]\n")
	write("replaced.yaml", spec+"  patches: [{target: {kind: VirtualMachine}, patch: "+
		"[{op: replace, path: /spec/template/spec/terminationGracePeriodSeconds, value: 60}]}]\n")
	write("per-vm.yaml", spec+fmt.Sprintf(gitops, "per-vm"))
	writeFleets(vms, write)
	writeClusters(vms, write)
	write("values.yaml", "vms:\n"+values.String())
	write("kustomization.yaml", "generators: [spec.yaml]\n")
	write("resourcelist.yaml", "apiVersion: config.kubernetes.io/v1\nkind: ResourceList\nitems: []\nfunctionConfig:\n  "+strings.ReplaceAll(spec, "\n", "\n  "))
}

func settingsOf(i int) (name string, cpu, memory int, uuid string) {
	return fmt.Sprintf("vm-%05d", i), 1 + i%4, 1 + i%8, fmt.Sprintf("00000000-0000-4000-8000-%012d", i)
}

func entryOf(i int) string {
	name, cpu, memory, uuid := settingsOf(i)
	return fmt.Sprintf("    %s: {cpu: %d, memory: %dGi, firmware: {uuid: %s}, cloudInit: {fqdn: %[1]s.example.com}}\n", name, cpu, memory, uuid)
}

// writeFleets writes as many VMs again as the rows of a file, and as targets of a hundred VMs each.
func writeFleets(vms int, write func(name, text string)) {
	const perTarget = 100
	var rows strings.Builder
	for i := range vms {
		name, cpu, memory, uuid := settingsOf(i)
		fmt.Fprintf(&rows, "%s,%d,%dGi,%s,%[1]s\n", name, cpu, memory, uuid)
	}
	start := fmt.Sprintf(header, "fleet") + "  createNamespace: false\n"
	write("rows.csv", "name,cpu,memory,firmware.uuid,vars.host\n"+rows.String())
	write("rows.yaml", strings.Replace(start, "[nginx]", `[nginx], fqdn: "${vars.host}.example.com"`, 1)+"  vmsFrom: rows.csv\n")
	write("targets.yaml", start+onTargets(min(vms, perTarget), max(vms/perTarget, 1), write))
}

// writeClusters spreads as many VMs over 20 clusters, before and after an edit to defaults.
func writeClusters(vms int, write func(name, text string)) {
	const clusters = 20
	spec := fmt.Sprintf(header, "fleet") + onTargets(vms/clusters, clusters, write)
	write("clusters.yaml", spec)
	write("clusters-changed.yaml", strings.Replace(spec, "image: fedora", "image: fedora\n    rng: false", 1))
}

// onTargets writes the Clusters, and returns a Workload's vms and targets.
func onTargets(vms, clusters int, write func(name, text string)) string {
	var text strings.Builder
	text.WriteString("  vms:\n")
	for i := range vms {
		text.WriteString(entryOf(i))
	}
	text.WriteString("  targets:\n")
	for i := range clusters {
		cluster := fmt.Sprintf("cluster-%d", i)
		fmt.Fprintf(&text, "    %s: {cluster: %[1]s.yaml}\n", cluster)
		write(cluster+".yaml", fmt.Sprintf(unmanaged, cluster))
	}
	return text.String()
}
