package terraform_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/platform/terraform"
)

func TestTextIsNotInterpolated(t *testing.T) {
	file := terraform.NewFile("example/provider", "1.0")
	terraform.Set(terraform.Block(file.Body(), "resource", "thing", "a"), terraform.Is("name", terraform.Text("${x}")))
	if got := string(file.Bytes()); !strings.Contains(got, `name = "$${x}"`) {
		t.Errorf("the name is not escaped in:\n%s", got)
	}
}
