// Package machineapi holds virtwave's MachineSets to the admission webhooks of the Machine API operator, whose own code
// runs here. It is a module of its own, since that code needs a newer Kubernetes than Argo CD's.
package machineapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/go-logr/logr"
	configv1 "github.com/openshift/api/config/v1"
	"github.com/openshift/api/features"
	"github.com/openshift/machine-api-operator/pkg/webhooks"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/component-base/featuregate"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// platforms are by the kind of their providerSpec.
var platforms = map[string]configv1.PlatformType{
	"AWSMachineProviderConfig":   configv1.AWSPlatformType,
	"AzureMachineProviderSpec":   configv1.AzurePlatformType,
	"GCPMachineProviderSpec":     configv1.GCPPlatformType,
	"VSphereMachineProviderSpec": configv1.VSpherePlatformType,
}

// cluster is the webhooks of a cluster on one platform.
type cluster struct{ defaulter, validator *admission.Webhook }

// newCluster serves, on loopback, the two objects that the webhooks read as they start.
func newCluster(t *testing.T, platform configv1.PlatformType) cluster {
	t.Helper()
	log.SetLogger(logr.Discard())
	served := map[string]any{
		"infrastructures": configv1.Infrastructure{Status: configv1.InfrastructureStatus{
			InfrastructureName: "default-a1b2c",
			PlatformStatus:     &configv1.PlatformStatus{Type: platform, AWS: &configv1.AWSPlatformStatus{Region: "us-east-2"}},
		}},
		"dnses": configv1.DNS{Spec: configv1.DNSSpec{PublicZone: &configv1.DNSZone{}}},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(served[path.Base(path.Dir(r.URL.Path))])
	}))
	defer server.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(kubeconfig, fmt.Appendf(nil, `{apiVersion: v1, kind: Config, current-context: a,
  contexts: [{name: a, context: {cluster: a}}], clusters: [{name: a, cluster: {server: %q}}]}`, server.URL), 0o600))
	t.Setenv("KUBECONFIG", kubeconfig)

	// The installer makes this, and the webhook warns of a set that names another.
	credentials := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: "openshift-machine-api", Name: strings.ToLower(string(platform)) + "-cloud-credentials",
	}}
	gates := featuregate.NewFeatureGate()
	must(t, gates.Add(map[featuregate.Feature]featuregate.FeatureSpec{
		featuregate.Feature(features.FeatureGateVSphereHostVMGroupZonal): {Default: true},
		featuregate.Feature(features.FeatureGateVSphereMultiDisk):        {Default: true},
	}))
	defaulter, err := webhooks.NewMachineSetDefaulter()
	must(t, err)
	validator, err := webhooks.NewMachineSetValidator(fake.NewClientBuilder().WithObjects(credentials).Build(), gates)
	must(t, err)
	return cluster{defaulter, validator}
}

func newClusters(t *testing.T) map[string]cluster {
	t.Helper()
	byKind := map[string]cluster{}
	for kind, platform := range platforms {
		byKind[kind] = newCluster(t, platform)
	}
	return byKind
}

// verdict is what the webhooks make of a request.
type verdict struct {
	// stored is the MachineSet with its defaults, and refusal is "" if it is let in.
	stored   []byte
	refusal  string
	warnings []string
}

func (c cluster) create(t *testing.T, set []byte) verdict {
	t.Helper()
	defaulted := c.defaulter.Handle(t.Context(), request(admissionv1.Create, set, nil))
	if !defaulted.Allowed {
		return verdict{refusal: defaulted.Result.Message}
	}
	if len(defaulted.Patches) > 0 {
		patch, err := jsonpatch.DecodePatch(defaulted.Patch)
		must(t, err)
		set, err = patch.Apply(set)
		must(t, err)
	}
	return c.validate(t, request(admissionv1.Create, set, nil))
}

// update gets no defaults, as on a cluster.
func (c cluster) update(t *testing.T, old, set []byte) verdict {
	t.Helper()
	return c.validate(t, request(admissionv1.Update, set, old))
}

func (c cluster) validate(t *testing.T, asked admission.Request) verdict {
	answer := c.validator.Handle(t.Context(), asked)
	if !answer.Allowed {
		return verdict{refusal: answer.Result.Message}
	}
	return verdict{stored: asked.Object.Raw, warnings: answer.Warnings}
}

func request(operation admissionv1.Operation, set, old []byte) admission.Request {
	return admission.Request{AdmissionRequest: admissionv1.AdmissionRequest{
		Operation: operation, Object: runtime.RawExtension{Raw: set}, OldObject: runtime.RawExtension{Raw: old},
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
