package argocd

import (
	"embed"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
)

// healthScripts are named <group>_<Kind>.lua. Of the Lua libraries they use only os.date and os.time, as Argo CD leaves
// the string library closed. Timestamps in UTC sort as text, which is how they tell the age of a condition.
// Argo CD's os.date prints any given time as local, even after "!", so they pass it the UTC clock read as local time.
//
//go:embed health/*.lua
var healthScripts embed.FS

// HealthChecks returns the fields that add virtwave's health checks to the Argo CD that applies objects as the service account.
// The operator names that account after its ArgoCD resource; any other Argo CD is configured through argocd-cm.
func HealthChecks(namespace, serviceAccount string) kube.Body {
	if name, ok := strings.CutSuffix(serviceAccount, "-argocd-application-controller"); ok {
		return apis.New("argoproj.io/v1beta1", "ArgoCD", namespace, name, apis.ArgoCDSpec{ExtraConfig: healthSettings()})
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
