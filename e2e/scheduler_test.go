package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// testOneGuestADisk asks the real scheduler whether a VM could start while it still runs under another name.
func testOneGuestADisk(t *testing.T, a *argoCD) {
	a.runScheduler(t)
	for name, r := range map[string]rename{
		"first":            {"wiki: {}", "notes: {formerly: wiki}", true},
		"second":           {"notes: {formerly: wiki}", "pages: {formerly: wiki}", true},
		"instance":         {"wiki: {}", "web: {instances: {a: {formerly: wiki}}}", true},
		"back":             {"notes: {formerly: wiki}", "wiki: {}", false},
		"adopted":          {"wiki: {" + adopted + "}", "notes: {formerly: wiki, " + adopted + "}", false},
		"adopted-hostname": {"wiki: {hostname: www, " + adopted + "}", "notes: {formerly: wiki, hostname: www, " + adopted + "}", false},
		"adopted-back":     {"notes: {formerly: wiki, " + adopted + "}", "wiki: {" + adopted + "}", false},
	} {
		parallel(t, name, func(t *testing.T) { testWaitsForOldGuest(newSite(t, a, "guests-"+name, ""), r) })
	}
	parallel(t, "control", func(t *testing.T) { testTwoGuestsWithoutAffinity(newSite(t, a, "guests-control", "")) })
}

const adopted = "adopted: true, disk: {size: 30Gi}"

type rename struct {
	before, after string
	// prompt is set if the old pod matches every term of the new one's anti-affinity.
	// Only then does its going wake the new one, which otherwise waits five minutes for its next turn.
	prompt bool
}

func testWaitsForOldGuest(s *site, r rename) {
	t := s.t
	s.createNamespace(t, s.name)
	old, renamed := s.launcher(r.before), s.launcher(r.after)
	s.launch("old", old)
	s.awaitScheduled("old")
	s.launch("new", renamed)
	s.expectUnschedulable("new")
	s.launch("unrelated", s.launcher("other: {}"))
	s.awaitScheduled("unrelated")

	// With no kubelet, the pod stays terminating. A pod made now has the scheduler decide afresh.
	must(t, s.client.Resource(pods).Namespace(s.name).Delete(t.Context(), "old", metav1.DeleteOptions{}))
	s.launch("late", renamed)
	s.expectUnschedulable("late")

	must(t, s.client.Resource(pods).Namespace(s.name).Delete(t.Context(), "old", *metav1.NewDeleteOptions(0)))
	if gone := time.Now(); r.prompt {
		s.awaitScheduled("new")
		must(t, expect("scheduled before its next turn", time.Since(gone) < 2*time.Minute, true))
	} else {
		s.launch("next-turn", renamed)
		s.awaitScheduled("next-turn")
	}
	s.launch("migration-target", renamed)
	s.awaitScheduled("migration-target")
}

func testTwoGuestsWithoutAffinity(s *site) {
	s.createNamespace(s.t, s.name)
	s.launch("old", s.launcher("wiki: {}"))
	s.awaitScheduled("old")
	renamed := s.launcher("notes: {formerly: wiki}")
	unstructured.RemoveNestedField(renamed.Object, "spec", "affinity")
	s.launch("new", renamed)
	s.awaitScheduled("new")
}

// runScheduler starts kube-scheduler, with two nodes that no kubelet stands behind.
func (c *cluster) runScheduler(t *testing.T) {
	for _, name := range []string{"node-a", "node-b"} {
		node := parse(t, fmt.Appendf(nil, `{apiVersion: v1, kind: Node, metadata: {name: %[1]s,
  labels: {kubernetes.io/hostname: %[1]s, kubernetes.io/os: linux, kubernetes.io/arch: amd64, kubevirt.io/schedulable: "true"}}}`, name))[0]
		c.apply(t, node)
		must(t, c.setStatus(nodes, node, `{allocatable: {pods: "110"}}`))
		// The API server taints a new node as not ready.
		must(t, c.patch(nodes, "", name, "spec: {taints: null}"))
	}
	serve(t, "kube-scheduler", nil, "kube-scheduler", "--kubeconfig", c.kubeconfig, "--secure-port", "0", "--leader-elect=false")
}

// launcher renders a spec of one VM, and returns what the scheduler would see of the pod that KubeVirt makes for it.
func (s *site) launcher(entry string) *object {
	s.render(entry)
	vm := s.wanted[slices.IndexFunc(s.wanted, func(o *object) bool { return o.GetKind() == "VirtualMachine" })]
	labels, _, err := unstructured.NestedStringMap(vm.Object, "spec", "template", "metadata", "labels")
	must(s.t, err)
	pod := &object{Object: map[string]any{"apiVersion": "v1", "kind": "Pod", "spec": map[string]any{
		"containers":   []any{map[string]any{"name": "compute", "image": "virt-launcher"}},
		"nodeSelector": map[string]any{"kubevirt.io/schedulable": "true"},
		"affinity":     field(vm, "spec", "template", "spec", "affinity"),
	}}}
	own := map[string]string{"kubevirt.io": "virt-launcher", "vm.kubevirt.io/name": cmp.Or(text(vm, "spec", "template", "spec", "hostname"), vm.GetName())}
	maps.Copy(own, labels)
	pod.SetLabels(own)
	return pod
}

func (s *site) launch(name string, pod *object) {
	s.t.Helper()
	pod.SetName(name)
	_, err := s.client.Resource(pods).Namespace(s.name).Create(s.t.Context(), pod, metav1.CreateOptions{})
	must(s.t, err)
}

func (s *site) awaitScheduled(name string) {
	s.t.Helper()
	await(s.t, "a node for the pod "+name, func() error {
		return expect("it has one", text(s.get(s.t, pods, s.name, name), "spec", "nodeName") != "", true)
	})
}

// onBothNodes includes the node that the old guest is not on.
var onBothNodes = regexp.MustCompile(`^0/2 nodes are available: 2 node\(s\) didn't [a-z ]+ anti-affinity rules`)

func (s *site) expectUnschedulable(name string) {
	s.t.Helper()
	var conditions []*object
	await(s.t, "the scheduler to decide on the pod "+name, func() error {
		conditions = entries(s.get(s.t, pods, s.name, name), "status", "conditions")
		return expect("its conditions", len(conditions), 1)
	})
	if !onBothNodes.MatchString(text(conditions[0], "message")) {
		s.t.Fatalf("the pod %s is not kept off both nodes: %v", name, conditions[0].Object)
	}
}
