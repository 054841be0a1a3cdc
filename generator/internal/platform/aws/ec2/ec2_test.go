package ec2

import "testing"

func TestInstanceTypes(t *testing.T) {
	for name, want := range map[string]struct {
		size          Instance
		architecture  string
		metal, nvidia bool
	}{
		"m5.metal":       {Instance{96, 384 << 30}, "amd64", true, false},
		"m7i.metal-24xl": {Instance{96, 384 << 30}, "amd64", true, false},
		"g4dn.xlarge":    {Instance{4, 16 << 30}, "amd64", false, true},
		"g4ad.xlarge":    {Instance{4, 16 << 30}, "amd64", false, false},
		"g5g.xlarge":     {Instance{4, 8 << 30}, "arm64", false, true},
		"a1.large":       {Instance{2, 4 << 30}, "arm64", false, false},
		"im4gn.large":    {Instance{2, 8 << 30}, "arm64", false, false},
		"g5.999xlarge":   {Instance{}, "amd64", false, true},
		"m99g.metal":     {Instance{}, "arm64", true, false},
		"":               {Instance{}, "amd64", false, false},
	} {
		size, known := Lookup(name)
		nvidia, _ := HasNVIDIA(name)
		if size != want.size || known != (size.VCPUs > 0) || Architecture(name) != want.architecture || IsMetal(name) != want.metal || nvidia != want.nvidia {
			t.Errorf("%q: got %v %s metal=%t nvidia=%t, want %v", name, size, Architecture(name), IsMetal(name), nvidia, want)
		}
	}
}

func TestEveryListedTypeHasFigures(t *testing.T) {
	for _, name := range Types() {
		if size, _ := Lookup(name); size.VCPUs == 0 || size.Memory == 0 {
			t.Errorf("%s: %v", name, size)
		}
	}
}

func TestInRegion(t *testing.T) {
	for zone, want := range map[string]bool{
		"us-east-1a": true, "us-east-1-bos-1a": true, "us-east-1-wl1-bos-wlz-1": true,
		"us-east-1": false, "us-east-2a": false, "us-east-11a": false, "us-east-1A": false, "us-east-1-a b": false, "a": false, "": false,
	} {
		if InRegion(zone, "us-east-1") != want {
			t.Errorf("InRegion(%q) is not %t", zone, want)
		}
	}
}
