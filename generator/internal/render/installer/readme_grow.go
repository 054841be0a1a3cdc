package installer

import (
	"path"
	"path/filepath"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/platform/platforms"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/shell"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (g *guide) joinExisting() {
	g.Step("Log in")
	g.Say("The spec has no `baseDomain`, so the cluster must exist already. Log in to it as an administrator with `oc login`, and check that it is the right one:")
	g.Run("oc whoami --show-server")
	if g.OverlayFile != "" {
		g.Step("Turn on the overlay network for Windows")
		g.Say("Skip this if the cluster has it already: it cannot be changed once it runs.")
		g.Run("oc patch networks.operator.openshift.io cluster --type merge --patch-file " + g.OverlayFile)
	}
}

// grow takes the running cluster to what the rest of the spec says.
func (g *guide) grow() {
	g.findMachineIDs()
	g.giveWindowsKey()
	switch {
	case g.GitOps != nil:
		g.installGitOps()
		g.applyRoot()
	case len(g.Operators)+len(g.Resources) > 0 || len(g.AllPools) > 0 && !g.IsManaged():
		g.Step("Apply the rest of the spec")
		g.Say("Set SPEC to the spec's file. Run this again until it succeeds, as an operator's kinds exist only once it is installed.")
		g.Run(`virtwave render "${SPEC:?}" --select resources | oc apply -f -`)
	}
}

func (g *guide) findMachineIDs() {
	sets := g.on.MachineSets()
	if sets == nil || len(g.AllPools) == 0 {
		return
	}
	g.Step("Tell the spec about this cluster")
	g.Say("The pools' MachineSets need the id that the installer made up, which is new with every install. Set `platform.%s.infraID` to:",
		platforms.KeyOf(g.Cluster))
	g.Run(platform.FindInfraID)
	sets.Guide(g.Guide)
}

func (g *guide) giveWindowsKey() {
	if g.Operators[spec.OperatorWindows] == nil {
		return
	}
	namespace := cluster.OperatorNamespace(g.Cluster, spec.OperatorWindows)
	g.Step("Give the Windows operator its key")
	g.Say("It sets up Windows nodes over SSH, with a key of its own that never goes into git. Changing the key later recreates every Windows machine.")
	g.Run("ssh-keygen -t ecdsa -m PEM -N '' -f windows-key.pem",
		"oc create namespace "+namespace+" --dry-run=client -o yaml | oc apply -f -",
		"oc create secret generic cloud-private-key -n "+namespace+" --from-file=private-key.pem=windows-key.pem")
	g.Say("If a Windows node later fails to join, look for its pending request with `oc get csr`, and approve that one alone with `oc adm certificate approve NAME`.")
}

func (g *guide) installGitOps() {
	if g.GitOps.Server != kube.InCluster {
		g.Step("Register the cluster with Argo CD")
		g.Say("The spec's Applications run in another cluster's Argo CD. Register this cluster there with `argocd cluster add`, and log in to that one for the next step.")
		return
	}
	g.Step("Install OpenShift GitOps")
	if g.Distribution == spec.OKD {
		g.Say("On OKD the operator comes from the catalog `okderators`, which you must add first: see https://github.com/okd-project/okderators-catalog-index.")
	}
	g.Run("oc apply -f "+bootstrapFile,
		"until oc get deployment openshift-gitops-server -n openshift-gitops; do sleep 10; done",
		"oc rollout status deployment openshift-gitops-server -n openshift-gitops")
	if g.GitOps.Namespace != "openshift-gitops" {
		g.Say("The spec's Applications go in the namespace %s, so create an Argo CD there that may manage the cluster.", g.GitOps.Namespace)
	}
}

func (g *guide) applyRoot() {
	g.Step("Apply the root Application")
	if g.GitOps.Delivery == spec.DeliveryPlugin {
		g.Say("Argo CD needs virtwave's config management plugin first.")
	}
	g.Say("Run this at the root of the repository that `gitops.repoURL` names, with SPEC set to the spec's file. If the repository is private, give Argo CD its credentials first.")
	specs, trees := g.deliveredSpecs()
	g.Run(`virtwave render "${SPEC:?}"`+specs+" -o .",
		`git add -- "$SPEC"`+specs+" "+shell.Command(trees...),
		"git commit -m "+shell.Word("Render "+g.Cluster.Metadata.Name)+" && git push")
	if g.GitOps.Server == kube.InCluster && *g.ConfigureArgoCD && g.GitOps.Layout != spec.LayoutSingle {
		g.Say("Give Argo CD its health checks and rights first, so that even the first sync runs in order. This must be server-side, or it would replace the rest of your ArgoCD resource.")
		g.Run(`virtwave render "${SPEC:?}" --select argocd | oc apply --server-side --force-conflicts -f -`)
	}
	g.Say("Then hand the cluster over to Argo CD, and watch the Applications become Synced and Healthy:")
	g.Run("oc apply -f "+shell.Word(path.Join(g.GitOps.Path, argocd.RootDir, "application.yaml")),
		"oc get applications.argoproj.io -n "+g.GitOps.Namespace)
}

// deliveredSpecs returns the listed Workloads' files as further words of a command, and every tree that the root Application leads to.
// The Cluster's own tree holds only a Workload's root Application, which would point at nothing.
func (g *guide) deliveredSpecs() (words string, trees []string) {
	trees = []string{g.GitOps.Path}
	for _, w := range g.Cluster.Workloads {
		file, err := filepath.Rel(filepath.Dir(g.Cluster.Location().File), w.Location().File)
		if own := w.Spec.GitOps; err == nil && own != nil && own.RepoURL == g.GitOps.RepoURL {
			words += ` "$(dirname -- "$SPEC")"/` + shell.Word(filepath.ToSlash(file))
			trees = append(trees, own.Path)
		}
	}
	return words, trees
}
