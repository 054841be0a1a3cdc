package spec

import (
	"slices"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/spec/vars"
)

// fillVariables fills each VM's vars and name into the fields that take them. It reports false at a limit.
// But for cloudInit and what blameCells moves, the tree keeps what was written, so inherited values are still told by their nodes.
func (l *Loader) fillVariables(w *Workload) bool {
	f := &filler{diags: w.Diags, room: maxBytes - l.bytes, templates: map[templateKey]*vars.Template{}, seen: map[any]bool{}}
	for _, group := range w.Groups {
		// A group's Service and Routes bear its name.
		scope{f, group.Name, group.VM}.fillPublished()
		for i, m := range group.Machines {
			switch {
			case f.room < 0:
				return false
			case group.Instances != nil:
				scope{f, m.Name, m.VM}.fillPublished()
			case group.Count != nil && m.Vars != nil:
				m.VM = m.counted()
				group.Machines[i] = m
			case i > 0:
				continue
			}
			scope{f, m.Name, m.VM}.fillMachine()
			if m.VM == group.VM && group.Count == nil {
				scope{f, m.Name, m.VM}.blameCells()
			}
		}
	}
	// Later checks would only find the references that were left.
	for _, n := range f.failed {
		w.Diags.Mute(n)
	}
	l.bytes = maxBytes - f.room
	return f.room >= 0
}

// counted returns a copy for one of the VMs that count makes. Like an instance, it leaves the Service to its group.
func (vm *VM) counted() *VM {
	own := *vm
	own.Service, own.AllPorts = Service{}, nil
	return &own
}

// scope is a VM or group with its name. Its methods replace values and change none, since copies share them.
type scope struct {
	*filler
	name string
	vm   *VM
}

// fieldsWithVariables are those that fillMachine and fillPublished go through.
var fieldsWithVariables = []string{
	"cloudInit", "userData", "networkData", "hostname", "labels", "annotations", "vmMetadata", "templateMetadata", "ports", "service",
}

func (s scope) fillMachine() {
	vm := s.vm
	vm.Hostname = s.field(vm.Hostname, plain, "hostname")
	vm.Labels, vm.Annotations = s.entries(vm.Labels, "labels"), s.entries(vm.Annotations, "annotations")
	vm.VMMetadata, vm.TemplateMetadata = s.metadata(vm.VMMetadata, "vmMetadata"), s.metadata(vm.TemplateMetadata, "templateMetadata")
	vm.UserData, vm.NetworkData = s.field(vm.UserData, userData, "userData"), s.field(vm.NetworkData, networkData, "networkData")
	vm.CloudInitFile = s.file(vm.CloudInitFile, userData)
	if vm.CloudInit != nil && (vm.Vars != nil || s.once(vm.CloudInit)) {
		vm.CloudInit = s.tree(vm.CloudInit)
	}
	if vm.Sysprep != nil {
		sysprep := *vm.Sysprep
		sysprep.File = s.file(sysprep.File, answerFile)
		vm.Sysprep = &sysprep
	}
	if vm.Vars != nil {
		s.noteOtherFields()
	}
}

func (s scope) fillPublished() {
	service := &s.vm.Service
	if service.Name == "" {
		return
	}
	service.Annotations = s.entries(service.Annotations, "service", "annotations")
	service.Labels = s.entries(service.Labels, "service", "labels")
	service.Selector = s.entries(service.Selector, "service", "selector")
	for _, port := range s.vm.AllPorts {
		if port.Route != nil {
			port.Route.Host = s.field(port.Route.Host, plain, "ports", port.Name, "route", "host")
		}
	}
}

// noteOtherFields points out the references that stay, though the VM has vars.
func (s scope) noteOtherFields() {
	for _, field := range s.vm.Node().Children {
		if slices.Contains(fieldsWithVariables, field.Key) || field.Key == "instances" || !s.once(field) {
			continue
		}
		field.Walk(func(n *document.Node) {
			if vars.Mentioned(n.Text) {
				s.diags.Add(diag.Unexpanded, n, "variables are not filled in under %s, so this stays as it is written; "+
					"use them in first-boot data, hostname, labels, annotations or a route's host", field.Key)
			}
		})
	}
}

func (s scope) field(text string, as format, keys ...string) string {
	if !vars.Mentioned(text) {
		return text
	}
	return s.fill(text, as, place{node: s.vm.At(keys...)})
}

func (s scope) metadata(m ObjectMetadata, key string) ObjectMetadata {
	return ObjectMetadata{Labels: s.entries(m.Labels, key, "labels"), Annotations: s.entries(m.Annotations, key, "annotations")}
}

func (s scope) entries(written map[string]string, keys ...string) map[string]string {
	for key, value := range written {
		if vars.Mentioned(key) || vars.Mentioned(value) {
			filled := make(map[string]string, len(written))
			for _, entry := range s.tree(s.vm.At(keys...)).Children {
				filled[entry.Key] = entry.Text
			}
			return filled
		}
	}
	return written
}

func (s scope) file(written *document.File, as format) *document.File {
	if written == nil || written.Origin == nil || s.vm.Vars == nil && !s.once(written.Origin) {
		return written
	}
	text := string(written.Text)
	if !vars.Mentioned(text) {
		return written
	}
	filled := *written
	filled.Text = []byte(s.fill(text, as, place{node: written.Node(), file: written.Origin}))
	return &filled
}

// tree returns n itself if nothing in it changes. Whoever writes it out quotes what needs it.
func (s scope) tree(n *document.Node) *document.Node {
	filled := n
	edit := func() *document.Node {
		if filled == n {
			filled = n.WithChildren(slices.Clone(n.Children))
		}
		return filled
	}
	if vars.Mentioned(n.Text) {
		edit().Text = s.fill(n.Text, plain, place{node: n})
	}
	hasNewKeys := false
	for i, child := range n.Children {
		own := s.tree(child)
		if vars.Mentioned(child.Key) {
			own = own.WithChildren(own.Children)
			own.Key, hasNewKeys = s.fill(child.Key, plain, place{node: child}), true
		}
		if own != child {
			edit().Children[i] = own
		}
	}
	if hasNewKeys {
		s.checkKeysDiffer(n, filled)
	}
	return filled
}

func (s scope) checkKeysDiffer(written, filled *document.Node) {
	taken := map[string]bool{}
	for i, entry := range filled.Children {
		if taken[entry.Key] && s.once(place{node: written.Children[i]}) {
			s.diags.Add(diag.DuplicateKey, written.Children[i].KeyLocation(),
				"with the variables of %s filled in, another key is the same as this one; change one of the two", s.owner())
		}
		taken[entry.Key] = true
	}
}
