package spec

import "testing"

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]Version{
		"4.17": {4, 17}, "4.20": {4, 20}, "v4.17": {4, 17}, "4.17.3": {4, 17}, "4.18.0-rc.1": {4, 18}, "4.16.2-x86_64": {4, 16}, "5.0": {5, 0},
		"4.15.0-0.okd-2024-03-10-010116": {4, 15}, "4.19.0-okd-scos.1": {4, 19},
		"": {}, "4": {}, "latest": {}, "4.x": {}, "stable-4.17": {}, "4.17\n": {},
	} {
		if got := ParseVersion(text); got != want {
			t.Errorf("ParseVersion(%q) = %v, want %v", text, got, want)
		}
	}
}
