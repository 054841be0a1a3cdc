package platform

import (
	"bytes"
	"fmt"
	"strings"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// WorkDir is the copy that the installer is given, since it deletes its inputs.
const WorkDir = "work"

// Guide is the README of the installer's folder: numbered steps of prose and commands.
type Guide struct {
	*spec.ClusterSpec
	Cluster *spec.Cluster
	// Config is install-config after its patches. It is absent for a cluster that is not installed from here.
	Config Setting
	// Documents are all the configs after their patches, by kind.
	Documents map[string]Setting
	// OverlayFile is the manifest of the Windows overlay network, or "" if there is none.
	OverlayFile string

	out   bytes.Buffer
	steps int
}

// NewGuide starts a guide with its title.
func NewGuide(c *spec.Cluster, documents map[string]Setting, overlayFile string) *Guide {
	g := &Guide{ClusterSpec: &c.Spec, Cluster: c, Config: documents[kube.InstallConfig.Kind], Documents: documents, OverlayFile: overlayFile}
	fmt.Fprintf(&g.out, "# Setting up %s\n", c.Metadata.Name)
	return g
}

// Bytes returns the Markdown so far.
func (g *Guide) Bytes() []byte { return g.out.Bytes() }

// Step starts the next numbered step.
func (g *Guide) Step(title string) {
	g.steps++
	g.Say("## %d. %s", g.steps, title)
}

// Say adds a paragraph.
func (g *Guide) Say(format string, args ...any) { fmt.Fprintf(&g.out, "\n"+format+"\n", args...) }

// Run adds a block of shell commands.
func (g *Guide) Run(commands ...string) { g.Say("```sh\n%s\n```", strings.Join(commands, "\n")) }
