package installer_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/platform/platformtest"
	"virtwave.dev/virtwave/generator/internal/render/installer"
)

func TestReadmeHasAStepOnlyWhereItIsNeeded(t *testing.T) {
	const rootFS, url = "Serve the root file system", "http://boot.example.com"
	for _, test := range []struct {
		revision    string
		agentConfig map[string]any
		has, lacks  string
	}{
		{"main", nil, "on the branch main", "is a tag"},
		{"HEAD", nil, "on its default branch", "branch HEAD"},
		{"v1.2.0", nil, "is a tag", rootFS},
		{"main", map[string]any{"minimalISO": true, "bootArtifactsBaseURL": url}, rootFS, "is a tag"},
		{"main", map[string]any{"minimalISO": true}, "Boot the hosts", rootFS},
		{"main", map[string]any{"bootArtifactsBaseURL": url}, "Boot the hosts", rootFS},
	} {
		c := platformtest.Cluster(t, `
  version: "4.19"
  baseDomain: example.com
  platform: {none: {}}
  hosts: {node: {ip: 10.0.0.5, mac: "02:00:00:00:00:01"}}
  gitops: {repoURL: "https://git.example.com/a.git", revision: `+test.revision+`}`)
		documents := installer.Documents(c)
		if test.agentConfig != nil {
			documents[1].Value = test.agentConfig
		}
		files, err := installer.Folder(c, documents, installer.Credentials{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if readme := string(files[len(files)-1].Content); !strings.Contains(readme, test.has) || strings.Contains(readme, test.lacks) {
			t.Errorf("%s, %v: want %q and not %q in:\n%s", test.revision, test.agentConfig, test.has, test.lacks, readme)
		}
	}
}
