package cluster_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
)

func TestGitOpsBootstrap(t *testing.T) {
	for distribution, subscription := range map[string]string{
		"ocp": `"channel":"latest","installPlanApproval":"Automatic","name":"openshift-gitops-operator","source":"redhat-operators"`,
		"okd": `"channel":"alpha","installPlanApproval":"Automatic","name":"gitops-operator","source":"okderators"`,
	} {
		objects := cluster.GitOpsBootstrap(platformtest.Cluster(t, `{distribution: `+distribution+`, version: "4.18", platform: {none: {}}}`))
		// The operator supports only a group that watches every namespace.
		for i, want := range []string{`"kind":"Namespace"`, `"spec":{}`, subscription} {
			if got, _ := kube.JSON(objects[i]); !strings.Contains(string(got), want) {
				t.Errorf("%s: %s lacks %s", distribution, got, want)
			}
		}
	}
}
