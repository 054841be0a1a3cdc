package generator_test

import (
	"fmt"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator"
)

const wiki = `
apiVersion: virtwave.dev/v1alpha1
kind: Workload
metadata: {name: wiki}
spec:
  vms:
    wiki: {image: fedora, cpu: 2, memory: 4Gi}
`

func ExampleObjects() {
	objects, diagnostics := generator.Objects([]string{"-"}, generator.Options{Stdin: strings.NewReader(wiki)})
	if diagnostics.HasErrors() {
		fmt.Println(diagnostics)
	}
	for _, o := range objects {
		fmt.Println(o.GetKind(), o.GetName())
		var vm kubevirtv1.VirtualMachine
		if o.GetKind() == "VirtualMachine" && runtime.DefaultUnstructuredConverter.FromUnstructured(o.Object, &vm) == nil {
			fmt.Println("memory:", vm.Spec.Template.Spec.Domain.Memory.Guest)
		}
	}
	// Output:
	// Namespace wiki
	// DataVolume wiki-root
	// VirtualMachine wiki
	// memory: 4Gi
}

func ExampleRender() {
	var stream strings.Builder
	diagnostics := generator.Render(&stream, []string{"../examples/web"}, generator.Options{Select: "root"})
	fmt.Println(diagnostics.HasErrors(), strings.Count(stream.String(), "kind: Application"))
	// Output: false 1
}

func ExampleCheck() {
	spec := strings.Replace(wiki, "4Gi", "4GB", 1)
	for _, d := range generator.Check([]string{"-"}, generator.Options{Stdin: strings.NewReader(spec)}) {
		fmt.Println(d.Line, d.Rule, d.Message)
	}
	// Output: 7 invalid-quantity "4GB" is not a Kubernetes quantity; write 4Gi
}

func ExampleCheckManifests() {
	const manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, dta: {}}"
	for _, d := range generator.CheckManifests([]string{"-"}, nil, generator.Options{Stdin: strings.NewReader(manifest)}) {
		fmt.Println(d.Message)
	}
	// Output: ConfigMap/settings has no field dta; write data
}

func ExampleList() {
	generator.List(os.Stdout, []string{"-"}, "csv", generator.Options{Stdin: strings.NewReader(wiki)})
	// Output:
	// cluster,namespace,name,cpu,memory,disks,addresses,macs,file
	// ,wiki,wiki,2,4Gi,rootdisk:30Gi,,,<stdin>
}

func ExamplePlan() {
	old, _ := os.ReadFile("../examples/web/web.yaml")
	edited := strings.Replace(string(old), "memory: 4Gi", "memory: 8Gi", 1)
	changes, _ := generator.Plan("../examples/web/web.yaml", "-", generator.Options{Stdin: strings.NewReader(edited)})
	for _, c := range changes {
		fmt.Println(c.Effect, c.Kind, c.Name, c.Path, c.NeedsConsent())
	}
	// Output: restart VirtualMachine web spec.vms.web.memory false
}
