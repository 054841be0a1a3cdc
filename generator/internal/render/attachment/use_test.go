package attachment

import "testing"

// fixtures/checks/attachments.txtar has the rules on configs.
func TestSiblingsAreNoNearMisses(t *testing.T) {
	for _, c := range []struct {
		a, b   string
		isMiss bool
	}{
		{"vlan10", "vlan-10", true},
		{"backend", "back-end", true},
		{"valn10", "vlan10", true},
		{"storge", "storage", true},
		{"prod-backand", "prod-backend", true},
		{"vlan10", "vlan20", false},
		{"vlan10", "vlan100", false},
		{"vlan1-10", "vlan11-0", false},
		{"vlan10", "vlan10a", false},
		{"lan", "wan", false},
		{"net-a", "net-b", false},
		{"fabrica", "fabricb", false},
		{"east", "west", false},
		{"blue", "blue-2", false},
	} {
		if got := DiffersOnlyInDashes(c.a, c.b) || IsTypo(c.a, c.b); got != c.isMiss {
			t.Errorf("%s and %s: got %t", c.a, c.b, got)
		}
	}
}
