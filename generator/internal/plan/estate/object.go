package estate

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// Object is one thing on one cluster.
type Object struct {
	// ID gets its cluster from Match.
	kube.ID
	argocd.Handling
	*content
	Tree *Tree
	// Built is what a spec made of it, without its body, or nil if no spec is known.
	Built *bundle.Object
	// App is the Application that delivers it, where one is known to.
	App *Object
	// Delivery is set if it is an Application.
	*Delivery

	// Counterpart is the same object on the other side. Failing that, MovedTo is what takes its place on another cluster.
	Counterpart, MovedTo *Object
	// Renamed is, for a VM without a Counterpart, the same machine under another name on the other side.
	Renamed *Object

	// StrayFile is the file that holds it, if that lies in a tree and was not generated. Copy is such a second version.
	StrayFile string
	Copy      *Object
	// Owners take it along when they are deleted.
	Owners []metav1.OwnerReference
	// IsDisposable is set if its author has said that whatever is lost with it may be lost.
	IsDisposable bool
	// HasUnappliedRunning is set for a VM exported from a cluster with a spec.running that no apply wrote, and so none removes.
	HasUnappliedRunning bool
	// IsBorrowed is set for a Workload's root Application in the tree of the Cluster that lists it.
	IsBorrowed bool
	// IsUnsynced is set for what no sync delivers, and IsSpecOnly for those of them that are in no tree either.
	IsUnsynced, IsSpecOnly bool
	// Pool is set if it is a managed pool.
	Pool *ManagedPool
}

// ManagedPool says who makes a pool that no sync does.
type ManagedPool struct {
	// Service is its name, and Script the file from `virtwave installer` that creates and updates the pool.
	Service, Script string
	// Delete is the command that deletes it, as words.
	Delete []string
}

// Delivery is what an object has because it is an Application.
type Delivery struct {
	Application *apis.Application
	// Folder is the part of its tree that it was rendered to sync, or "" for an Application that someone wrote.
	Folder string
	// Syncs are the objects that it delivers.
	Syncs []*Object
	// Opaque is a file in its folder that changes what it syncs in ways that only Argo CD can work out.
	Opaque struct{ File, Text string }
}

// NewObject describes a body, and holds on to it until Pack is called.
func NewObject(body kube.Body) *Object {
	o := &Object{
		ID: kube.IDOf(body), Handling: argocd.HandlingOf(body), IsDisposable: kube.IsDisposable(body),
		Owners: body.GetOwnerReferences(), content: &content{unpacked: body},
	}
	if o.Is(kube.Application) {
		// One that does not decode is taken to deliver nothing, and is reported as unreadable if it changes.
		o.Delivery = &Delivery{Application: new(apis.Application)}
		if app := kube.As[apis.Application](body); app != nil {
			o.Application = app
		} else {
			o.Application.Finalizers = body.GetFinalizers()
			o.fail(errNoApplication)
		}
	}
	return o
}

// NewUnsynced describes a part of a Cluster that no sync delivers, such as an install config.
func NewUnsynced(id kube.ID, value any) *Object {
	return &Object{ID: id, content: &content{unpacked: value}, IsUnsynced: true}
}

// IsApplication reports whether the object is an Argo CD Application, and so has a Delivery.
func (o *Object) IsApplication() bool { return o.Delivery != nil }

// IsProtected reports whether the object outlives both its removal from git and its Application.
func (o *Object) IsProtected() bool { return o.SurvivesPrune && o.SurvivesCascade }

// IsRetired reports whether the object is one of its tree's Retired.
func (o *Object) IsRetired() bool { return o.Built != nil && o.Built.RetiredBy != nil }

// IsPlain reports whether the object is from a manifest that virtwave did not render.
func (o *Object) IsPlain() bool { return o.Tree.Form == Plain }

// DeliverBy makes the Application the one that delivers the object.
func (o *Object) DeliverBy(app *Object) {
	if app != nil && !o.delivers(app) {
		o.App, app.Syncs = app, append(app.Syncs, o)
	}
}

// delivers reports whether other is the object itself, or anywhere below it.
func (o *Object) delivers(other *Object) bool {
	return other != nil && (other == o || o.delivers(other.App))
}

// Origin returns the part of the spec that the object comes from, or nil. The object may be nil.
func (o *Object) Origin() *document.Node {
	if o == nil || o.Built == nil {
		return nil
	}
	return NodeOf(o.Built.Origin)
}

// NodeOf returns the value in a spec that a locator stands for, or nil.
func NodeOf(locator any) *document.Node {
	switch locator := locator.(type) {
	case *document.Node:
		return locator
	case interface{ Node() *document.Node }:
		return locator.Node()
	}
	return nil
}

// Destination names the cluster of MovedTo: by its server, where the name would not tell it from the object's own.
func (o *Object) Destination() string {
	if to := o.MovedTo.Cluster; to.Name != o.Cluster.Name {
		return to.String()
	}
	return o.MovedTo.Cluster.Server
}
