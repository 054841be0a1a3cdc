package agentimport_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/agent/agentimport"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func TestVIPsAreReadOrGivenUp(t *testing.T) {
	old := draft.Fields{"apiVIP": "10.0.0.2", "ingressVIP": "10.0.0.3"}
	c := &draft.Cluster{Spec: &draft.Spec{}, Install: draft.Fields{"platform": draft.Fields{"baremetal": old}}}
	var s spec.ClusterSpec
	reader := agentimport.Importer.New(c)
	reader.CompleteInstall(c.Install)
	reader.Describe(&s)
	c.Body = draft.FieldsOf(s)
	reader.Finish()

	want := draft.Fields{"baremetal": draft.Fields{"apiVIPs": "10.0.0.2", "ingressVIPs": "10.0.0.3"}}
	if diff := cmp.Diff(want, draft.Map(c.Body, "platform")); diff != "" {
		t.Error(diff)
	}
	if !reader.Drop("platform.baremetal.apiVIPs") || draft.Map(c.Body, "platform", "none") == nil {
		t.Errorf("a refused VIP leaves the platform %v", c.Body["platform"])
	}
}
