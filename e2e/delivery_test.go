package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// testDeliveriesAgree delivers one spec three ways in turn, under one name, since UUIDs derive from it.
func testDeliveriesAgree(t *testing.T, a *argoCD) {
	const (
		name = "deliveries"
		// The strings are ones that a careless YAML round trip retypes.
		vm = `app: {count: 2, disks: {data: {size: 10Gi}}, labels: {backup: "no", release: "4.20"}, ports: {http: {port: 80, route: true}},
      cloudInit: {write_files: [{path: /etc/motd, content: "off", permissions: "0644"}]}}`
	)
	rendered := newSite(t, a, name, "")
	rendered.deploy(vm)
	want := rendered.takeDown("Directory")

	plugin := newSite(t, a, name, viaPlugin)
	plugin.deploy(vm)
	if diff := cmp.Diff(want, plugin.takeDown("Plugin")); diff != "" {
		t.Errorf("-rendered +plugin:\n%s", diff)
	}

	kustomize := newSite(t, a, name, "")
	kustomize.deployWithKustomize(vm)
	// That it is not Plugin also shows that the sidecar captures no folder by discovery.
	if diff := cmp.Diff(want, kustomize.takeDown("Kustomize")); diff != "" {
		t.Errorf("-rendered +kustomize:\n%s", diff)
	}
}

func (s *site) deployWithKustomize(vms ...string) {
	s.render(vms...)
	s.write(specFile, strings.Replace(string(readFile(s.t, s.dir+"/"+specFile)), "metadata:\n", `metadata:
  annotations:
    config.kubernetes.io/function: "exec: {path: virtwave}"
    virtwave.dev/select: resources
`, 1))
	s.write("specs/kustomization.yaml", "generators: [site.yaml]\n")
	app := s.handwrittenApplication(s.name, "path: specs")
	s.wanted, s.apps = append(s.resources(), app), []string{s.name}
	s.push()
	s.apply(s.t, app)
	s.converge()
}

// handwrittenApplication syncs a source in the site's repository, given as entries of a flow mapping.
func (s *site) handwrittenApplication(name, source string) *object {
	return parse(s.t, fmt.Appendf(nil, `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, namespace: %s, finalizers: [resources-finalizer.argocd.argoproj.io]}
spec:
  project: default
  source: {repoURL: %q, targetRevision: main, %s}
  destination: {server: https://kubernetes.default.svc, namespace: %s}
  syncPolicy: {automated: {prune: true}}
`, name, s.namespace, s.url(), source, s.name))[0]
}

func (s *site) resources() []*object {
	var resources []*object
	for _, o := range s.wanted {
		if o.GetKind() != "Application" {
			resources = append(resources, o)
		}
	}
	return resources
}

// takeDown deletes the site and its namespace. It returns the live objects that the Applications managed,
// less what differs between any two syncs.
func (s *site) takeDown(sourceType string) map[string]map[string]any {
	s.t.Helper()
	snapshot := map[string]map[string]any{}
	for _, name := range s.apps {
		app := s.application(s.t, name)
		must(s.t, expect("the source type of "+name, text(app, "status", "sourceType"), sourceType))
		for _, entry := range entries(app, "status", "resources") {
			if entry.GetKind() == "Application" {
				continue
			}
			entry.SetAPIVersion(strings.TrimPrefix(text(entry, "group")+"/"+text(entry, "version"), "/"))
			entry.SetNamespace(text(entry, "namespace"))
			entry.SetName(text(entry, "name"))
			o, err := s.live(entry)
			must(s.t, err)
			for _, path := range volatileFields {
				unstructured.RemoveNestedField(o.Object, path...)
			}
			snapshot[describe(o)] = o.Object
		}
	}
	must(s.t, expect("the number of objects", len(snapshot), len(s.resources())))
	s.remove(s.t, applications, s.namespace, s.name)
	s.remove(s.t, namespaces, "", s.name)
	return snapshot
}

var volatileFields = [][]string{
	{"status"}, {"spec", "clusterIP"}, {"spec", "clusterIPs"},
	{"metadata", "uid"}, {"metadata", "resourceVersion"}, {"metadata", "generation"}, {"metadata", "creationTimestamp"}, {"metadata", "managedFields"},
	{"metadata", "annotations", "argocd.argoproj.io/tracking-id"},
	{"metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"},
}
