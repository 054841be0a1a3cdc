package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const managedByLabel = "argocd.argoproj.io/managed-by"

// controllerAccount is what the GitOps operator calls the service account of an Argo CD named after its namespace.
func controllerAccount(namespace string) string { return namespace + "-argocd-application-controller" }

// playGitOpsRights gives an Argo CD the rights that OpenShift GitOps would, and returns a kubeconfig for its service account.
func (c *cluster) playGitOpsRights(t *testing.T, argoNamespace string) string {
	account, roles := controllerAccount(argoNamespace), parse(t, readFile(t, "testdata/rights/gitops.yaml"))
	everywhere, managed := roles[0], roles[1]
	everywhere.SetName(account)
	must(t, c.grant(argoNamespace, everywhere))

	// copied has the version of admin that each namespace last got.
	copied := map[types.UID]string{}
	var admin *object
	c.play(t, namespaces, func(namespace *object) (err error) {
		if namespace.GetName() == argoNamespace {
			admin, err = c.client.Resource(clusterRoles).Get(t.Context(), "admin", metav1.GetOptions{})
		} else if namespace.GetLabels()[managedByLabel] != argoNamespace {
			return nil
		}
		if err != nil || admin == nil || copied[namespace.GetUID()] == admin.GetResourceVersion() {
			return err
		}
		copied[namespace.GetUID()] = admin.GetResourceVersion()
		role := managed.DeepCopy()
		role.SetName(account)
		role.SetNamespace(namespace.GetName())
		aggregated, _ := field(admin, "rules").([]any)
		role.Object["rules"] = slices.Concat(role.Object["rules"].([]any), aggregated)
		return c.grant(argoNamespace, role)
	})
	await(t, "Argo CD's rights in its own namespace", func() error {
		allowed, err := c.may(argoNamespace, account, argoNamespace, "create", "", "secrets")
		return errors.Join(err, expect("allowed", allowed, true))
	})
	return c.logIn(t, argoNamespace, account)
}

// grant applies a role, and binds it to the controller of an Argo CD.
func (c *cluster) grant(argoNamespace string, role *object) error {
	binding := &object{Object: map[string]any{
		"apiVersion": role.GetAPIVersion(), "kind": role.GetKind() + "Binding",
		"roleRef":  map[string]any{"apiGroup": clusterRoles.Group, "kind": role.GetKind(), "name": role.GetName()},
		"subjects": []any{map[string]any{"kind": "ServiceAccount", "namespace": argoNamespace, "name": controllerAccount(argoNamespace)}},
	}}
	binding.SetName(role.GetName())
	binding.SetNamespace(role.GetNamespace())
	if err := c.send(role); err != nil {
		return err
	}
	return c.send(binding)
}

// logIn creates a service account, and returns a kubeconfig with its token.
func (c *cluster) logIn(t *testing.T, namespace, account string) string {
	metadata := fmt.Sprintf("metadata: {name: %s, namespace: %s}", account, namespace)
	c.apply(t, parse(t, fmt.Appendf(nil, "{apiVersion: v1, kind: ServiceAccount, %s}", metadata))...)
	request := parse(t, fmt.Appendf(nil, "{apiVersion: authentication.k8s.io/v1, kind: TokenRequest, %s, spec: {expirationSeconds: 7200}}", metadata))
	issued, err := c.client.Resource(serviceAccounts).Namespace(namespace).Create(t.Context(), request[0], metav1.CreateOptions{}, "token")
	must(t, err)
	return c.writeKubeconfig(t, text(issued, "status", "token"))
}

// playGitOpsSettings copies an ArgoCD resource's extraConfig to argocd-cm.
func (c *cluster) playGitOpsSettings(t *testing.T) {
	c.play(t, argoCDs, func(instance *object) error {
		settings, err := json.Marshal(map[string]any{"data": field(instance, "spec", "extraConfig")})
		if err != nil {
			return err
		}
		return c.patch(configMaps, instance.GetNamespace(), "argocd-cm", string(settings))
	})
}
