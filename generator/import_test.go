package generator_test

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	kubevirtv1 "kubevirt.io/api/core/v1"
	cdiv1 "kubevirt.io/containerized-data-importer-api/pkg/apis/core/v1beta1"

	"virtwave.dev/virtwave/generator"
)

// TestImportGolden compares the import of each input.yaml with imported.yaml and want.err,
// and checks that each VM which no error names survives.
func TestImportGolden(t *testing.T) {
	forEachFixture(t, "input.yaml", func(t *testing.T) {
		var specs bytes.Buffer
		_, diagnostics := generator.Import(&specs, []string{"input.yaml"}, generator.ImportOptions{})
		compareGoldenText(t, "imported.yaml", specs.String())
		compareGoldenText(t, "want.err", lines(diagnostics))
		if lost := unexcused(t, "input.yaml", specs.Bytes(), diagnostics); len(lost) > 0 {
			t.Errorf("no error names it, yet %s", strings.Join(lost, "\n"))
		}
		if !diagnostics.HasErrors() {
			checkPlanAfterImport(t, "input.yaml", specs.Bytes())
		}
	})
}

// TestImportCorpus imports each file under $VIRTWAVE_CORPUS that holds a VM.
func TestImportCorpus(t *testing.T) {
	corpus := os.Getenv("VIRTWAVE_CORPUS")
	if corpus == "" {
		t.Skip("VIRTWAVE_CORPUS names no folder of manifests")
	}
	var valid, survived, unpatched, sourceLines, specLines, sourceBytes, specBytes int
	for name, text := range readTree(t, corpus) {
		if !strings.Contains(text, "kind: VirtualMachine\n") {
			continue
		}
		var specs bytes.Buffer
		path := filepath.Join(corpus, name)
		_, diagnostics := generator.Import(&specs, []string{path}, generator.ImportOptions{})
		if lost := unexcused(t, path, specs.Bytes(), diagnostics); len(lost) > 0 {
			t.Errorf("%s: no error names it, yet %s\n%s", name, strings.Join(lost, "\n"), lines(diagnostics))
		}
		count, lost := survivors(t, path, specs.Bytes(), nil)
		if count > 0 && len(lost) == 0 {
			checkPlanAfterImport(t, path, specs.Bytes())
		}
		valid, survived = valid+count, survived+count-len(lost)
		if len(lost) > 0 {
			t.Logf("%s: %s\n%s", name, strings.Join(lost, "\n"), lines(diagnostics))
		} else if count > 0 {
			unpatched += min(count, withoutPatches(specs.Bytes()))
			sourceLines, specLines = sourceLines+strings.Count(text, "\n"), specLines+strings.Count(specs.String(), "\n")
			sourceBytes, specBytes = sourceBytes+len(text), specBytes+specs.Len()
		}
	}
	if survived == 0 {
		t.Fatalf("none of the %d valid VMs under %s survives", valid, corpus)
	}
	fmt.Printf("import: %d of %d valid VMs survive; file by file, the specs have %d%% of the lines (%d of %d) and %d%% of the bytes\n",
		survived, valid, 100*specLines/sourceLines, specLines, sourceLines, 100*specBytes/sourceBytes)
	if 100*survived < 95*valid {
		t.Error("that is under 95%")
	}
	fmt.Printf("import: %d of %d valid VMs need no patch\n", unpatched, valid)
	if 100*unpatched < 80*valid {
		t.Error("that is under 80%")
	}
}

// withoutPatches counts the VMs of the specs that have none.
func withoutPatches(specs []byte) (count int) {
	for _, o := range decodeStream(bytes.NewReader(specs)) {
		vms, _, _ := unstructured.NestedMap(o.Object, "spec", "vms")
		for _, vm := range vms {
			if fields, _ := vm.(map[string]any); fields["patches"] == nil {
				count++
			}
		}
	}
	return count
}

// checkPlanAfterImport requires that switching from manifests to their import needs no one's consent, and makes no disk.
func checkPlanAfterImport(t *testing.T, path string, specs []byte) {
	t.Helper()
	changes, diagnostics := generator.Plan(path, "-", generator.Options{Stdin: bytes.NewReader(specs)})
	isHarmless := func(c generator.Change) bool {
		return !c.NeedsConsent() && (c.Effect != "create" || c.Kind != "DataVolume")
	}
	if risky := slices.DeleteFunc(changes, isHarmless); len(risky) > 0 || diagnostics.HasErrors() {
		t.Errorf("the plan from %s to its import has %v\n%s", path, risky, lines(diagnostics))
	}
}

// unexcused returns the VMs that an import lost or changed without saying so. An error excuses only the object
// that it names, unless the file cannot be read at all.
func unexcused(t *testing.T, path string, specs []byte, diagnostics generator.Diagnostics) []string {
	t.Helper()
	var named []string
	for _, d := range diagnostics {
		object, _, _ := strings.Cut(d.Message, " ")
		switch {
		case len(specs) == 0 && slices.Contains([]string{"invalid-yaml", "tab-indent", "duplicate-key"}, d.Rule):
			return nil
		case d.Rule == "not-imported":
			named = append(named, object)
		case d.Rule == "left-out" && strings.HasPrefix(object, "DataVolume/"): // A controller makes it.
			named = append(named, object)
		}
	}
	_, lost := survivors(t, path, specs, named)
	return lost
}

func TestAnErrorExcusesOnlyWhatItNames(t *testing.T) {
	t.Chdir(t.TempDir())
	const a, b = "a: {image: fedora, memory: 1Gi}", "b: {image: fedora, memory: 1Gi}"
	writeFiles(t, ".", map[string]string{"input.yaml": mustRender(t, workload("vms: {"+a+", "+b+"}"))})
	for _, c := range []struct{ name, vms, refused, want string }{
		{"the missing VM is named", b, "VirtualMachine/a", ""},
		{"another VM is missing", a, "VirtualMachine/a", "b is missing"},
		{"another VM is changed", "b: {image: fedora, memory: 2Gi}", "VirtualMachine/a", "b differs"},
		{"another kind of the same name", b, "Service/a", "a is missing"},
		{"a longer name", b, "VirtualMachine/ab", "a is missing"},
		{"a disk does not excuse its VM", b, "DataVolume/a-root", "a is missing"},
	} {
		refusal := generator.Diagnostic{Severity: "error", Rule: "not-imported", Message: c.refused + " is not in the spec"}
		lost := unexcused(t, "input.yaml", []byte(workload("vms: {"+c.vms+"}")), generator.Diagnostics{refusal})
		if got, _, _ := strings.Cut(strings.Join(lost, ", "), ":"); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// survivors compares a file's VMs with what the specs render to. It shares no code with import's own proof:
// both sides go through Kubernetes' decoder into KubeVirt's types. A VM that does not decode is not valid.
// The objects in ignored, given as Kind/name, are taken out of both sides.
func survivors(t *testing.T, path string, specs []byte, ignored []string) (valid int, lost []string) {
	t.Helper()
	var stream bytes.Buffer
	if diagnostics := generator.Render(&stream, []string{"-"}, generator.Options{Stdin: bytes.NewReader(specs)}); len(specs) > 0 && diagnostics.HasErrors() {
		t.Errorf("the import of %s does not render:\n%s", path, lines(diagnostics))
	}
	text, err := os.ReadFile(path)
	must(t, err)
	isIgnored := func(o unstructured.Unstructured) bool { return slices.Contains(ignored, o.GetKind()+"/"+o.GetName()) }
	source := slices.DeleteFunc(decodeStream(bytes.NewReader(text)), isIgnored)
	rendered := slices.DeleteFunc(decodeStream(&stream), isIgnored)
	after := ofKind[kubevirtv1.VirtualMachine](rendered, "VirtualMachine")
	for name, vm := range ofKind[kubevirtv1.VirtualMachine](source, "VirtualMachine") {
		if vm.Spec.Template == nil {
			continue
		}
		valid++
		if after[name] == nil {
			lost = append(lost, name+" is missing")
			continue
		}
		want, got := meaningOf(vm, source), meaningOf(after[name], rendered)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			lost = append(lost, name+" differs:\n"+diff)
		}
	}
	return valid, lost
}

// vmMeaning is what must not change.
type vmMeaning struct {
	Spec              kubevirtv1.VirtualMachineSpec
	Owned, Standalone map[string]cdiv1.DataVolumeSpec
}

func meaningOf(vm *kubevirtv1.VirtualMachine, beside []unstructured.Unstructured) vmMeaning {
	meaning := vmMeaning{vm.Spec, map[string]cdiv1.DataVolumeSpec{}, map[string]cdiv1.DataVolumeSpec{}}
	strategy, _ := vm.RunStrategy()
	meaning.Spec.Running, meaning.Spec.RunStrategy, meaning.Spec.DataVolumeTemplates = nil, &strategy, nil
	for _, template := range vm.Spec.DataVolumeTemplates {
		meaning.Owned[template.Name] = template.Spec
	}
	disks, secrets := ofKind[cdiv1.DataVolume](beside, "DataVolume"), ofKind[corev1.Secret](beside, "Secret")
	for _, volume := range vm.Spec.Template.Spec.Volumes {
		if attached := volume.DataVolume; attached != nil && disks[attached.Name] != nil {
			if _, isOwned := meaning.Owned[attached.Name]; !isOwned {
				meaning.Standalone[attached.Name] = disks[attached.Name].Spec
			}
		}
		for _, data := range []*kubevirtv1.CloudInitNoCloudSource{volume.CloudInitNoCloud, (*kubevirtv1.CloudInitNoCloudSource)(volume.CloudInitConfigDrive)} {
			if data != nil {
				inline(&data.UserData, &data.UserDataBase64, &data.UserDataSecretRef, secrets, "userData")
				inline(&data.NetworkData, &data.NetworkDataBase64, &data.NetworkDataSecretRef, secrets, "networkData")
			}
		}
	}
	return meaning
}

// inline brings cloud-init data to one form, wherever it is kept.
func inline(text, encoded *string, reference **corev1.LocalObjectReference, secrets map[string]*corev1.Secret, key string) {
	if decoded, _ := base64.StdEncoding.DecodeString(*encoded); len(decoded) > 0 {
		*text, *encoded = string(decoded), ""
	}
	if *reference != nil && secrets[(*reference).Name] != nil {
		secret := secrets[(*reference).Name]
		*text, *reference = string(secret.Data[key])+secret.StringData[key], nil
	}
}

func decodeStream(r io.Reader) (objects []unstructured.Unstructured) {
	decoder := utilyaml.NewYAMLToJSONDecoder(r)
	for {
		var o unstructured.Unstructured
		if decoder.Decode(&o.Object) != nil {
			return objects
		}
		if list, err := o.ToList(); err == nil && o.IsList() {
			objects = append(objects, list.Items...)
		} else {
			objects = append(objects, o)
		}
	}
}

func ofKind[T any](objects []unstructured.Unstructured, kind string) map[string]*T {
	byName := map[string]*T{}
	for _, o := range objects {
		if typed := new(T); o.GetKind() == kind && runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, typed) == nil {
			byName[o.GetName()] = typed
		}
	}
	return byName
}

func BenchmarkImportOfExports(b *testing.B) {
	text, err := os.ReadFile("../fixtures/import-live/input.yaml")
	must(b, err)
	var fleet strings.Builder
	for i := range 300 {
		unique := strings.NewReplacer("wiki", fmt.Sprint("wiki", i), "name: pages, namespace", fmt.Sprint("name: pages", i, ", namespace"), "00:11", fmt.Sprintf("%02x:%02x", i/256, i%256))
		fleet.WriteString(unique.Replace(string(text)) + "---\n")
	}
	for b.Loop() {
		if _, diagnostics := generator.Import(io.Discard, []string{"-"}, generator.ImportOptions{Stdin: strings.NewReader(fleet.String())}); diagnostics.HasErrors() {
			b.Fatal(lines(diagnostics))
		}
	}
}

// Real files lack fields in every combination. Whatever is missing, import ends, and each VM either survives or is named.
func TestImportOfDamagedInput(t *testing.T) {
	inputs, _ := filepath.Glob("../fixtures/import-*/input.yaml")
	random, path := rand.New(rand.NewPCG(7, 7)), filepath.Join(t.TempDir(), "damaged.yaml")
	for _, input := range inputs {
		text, err := os.ReadFile(input)
		must(t, err)
		for range 10 {
			var damaged []byte
			for _, o := range decodeStream(bytes.NewReader(text)) {
				damage(random, o.Object, 0)
				encoded, err := json.Marshal(o.Object)
				must(t, err)
				damaged = fmt.Appendf(damaged, "---\n%s\n", encoded)
			}
			must(t, os.WriteFile(path, damaged, 0o644))
			var specs bytes.Buffer
			_, diagnostics := generator.Import(&specs, []string{path}, generator.ImportOptions{})
			lost := unexcused(t, path, specs.Bytes(), diagnostics)
			if len(lost) > 0 || strings.Contains(specs.String(), "auths") {
				t.Errorf("%s\n%s\nof\n%s", strings.Join(lost, "\n"), lines(diagnostics), damaged)
			}
		}
	}
}

// damage removes some fields and spoils others, but leaves what identifies the object.
func damage(random *rand.Rand, value any, depth int) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			damage(random, item, depth+1)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			_, isText := value[key].(string)
			switch chance := random.IntN(40); {
			case depth == 0 && slices.Contains([]string{"apiVersion", "kind", "metadata"}, key):
			case chance == 0:
				delete(value, key)
			case chance == 1 && isText:
				value[key] = "Odd_Value"
			default:
				damage(random, value[key], depth+1)
			}
		}
	}
}
