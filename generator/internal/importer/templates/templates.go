// Package templates turns OpenShift Templates into the objects that `oc process` makes of them with their default parameters.
package templates

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/manifest"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Expand puts in the place of each Template of VMs or disks what it makes, or reports why it cannot.
// namespace is the one that the user would process it in, or "".
func Expand(objects []*manifest.Object, namespace string, diags *diag.List) (expanded []*manifest.Object) {
	room := document.MaxFileBytes
	for _, o := range objects {
		if !isTemplate(o) || !slices.ContainsFunc(o.Node.At("objects").Items(), isVMOrDisk) {
			expanded = append(expanded, o)
			continue
		}
		t := template{Object: o, diags: diags, substitution: newSubstitution(&room)}
		expanded = append(expanded, t.process(namespace)...)
	}
	return expanded
}

func isTemplate(o *manifest.Object) bool {
	return o.GetKind() == "Template" && (o.GetAPIVersion() == "template.openshift.io/v1" || o.GetAPIVersion() == "v1")
}

func isVMOrDisk(item *document.Node) bool {
	return slices.Contains([]string{kube.VirtualMachine.Kind, kube.DataVolume.Kind, kube.Claim.Kind}, item.At("kind").Text)
}

type template struct {
	*manifest.Object
	*substitution
	diags *diag.List
}

func (t template) process(namespace string) (made []*manifest.Object) {
	isComplete := t.readParameters()
	labels := map[string]string{}
	for _, label := range t.Node.At("labels").Children {
		labels[t.text(label.Key)] = t.text(label.Text)
	}
	var nameless []*document.Node
	for _, item := range t.Node.At("objects").Items() {
		fields, _ := t.value("", manifest.Plain(item)).(untyped.Map)
		o := manifest.FromFields(fields, item)
		if o == nil {
			nameless = append(nameless, item)
			continue
		}
		// OpenShift overrules a namespace that no parameter gives. Failing the user's, it is still the best guess.
		if written := item.At("metadata", "namespace").Text; written != "" && !inText().MatchString(written) {
			o.SetNamespace(cmp.Or(namespace, written))
		}
		if len(labels) > 0 {
			all := map[string]string{}
			maps.Copy(all, o.GetLabels())
			maps.Copy(all, labels)
			o.SetLabels(all)
		}
		made = append(made, o)
	}
	if !t.reportFailures() || !isComplete {
		return nil
	}
	for _, item := range nameless {
		t.diags.Add(diag.NotImported, positionOf(item), "this object of %s is not in the spec: with the default parameters it lacks "+
			"an apiVersion, a kind or a name; write it, or give its parameter a value", t.ID())
	}
	if len(made) > 0 {
		t.reportAdjustments()
	}
	return made
}

// readParameters reports false if a required one has no value.
func (t template) readParameters() bool {
	isComplete := true
	for _, parameter := range t.Node.At("parameters").Items() {
		name := parameter.At("name").Text
		reference := "${" + name + "}"
		t.values[name] = textOf(parameter.At("value"))
		switch {
		case t.values[name] != "":
		case parameter.At("generate").Text != "":
			t.random[name] = true
			if t.namesVMOrDisk(func(written string) bool { return strings.Contains(written, reference) }) {
				t.values[name] = t.standIn()
				t.standIns = append(t.standIns, name)
			}
		case manifest.Plain(parameter.At("required")) == true:
			t.refuse(name, "is required and has no value")
			isComplete = false
		case t.namesVMOrDisk(func(written string) bool { return written == reference }):
			t.refuse(name, "is a name and has no value")
			isComplete = false
		}
	}
	return isComplete
}

func textOf(value *document.Node) string {
	if value.Kind == document.Null {
		return ""
	}
	return value.Text
}

func (t template) namesVMOrDisk(fits func(name string) bool) bool {
	return slices.ContainsFunc(t.Node.At("objects").Items(), func(item *document.Node) bool {
		return isVMOrDisk(item) && fits(item.At("metadata", "name").Text)
	})
}

// standIn is for a random name: any will do, and the Template's own is the same at every import.
func (t template) standIn() string {
	if len(t.standIns) == 0 {
		return t.GetName()
	}
	return t.GetName() + "-" + strconv.Itoa(len(t.standIns)+1)
}

func (t template) refuse(parameter, why string) {
	t.diags.Add(diag.NotImported, t, "%s is not in the spec: its parameter %s %s; give it one in the Template, "+
		"or import what `oc process --local -o yaml -f FILE -p %[2]s=VALUE` prints", t.ID(), parameter, why)
}

// reportFailures reports true if every reference got its value.
func (t template) reportFailures() bool {
	for _, parameter := range slices.Sorted(maps.Keys(t.unfilled)) {
		t.refuse(parameter, "is generated at random, and import makes up no value")
	}
	if *t.room < 0 {
		t.diags.Add(diag.LimitExceeded, t, "with their parameters filled in, the Templates are past the limit of %d MiB; import fewer at a time",
			document.MaxFileBytes>>20)
	}
	return len(t.unfilled) == 0 && *t.room >= 0
}

func (t template) reportAdjustments() {
	t.diags.Add(diag.ImportAdjusted, t, "%s is imported as what it makes with its default parameters, and is not in the spec itself; "+
		"if you want no such VM, import without it", t.ID())
	for _, parameter := range t.standIns {
		t.diags.Add(diag.ImportAdjusted, t, "%s generates %s at random, so it is %s here; for another name, give the parameter a value",
			t.ID(), parameter, t.values[parameter])
	}
	for _, parameter := range slices.Sorted(maps.Keys(t.droppedPasswords)) {
		t.diags.Add(diag.ImportAdjusted, t, "%s generates the password %s at random, so the user data has none here; "+
			"to log in, give the VM sshKeys or a passwordSecret", t.ID(), parameter)
	}
}

func positionOf(item *document.Node) diag.Location {
	at := item.Location()
	at.Path = ""
	return at
}
