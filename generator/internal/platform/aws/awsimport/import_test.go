package awsimport_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"virtwave.dev/virtwave/generator/internal/importer/draft"
	"virtwave.dev/virtwave/generator/internal/platform/aws/awsimport"
	"virtwave.dev/virtwave/generator/internal/spec"
)

func TestMachineSetsAloneShareTheirSubnets(t *testing.T) {
	c := &draft.Cluster{Spec: &draft.Spec{}, InfraID: "prod-a1b2c"}
	for zone, subnet := range map[string]string{"us-east-2a": "subnet-0a", "us-east-2b": "subnet-0b"} {
		c.Sets = append(c.Sets, &draft.MachineSet{Pool: "extra", Zone: zone, ProviderSpec: draft.Fields{
			"ami":       draft.Fields{"id": "ami-01"},
			"placement": draft.Fields{"region": "us-east-2"},
			"subnet":    draft.Fields{"id": subnet},
		}})
	}
	var s spec.ClusterSpec
	reader := awsimport.Importer.New(c)
	reader.Describe(&s)
	c.Body = draft.FieldsOf(s)
	c.Body["pools"] = draft.Fields{"extra": draft.Fields{"zones": draft.Fields{"us-east-2a": 1, "us-east-2b": 1}}}
	reader.Finish()

	want := draft.Fields{
		"region": "us-east-2", "infraID": "prod-a1b2c", "ami": "ami-01",
		"subnets": draft.Fields{"us-east-2a": "subnet-0a", "us-east-2b": "subnet-0b"},
	}
	if diff := cmp.Diff(want, draft.Map(c.Body, "platform", "aws")); diff != "" {
		t.Error(diff)
	}
}
