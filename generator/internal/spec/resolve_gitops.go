package spec

import (
	"cmp"
	"path"

	"virtwave.dev/virtwave/generator/internal/document"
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

// treeName is what a spec's folder and root Application are called by default.
func treeName(name, target string) string {
	if target == "" {
		return name
	}
	return name + "-" + target
}

// PluginTreePath returns the tree's folder under the plugin. The targets share the spec's folder, so each has one below it.
func PluginTreePath(specDir, target string) string { return path.Join(specDir, target) }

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
	switch head, settings := s.Head(), s.Shared().GitOps; {
	case settings == nil:
		return treePath("", treeName(head.Metadata.Name, head.Target))
	case settings.Delivery == DeliveryPlugin:
		return PluginTreePath(settings.Path, head.Target)
	default:
		return settings.Path
	}
}

// ClusterOf returns the cluster that a spec's objects go to. It has no name if no one Cluster is known to be it.
func ClusterOf(s Spec) kube.Cluster {
	cluster := kube.Cluster{Server: kube.InCluster}
	if g := s.Shared().GitOps; g != nil {
		cluster.Server = kube.CanonicalServer(g.Server)
	}
	if home := HomeOf(s); home != nil {
		cluster.Name = home.Metadata.Name
	}
	return cluster
}

// HomeOf returns a Cluster itself, or the one that a Workload names or alone lists it. It is nil if there is none.
func HomeOf(s Spec) *Cluster {
	switch s := s.(type) {
	case *Cluster:
		return s
	case *Workload:
		if s.Cluster == nil && len(s.ListedBy) == 1 {
			return s.ListedBy[0]
		}
		return s.Cluster
	}
	return nil
}

// withOwnGitOps places a wholly inherited gitops in the spec's own file. A name or path that it lacks is then asked for
// there, and not in a Cluster or base that other specs share.
func withOwnGitOps(root *document.Node) *document.Node {
	body := root.At("spec")
	inherited := body.At("gitops")
	if inherited.Kind != document.Mapping || inherited.Origin() == root.Origin() {
		return root
	}
	own := body.Without("gitops").At("gitops").WithChildren(inherited.Children)
	own.Kind = document.Mapping
	return root.With(body.With(own))
}
