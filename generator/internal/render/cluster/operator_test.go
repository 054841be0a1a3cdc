package cluster_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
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

func TestNFDIsToldItsImageOnlyWhereItCannotPickOne(t *testing.T) {
	const image = `"image":"registry.redhat.io/openshift4/ose-node-feature-discovery`
	for settings, want := range map[string]string{
		`version: "4.14"`:                    image + `:v4.14",`,
		`version: 4.16.9`:                    image + `-rhel9:v4.16",`,
		`version: "4.17"`:                    "",
		`version: "4.16", distribution: okd`: "",
	} {
		var built bundle.Bundle
		cluster.Build(platformtest.Cluster(t, `{`+settings+`, platform: {none: {}}, operators: {nfd: {}}}`), nil, &built)
		got, _ := kube.JSON(built.Objects[len(built.Objects)-1].Body)
		if !strings.Contains(string(got), `"operand":{`+want+`"servicePort"`) {
			t.Errorf("%s: got %s", settings, got)
		}
	}
}
