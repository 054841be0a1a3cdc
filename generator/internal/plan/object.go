package plan

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/cluster"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// The kinds that get more than the general treatment.
const (
	kindApplication  = "Application"
	kindClaim        = "PersistentVolumeClaim"
	kindDataVolume   = "DataVolume"
	kindMachineSet   = "MachineSet"
	kindNamespace    = "Namespace"
	kindSecret       = "Secret"
	kindStorageClass = "StorageClass"
	kindVM           = "VirtualMachine"
)

// object is one thing on a cluster, as one side of a plan has it.
type object struct {
	kube.ID
	// owner is its spec as Kind/name, or "" if virtwave did not render it. See ownerOf for specs that share a name.
	owner string
	content
	// body is what a builder made, until it is packed into content.
	body any
	// built is nil for a manifest.
	built *bundle.Object

	// app is the Application that delivers it, where one is known to.
	app *object
	// application is set if the object is one.
	application *apis.Application
	// What its annotations save it from: leaving git, and the deletion of its Application.
	survivesPrune, survivesCascade bool
	// isReplaced is set if a sync applies every edit by deleting the object and making it again.
	isReplaced bool
	// isUnsynced is set for what no sync delivers, and isSpecOnly for those of them that are not in a tree either.
	isUnsynced, isSpecOnly bool
	// counterpart is the same thing on the other side.
	counterpart *object
}

func newObject(o *bundle.Object) *object {
	h := argocd.HandlingOf(o.Body)
	made := &object{
		ID: o.ID(), owner: o.Body.GetAnnotations()[bundle.SpecAnnotation],
		survivesPrune: h.SurvivesPrune, survivesCascade: h.SurvivesCascade, isReplaced: h.IsRecreated,
	}
	if made.Is(kube.Application) {
		made.application = kube.As[apis.Application](o.Body)
	}
	return made
}

func (o *object) isProtected() bool { return o.survivesPrune && o.survivesCascade }

// lingers recognises the roles that a Cluster gives Argo CD, which hold nothing worth a person's consent.
func (o *object) lingers() bool {
	if o.built != nil {
		return o.built.NeededToPrune
	}
	return strings.HasPrefix(o.owner, spec.KindCluster) && cluster.IsSyncRole(o.ID)
}

func (o *object) isDisk() bool { return o.Kind == kindDataVolume || o.Kind == kindClaim }

func (o *object) cascades() bool {
	return o.application != nil && slices.ContainsFunc(o.application.Finalizers, func(name string) bool {
		return name == argocd.Finalizer || name == argocd.Finalizer+"/background" || name == argocd.Finalizer+"/foreground"
	})
}

// delivers reports whether other is the object itself, or anywhere below it.
func (o *object) delivers(other *object) bool {
	return other != nil && (other == o || o.delivers(other.app))
}

// root returns the Application at the top of those that deliver the object, within its own spec.
func (o *object) root() *object {
	for o.app != nil && o.app.owner == o.owner {
		o = o.app
	}
	return o
}

// origin returns the part of the spec that the object comes from, or nil.
func (o *object) origin() *document.Node {
	if o == nil || o.built == nil {
		return nil
	}
	return nodeOf(o.built.Origin)
}

func nodeOf(locator any) *document.Node {
	switch locator := locator.(type) {
	case *document.Node:
		return locator
	case interface{ Node() *document.Node }:
		return locator.Node()
	}
	return nil
}
