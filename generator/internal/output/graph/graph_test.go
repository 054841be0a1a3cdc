package graph

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

func object(role bundle.Role, child, kind, name string) *bundle.Object {
	body := &metav1.PartialObjectMetadata{}
	body.Kind, body.Name = kind, name
	return &bundle.Object{Role: role, Child: child, Body: body}
}

func TestDrawings(t *testing.T) {
	disks := object(bundle.ChildApplication, "disks", "Application", "disks")
	disk := object(bundle.Resource, "disks", "Disk", "a")
	disks.Annotate(argocd.SyncWave, "-1")
	argocd.Protect(disk)
	bundles := []*bundle.Bundle{
		{
			Objects: []*bundle.Object{
				object(bundle.RootApplication, "", "Application", "root"), disks, disk,
				object(bundle.InstallSecret, "", "Secret", "not-drawn"),
			},
			Documents: []*bundle.Document{{File: "config.yaml"}, {File: "not-drawn.yaml", FolderOnly: true}},
		},
		{Kind: "Workload", Name: "bare", Objects: []*bundle.Object{object(bundle.Resource, "", "Role", `<"#%s">`)}},
	}
	for _, c := range []struct{ got, want string }{
		{Tree(bundles), `Application root
├── wave -1: Application disks
│   └── Disk a (protected)
└── install/config.yaml (not synced)
Workload bare
└── Role <"#%s">
`},
		{Mermaid(bundles), `flowchart LR
  n0["Application root"]
  n0 -->|"wave -1"| n1["Application disks"]
  n1 --> n2[("Disk a")]
  n0 --> n3["install/config.yaml (not synced)"]
  n4["Workload bare"]
  n4 --> n5["Role #lt;#quot;#35;%s#quot;#gt;"]
`},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
