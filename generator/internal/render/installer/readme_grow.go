package installer

import (
	"path"
	"path/filepath"
	"slices"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/shell"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func (g *guide) joinExisting() {
	g.step("Log in")
	g.say("The spec has no `baseDomain`, so the cluster must exist already. Log in to it as an administrator with `oc login`, and check that it is the right one:")
	g.run("oc whoami --show-server")
	if hasOverlay(g.ClusterSpec) {
		g.step("Turn on the overlay network for Windows")
		g.say("Skip this if the cluster has it already: it cannot be changed once it runs.")
		g.run("oc patch networks.operator.openshift.io cluster --type merge --patch-file " + overlayFile(g.ClusterSpec))
	}
}

func (g *guide) joinROSA() {
	name := g.cluster.Metadata.Name
	g.step("Log in")
	g.say("The cluster must exist already; `rosa create cluster` makes one. The last command prints an `oc login` line: run that too.")
	g.run("rosa login", "rosa describe cluster --cluster "+name, "rosa create admin --cluster "+name)
	if len(g.AllPools) == 0 {
		return
	}
	g.step("Create the machine pools")
	g.say("ROSA's machines are not Kubernetes objects, so Argo CD cannot deliver them. Run the script, which is safe to run again:")
	g.run("./" + rosaScriptFile)
	g.say("Or, if Terraform is to own the pools, run this in its place, with RHCS_TOKEN set. It asks for the ID that `rosa describe cluster` printed.")
	g.run("tofu -chdir=terraform init", "tofu -chdir=terraform apply")
}

// grow takes the running cluster to what the rest of the spec says.
func (g *guide) grow() {
	g.findMachineIDs()
	g.giveWindowsKey()
	switch {
	case g.GitOps != nil:
		g.installGitOps()
		g.applyRoot()
	case len(g.Operators)+len(g.Resources) > 0 || len(g.AllPools) > 0 && !g.IsROSA():
		g.step("Apply the rest of the spec")
		g.say("Set SPEC to the spec's file. Run this again until it succeeds, as an operator's kinds exist only once it is installed.")
		g.run(`virtwave render "${SPEC:?}" --select resources | oc apply -f -`)
	}
}

func (g *guide) findMachineIDs() {
	if g.Platform.AWS == nil || g.IsROSA() || len(g.AllPools) == 0 {
		return
	}
	g.step("Tell the spec about this cluster")
	g.say("The pools' MachineSets need the id that the installer made up, which is new with every install. Set `platform.aws.infraID` to:")
	g.run(cluster.FindInfraID)
	if slices.ContainsFunc(g.AllPools, func(pool *spec.Pool) bool { return pool.OS != spec.Windows }) {
		g.say("Set `platform.aws.ami` to:")
		g.run(cluster.FindAMI)
	}
	if g.HasWindowsPool() {
		g.say("Set the `ami` of each Windows pool to an image of this region, such as:")
		g.run(cluster.FindWindowsAMI(g.Platform.AWS.Region))
	}
}

func (g *guide) giveWindowsKey() {
	if g.Operators[spec.OperatorWindows] == nil {
		return
	}
	namespace := cluster.OperatorNamespace(g.cluster, spec.OperatorWindows)
	g.step("Give the Windows operator its key")
	g.say("It sets up Windows nodes over SSH, with a key of its own that never goes into git. Changing the key later recreates every Windows machine.")
	g.run("ssh-keygen -t ecdsa -m PEM -N '' -f windows-key.pem",
		"oc create namespace "+namespace+" --dry-run=client -o yaml | oc apply -f -",
		"oc create secret generic cloud-private-key -n "+namespace+" --from-file=private-key.pem=windows-key.pem")
	g.say("If a Windows node later fails to join, look for its pending request with `oc get csr`, and approve that one alone with `oc adm certificate approve NAME`.")
}

func (g *guide) installGitOps() {
	if g.GitOps.Server != kube.InCluster {
		g.step("Register the cluster with Argo CD")
		g.say("The spec's Applications run in another cluster's Argo CD. Register this cluster there with `argocd cluster add`, and log in to that one for the next step.")
		return
	}
	g.step("Install OpenShift GitOps")
	if g.Distribution == spec.OKD {
		g.say("On OKD the operator comes from the catalog `okderators`, which you must add first: see https://github.com/okd-project/okderators-catalog-index.")
	}
	g.run("oc apply -f "+bootstrapFile,
		"until oc get deployment openshift-gitops-server -n openshift-gitops; do sleep 10; done",
		"oc rollout status deployment openshift-gitops-server -n openshift-gitops")
	if g.GitOps.Namespace != "openshift-gitops" {
		g.say("The spec's Applications go in the namespace %s, so create an Argo CD there that may manage the cluster.", g.GitOps.Namespace)
	}
}

func (g *guide) applyRoot() {
	g.step("Apply the root Application")
	if g.GitOps.Delivery == spec.DeliveryPlugin {
		g.say("Argo CD needs virtwave's config management plugin first.")
	}
	g.say("Run this at the root of the repository that `gitops.repoURL` names, with SPEC set to the spec's file. If the repository is private, give Argo CD its credentials first.")
	specs, trees := g.deliveredSpecs()
	g.run(`virtwave render "${SPEC:?}"`+specs+" -o .",
		`git add -- "$SPEC"`+specs+" "+shell.Command(trees...),
		"git commit -m "+shell.Word("Render "+g.cluster.Metadata.Name)+" && git push")
	if g.GitOps.Server == kube.InCluster && *g.ConfigureArgoCD && g.GitOps.Layout != spec.LayoutSingle {
		g.say("Give Argo CD its health checks and rights first, so that even the first sync runs in order. This must be server-side, or it would replace the rest of your ArgoCD resource.")
		g.run(`virtwave render "${SPEC:?}" --select argocd | oc apply --server-side --force-conflicts -f -`)
	}
	g.say("Then hand the cluster over to Argo CD, and watch the Applications become Synced and Healthy:")
	g.run("oc apply -f "+shell.Word(path.Join(g.GitOps.Path, argocd.RootDir, "application.yaml")),
		"oc get applications.argoproj.io -n "+g.GitOps.Namespace)
}

// deliveredSpecs returns the listed Workloads' files as further words of a command, and every tree that the root Application leads to.
// The Cluster's own tree holds only a Workload's root Application, which would point at nothing.
func (g *guide) deliveredSpecs() (words string, trees []string) {
	trees = []string{g.GitOps.Path}
	for _, w := range g.cluster.Workloads {
		file, err := filepath.Rel(filepath.Dir(g.cluster.Location().File), w.Location().File)
		if own := w.Spec.GitOps; err == nil && own != nil && own.RepoURL == g.GitOps.RepoURL {
			words += ` "$(dirname -- "$SPEC")"/` + shell.Word(filepath.ToSlash(file))
			trees = append(trees, own.Path)
		}
	}
	return words, trees
}
