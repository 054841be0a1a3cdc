package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// backend is the part of Argo CD that renders: redis, the repo-server, and the plugin as it is shipped.
type backend struct {
	env               []string
	redis, repoServer string
}

func startBackend(t *testing.T) *backend {
	// Not t.TempDir: a socket's path must be short.
	dir, err := os.MkdirTemp("", "argocd")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	plugins := filepath.Join(dir, "plugins")
	must(t, os.Mkdir(plugins, 0o700))
	config, err := filepath.Abs("../deploy/plugin")
	must(t, err)
	redis, repoServer := newPort(), newPort()
	b := &backend{redis: address(redis), repoServer: address(repoServer), env: []string{
		"ARGOCD_GPG_ENABLED=false", "ARGOCD_FAKE_IN_CLUSTER=true", "ARGOCD_PLUGINSOCKFILEPATH=" + plugins,
		"ARGOCD_SSH_DATA_PATH=" + dir, "ARGOCD_TLS_DATA_PATH=" + dir, "ARGOCD_ASK_PASS_SOCK=" + filepath.Join(dir, "askpass.sock"),
	}}
	serve(t, "redis", nil, "redis-server", "--bind", loopback, "--port", redis, "--save", "")
	serve(t, "cmp-server", b.as("argocd-cmp-server"), "argocd", "--config-dir-path", config)
	serve(t, "repo-server", b.as("argocd-repo-server"), "argocd", "--address", loopback, "--port", repoServer,
		"--metrics-address", loopback, "--metrics-port", newPort(), "--redis", b.redis, "--disable-tls")
	awaitListener(t, "redis", "tcp", b.redis)
	awaitListener(t, "cmp-server", "unix", filepath.Join(plugins, "virtwave.sock"))
	awaitListener(t, "repo-server", "tcp", b.repoServer)
	return b
}

// as is the environment that makes Argo CD's one binary take a role.
func (b *backend) as(role string, env ...string) []string {
	return append(append(env, b.env...), "ARGOCD_BINARY_NAME="+role)
}

// healthChecks are entries of argocd-cm.
type healthChecks map[string]string

const applicationCheck = "resource.customizations.health.argoproj.io_Application"

// usualChecks relay a child's health and nothing else, as most installations of the app-of-apps pattern do.
var usualChecks = healthChecks{applicationCheck: `
local relayed = obj.status and obj.status.health or {}
return {status = relayed.status or "Progressing", message = relayed.message or ""}
`}

func shippedChecks(t *testing.T) healthChecks {
	checks, _, err := unstructured.NestedStringMap(parse(t, readFile(t, "../deploy/health/argocd-cm.yaml"))[0].Object, "data")
	must(t, err)
	return checks
}

// argoCD is one application controller. Health checks are a controller's, so each set of them needs its own.
type argoCD struct {
	*cluster
	*backend
	namespace string
	// login is the kubeconfig of its service account.
	login string
}

func startArgoCD(t *testing.T, c *cluster, b *backend, namespace string, checks healthChecks, flags ...string) *argoCD {
	settings := map[string]string{"kustomize.buildOptions": "--enable-alpha-plugins --enable-exec"}
	maps.Copy(settings, checks)
	c.createNamespace(t, namespace)
	for _, o := range parse(t, readFile(t, "testdata/argocd.yaml")) {
		o.SetNamespace(namespace)
		if o.GetName() == "argocd-cm" {
			must(t, unstructured.SetNestedStringMap(o.Object, settings, "data"))
		}
		c.apply(t, o)
	}
	a := &argoCD{c, b, namespace, c.playGitOpsRights(t, namespace)}
	serve(t, "controller-"+namespace, b.as("argocd-application-controller", "KUBECONFIG="+a.login), "argocd",
		slices.Concat(a.connectionFlags(), flags, []string{"--metrics-port", newPort(), "--persist-resource-health", "--repo-server-timeout-seconds", "300"})...)
	return a
}

func (a *argoCD) connectionFlags() []string {
	return []string{"--namespace", a.namespace, "--redis", a.redis, "--repo-server", a.repoServer, "--repo-server-plaintext"}
}

func (a *argoCD) application(t *testing.T, name string) *object {
	t.Helper()
	return a.get(t, applications, a.namespace, name)
}

const refreshAnnotation = "argocd.argoproj.io/refresh"

// refresh returns once the controller has compared each Application afresh, or it is gone.
func (a *argoCD) refresh(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		must(t, ignoreRaces(a.patch(applications, a.namespace, name, fmt.Sprintf("metadata: {annotations: {%s: normal}}", refreshAnnotation))))
	}
	for _, name := range names {
		await(t, "a refresh of "+name, func() error {
			app := a.application(t, name)
			return expect("the request", text(app, "metadata", "annotations", refreshAnnotation), "")
		})
	}
}

func health(app *object) string { return text(app, "status", "health", "status") }

func syncStatus(app *object) string { return text(app, "status", "sync", "status") }

func operationPhase(app *object) string { return text(app, "status", "operationState", "phase") }

// managed is what an Application says of one of its objects.
func managed(app *object, kind, name string) *object {
	for _, entry := range entries(app, "status", "resources") {
		if text(entry, "kind") == kind && text(entry, "name") == name {
			return entry
		}
	}
	return nil
}

// comparisonError is why an Application cannot render.
func comparisonError(app *object) string {
	for _, condition := range entries(app, "status", "conditions") {
		if text(condition, "type") == "ComparisonError" {
			return text(condition, "message")
		}
	}
	return ""
}
