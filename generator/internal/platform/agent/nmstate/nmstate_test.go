package nmstate

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
)

// fixtures/checks/nmstate.txtar has the rules. These are the shapes that a rule could trip over.
func TestAWrongShapeGivesOneFinding(t *testing.T) {
	for config, want := range map[string]string{
		"interfaces: eth0":                       "write a list",
		"interfaces: {name: eth0}":               "write a list",
		"interfaces: [eth0]":                     "write a mapping",
		"interfaces: [{name: [eth0]}]":           "write text",
		"interface: [{name: eth0}]":              "write interfaces",
		"interfaces: [{name: eth0, ipv4: dhcp}]": "write a mapping",
		"interfaces: [{name: b, type: bond, link-aggregation: {port: eth0}}]":   "write a list",
		"{interfaces: [{name: eth0}], routes: [{destination: 0.0.0.0/0}]}":      "write a mapping",
		"{interfaces: [{name: eth0}], dns-resolver: {config: {server: '::1'}}}": "write a list",
	} {
		var diags diag.List
		documents, _ := document.Parse([]byte(config), &document.Origin{}, &diags)
		Check(documents[0], []string{"eth0"}, &diags)
		if found := diags.Sorted(); len(found) != 1 || !strings.HasSuffix(found[0].Message, want) {
			t.Errorf("%s: got %v, want one that ends in %q", config, found, want)
		}
	}
}
