package workload

import (
	"fmt"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func TestSyncRBAC(t *testing.T) {
	const (
		quota  = "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}}"
		secret = "{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: other}}"
		early  = "{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a, annotations: {argocd.argoproj.io/sync-wave: '-1'}}}"
		clone  = "spec: {source: {pvc: {namespace: images, name: base}}}"
		disk   = "{apiVersion: cdi.kubevirt.io/v1beta1, kind: DataVolume, metadata: {name: a}, " + clone + "}"
		vm     = "{apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: a}, spec: {dataVolumeTemplates: [{metadata: {name: a}, " +
			clone + "}], template: {spec: {volumes: [{name: sa, serviceAccount: {serviceAccountName: robot}}]}}}}"
		argo = " to openshift-gitops-argocd-application-controller"
	)
	for _, c := range []struct{ gitops, fields, resources, want string }{
		{"", "", quota, "shop/shop-sync-resourcequotas in wave 1" + argo},
		{"", "createNamespace: false,", quota, "shop/shop-sync-resourcequotas in wave 1" + argo + ", kept"},
		{"", "", secret, "other/shop-sync-secrets in wave 1" + argo},
		{"", "", secret + ", {apiVersion: v1, kind: Namespace, metadata: {name: other}}", "other/shop-sync-secrets in wave 4" + argo + ", kept"},
		{"", "", secret + ", {apiVersion: v1, kind: Namespace, metadata: {name: other, labels: {argocd.argoproj.io/managed-by: openshift-gitops}}}", ""},
		{"", "", early, "/shop-sync-runtimeclasses.node.k8s.io in wave -1" + argo},
		{"", "", disk, "images/clone-for.shop in wave 4" + argo},
		{"", "", vm, "images/clone-for.shop in wave 4 to robot"},
		{"namespace: team", "", quota + ", " + disk, ""},
		{"project: team", "", quota, ""},
		{"server: 'https://api.example.com:6443'", "", quota, ""},
	} {
		text := fmt.Sprintf("{apiVersion: %s, kind: Workload, metadata: {name: shop}, spec: {gitops: {repoURL: 'https://example.com/a', %s}, %s resources: [%s]}}",
			spec.APIVersion, c.gitops, c.fields, c.resources)
		loader := platforms.NewLoader(spec.Loader{Diags: &diag.List{}, Stdin: strings.NewReader(text)})
		w, b := loader.Paths([]string{"-"})[0].(*spec.Workload), &bundle.Bundle{}
		Build(w, w.Groups, b, w.Diags)
		got := ""
		for _, o := range b.Objects {
			if binding, ok := o.Body.(*rbacv1.RoleBinding); ok {
				got += fmt.Sprintf("%s/%s in wave %d to %s", binding.Namespace, binding.Name, o.Wave, binding.Subjects[0].Name)
				if o.Protected {
					got += ", kept"
				}
			}
		}
		if got != c.want {
			t.Errorf("%s\ngot  %q\nwant %q", text, got, c.want)
		}
	}
}
