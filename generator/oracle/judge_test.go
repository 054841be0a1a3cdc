package oracle

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator"
)

// change is a line of a plan, in the JSON form that scripts rely on.
type change struct {
	Cluster   string `json:"cluster"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Effect    string `json:"effect"`
	Message   string `json:"message"`
	Command   string `json:"command"`
	Accepted  bool   `json:"accepted"`
}

// blocks reports whether the change fails the plan.
func (c change) blocks() bool {
	return !c.Accepted && slices.Contains([]string{"manual", "outage", "orphan", "rejected", "data-loss"}, c.Effect)
}

func decodeChanges(t *testing.T, planned []generator.Change) []change {
	encoded, err := json.Marshal(planned)
	must(t, err)
	var changes []change
	must(t, json.Unmarshal(encoded, &changes))
	return changes
}

// siteNamed is the cluster that a plan means by a Cluster's name or a server. A loss is on the old side.
func (c commit) siteNamed(name string) site {
	for _, e := range []estate{c.before, c.after} {
		for _, cluster := range e.clusters {
			if cluster.name == name {
				return reach(e.argoCDOf(cluster), cluster.gitops.server)
			}
		}
	}
	return reach(c.before.home, name)
}

func (c commit) subjectOf(line change) id {
	return id{c.siteNamed(line.Cluster), line.Kind, line.Namespace, line.Name}
}

// judge lists where a plan and the simulation differ.
func (tr *trial) judge(changes []change) []string {
	faults := slices.Concat(tr.judgeGrowth(changes), tr.judgeRenames(changes), tr.judgeAccepted(changes), tr.judgePassing(changes))
	reported := tr.reportedLosses(changes)
	for i, l := range tr.losses {
		// A Namespace is judged by what is in it.
		if _, ok := reported[i]; !ok && i.kind != kindNamespace {
			faults = append(faults, fmt.Sprintf("missed: %s: with %s it is %s", i, l.order, l.story))
		}
	}
	for i, c := range reported {
		// A grown claim that goes with its DataVolume or Namespace may have a line of its own.
		if _, ok := tr.losses[i]; !ok && (i.kind != kindClaim || tr.stays(i)) {
			faults = append(faults, fmt.Sprintf("false alarm: %s: %s: %s", i, c.Effect, c.Message))
		}
	}
	for _, c := range changes {
		faults = append(faults, tr.judgeCommands(c)...)
	}
	slices.Sort(faults)
	return slices.Compact(faults)
}

// reportedLosses are the objects that a plan says will be deleted.
func (tr *trial) reportedLosses(changes []change) map[id]change {
	reported := map[id]change{}
	for _, c := range changes {
		i := tr.subjectOf(c)
		switch {
		case c.Effect == "data-loss" && i.kind == kindVM:
			// It stands for the disks that the VM owns. With none, it names a disk that no loss matches.
			reported[i] = c
			owned := tr.start.all(func(o object) bool { return o.ownedBy(i) })
			if len(owned) == 0 {
				reported[id{i.site, "disk of " + kindVM, i.namespace, i.name}] = c
			}
			for _, disk := range owned {
				reported[disk.id] = c
			}
		case c.Effect == "data-loss", (c.Effect == "outage" || c.Effect == "delete") && i.kind == kindVM:
			reported[i] = c
		}
	}
	return reported
}

var (
	deleteDisks   = regexp.MustCompile(`oc delete (?:datavolume|dv|persistentvolumeclaim|pvc)s?[ /]([^;&|]*)`)
	namespaceFlag = regexp.MustCompile(`(?:-n|--namespace)[ =]([a-z0-9-]+)`)
)

// judgeCommands finds advice to delete a disk that a VM still has once the commit has synced.
func (tr *trial) judgeCommands(c change) []string {
	var faults []string
	advice := c.Message + ";" + c.Command
	for _, match := range deleteDisks.FindAllStringSubmatch(advice, -1) {
		earlier, _, _ := strings.Cut(advice, match[0])
		namespace := c.Namespace
		if flag := namespaceFlag.FindStringSubmatch(match[1]); flag != nil {
			namespace = flag[1]
		}
		names, _, _ := strings.Cut(match[1], " -")
		for _, end := range tr.ends {
			for _, vm := range end.ofKind(kindVM) {
				nearby := vm.id.site == tr.siteNamed(c.Cluster) && vm.id.namespace == namespace
				if nearby && !deletesVM(earlier, vm.id.name) && slices.ContainsFunc(strings.Fields(names), vm.uses) {
					faults = append(faults, fmt.Sprintf("unsafe command: %s: %s uses it", match[0], vm.id))
				}
			}
		}
	}
	return faults
}

func deletesVM(advice, name string) bool {
	return strings.Contains(advice, "oc delete vm "+name+" ") ||
		strings.Contains(advice, "oc delete virtualmachine "+name+" ")
}
