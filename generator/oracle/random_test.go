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
)

// dice makes every random choice of one seed.
type dice struct {
	*rand.Rand
	serial int
}

func newDice(seed int) *dice { return &dice{Rand: rand.New(rand.NewPCG(uint64(seed), 0))} }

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
	for count := 2 + d.IntN(3); len(e.workloads) < count; {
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
	return w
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
