package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestEstate shows commits that look harmless in the specs, and what Argo CD makes of them.
func TestEstate(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	c.install(t, knownCRDs(t), "Application", "AppProject", "VirtualMachine", "DataVolume",
		"MachineSet", "MachineAutoscaler", "ClusterAutoscaler")
	c.createNamespace(t, machineAPI)
	c.runOpenShift(t)
	c.playVirtualization(t)
	a := startArgoCD(t, c, startBackend(t), "estate", nil)
	// With configureArgoCD: false, this is for the user to grant.
	must(t, c.grant(a.namespace, parse(t, []byte(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: autoscalers},
  rules: [{apiGroups: [autoscaling.openshift.io], resources: ["*"], verbs: [create, delete, patch, update]}]}`))[0]))

	parallel(t, "path-reused", func(t *testing.T) { testPathReused(newSite(t, a, "first", "")) })
	parallel(t, "path-reused-by-running-spec", func(t *testing.T) { testTakerLosesDisk(newSite(t, a, "leaver", "")) })
	parallel(t, "unprotected-while-renamed", func(t *testing.T) {
		testUnprotectedWhileRenamed(newSite(t, a, "renamed", ""))
	})
	parallel(t, "adopted-uuid", func(t *testing.T) { testAdoptedUUID(newSite(t, a, "adopted", "")) })
	// One after another, because a cluster has only one ClusterAutoscaler.
	parallel(t, "fixed-to-autoscale", func(t *testing.T) {
		t.Run("child-first", func(t *testing.T) { testAutoscaleChildFirst(newPool(t, a, "child", "layers")) })
		t.Run("root-first", func(t *testing.T) { testAutoscaleRootFirst(newPool(t, a, "root", "layers")) })
		t.Run("two-commits", func(t *testing.T) { testAutoscaleInTwoCommits(newPool(t, a, "twice", "layers")) })
		t.Run("single-old-root", func(t *testing.T) { testAutoscaleUnderOldRoot(newPool(t, a, "stale", "single")) })
		t.Run("single-new-root", func(t *testing.T) { testAutoscaleUnderNewRoot(newPool(t, a, "fresh", "single")) })
	})
}

const disposableVM = "db: {disk: {retain: false}}"

// testPathReused gives a spec's folder to a new spec, while the first one's root Application still reads it.
func testPathReused(s *site) {
	t := s.t
	s.deploy(disposableVM, "web: {}")
	s.awaitDisk("db-root", "Succeeded")
	s.awaitDisk("web-root", "Succeeded")
	retained := s.diskIdentity("web-root")

	s.giveFolderTo("second", "web: {}")
	s.expectPlanned(plannedChange{"DataVolume", "db-root", "data-loss"})
	s.push()
	s.awaitGone(t, virtualMachines, s.name, "db")
	s.awaitGone(t, virtualMachines, s.name, "web")
	s.awaitGone(t, dataVolumes, s.name, "db-root")
	s.awaitGone(t, claims, s.name, "db-root")
	s.awaitGone(t, applications, s.namespace, s.name+"-datavolume")
	must(t, expect("the retained disk", s.diskIdentity("web-root"), retained))
}

// testTakerLosesDisk gives the folder to a spec that already runs. The first root Application takes that spec's
// children for its own, and prunes them when it is applied again.
func testTakerLosesDisk(s *site) {
	const taker = "taker"
	t := s.t
	s.writeWorkload(taker, "rendered/"+taker, disposableVM)
	s.render("web: {}")
	s.start()
	s.applyRoot("rendered/" + taker)
	s.converge()

	s.giveFolderTo(taker, disposableVM)
	s.push()
	await(t, "the first root to sync", func() error { return s.settled(s.application(t, s.name)) })
	must(t, expect("the taker's disk exists", s.get(t, dataVolumes, taker, "db-root") != nil, true))

	s.applyRoot("moved")
	s.awaitGone(t, virtualMachines, taker, "db")
	s.awaitGone(t, dataVolumes, taker, "db-root")
}

// giveFolderTo moves the site's tree to the folder "moved", and renders another Workload where it was.
func (s *site) giveFolderTo(name, vm string) {
	spec := string(readFile(s.t, filepath.Join(s.dir, specFile)))
	s.write(specFile, strings.Replace(spec, "gitops: {", "gitops: {path: moved, ", 1))
	s.writeWorkload(name, "rendered/"+s.name, vm)
	must(s.t, os.RemoveAll(filepath.Join(s.dir, "rendered")))
	s.renderSpecs()
}

// writeWorkload adds a second spec to the site's repository.
func (s *site) writeWorkload(name, path, vm string) {
	other := *s
	other.name, other.gitops = name, "path: "+path
	s.write("specs/"+name+".yaml", other.spec("Workload", "  defaults: {image: fedora, memory: 2Gi}\n  vms:\n    "+vm))
}

// testUnprotectedWhileRenamed sets retain: false and gitops.name in one commit. The old child lifts the disk's
// protection before the root prunes that child.
func testUnprotectedWhileRenamed(s *site) {
	t := s.t
	s.deploy("db: {}")
	s.awaitDisk("db-root", "Succeeded")
	disk := s.disk("db-root").GetUID()

	s.gitops = "name: other"
	s.render(disposableVM)
	s.pushAheadOf(s.name, s.name+"-datavolume")
	await(t, "the disk to be deleted", func() error {
		return expect("it is the same", text(s.disk("db-root"), "metadata", "uid") == string(disk), false)
	})
}

// testAdoptedUUID plays KubeVirt, which gives a VM without a UUID one that git does not know.
func testAdoptedUUID(s *site) {
	const uuid = "5d307ca9-b3ef-428c-8861-06e72d69f223"
	t := s.t
	s.deploy("app: {adopted: true, disk: {size: 30Gi}, firmware: {boot: bios}}")
	must(t, s.patch(virtualMachines, s.name, "app", "spec: {template: {spec: {domain: {firmware: {uuid: "+uuid+"}}}}}"))

	// The control: an apply that still has firmware keeps it.
	s.change("app: {adopted: true, disk: {size: 30Gi}, firmware: {boot: bios}, memory: 4Gi}")
	must(t, expect("the UUID after another edit", firmwareUUID(s.vm("app")), uuid))

	s.render("app: {adopted: true, disk: {size: 30Gi}, memory: 4Gi}")
	s.expectPlanned(plannedChange{"VirtualMachine", "app", "manual"})
	s.push()
	s.converge()
	must(t, expect("the UUID once firmware has left", firmwareUUID(s.vm("app")), ""))
}

// pool is a site whose Cluster has one MachineSet.
type pool struct{ *site }

const (
	poolSpec = `  version: "4.20"
  configureArgoCD: false
  platform:
    aws: {region: us-east-2, zones: [us-east-2a], infraID: %s-a1b2c, ami: ami-0123456789abcdef0}
  pools:
    app: {instanceType: m6i.xlarge, %s}`

	autoscaled = "autoscale: {min: 1, max: 9}"
)

// newPool deploys six machines.
func newPool(t *testing.T, a *argoCD, name, layout string) pool {
	p := pool{newSite(t, a, name, "layout: "+layout)}
	p.renderPool("replicas: 6")
	p.start()
	p.converge()
	p.expectReplicas("at first", 6)
	return p
}

func (p pool) renderPool(fields string) {
	p.write(specFile, p.spec("Cluster", fmt.Sprintf(poolSpec, p.name, fields)))
	p.renderSpecs()
}

func (p pool) machineSet() string { return p.name + "-a1b2c-app-us-east-2a" }

func (p pool) expectReplicas(when string, want int64) {
	p.t.Helper()
	got := field(p.get(p.t, machineSets, machineAPI, p.machineSet()), "spec", "replicas")
	if err := expect[any]("the replicas "+when, got, want); err != nil {
		p.t.Error(err)
	}
}

// retire frees the ClusterAutoscaler for the next pool.
func (p pool) retire() { p.remove(p.t, applications, p.namespace, p.name) }

// testAutoscaleChildFirst has the child apply a MachineSet without replicas before the root tells it to ignore them.
func testAutoscaleChildFirst(p pool) {
	p.renderPool(autoscaled)
	p.expectPlanned(plannedChange{"MachineSet", p.machineSet(), "outage"})
	p.pushAheadOf(p.name, p.name+"-machines")
	p.converge()
	// The API server's default.
	p.expectReplicas("after the commit", 1)
	p.retire()
}

// testAutoscaleRootFirst is the control: the same commit does no harm when the race goes the other way.
func testAutoscaleRootFirst(p pool) {
	p.renderPool(autoscaled + ", labels: {tier: one}")
	p.pushAheadOf(p.name+"-machines", p.name)
	p.converge()
	p.expectReplicas("after the commit", 6)
	p.retire()
}

// testAutoscaleInTwoCommits keeps replicas until the child ignores them. The labels force an apply each time.
func testAutoscaleInTwoCommits(p pool) {
	p.renderPool(autoscaled + ", replicas: 6, labels: {tier: one}")
	p.pushAheadOf(p.name, p.name+"-machines")
	p.converge()
	p.expectReplicas("beside autoscale", 6)

	p.renderPool(autoscaled + ", labels: {tier: two}")
	p.pushAheadOf(p.name, p.name+"-machines")
	p.converge()
	p.expectReplicas("once they have left the spec", 6)
	p.retire()
}

// testAutoscaleUnderOldRoot shows that two commits are not enough where the ignore rule is in the root Application,
// which no commit updates.
func testAutoscaleUnderOldRoot(p pool) {
	p.renderPool(autoscaled + ", replicas: 6")
	p.push()
	p.converge()
	p.expectReplicas("beside autoscale", 6)

	p.renderPool(autoscaled)
	p.push()
	p.converge()
	p.expectReplicas("once they have left the spec", 1)
	p.retire()
}

// testAutoscaleUnderNewRoot applies the root Application again between the two commits.
func testAutoscaleUnderNewRoot(p pool) {
	p.renderPool(autoscaled + ", replicas: 6")
	p.start()
	p.converge()

	p.renderPool(autoscaled + ", labels: {tier: two}")
	p.push()
	p.converge()
	p.expectReplicas("once they have left the spec", 6)
	p.retire()
}

// expectPlanned lets the test go on, so that it still shows what Argo CD does.
func (s *site) expectPlanned(want plannedChange) {
	s.t.Helper()
	if plan := s.plan(); !slices.Contains(plan, want) {
		s.t.Errorf("the plan lacks %v: %v", want, plan)
	}
}

// pushAheadOf decides a race: the Application slow sees the commit only once fast has synced it.
func (s *site) pushAheadOf(slow, fast string) {
	s.t.Helper()
	const skip = "metadata: {annotations: {argocd.argoproj.io/skip-reconcile: %s}}"
	must(s.t, s.patch(applications, s.namespace, slow, fmt.Sprintf(skip, `"true"`)))
	s.commit()
	s.refresh(s.t, fast)
	await(s.t, fast+" to sync", func() error { return s.settled(s.application(s.t, fast)) })
	must(s.t, s.patch(applications, s.namespace, slow, fmt.Sprintf(skip, "null")))
	s.refresh(s.t, s.apps...)
}
