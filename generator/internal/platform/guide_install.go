package platform

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// GetTools is the first step of every install. What is said next belongs to it.
func (g *Guide) GetTools() {
	g.Step("Get the tools")
	product, architecture := "OpenShift", g.Architecture
	if g.Distribution == spec.OKD {
		product = "OKD"
	}
	if g.Workers.Architecture != g.Architecture {
		architecture = "multi-architecture"
	}
	g.Say("Put `oc` and the `openshift-install` of %s %s (%s release) on your PATH. The installer decides which release you get.", product, g.Version, architecture)
	g.Run("openshift-install version")
	if g.FIPS {
		g.Say("For FIPS, run the installer on a RHEL machine that is itself in FIPS mode. " +
			"From 4.16 that takes the build `openshift-install-fips`: put it on your PATH under the name `openshift-install`.")
	}
	if len(g.Mirrors.List) > 0 {
		g.Say("Mirror the release first. If a mirror asks for a login, the file given to `--pull-secret` must hold it.")
	}
}

// CopyInputs is the step that fills WorkDir. The inputs are words for cp.
func (g *Guide) CopyInputs(inputs string) {
	g.Step("Give the installer a copy")
	g.Say("It deletes the files that it reads. Keep `%s/` afterwards: it holds the cluster's credentials. Start any new attempt from a new copy.", WorkDir)
	g.Run("mkdir -m 700 " + WorkDir + " && cp " + inputs + " " + WorkDir + "/")
}

// CreateCluster is the step of an install whose machines the installer makes itself.
// The additions are commands that give it more, once it has written its own manifests.
func (g *Guide) CreateCluster(additions ...string) {
	g.Step("Create the cluster")
	g.Run(append(g.WriteManifests(additions...), "openshift-install create cluster --dir "+WorkDir)...)
	g.Say("If that times out, keep waiting with:")
	g.Run("openshift-install wait-for install-complete --dir " + WorkDir)
}

// WriteManifests returns the commands that put the installer's manifests, and the folder's own, in WorkDir.
func (g *Guide) WriteManifests(additions ...string) []string {
	commands := append([]string{"openshift-install create manifests --dir " + WorkDir}, additions...)
	if g.OverlayFile != "" {
		g.Say("The extra manifest turns on the overlay network that Windows nodes join. It cannot be changed once the cluster runs.")
		commands = append(commands, "cp "+g.OverlayFile+" "+WorkDir+"/manifests/")
	}
	return commands
}

// LogIn is the last step of every install.
func (g *Guide) LogIn() {
	g.Step("Log in")
	g.Run(`export KUBECONFIG="$PWD/`+WorkDir+`/auth/kubeconfig"`, "oc get nodes")
	g.Say("The console is https://console-openshift-console.apps.%s. The password of `kubeadmin` is in `%s/auth/kubeadmin-password`.", g.Cluster.Domain(), WorkDir)
}

// FindZones says how to give a platform's entry its zones, if a pool has none.
func (g *Guide) FindZones(key string) {
	if slices.ContainsFunc(g.AllPools, func(pool *spec.Pool) bool { return pool.Shares[0].Zone == "" }) {
		g.Say("Set `platform.%s.zones` to the zones in the last column of:", key)
		g.Run(FindZones)
	}
}
