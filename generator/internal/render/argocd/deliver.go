// Package argocd turns a bundle's layers into Applications, waves and sync options. It knows nothing of VMs.
package argocd

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec"
)

// Finalizer makes deleting an Application delete what it delivered.
const Finalizer = "resources-finalizer.argocd.argoproj.io"

// Delivery is how one bundle reaches its cluster.
type Delivery struct {
	// GitOps is nil when the user syncs or applies the objects by other means.
	GitOps *spec.GitOps
	// SpecFile and Target are what the plugin is told to read.
	SpecFile, Target string
	// Namespace is where the objects go, if they share one.
	Namespace string
	// GroupWave is the wave of per-vm children.
	GroupWave int
}

type child struct {
	bundle.Layer
	objects []*bundle.Object
}

// Deliver annotates the bundle's objects and adds the Applications that sync them.
func (d Delivery) Deliver(b *bundle.Bundle) {
	slices.SortStableFunc(b.Objects, func(x, y *bundle.Object) int {
		return cmp.Or(cmp.Compare(x.Layer.Wave, y.Layer.Wave), cmp.Compare(x.Wave, y.Wave))
	})
	for _, o := range b.Objects {
		annotate(o)
	}
	switch {
	case d.GitOps == nil:
		annotateWaves(b.Objects)
		d.assignChildren(b.Objects)
	case d.GitOps.Layout == spec.LayoutSingle:
		annotateWaves(b.Objects)
		root := d.application(d.GitOps.Name, SelectResources, b.Objects)
		b.Objects = slices.Insert(b.Objects, 0, d.object(root, bundle.RootApplication, ""))
	default:
		b.Objects = d.appOfApps(d.assignChildren(b.Objects))
	}
	b.RootOnly = d.GitOps != nil && d.GitOps.Delivery == spec.DeliveryPlugin
}

func (d Delivery) assignChildren(objects []*bundle.Object) []*child {
	var children []*child
	byName := map[string]*child{}
	for _, o := range objects {
		layer := o.Layer
		if d.GitOps != nil && d.GitOps.Layout == spec.LayoutPerVM && o.Group != "" {
			layer = bundle.Layer{Name: o.Group, Wave: d.GroupWave}
		}
		if byName[layer.Name] == nil {
			byName[layer.Name] = &child{Layer: layer}
			children = append(children, byName[layer.Name])
		}
		o.Child = layer.Name
		byName[layer.Name].objects = append(byName[layer.Name].objects, o)
	}
	slices.SortFunc(children, func(x, y *child) int { return cmp.Or(cmp.Compare(x.Wave, y.Wave), cmp.Compare(x.Name, y.Name)) })
	return children
}

func (d Delivery) appOfApps(children []*child) []*bundle.Object {
	root := d.application(d.GitOps.Name, SelectApplications, nil)
	// Applications belong on the cluster that Argo CD runs in, wherever their objects go.
	root.Spec.Destination = apis.Destination{Server: kube.InCluster, Namespace: d.GitOps.Namespace}
	applications := []*bundle.Object{d.object(root, bundle.RootApplication, "")}
	var resources []*bundle.Object
	// All objects have waves or none, as the selection resources may put them into one Application, where a VM without one
	// would come before its Secret. per-vm builds one child at a time, and so cannot look at the others.
	writesWaves := d.GitOps.Layout == spec.LayoutPerVM || slices.ContainsFunc(children, func(c *child) bool { return needWaves(c.objects) })
	for _, c := range children {
		onlyBorrows := !slices.ContainsFunc(c.objects, func(o *bundle.Object) bool { return !o.Borrowed })
		if writesWaves && !onlyBorrows {
			annotateWaves(c.objects)
		}
		app := d.application(d.GitOps.Name+"-"+c.Name, c.Name, c.objects)
		if onlyBorrows {
			app.Spec.Destination = root.Spec.Destination
		}
		app.Annotations = map[string]string{SyncWave: strconv.Itoa(c.Wave)}
		applications = append(applications, d.object(app, bundle.ChildApplication, c.Name))
		resources = append(resources, c.objects...)
	}
	return append(applications, resources...)
}

func (d Delivery) object(app *apis.Application, role bundle.Role, child string) *bundle.Object {
	return &bundle.Object{Body: app, Origin: d.GitOps, Role: role, Child: child}
}

func (d Delivery) application(name, selection string, objects []*bundle.Object) *apis.Application {
	app := &apis.Application{
		TypeMeta:   metav1.TypeMeta{APIVersion: kube.Application.Group + "/v1alpha1", Kind: kube.Application.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: d.GitOps.Namespace, Finalizers: []string{Finalizer}},
		Spec: apis.ApplicationSpec{
			Project:     d.GitOps.Project,
			Source:      d.source(selection),
			Destination: apis.Destination{Server: d.GitOps.Server, Namespace: d.Namespace},
			// About 45 minutes in all: a child may start before the permissions or CRDs of an earlier one exist.
			SyncPolicy: apis.SyncPolicy{Retry: apis.Retry{Limit: 20, Backoff: apis.Backoff{Duration: "5s", Factor: 2, MaxDuration: "3m"}}},
		},
	}
	if *d.GitOps.AutoSync {
		app.Spec.SyncPolicy.Automated = &apis.Automated{Prune: true, SelfHeal: true}
	}
	suitTo(objects, app)
	return app
}

func (d Delivery) source(selection string) apis.Source {
	source := apis.Source{RepoURL: d.GitOps.RepoURL, TargetRevision: d.GitOps.Revision, Path: path.Join(d.GitOps.Path, FolderOf(selection))}
	if d.GitOps.Delivery == spec.DeliveryPlugin {
		source.Path, source.Plugin = d.GitOps.Path, &apis.Plugin{Name: PluginName}
		if d.SpecFile != "" {
			source.Plugin.Parameters = []apis.Parameter{{Name: SpecParameter, String: d.SpecFile}}
		}
		if d.Target != "" {
			source.Plugin.Parameters = append(source.Plugin.Parameters, apis.Parameter{Name: TargetParameter, String: d.Target})
		}
		source.Plugin.Parameters = append(source.Plugin.Parameters, apis.Parameter{Name: SelectParameter, String: selection})
	}
	return source
}
