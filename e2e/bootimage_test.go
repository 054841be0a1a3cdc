package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// bootImageCase is a Cluster whose pool apps takes a label and a disk's size, beside a pool that is the control.
type bootImageCase struct {
	spec, set, control string
	// imageField is the field of the providerSpec that holds the image, and rewritten what the cluster makes of it.
	imageField, rewritten string
	// isFrozen is set where that field holds the disk's size too.
	isFrozen bool
}

var bootImageCases = map[string]bootImageCase{
	"gcp": {
		spec: `  platform: {gcp: {project: shop-123, region: us-east1, zones: [us-east1-b], infraID: e2e-x7k2p, image: old}}
  pools:
    control: {instanceType: n2-standard-4}
    apps: {instanceType: n2-standard-4, labels: {tier: %s}, disk: %s}`,
		set: "e2e-x7k2p-apps-b", control: "e2e-x7k2p-control-b", imageField: "disks", isFrozen: true,
		rewritten: `[{"autoDelete":true,"boot":true,"image":"new","labels":null,"sizeGb":130,"type":"pd-ssd"}]`,
	},
	"azure": {
		spec: `  platform: {azure: {region: eastus, infraID: e2e-x7k2p, image: /old}}
  pools:
    control: {instanceType: Standard_D4s_v5}
    apps: {instanceType: Standard_D4s_v5, labels: {tier: %s}, disk: %s}`,
		set: "e2e-x7k2p-apps-eastus", control: "e2e-x7k2p-control-eastus", imageField: "image",
		rewritten: `{"offer":"aro4","publisher":"azureopenshift","resourceID":"","sku":"new","version":"1"}`,
	},
}

// TestBootImages plays the Machine Config Operator, on the two platforms whose image is not one plain field.
func TestBootImages(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	c.install(t, knownCRDs(t), "Application", "AppProject", "MachineSet")
	c.createNamespace(t, machineAPI)
	c.runOpenShift(t)
	argo := startArgoCD(t, c, startBackend(t), "openshift-gitops", nil)
	for name, test := range bootImageCases {
		parallel(t, name, func(t *testing.T) { test.run(newSite(t, argo, name, "layout: layers")) })
	}
}

func (test bootImageCase) run(s *site) {
	t := s.t
	render := func(label, disk string) {
		s.write(specFile, s.spec("Cluster", "  version: \"4.20\"\n  configureArgoCD: false\n"+fmt.Sprintf(test.spec, label, disk)))
		s.renderSpecs()
	}
	live := func(name string, path ...string) any { return field(s.get(t, machineSets, machineAPI, name), path...) }
	expectRewritten := func(when string) {
		got, err := json.Marshal(live(test.set, "spec", "template", "spec", "providerSpec", "value", test.imageField))
		must(t, err)
		must(t, expect(test.imageField+" "+when, withoutNull(string(got)), withoutNull(test.rewritten)))
	}
	awaitTier := func(want string) {
		await(t, "the commit", func() error {
			return expect[any]("the label", live(test.set, "spec", "template", "spec", "metadata", "labels", "tier"), want)
		})
	}
	rewrite := func() {
		must(t, s.patch(machineSets, machineAPI, test.set,
			fmt.Sprintf(`[{"op":"replace","path":"/spec/template/spec/providerSpec/value/%s","value":%s}]`, test.imageField, test.rewritten)))
	}
	render("first", "130Gi")
	s.start()
	s.converge()

	// Once Argo CD has healed the control, it has seen the other too.
	rewrite()
	must(t, s.patch(machineSets, machineAPI, test.control, "spec: {replicas: 3}"))
	await(t, "self-heal", func() error {
		return expect[any]("the control's replicas", live(test.control, "spec", "replicas"), int64(1))
	})
	s.converge()
	expectRewritten("after self-heal")

	render("second", "130Gi")
	s.push()
	s.converge()
	awaitTier("second")
	expectRewritten("after a commit to the pool")
	if !test.isFrozen {
		return
	}

	// The rest of this commit arrives, and the disk's size only with the patch that plan prints.
	render("third", "200Gi")
	s.push()
	awaitTier("third")
	expectRewritten("after a commit to the disk")
	await(t, "the child", func() error { return expect("its sync status", syncStatus(s.child("machines")), "OutOfSync") })
	test.rewritten = `[{"autoDelete":true,"boot":true,"image":"old","sizeGb":200,"type":"pd-ssd"}]`
	// The child is self-healing all the while, and a sync that read the list before the patch writes the old one back.
	await(t, "the patch to hold", func() error {
		rewrite()
		return s.settled(s.child("machines"))
	})
	s.converge()
	expectRewritten("after the patch")
}

// withoutNull drops what Go's type for a GCP disk always writes, and the next sync may take away.
func withoutNull(value string) string { return strings.ReplaceAll(value, `"labels":null,`, "") }
