package e2e

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"
	clientapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"
)

// cluster is an API server that enforces RBAC, with no nodes. The tests are its administrator.
type cluster struct {
	url        string
	kubeconfig string
	client     dynamic.Interface
	mapper     *restmapper.DeferredDiscoveryRESTMapper
	// reported has, by UID, the name of the status that an object last got.
	reported sync.Map
}

func startCluster(t *testing.T) *cluster {
	if buildDir == "" {
		t.Skip("needs the servers and the network namespace that make e2e sets up")
	}
	const token = "e2e"
	dir, etcd, peer, port := t.TempDir(), "http://"+address(newPort()), "http://"+address(newPort()), newPort()
	keyFile, tokenFile := filepath.Join(dir, "key.pem"), filepath.Join(dir, "tokens.csv")
	key, err := keyutil.MakeEllipticPrivateKeyPEM()
	must(t, err)
	writeFile(t, keyFile, string(key))
	writeFile(t, tokenFile, token+",admin,admin,system:masters\n")

	serve(t, "etcd", nil, "etcd", "--unsafe-no-fsync", "--listen-client-urls", etcd, "--advertise-client-urls", etcd,
		"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default="+peer)
	serve(t, "kube-apiserver", nil, "kube-apiserver", "--etcd-servers", etcd, "--cert-dir", dir, "--token-auth-file", tokenFile,
		"--bind-address", loopback, "--advertise-address", loopback, "--secure-port", port, "--endpoint-reconciler-type", "none",
		"--service-account-key-file", keyFile, "--service-account-signing-key-file", keyFile, "--service-account-issuer", "https://issuer.invalid",
		"--service-cluster-ip-range", "172.30.0.0/16", "--enable-priority-and-fairness=false", "--authorization-mode", "RBAC",
		// Both count on controllers that do not run here.
		"--disable-admission-plugins", "ServiceAccount,StorageObjectInUseProtection")

	c := &cluster{url: "https://" + address(port)}
	c.kubeconfig = c.writeKubeconfig(t, token)
	config, err := clientcmd.BuildConfigFromFlags("", c.kubeconfig)
	must(t, err)
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	discoverer := discovery.NewDiscoveryClientForConfigOrDie(config)
	c.client, c.mapper = dynamic.NewForConfigOrDie(config), restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(discoverer))
	await(t, "kube-apiserver", func() error { return discoverer.RESTClient().Get().AbsPath("/readyz").Do(t.Context()).Error() })
	return c
}

func (c *cluster) writeKubeconfig(t *testing.T, token string) string {
	file := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, clientcmd.WriteToFile(clientapi.Config{
		Clusters:       map[string]*clientapi.Cluster{"e2e": {Server: c.url, InsecureSkipTLSVerify: true}},
		AuthInfos:      map[string]*clientapi.AuthInfo{"e2e": {Token: token}},
		Contexts:       map[string]*clientapi.Context{"e2e": {Cluster: "e2e", AuthInfo: "e2e"}},
		CurrentContext: "e2e",
	}, file))
	return file
}

// runOpenShift adds OpenShift's rights, and the controllers that aggregate roles and collect garbage.
// It comes after the CRDs, as the collector looks for new kinds only every 30 seconds.
func (c *cluster) runOpenShift(t *testing.T) {
	c.apply(t, parse(t, readFile(t, "testdata/rights/openshift.yaml"))...)
	serve(t, "kube-controller-manager", nil, "kube-controller-manager", "--kubeconfig", c.kubeconfig, "--secure-port", "0",
		"--leader-elect=false", "--controllers", "namespace-controller,garbage-collector-controller,clusterrole-aggregation-controller")
}

// may asks whether a service account has a right in a namespace. The resource may end in /subresource.
func (c *cluster) may(accountNamespace, account, namespace, verb, group, resource string) (bool, error) {
	resource, subresource, _ := strings.Cut(resource, "/")
	review, err := c.client.Resource(accessReviews).Create(context.Background(), &object{Object: map[string]any{
		"apiVersion": accessReviews.GroupVersion().String(), "kind": "SubjectAccessReview",
		"spec": map[string]any{
			"user": "system:serviceaccount:" + accountNamespace + ":" + account, "groups": []any{"system:authenticated"},
			"resourceAttributes": map[string]any{
				"namespace": namespace, "verb": verb, "group": group, "resource": resource, "subresource": subresource,
			},
		},
	}}, metav1.CreateOptions{})
	return field(review, "status", "allowed") == true, err
}
