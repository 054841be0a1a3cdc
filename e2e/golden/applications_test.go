// Package golden holds virtwave's own Application type to Argo CD's. It needs no cluster.
package golden

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/v2/pkg/apis/application/v1alpha1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

const fixtures = "../../fixtures"

func TestGoldenApplicationsDecodeStrictly(t *testing.T) {
	count := 0
	err := filepath.WalkDir(fixtures, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".yaml" || !strings.Contains(filepath.ToSlash(path), "/want") {
			return err
		}
		for _, document := range applicationsIn(t, path) {
			count++
			if err := decodeStrictly(document); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Fatalf("found %d Applications in %s: %v", count, fixtures, err)
	}
	t.Logf("%d Applications", count)
}

func TestStrictDecodingRefusesMistakes(t *testing.T) {
	for _, document := range []string{
		"spec: {syncPolicy: {automatic: {}}}",
		"spec: {source: {repoUrl: x}}",
		"spec: {syncPolicy: {retry: {limit: many}}}",
		"spec: {project: a, project: b}",
	} {
		if decodeStrictly([]byte(document)) == nil {
			t.Errorf("accepted %s", document)
		}
	}
}

// decodeStrictly goes through sigs.k8s.io/json, which unlike encoding/json minds the case of a name.
func decodeStrictly(document []byte) error {
	data, err := yaml.YAMLToJSONStrict(document)
	if err != nil {
		return err
	}
	violations, err := json.UnmarshalStrict(data, &v1alpha1.Application{})
	return errors.Join(append(violations, err)...)
}

func applicationsIn(t *testing.T, path string) [][]byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var applications [][]byte
	for reader := kyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data))); ; {
		document, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return applications
		}
		var head metav1.TypeMeta
		if err := errors.Join(err, yaml.Unmarshal(document, &head)); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if head.GroupVersionKind() == v1alpha1.ApplicationSchemaGroupVersionKind {
			applications = append(applications, document)
		}
	}
}
