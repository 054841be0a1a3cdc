package rights

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestLacking(t *testing.T) {
	const route = "route.openshift.io/v1, kind: Route"
	for _, c := range []struct{ object, asAdmin, elsewhere string }{
		{"v1, kind: ConfigMap", "", ""},
		{"operators.coreos.com/v1alpha1, kind: Subscription", "", ""},
		{"v1, kind: Secret", "", "secrets"},
		{"kubevirt.io/v1, kind: VirtualMachine", "", "virtualmachines"},
		{"v1, kind: Endpoints", "endpoints", "endpoints"},
		{"v1, kind: ResourceQuota", "resourcequotas", "resourcequotas"},
		{"argoproj.io/v1alpha1, kind: Rollout", "rollouts", "rollouts"},
		{"kubevirt.io/v1, kind: VirtualMachineInstanceMigration", "virtualmachineinstancemigrations", "virtualmachineinstancemigrations"},
		{"serving.knative.dev/v1, kind: Service", "services", "services"},
		{"example.com/v1, kind: Sandbox", "sandboxs sandboxes", "sandboxs sandboxes"},
		{"gateway.networking.k8s.io/v1, kind: Gateway", "gateways", "gateways"},
		{route, "", "routes"},
		{route + ", spec: {host: a.example.com}", customHost, "routes " + customHost},
		{route + ", spec: {tls: {destinationCACertificate: text}}", "", "routes " + customHost},
	} {
		body := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte("{apiVersion: "+c.object+"}"), &body.Object); err != nil {
			t.Fatal(err)
		}
		for isAdmin, want := range map[bool]string{true: c.asAdmin, false: c.elsewhere} {
			if got := strings.Join(Lacking(body, isAdmin), " "); got != want {
				t.Errorf("%s, as admin %t: lacks %q, want %q", c.object, isAdmin, got, want)
			}
		}
	}
}
