package oracle

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/yaml"
)

// manifest is the fields of a rendered object that decide what is deleted, what comes back and what grows.
type manifest struct {
	Kind     string
	Metadata struct {
		Name, Namespace string
		Annotations     map[string]string
		Finalizers      []string
	}
	Spec struct {
		// Of an Application.
		Destination struct{ Server string }
		Source      struct {
			Path      string
			Directory struct{ Recurse bool }
		}
		// Of a VirtualMachine.
		DataVolumeTemplates []manifest
		RunStrategy         string
		Template            struct {
			Spec struct {
				Domain  struct{ Firmware struct{ UUID string } }
				Volumes []volume
			}
		}
		// Of a PersistentVolumeClaim.
		AccessModes []string
		Resources   resources
		// Of a DataVolume.
		Storage struct{ Resources resources }
	}
}

type resources struct {
	Requests struct{ Storage resource.Quantity }
}

func (r resources) bytes() int64 { return r.Requests.Storage.Value() }

type volume struct {
	DataVolume            struct{ Name string }
	PersistentVolumeClaim struct{ ClaimName string }
}

func (m *manifest) hasSyncOption(option string) bool {
	return slices.Contains(strings.Split(m.Metadata.Annotations["argocd.argoproj.io/sync-options"], ","), option)
}

// repository is the rendered trees of one commit, in the order of their paths.
type repository []file

type file struct {
	folder   string
	manifest *manifest
}

func readRepository(t *testing.T, dir string) repository {
	var r repository
	files := os.DirFS(dir)
	must(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".yaml" {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		r = append(r, file{path.Dir(name), parseManifest(t, content)})
		return nil
	}))
	return r
}

func parseManifest(t *testing.T, content []byte) *manifest {
	var parsed struct {
		manifest
		// Other kinds give the same keys other types.
		Spec json.RawMessage
	}
	must(t, yaml.Unmarshal(content, &parsed))
	m := &parsed.manifest
	if slices.Contains([]string{kindApplication, kindVM, kindClaim, kindDataVolume}, m.Kind) {
		must(t, json.Unmarshal(parsed.Spec, &m.Spec))
	}
	return m
}

func (r repository) read(folder string, recurse bool) []*manifest {
	var manifests []*manifest
	for _, f := range r {
		if f.folder == folder || recurse && strings.HasPrefix(f.folder, folder+"/") {
			manifests = append(manifests, f.manifest)
		}
	}
	return manifests
}

func (r repository) rootApplication(tree string) *manifest {
	return r.read(tree+"/app-of-apps", false)[0]
}
