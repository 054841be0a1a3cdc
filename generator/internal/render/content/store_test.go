package content

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// fixtures/checks/secrets.txtar has the rules. They may rest only on keys that are certain to be all.
func TestPromisedKeys(t *testing.T) {
	for manifest, want := range map[string]string{
		"spec: {encryptedData: {a: x}, template: {data: {b: x}}}":                                             "a b",
		"{metadata: {annotations: {sealedsecrets.bitnami.com/patch: 'true'}}, spec: {encryptedData: {a: x}}}": "",
		"spec: {data: [{secretKey: a}]}":                                                                      "a",
		"spec: {data: [{secretKey: a}], dataFrom: [{}]}":                                                      "",
		"spec: {dataFrom: [{}], target: {template: {data: {b: x}}}}":                                          "b",
		"spec: {data: [{secretKey: a}], target: {template: {mergePolicy: Merge, data: {b: x}}}}":              "b a",
		"spec: {data: [{secretKey: a}], target: {template: {templateFrom: [{}]}}}":                            "",
		"spec: {target: {template: {data: {'{{ .key }}': x}}}}":                                               "",
	} {
		body := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(manifest), &body.Object); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(promisedKeys(body), " "); got != want {
			t.Errorf("%s: got %q, want %q", manifest, got, want)
		}
	}
}
