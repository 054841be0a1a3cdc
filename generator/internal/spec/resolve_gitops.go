package spec

import (
	"cmp"
	"path"

	"virtwave.dev/virtwave/generator/internal/kube"
)

const defaultArgoNamespace = "openshift-gitops"

func (g *GitOps) resolve(name string) {
	g.Revision = cmp.Or(g.Revision, "main")
	g.Path = treePath(g.Path, name)
	g.Namespace = cmp.Or(g.Namespace, defaultArgoNamespace)
	g.Project = cmp.Or(g.Project, "default")
	g.Server = cmp.Or(g.Server, kube.InCluster)
	g.Name = cmp.Or(g.Name, name)
	g.AutoSync = cmp.Or(g.AutoSync, new(true))
	g.Delivery = cmp.Or(g.Delivery, DeliveryRendered)
	g.Layout = cmp.Or(g.Layout, LayoutLayers)
	g.ServiceAccount = cmp.Or(g.ServiceAccount, controllerAccount(g.Namespace))
}

func treePath(written, name string) string { return path.Clean(cmp.Or(written, "rendered/"+name)) }

// controllerAccount follows upstream's manifests in its usual namespace, and the operator's naming elsewhere.
func controllerAccount(namespace string) string {
	if namespace == "argocd" {
		return "argocd-application-controller"
	}
	return namespace + "-argocd-application-controller"
}

// ArgoCD returns the namespace and service account of the Argo CD that applies the objects.
// Without gitops that is the default one of OpenShift GitOps.
func (c *Common) ArgoCD() (namespace, serviceAccount string) {
	if c.GitOps == nil {
		return defaultArgoNamespace, controllerAccount(defaultArgoNamespace)
	}
	return c.GitOps.Namespace, c.GitOps.ServiceAccount
}

// TreePath returns the folder of a spec's tree, relative to the repository.
func TreePath(s Spec) string {
	if settings := s.Shared().GitOps; settings != nil {
		return settings.Path
	}
	return treePath("", s.Head().Metadata.Name)
}
