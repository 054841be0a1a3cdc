package oracle

import (
	"fmt"
	"reflect"
	"slices"
)

// edit changes an estate, most often in the Workload w. It returns the details, or "" if it does not apply.
type edit struct {
	name  string
	apply func(d *dice, e *estate, w *workload) string
}

var edits = []edit{
	{"add a VM", addVM},
	{"remove a VM", removeVM},
	{"rename a VM", renameVM},
	{"move a VM", moveVM},
	{"label a VM", labelVM},
	{"add a disk", addDisk},
	{"remove a disk", removeDisk},
	{"rename a disk", renameDisk},
	{"flip retain", flipRetain},
	{"add or remove a claim", toggleClaim},
	{"add or remove a quota", toggleQuota},
	{"add a Workload", addWorkload},
	{"remove a Workload", removeWorkload},
	{"rename a Workload", renameWorkload},
	{"change the namespace", changeNamespace},
	{"change gitops.server", changeServer},
	{"change gitops.path", changePath},
	{"change gitops.name", changeRootName},
	{"change gitops.layout", changeLayout},
	{"take a folder", takeFolder},
	{"change the Cluster", changeCluster},
	{"list or unlist", toggleListed},
	{"edit a Cluster", editCluster},
}

// commit is an estate before and after some edits.
type commit struct {
	before, after estate
	// edits are their names, and log has their details too.
	edits, log []string
}

func (d *dice) commit() commit {
	for {
		c := commit{before: d.estate()}
		c.after = c.before
		// Edits to one Workload interact, so most go to the same.
		favourite := d.Int()
		if d.isDayTwo() && !c.try(d, d.opening, favourite) {
			continue
		}
		for count := *pick(d, []int{1, 1, 2, 2, 3, 4}); len(c.edits) < count; {
			from := edits
			if d.isDayTwo() && d.oneIn(3) {
				from = dayTwoEdits
			}
			c.try(d, pick(d, from), favourite)
		}
		return c
	}
}

// try adds an edit to the commit, unless it changes nothing or the result would not render.
func (c *commit) try(d *dice, edit *edit, favourite int) bool {
	before, after := c.before, c.after.clone()
	w := &after.workloads[favourite%len(after.workloads)]
	if d.oneIn(3) {
		w = pick(d, after.workloads)
	}
	subject := w.String()
	details := edit.apply(d, &after, w)
	if details == "" || reflect.DeepEqual(after, c.after) {
		return false
	}
	home, ok := homeOf(before, after)
	if before.home, after.home = home, home; !ok || before.clashes() || after.clashes() || after.refused() {
		return false
	}
	c.before, c.after = before, after
	c.edits = append(c.edits, edit.name)
	c.log = append(c.log, fmt.Sprintf("%s: %s: %s", subject, edit.name, details))
	return true
}

func set(field *string, value string) string {
	details := fmt.Sprintf("%q to %q", *field, value)
	*field = value
	return details
}

func takeOut[T any](d *dice, from *[]T) T {
	i := d.IntN(len(*from))
	taken := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	return taken
}

func addVM(d *dice, _ *estate, w *workload) string {
	v := d.vm(*pick(d, vmNames))
	w.vms = append(w.vms, v)
	return v.name
}

func removeVM(d *dice, _ *estate, w *workload) string {
	if len(w.vms) == 1 {
		return ""
	}
	return takeOut(d, &w.vms).name
}

func renameVM(d *dice, _ *estate, w *workload) string {
	v, keepDisks := pick(d, w.vms), d.oneIn(2)
	for i, disk := range v.disks {
		if keepDisks && !disk.owned {
			v.disks[i].dataVolume = v.dataVolume(disk)
		}
	}
	return set(&v.name, *pick(d, vmNames)) + when(keepDisks, ", with its disks")
}

func moveVM(d *dice, e *estate, w *workload) string {
	to := pick(d, e.workloads)
	if to == w || len(w.vms) == 1 {
		return ""
	}
	v := takeOut(d, &w.vms)
	to.vms = append(to.vms, v)
	return fmt.Sprintf("%s to %s", v.name, to)
}

func labelVM(d *dice, _ *estate, w *workload) string {
	return set(&pick(d, w.vms).label, d.fresh("team"))
}

func addDisk(d *dice, _ *estate, w *workload) string {
	v, added := pick(d, w.vms), d.disk(*pick(d, diskNames))
	v.disks = append(v.disks, added)
	return v.dataVolume(added)
}

func removeDisk(d *dice, _ *estate, w *workload) string {
	v := pick(d, w.vms)
	last := len(v.disks) - 1
	if last == 0 {
		return ""
	}
	removed := v.dataVolume(v.disks[last])
	v.disks = v.disks[:last]
	return removed
}

func renameDisk(d *dice, _ *estate, w *workload) string {
	v := pick(d, w.vms)
	disk := pick(d, v.disks)
	disk.dataVolume = v.dataVolume(*disk)
	return set(&disk.dataVolume, d.fresh("disk"))
}

func flipRetain(d *dice, _ *estate, w *workload) string {
	v := pick(d, w.vms)
	disk := pick(d, v.disks)
	disk.disposable = !disk.disposable
	return fmt.Sprintf("%s to %t", v.dataVolume(*disk), !disk.disposable)
}

// toggleClaim leaves a claim attached when it takes it out of resources.
func toggleClaim(d *dice, _ *estate, w *workload) string {
	if len(w.claims) > 0 {
		return "remove " + takeOut(d, &w.claims).name
	}
	w.claims = []claim{{*pick(d, claimNames), d.oneIn(2)}}
	return "add " + w.claims[0].name
}

func toggleQuota(_ *dice, _ *estate, w *workload) string {
	w.quota = !w.quota
	return fmt.Sprint(w.quota)
}

// addWorkload puts the new one beside w, or a copy of w on any Cluster.
func addWorkload(d *dice, e *estate, w *workload) string {
	added := d.workload()
	// The lines of a new spec would be new too, and count.
	added.accept = nil
	added.cluster, added.names, added.listed, added.gitops.server = w.cluster, w.names, w.listed, w.gitops.server
	if len(e.clusters) > 0 && d.oneIn(2) {
		added.name, added.namespace, added.vms = w.name, w.namespace, cloneVMs(w.vms)
		d.join(&added, *pick(d, e.clusters))
	}
	if d.oneIn(2) {
		added.gitops.name, added.gitops.path = d.fresh("app"), d.fresh("trees/t")
	}
	e.workloads = append(e.workloads, added)
	return added.String()
}

func removeWorkload(_ *dice, e *estate, w *workload) string {
	if len(e.workloads) == 1 {
		return ""
	}
	file := w.file
	e.workloads = slices.DeleteFunc(e.workloads, func(other workload) bool { return other.file == file })
	return file
}

func renameWorkload(d *dice, _ *estate, w *workload) string {
	pinned := d.oneIn(2)
	if pinned {
		w.gitops.name, w.gitops.path = w.gitops.rootName(w.name), w.gitops.folder(w.name)
	}
	return set(&w.name, *pick(d, workloadNames)) + when(pinned, ", with gitops.name and gitops.path pinned")
}

func changeNamespace(d *dice, _ *estate, w *workload) string {
	return set(&w.namespace, *pick(d, workloadNames))
}

func changeServer(d *dice, _ *estate, w *workload) string {
	return set(&w.gitops.server, *pick(d, append([]string{""}, remoteServers...)))
}

func changePath(d *dice, _ *estate, w *workload) string {
	return set(&w.gitops.path, d.fresh("trees/t"))
}

func changeRootName(d *dice, _ *estate, w *workload) string {
	return set(&w.gitops.name, d.fresh("app"))
}

func changeLayout(d *dice, _ *estate, w *workload) string {
	return set(&w.gitops.layout, *pick(d, workloadLayouts))
}

// takeFolder moves w's tree, and gives the folder to another Workload, which may be new.
func takeFolder(d *dice, e *estate, w *workload) string {
	left := w.gitops.folder(w.name)
	w.gitops.path = d.fresh("trees/t")
	taker := pick(d, e.workloads)
	if taker == w {
		addWorkload(d, e, w)
		taker = &e.workloads[len(e.workloads)-1]
	}
	taker.gitops.path = left
	return fmt.Sprintf("%s goes to %s", left, taker)
}

// changeCluster gives w its first Cluster, another one, or none.
func changeCluster(d *dice, e *estate, w *workload) string {
	if len(e.clusters) == 0 {
		return ""
	}
	from := w.cluster
	if from != "" && d.oneIn(3) {
		if server := e.serverOf(*w); server != inCluster {
			w.gitops.server = server
		}
		w.cluster, w.names, w.listed = "", false, false
	} else {
		d.join(w, *pick(d, e.clusters))
	}
	return fmt.Sprintf("%q to %q, named %t, listed %t", from, w.cluster, w.names, w.listed)
}

func toggleListed(_ *dice, _ *estate, w *workload) string {
	if w.cluster == "" {
		return ""
	}
	w.names, w.listed = true, !w.listed
	return fmt.Sprint("listed ", w.listed)
}

// editCluster changes the Cluster of w.
func editCluster(d *dice, e *estate, w *workload) string {
	i := slices.IndexFunc(e.clusters, func(c cluster) bool { return c.file == w.cluster })
	if i < 0 {
		return ""
	}
	switch c := &e.clusters[i]; d.IntN(5) {
	case 0:
		return "gitops.layout " + set(&c.gitops.layout, *pick(d, clusterLayouts))
	case 1:
		return "gitops.path " + set(&c.gitops.path, d.fresh("trees/t"))
	case 2:
		return "gitops.name " + set(&c.gitops.name, d.fresh("app"))
	case 3:
		return "gitops.server " + set(&c.gitops.server, *pick(d, remoteServers))
	default:
		c.gitops.name, c.gitops.path = c.gitops.rootName(c.name), c.gitops.folder(c.name)
		return "metadata.name, with gitops.name and gitops.path pinned, " + set(&c.name, d.fresh("cluster"))
	}
}
