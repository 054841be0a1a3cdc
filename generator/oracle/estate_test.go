package oracle

import (
	"cmp"
	"fmt"
	"slices"
)

// inCluster is the server by which an Argo CD means the cluster that it runs in.
const inCluster = "https://kubernetes.default.svc"

// site is a real cluster, whatever the specs call it: a remote server's URL, a Cluster's first name, or the hub.
type site string

// hub runs the Argo CD of every spec that does not belong to a Cluster with an Argo CD of its own.
const hub site = "hub"

// estate is the specs of one commit, and what their owner knows about where they run.
type estate struct {
	clusters  []cluster
	workloads []workload
	// home is the hub, unless the commit shows that the hub is one of the Clusters.
	home site
}

type gitops struct {
	// name and path are "" for the defaults.
	name, path, layout, server string
}

type cluster struct {
	file, name string
	gitops     gitops
	// argoCD is where its Applications live: in itself, or on the hub.
	argoCD site
	accept []string
}

type workload struct {
	file, name, namespace string
	// gitops.server is "" for that of its Cluster.
	gitops gitops
	// cluster is the file of the Cluster that it names, that lists it, or both.
	cluster       string
	names, listed bool

	disposableNamespace bool
	quota               bool
	vms                 []vm
	claims              []claim
	accept              []string
}

type vm struct {
	name, label string
	// formerly is "" if it was created under its name.
	formerly        string
	halted, retired bool
	// disks starts with the root disk.
	disks []disk
	// claim is one that the VM attaches, or "".
	claim string
	// claimGrowTo is the growTo of that claim.
	claimGrowTo int
}

type disk struct {
	name string
	// dataVolume is "" for the default.
	dataVolume        string
	disposable, owned bool
	// growTo is in Gi, and 0 for none.
	growTo int
}

// claim is a PersistentVolumeClaim under resources.
type claim struct {
	name       string
	disposable bool
}

func (e estate) clone() estate {
	e.clusters, e.workloads = slices.Clone(e.clusters), slices.Clone(e.workloads)
	for i := range e.workloads {
		w := &e.workloads[i]
		w.vms, w.claims = cloneVMs(w.vms), slices.Clone(w.claims)
	}
	return e
}

func cloneVMs(vms []vm) []vm {
	vms = slices.Clone(vms)
	for i := range vms {
		vms[i].disks = slices.Clone(vms[i].disks)
	}
	return vms
}

func (g gitops) rootName(spec string) string { return cmp.Or(g.name, spec) }

func (g gitops) folder(spec string) string { return cmp.Or(g.path, "rendered/"+spec) }

func (v vm) firstName() string { return cmp.Or(v.formerly, v.name) }

func (v vm) dataVolume(d disk) string { return cmp.Or(d.dataVolume, v.firstName()+"-"+d.name) }

func (v vm) ownsDisks() bool {
	return slices.ContainsFunc(v.disks, func(d disk) bool { return d.owned })
}

// delivers reports whether a claim is among the Workload's resources.
func (w workload) delivers(name string) bool {
	return slices.ContainsFunc(w.claims, func(c claim) bool { return c.name == name })
}

func (w workload) String() string { return fmt.Sprintf("%s (%s)", w.name, w.file) }

// clusterOf stands in the hub for a Workload that has no Cluster.
func (e estate) clusterOf(w workload) cluster {
	for _, c := range e.clusters {
		if c.file == w.cluster {
			return c
		}
	}
	return cluster{gitops: gitops{server: inCluster}, argoCD: hub}
}

func (e estate) serverOf(w workload) string {
	return cmp.Or(w.gitops.server, e.clusterOf(w).gitops.server)
}

func (e estate) argoCDOf(c cluster) site {
	if c.argoCD == hub {
		return e.home
	}
	return c.argoCD
}

func (e estate) siteOf(w workload) site { return reach(e.argoCDOf(e.clusterOf(w)), e.serverOf(w)) }

// reach is the cluster that an Argo CD means by a server.
func reach(argoCD site, server string) site {
	if server == inCluster {
		return argoCD
	}
	return site(server)
}

// root is a root Application that nothing lists, so that someone applies it by hand.
type root struct {
	argoCD site
	folder string
}

func (e estate) roots() []root {
	var roots []root
	for _, c := range e.clusters {
		roots = append(roots, root{e.argoCDOf(c), c.gitops.folder(c.name)})
	}
	for _, w := range e.workloads {
		if !w.listed {
			roots = append(roots, root{e.argoCDOf(e.clusterOf(w)), w.gitops.folder(w.name)})
		}
	}
	return roots
}

// attachedClaims are the claims that VMs name. Those that no tree makes, someone else has made.
func (e estate) attachedClaims() (claims []id) {
	for _, w := range e.workloads {
		for _, v := range w.vms {
			if v.claim != "" {
				claims = append(claims, id{e.siteOf(w), kindClaim, w.namespace, v.claim})
			}
		}
	}
	return claims
}

// findVM returns the VM that matches, among those in the same cluster and namespace as an object.
func (e estate) findVM(beside id, matches func(vm) bool) (found vm, ok bool) {
	for _, w := range e.workloads {
		if i := slices.IndexFunc(w.vms, matches); i >= 0 && e.siteOf(w) == beside.site && w.namespace == beside.namespace {
			return w.vms[i], true
		}
	}
	return vm{}, false
}

// clashes reports whether two specs want the same folder, Application or object.
func (e estate) clashes() bool {
	var wanted []string
	want := func(parts ...any) { wanted = append(wanted, fmt.Sprintln(parts...)) }
	for _, c := range e.clusters {
		want("folder", c.gitops.folder(c.name))
		want("cluster", reach(e.argoCDOf(c), c.gitops.server))
	}
	for _, w := range e.workloads {
		at := e.siteOf(w)
		want("folder", w.gitops.folder(w.name))
		want("root", e.argoCDOf(e.clusterOf(w)), w.gitops.rootName(w.name))
		// Objects are tracked by the Application's name alone, whichever Argo CD it is in.
		want("tracking", at, w.gitops.rootName(w.name))
		if w.quota {
			want("quota", at, w.namespace)
		}
		for _, c := range w.claims {
			want("disk", at, w.namespace, c.name)
		}
		for _, v := range w.vms {
			want("vm", at, w.namespace, v.name)
			if v.formerly != "" {
				want("vm", at, w.namespace, v.formerly)
			}
			if v.claim != "" {
				want("attachment", at, w.namespace, v.claim)
			}
			if v.claimGrowTo > 0 && !w.delivers(v.claim) {
				want("disk", at, w.namespace, v.claim)
			}
			for _, d := range v.disks {
				want("disk", at, w.namespace, v.dataVolume(d))
				want("volume", w.file, v.name, d.name)
			}
		}
	}
	slices.Sort(wanted)
	return len(slices.Compact(wanted)) < len(wanted)
}

// refused reports whether the renderer would refuse the estate although nothing in it clashes.
func (e estate) refused() bool {
	for _, w := range e.workloads {
		if c := e.clusterOf(w); w.listed && c.gitops.layout == "single" && c.gitops.server != inCluster {
			return true
		}
		if slices.ContainsFunc(w.vms, func(v vm) bool { return v.retired && v.ownsDisks() }) {
			return true
		}
		// It takes a Workload without a Cluster to be on every Cluster.
		if w.cluster == "" && slices.ContainsFunc(e.workloads, func(other workload) bool {
			sameRoot := other.gitops.rootName(other.name) == w.gitops.rootName(w.name)
			sameNamespace := other.namespace == w.namespace && e.serverOf(other) == e.serverOf(w)
			return other.cluster != "" && (sameRoot || sameNamespace && e.siteOf(other) != e.siteOf(w))
		}) {
			return true
		}
	}
	return false
}

// homeOf works out where the hub is. A Workload that joins or leaves a Cluster with its server unchanged has not
// moved, so the hub is where that Cluster's Argo CD is. It fails if that puts the hub in two places.
func homeOf(before, after estate) (home site, ok bool) {
	has := func(e estate, file string) bool {
		return slices.ContainsFunc(e.workloads, func(w workload) bool { return w.file == file })
	}
	home = hub
	for _, old := range before.workloads {
		for _, w := range after.workloads {
			refiled := !has(after, old.file) && !has(before, w.file) && old.name == w.name
			if old.file != w.file && !refiled {
				continue
			}
			if (old.cluster == "") == (w.cluster == "") || before.serverOf(old) != after.serverOf(w) {
				continue
			}
			for _, argoCD := range []site{before.clusterOf(old).argoCD, after.clusterOf(w).argoCD} {
				if argoCD == hub {
					continue
				}
				if home != hub && home != argoCD {
					return "", false
				}
				home = argoCD
			}
		}
	}
	return home, true
}
