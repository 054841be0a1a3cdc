package platform_test

import (
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
)

func TestSettingKnowsItsPatch(t *testing.T) {
	parsed, _ := document.Parse([]byte(`
after: {proxy: {httpProxy: a, noProxy: b}, fips: true, compute: [{name: worker}], zones: [a, b, c], tags: {a/b: c}}
patches:
  - {proxy: {HTTPProxy: a}, fips: false, sshKey: null, compute: [{name: worker}]}
  - - {op: replace, path: /fips, value: true}
    - {op: test, path: /proxy/noProxy, value: b}
    - {op: add, path: /zones/-, value: c}
    - {op: add, path: /tags/a~1b, value: c}
`), &document.Origin{}, &diag.List{})
	top := platform.NewSetting(parsed[0].At("after").Plain(), parsed[0].At("patches").Children)
	for keys, want := range map[string]string{
		"proxy httpProxy":    "patches[0].proxy.HTTPProxy",
		"proxy noProxy":      "after",
		"sshKey":             "patches[0].sshKey",
		"compute 0 replicas": "patches[0].compute[0]",
		"fips":               "patches[1][0].value",
		"zones":              "patches[1][2].path",
		"zones 1":            "after",
		"zones 2":            "patches[1][2].value",
		"tags a/b":           "patches[1][3].value",
	} {
		if got := top.At(strings.Fields(keys)...).Or(parsed[0].At("after")).Location().Path; got != want {
			t.Errorf("%s is blamed on %s, not %s", keys, got, want)
		}
	}
}
