package oracle

import (
	"fmt"
	"math/rand/v2"
)

// The names are few, so that they recur across Workloads and clusters.
var (
	clusterNames  = []string{"east", "west", "north"}
	workloadNames = []string{"shop", "bank", "mail"}
	vmNames       = []string{"db", "web", "cache", "queue"}
	diskNames     = []string{"data", "logs"}
	claimNames    = []string{"files", "media"}
	remoteServers = []string{"https://one.example.com:6443", "https://two.example.com:6443"}

	workloadLayouts = []string{"layers", "per-vm", "single"}
	clusterLayouts  = []string{"layers", "single"}

	// grownSizes are in Gi. The first is close enough to a disk's size to be rounded up.
	grownSizes = []int{31, 40, 50, 60}
)

// firstDayTwoSeed starts the seeds that use growTo, formerly, retired and accept.
// The seeds below it make none of those choices, so each still gives the commit that it is known for.
const firstDayTwoSeed = 1_000_000

// dice makes every random choice of one seed.
type dice struct {
	*rand.Rand
	serial int
	// opening is the first edit of a day-two seed, and nil for any other.
	opening *edit
}

func newDice(seed int) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	if seed >= firstDayTwoSeed {
		// The edits take turns, so that a few seeds reach them all.
		d.opening = &dayTwoEdits[(seed-firstDayTwoSeed)%len(dayTwoEdits)]
	}
	return d
}

func (d *dice) isDayTwo() bool { return d.opening != nil }

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// fresh is a name that nothing else has had.
func (d *dice) fresh(prefix string) string {
	d.serial++
	return fmt.Sprint(prefix, d.serial)
}

func pick[T any](d *dice, from []T) *T { return &from[d.IntN(len(from))] }

func (d *dice) estate() estate {
	e := estate{home: hub}
	// A third have one cluster, where a mistake cannot be blamed on telling clusters apart.
	alone := d.oneIn(3)
	clusters := d.IntN(len(clusterNames) + 1)
	if alone {
		clusters = d.IntN(2)
	}
	for i, name := range clusterNames[:clusters] {
		c := cluster{file: name + ".yaml", name: name, argoCD: site(name)}
		c.gitops = gitops{layout: *pick(d, clusterLayouts), server: inCluster}
		if !alone && i < len(remoteServers) && d.oneIn(4) {
			c.argoCD, c.gitops.server = hub, remoteServers[i]
		}
		e.clusters = append(e.clusters, c)
	}
	// The first Workloads can take so many names that no other fits.
	const attempts = 5000
	for count, n := 2+d.IntN(3), 0; len(e.workloads) < count && n < attempts; n++ {
		w := d.workload()
		switch {
		case clusters > 0 && (alone || !d.oneIn(4)):
			d.join(&w, *pick(d, e.clusters))
		case !alone && d.oneIn(2):
			w.gitops.server = *pick(d, remoteServers)
		}
		larger := e.clone()
		if larger.workloads = append(larger.workloads, w); !larger.clashes() && !larger.refused() {
			e = larger
		}
	}
	return e
}

func (d *dice) workload() workload {
	w := workload{file: d.fresh("w") + ".yaml", name: *pick(d, workloadNames), disposableNamespace: d.oneIn(8)}
	w.namespace, w.gitops.layout = w.name, *pick(d, workloadLayouts)
	if d.oneIn(3) {
		w.namespace = *pick(d, workloadNames)
	}
	if d.oneIn(2) {
		w.gitops.path = d.fresh("trees/t")
	}
	if d.oneIn(5) {
		w.gitops.name = d.fresh("app")
	}
	for _, i := range d.Perm(len(vmNames))[:1+d.IntN(3)] {
		w.vms = append(w.vms, d.vm(vmNames[i]))
	}
	if d.oneIn(3) {
		w.claims = []claim{{*pick(d, claimNames), d.oneIn(2)}}
		if d.oneIn(2) {
			w.vms[0].claim = w.claims[0].name
		}
	}
	if d.isDayTwo() {
		d.age(&w)
	}
	return w
}

// age gives a Workload what earlier commits would have left in it.
func (d *dice) age(w *workload) {
	if last := &w.vms[len(w.vms)-1]; last.claim == "" && d.oneIn(4) {
		last.claim = *pick(d, claimNames)
	}
	for i := range w.vms {
		v := &w.vms[i]
		v.halted, v.retired = d.oneIn(4), !v.ownsDisks() && d.oneIn(8)
		if d.oneIn(4) {
			v.formerly = d.otherName(*v)
		}
		for _, g := range w.growable(v) {
			if d.oneIn(3) {
				*g.growTo = *pick(d, grownSizes)
			}
		}
		if d.oneIn(4) {
			w.accept = append(w.accept, "outage:VirtualMachine/"+v.name, "data-loss:DataVolume/"+v.dataVolume(v.disks[0]))
		}
	}
}

// otherName is one that the VM has not had. Another VM may have, or have had, it.
func (d *dice) otherName(v vm) string {
	for {
		if name := *pick(d, append([]string{"wiki", "notes"}, vmNames...)); name != v.name && name != v.formerly {
			return name
		}
	}
}

// join has the Workload name the Cluster, or be listed by it, or both.
func (d *dice) join(w *workload, c cluster) {
	w.cluster, w.gitops.server, w.listed = c.file, "", d.oneIn(2)
	w.names = !w.listed || !d.oneIn(4)
}

func (d *dice) vm(name string) vm {
	v := vm{name: name, disks: []disk{d.disk("root")}}
	if d.oneIn(2) {
		v.disks = append(v.disks, d.disk(*pick(d, diskNames)))
	}
	return v
}

func (d *dice) disk(name string) disk {
	return disk{name: name, disposable: d.oneIn(2), owned: d.oneIn(5)}
}
