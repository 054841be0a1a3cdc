package verify

import (
	"net"
	"path/filepath"
	"slices"
	"strings"

	kubevirtv1 "kubevirt.io/api/core/v1"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/render/admission"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/valid"
)

// Manifests checks objects that were read from files. They need not be all that a cluster has, nor all for one cluster.
// So a finding about two of them is an error only where they are in one file (for waves, one folder), or one spec rendered both.
func Manifests(b *bundle.Bundle, diags *diag.List) {
	find := b.Finder()
	j := newJudge(admission.Cluster{Find: find}, nil, diags)
	j.areManifests = true
	isClean := j.screen(b.Objects)
	for i, o := range b.Objects {
		if checkSize(o, diags); !isClean[i] {
			j.written(o, true)
		}
		// What a spec rendered was judged together with its Applications, which need not be here.
		if specOf(o) == "" {
			checkSync(b, o, diags)
		}
		checkWrittenProtection(o, find, diags)
	}
	checkRepeats(b.Objects, diags)
	checkWrittenReferences(b.Objects, diags)
	checkWrittenSelectors(b.Objects, diags)
	checkWrittenWaves(b.Objects, diags)
}

// ruleForManifest lowers the one error that is about neither what a cluster refuses nor what cannot start.
func ruleForManifest(rule *diag.Rule) *diag.Rule {
	if rule == diag.WindowsPool {
		return diag.LongWindowsName
	}
	return rule
}

// placeOfQuoted returns the value that a message quotes, if only one line has it, or for `the disk "root"` that item of disks.
// Otherwise it returns the manifest.
func placeOfQuoted(o *bundle.Object, message string) diag.Locator {
	var found, listed []*document.Node
	if parts := strings.SplitN(message, `"`, 3); len(parts) == 3 && parts[1] != "" {
		o.Origin.(*document.Node).At("spec").Walk(func(n *document.Node) {
			if n.Text != parts[1] {
				return
			}
			found = append(found, n)
			if list := n.Parent().Parent().At().Key; strings.HasSuffix(parts[0], " "+strings.TrimSuffix(list, "s")+" ") {
				listed = append(listed, n)
			}
		})
	}
	for _, candidates := range [][]*document.Node{found, listed} {
		if len(candidates) == 1 {
			return candidates[0]
		}
	}
	return o.Origin
}

// specOf returns the spec that a manifest was rendered from, or "".
func specOf(o *bundle.Object) string { return o.Body.GetAnnotations()[bundle.SpecAnnotation] }

func fileOf(o *bundle.Object) string { return o.Origin.Location().File }

func checkWrittenProtection(o *bundle.Object, find kube.Finder, diags *diag.List) {
	if argocd.IsProtected(o) || kube.IsDisposable(o.Body) || !kube.DataOf(o.Body, find).Explicit {
		return
	}
	// Rendering adds this option with the protection, and neither where the spec has retain: false.
	if specOf(o) != "" && o.HasOption(argocd.CompareOptions, argocd.IgnoreExtraneous) {
		diags.Add(diag.LostProtection, whoWrote(o.Origin, "metadata.annotations"), "%s was rendered protected, and Argo CD could now delete it; "+
			"keep %s in its %s, and add no hook or Force=true", o.ID(), argocd.Protection, argocd.SyncOptions)
	} else if specOf(o) == "" {
		diags.Add(diag.UnprotectedData, o.Origin, "%s holds data, and Argo CD would delete it with its manifest or Application; "+
			"annotate it with %s: %s", o.ID(), argocd.SyncOptions, argocd.Protection)
	}
}

func checkRepeats(objects []*bundle.Object, diags *diag.List) {
	type placed struct {
		file string
		id   kube.ID
	}
	first, claims := map[placed]*bundle.Object{}, map[string]valid.Claims{}
	for _, o := range objects {
		here := placed{fileOf(o), o.ID()}
		if earlier := first[here]; earlier != nil {
			diags.Add(diag.DuplicateObject, o.Origin, "%s is also at %s; rename or remove one", o.ID(), earlier.Origin.Location())
			continue
		}
		if first[here] = o; !here.id.Is(kube.VirtualMachine) {
			continue
		}
		if claims[here.file] == nil {
			claims[here.file] = valid.Claims{}
		}
		template := kube.ValueOf(kube.ValueOf(kube.As[kubevirtv1.VirtualMachine](o.Body)).Spec.Template)
		for _, card := range template.Spec.Domain.Devices.Interfaces {
			if mac, err := net.ParseMAC(card.MacAddress); err == nil {
				claims[here.file].TakeMAC(diags, whoWrote(o.Origin, "macAddress"), mac.String(), o.ID().String())
			}
		}
	}
}

// checkWrittenWaves takes the manifests of one folder or stream to be one Application's.
func checkWrittenWaves(objects []*bundle.Object, diags *diag.List) {
	if !slices.ContainsFunc(objects, func(o *bundle.Object) bool { return waveOf(o) != 0 }) {
		return
	}
	byFolder := map[string][]*bundle.Object{}
	for _, o := range objects {
		folder := filepath.Dir(fileOf(o))
		byFolder[folder] = append(byFolder[folder], o)
	}
	for _, together := range byFolder {
		byID := index(together)
		for _, vm := range together {
			if !vm.ID().Is(kube.VirtualMachine) {
				continue
			}
			for _, r := range kube.References(vm.Body) {
				switch need := byID[r.To]; {
				case need == nil || r.Volume == "" || r.Optional || !argocd.IsAwaited(vm):
				case waveOf(need) > waveOf(vm):
					reportDeadlock(vm, need, diags)
				case waveOf(need) < waveOf(vm) && r.Attaches() && argocd.IsAwaited(need) && !kube.BindsAtOnce(need.Body):
					diags.Add(diag.WaveHang, whoWrote(need.Origin, "metadata.annotations"), "on storage that waits for its first consumer, "+
						"%s is not healthy until %s starts, in a later wave; put both in one wave", need.ID(), vm.ID())
				}
			}
		}
	}
}
