package argocd

import (
	"embed"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// healthScripts are named <group>_<Kind>.lua. They use none of Lua's libraries, which Argo CD leaves closed.
//
//go:embed health/*.lua
var healthScripts embed.FS

// Instance is the part of the GitOps operator's ArgoCD resource that virtwave writes.
type Instance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              InstanceSpec `json:"spec"`
}

// InstanceSpec configures an Argo CD.
type InstanceSpec struct {
	// ExtraConfig is copied to argocd-cm. Being a map, it merges with the user's own entries,
	// where the list resourceHealthChecks would replace them.
	ExtraConfig map[string]string `json:"extraConfig"`
}

// HealthChecks returns the fields that add virtwave's health checks to the Argo CD that applies objects as the service account.
// The operator names that account after its ArgoCD resource; any other Argo CD is configured through argocd-cm.
func HealthChecks(namespace, serviceAccount string) bundle.Body {
	if name, ok := strings.CutSuffix(serviceAccount, "-argocd-application-controller"); ok {
		return &Instance{
			TypeMeta:   metav1.TypeMeta{APIVersion: Group + "/v1beta1", Kind: "ArgoCD"},
			ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: namespace},
			Spec:       InstanceSpec{ExtraConfig: healthSettings()},
		}
	}
	return &corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{Name: "argocd-cm", Namespace: namespace},
		Data:       healthSettings(),
	}
}

func healthSettings() map[string]string {
	settings := map[string]string{}
	files, _ := healthScripts.ReadDir("health")
	for _, file := range files {
		script, _ := healthScripts.ReadFile("health/" + file.Name())
		settings["resource.customizations.health."+strings.TrimSuffix(file.Name(), ".lua")] = string(script)
	}
	return settings
}
