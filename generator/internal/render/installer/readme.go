package installer

import (
	"bytes"
	"fmt"
	"strings"

	"virtwave.dev/virtwave/generator/internal/spec"
)

// workDir is the copy that the installer is given, since it deletes its inputs.
const workDir = "work"

// guide is the folder's README: numbered steps of prose and commands.
type guide struct {
	*spec.ClusterSpec
	cluster *spec.Cluster
	out     bytes.Buffer
	steps   int
}

func readme(c *spec.Cluster) []byte {
	g := &guide{ClusterSpec: &c.Spec, cluster: c}
	fmt.Fprintf(&g.out, "# Setting up %s\n", c.Metadata.Name)
	g.say("Run these in order, in this folder unless a step says otherwise. To change a file here, change the spec and run `virtwave installer` again.")
	switch {
	case g.IsROSA():
		g.joinROSA()
	case !g.Installs():
		g.joinExisting()
	case g.Platform.UsesAgent():
		g.installFromISO()
	default:
		g.installOnAWS()
	}
	g.grow()
	return g.out.Bytes()
}

func (g *guide) step(title string) {
	g.steps++
	g.say("## %d. %s", g.steps, title)
}

func (g *guide) say(format string, args ...any) { fmt.Fprintf(&g.out, "\n"+format+"\n", args...) }

func (g *guide) run(commands ...string) { g.say("```sh\n%s\n```", strings.Join(commands, "\n")) }
