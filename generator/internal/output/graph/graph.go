// Package graph draws a bundle's Applications, waves and objects.
package graph

import (
	"cmp"
	"fmt"
	"strings"

	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

type node struct {
	label, wave string
	protected   bool
	children    []*node
}

func nodeOf(o *bundle.Object) *node {
	return &node{label: o.ID().Kind + " " + o.ID().Name, wave: o.Body.GetAnnotations()[argocd.SyncWave], protected: argocd.IsProtected(o)}
}

func build(b *bundle.Bundle) *node {
	root := &node{label: b.Kind + " " + b.Name}
	if b.Target != "" {
		root.label += ", target " + b.Target
	}
	children := map[string]*node{}
	for _, o := range b.Objects {
		switch o.Role {
		case bundle.RootApplication:
			root = nodeOf(o)
		case bundle.ChildApplication:
			children[o.Child] = nodeOf(o)
			root.children = append(root.children, children[o.Child])
		case bundle.Resource:
			parent := cmp.Or(children[o.Child], root)
			parent.children = append(parent.children, nodeOf(o))
		}
	}
	for _, document := range b.Configs() {
		root.children = append(root.children, &node{label: "install/" + document.File + " (not synced)"})
	}
	return root
}

// Tree draws the bundles for a terminal.
func Tree(bundles []*bundle.Bundle) string {
	var text strings.Builder
	for _, b := range bundles {
		drawBranch(&text, build(b), "", "")
	}
	return text.String()
}

func drawBranch(text *strings.Builder, n *node, branch, indent string) {
	text.WriteString(branch)
	if n.wave != "" {
		text.WriteString("wave " + n.wave + ": ")
	}
	text.WriteString(n.label)
	if n.protected {
		text.WriteString(" (protected)")
	}
	text.WriteString("\n")
	for i, child := range n.children {
		if i == len(n.children)-1 {
			drawBranch(text, child, indent+"└── ", indent+"    ")
		} else {
			drawBranch(text, child, indent+"├── ", indent+"│   ")
		}
	}
}

var mermaidText = strings.NewReplacer("#", "#35;", `"`, "#quot;", "<", "#lt;", ">", "#gt;", "`", "#96;", "\n", " ")

// Mermaid draws the bundles as a flowchart, with what is protected as cylinders.
func Mermaid(bundles []*bundle.Bundle) string {
	var text strings.Builder
	text.WriteString("flowchart LR\n")
	count := 0
	var draw func(n *node, parent string)
	draw = func(n *node, parent string) {
		id, shape, edge := fmt.Sprintf("n%d", count), `["%s"]`, ""
		count++
		if n.protected {
			shape = `[("%s")]`
		}
		switch {
		case parent == "":
		case n.wave == "":
			edge = parent + " --> "
		default:
			edge = parent + ` -->|"wave ` + mermaidText.Replace(n.wave) + `"| `
		}
		fmt.Fprintf(&text, "  %s%s"+shape+"\n", edge, id, mermaidText.Replace(n.label))
		for _, child := range n.children {
			draw(child, id)
		}
	}
	for _, b := range bundles {
		draw(build(b), "")
	}
	return text.String()
}
