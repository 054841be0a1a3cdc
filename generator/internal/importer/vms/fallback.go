package vms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
)

// fallBack answers the errors of a trial. Each answer says less than before, so trials come to an end:
// a refused field is left to a patch, then all of a VM's fields are, and then the VM is given up.
func (w *workload) fallBack(errors []draft.Finding, beside []*draft.Spec) {
	refused, stuck := map[*machine][][]string{}, map[*machine]string{}
	for _, found := range errors {
		if slices.Contains(beside, found.Spec) {
			w.giveUpAll(found.Message)
		}
		if found.Spec != w.Spec {
			continue
		}
		m, keys := w.machineAt(found.Path)
		switch source := w.sourceAt(found.Path, m); {
		case found.CanSilence():
			w.Silence(found, cmp.Or(source, w.objects[0]), w.diags)
		case m != nil && (len(keys) == 0 || keys[0] == "patches"):
			stuck[m] = cmp.Or(stuck[m], found.Message)
		case m != nil:
			refused[m] = append(refused[m], fieldsToDrop(keys)...)
		case source != nil:
			w.giveUp(source, found.Message)
		default:
			w.giveUpAll(found.Message)
		}
	}
	for m, fields := range refused {
		for _, keys := range fields {
			draft.Remove(m.fields, keys...)
			if len(keys) == 2 && orders[keys[0]] != nil {
				unlist(m.fields, orders[keys[0]], keys[1])
			}
		}
	}
	for m, problem := range stuck {
		w.stripOrGiveUp(m, problem)
	}
}

// orders are the lists that name a VM's disks, and those that name its NICs.
var orders = map[string][]string{"disks": {"diskOrder", "volumeOrder"}, "networks": {"nicOrder", "networkOrder"}}

// unlist takes a volume or NIC that is left to a patch out of the lists, which know only the spec's own.
func unlist(vm draft.Fields, lists []string, dropped string) {
	for _, key := range lists {
		if names, isListed := vm[key].([]any); isListed {
			vm[key] = slices.DeleteFunc(names, func(name any) bool { return name == dropped })
		}
	}
}

// machineAt returns the VM that a path lies in, or nil, and the keys from there.
func (w *workload) machineAt(path string) (*machine, []string) {
	if keys := draft.Resolve(w.Body, path); len(keys) > 1 && keys[0] == "vms" {
		return w.machines[keys[1]], keys[2:]
	}
	return nil, nil
}

func (w *workload) sourceAt(path string, m *machine) *manifest.Object {
	var index int
	switch _, err := fmt.Sscanf(path, "resources[%d]", &index); {
	case m != nil:
		return m.source
	case err == nil:
		return w.resources[index]
	case slices.Equal(draft.Resolve(w.Body, path), []string{"patches"}):
		return w.find(kube.Namespace, w.namespace)
	}
	return nil
}

// detachable are the fields of a disk or NIC that can go without its becoming another.
var detachable = strings.Fields(`bus serial bootOrder storageClass volumeMode device cache io errorPolicy shareable hotplug contentType
	pullMethod importSecret certConfigMap imagePullPolicy mac model binding state reservation`)

// fieldsToDrop widens a refused field to all that makes no sense without it.
func fieldsToDrop(keys []string) [][]string {
	isDetachable := slices.Contains(detachable, keys[len(keys)-1]) || slices.Contains(keys, "dataVolumeMetadata")
	switch keys[0] {
	case "image", "disk":
		if !isDetachable {
			return [][]string{{"image"}, {"disk"}}
		}
	case "disks", "networks":
		if !isDetachable {
			return [][]string{keys[:min(2, len(keys))]}
		}
	case "ports", "service":
		if len(keys) > 2 && keys[2] == "route" {
			return [][]string{keys[:3]}
		}
		return [][]string{{"ports"}, {"service"}}
	case "cloudInitSecret", "networkDataSecret", "userData", "networkData":
		return [][]string{keys[:1], {"sshKeysSecret"}}
	case "labels", "annotations", "vmMetadata", "templateMetadata", "firmware", "cloudInitDisk", "devices", "requests", "limits":
	default:
		return [][]string{keys[:1]}
	}
	return [][]string{keys}
}

func (w *workload) stripOrGiveUp(m *machine, problem string) {
	if m.firstProblem == "" {
		m.firstProblem, m.fields = problem, draft.Fields{}
		return
	}
	w.giveUp(m.source, m.firstProblem)
}

func (w *workload) giveUpAll(problem string) {
	for _, o := range w.objects {
		w.giveUp(o, problem)
	}
}

func (w *workload) giveUp(o *manifest.Object, problem string) {
	if !w.carries(o) {
		return
	}
	w.diags.Add(diag.NotImported, o, "%s is not in the spec: %s", o.ID(), problem)
	delete(w.byName, inWorkload(o.ID()))
	for key, m := range w.machines {
		if m.source == o {
			delete(w.machines, key)
		}
	}
}
