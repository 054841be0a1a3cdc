package cluster

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/render/argocd"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/render/handwritten"
	"virtwave.dev/virtwave/generator/internal/spec"
)

const (
	marketplace   = "openshift-marketplace"
	redHatCatalog = "redhat-operators"
)

// defaultIndexes has the image of each catalog that OpenShift comes with.
var defaultIndexes = map[string]string{
	redHatCatalog:         "redhat-operator-index",
	"certified-operators": "certified-operator-index",
	"community-operators": "community-operator-index",
	"redhat-marketplace":  "redhat-marketplace-index",
}

// These come before the earliest operator's Namespace. A catalog's image may need a mirror,
// and one with a default's name is overwritten until the defaults are off.
const (
	mirrorsWave = -5
	catalogWave = -4
)

// catalogFor returns the entry of catalogs that stands for a default catalog: the one of its name, of its image,
// or the only one that is no other default's. Failing that, it returns the default's own name.
func catalogFor(c *spec.Cluster, name string) string {
	if _, isListed := c.Spec.Catalogs[name]; isListed {
		return name
	}
	var same, unknown []string
	for key, image := range c.Spec.Catalogs {
		isCopyOf := func(index string) bool { return index != "" && strings.Contains(image, index) }
		if isCopyOf(defaultIndexes[name]) {
			same = append(same, key)
		} else if defaultIndexes[key] == "" && !slices.ContainsFunc(slices.Collect(maps.Values(defaultIndexes)), isCopyOf) {
			unknown = append(unknown, key)
		}
	}
	if same == nil {
		same = unknown
	}
	if len(same) == 1 {
		return same[0]
	}
	return name
}

// catalogs returns what the field of that name gives, in the order to apply it.
func catalogs(c *spec.Cluster) (objects []*bundle.Object) {
	if len(c.Spec.Catalogs) == 0 {
		return nil
	}
	add := func(body kube.Body, origin *document.Node, wave int) {
		objects = append(objects, &bundle.Object{Body: body, Origin: origin, Layer: operatorsLayer, Wave: wave})
	}
	// The installer writes these too, but a mirror that is added later reaches the nodes only this way.
	var mirrors apis.DigestMirrorSetSpec
	for _, mirror := range c.Spec.Mirrors.List {
		mirrors.Mirrors = append(mirrors.Mirrors, apis.DigestMirror{Source: mirror.Source, Mirrors: mirror.Mirrors})
	}
	if mirrors.Mirrors != nil {
		add(apis.New("config.openshift.io/v1", kube.DigestMirrorSet.Kind, "", "mirrors", mirrors), c.Spec.At("mirrors"), mirrorsWave)
	}
	add(apis.New("config.openshift.io/v1", kube.OperatorHub.Kind, "", "cluster", apis.OperatorHubSpec{DisableAllDefaultSources: true}),
		c.Spec.At("catalogs"), mirrorsWave)
	objects[len(objects)-1].Partial = true
	for _, name := range slices.Sorted(maps.Keys(c.Spec.Catalogs)) {
		source := apis.CatalogSourceSpec{SourceType: "grpc", Image: c.Spec.Catalogs[name]}
		source.UpdateStrategy.RegistryPoll.Interval = "30m"
		add(apis.New("operators.coreos.com/v1alpha1", kube.CatalogSource.Kind, marketplace, name, source), c.Spec.At("catalogs", name), catalogWave)
	}
	return objects
}

// sourceKinds say where the nodes and OLM find images.
var sourceKinds = []schema.GroupKind{kube.OperatorHub, kube.DigestMirrorSet, kube.TagMirrorSet, kube.ContentSourcePolicy}

// isSubscribedTo reports whether the object is a catalog that an entry of operators, or a patch, names as its source.
func isSubscribedTo(c *spec.Cluster, o *bundle.Object) (isNamed bool) {
	if !o.ID().Is(kube.CatalogSource) {
		return false
	}
	for _, i := range installations(c) {
		isNamed = isNamed || i.catalog == o.ID().Name
	}
	for _, patch := range c.Spec.Patches {
		if kube.ValueOf(patch.Target).Kind == kube.Subscription.Kind {
			patch.Node().At("patch").Walk(func(n *document.Node) { isNamed = isNamed || n.Text == o.ID().Name })
		}
	}
	return isNamed
}

// putSourcesFirst moves the resources that the Subscriptions wait for to before them, unless they have a wave of their own.
func putSourcesFirst(c *spec.Cluster, resources []*bundle.Object) {
	if len(c.Spec.Catalogs) == 0 && !slices.ContainsFunc(resources, func(o *bundle.Object) bool { return isSubscribedTo(c, o) }) {
		return
	}
	for _, o := range resources {
		switch id := o.ID(); {
		case o.Body.GetAnnotations()[argocd.SyncWave] != "":
		case isSubscribedTo(c, o):
			o.Layer, o.Wave = operatorsLayer, catalogWave
		case slices.Contains(sourceKinds, id.GroupKind) || id.Namespace == marketplace && kube.IsBuiltIn(id.Group):
			o.Layer, o.Wave = operatorsLayer, mirrorsWave
		}
	}
}

// sourcesOf returns what must be on a new cluster before anything can come from the catalog.
func sourcesOf(c *spec.Cluster, catalog string) []*bundle.Object {
	var first, own []*bundle.Object
	// The render has reported what is wrong with them.
	for _, o := range handwritten.Resources(c, "", layers, operandsLayer, &diag.List{}) {
		if id := o.ID(); slices.Contains(sourceKinds, id.GroupKind) {
			first = append(first, o)
		} else if id.Is(kube.CatalogSource) && id.Name == catalog {
			own = append(own, o)
		}
	}
	if own == nil && len(c.Spec.Catalogs) == 0 {
		return nil
	}
	return slices.Concat(first, catalogs(c), own)
}

// GitOpsCatalog returns the catalog that the bootstrap subscribes to, if that must be added to the cluster by hand.
func GitOpsCatalog(c *spec.Cluster) string {
	catalog := gitOps(c).catalog
	isIt := func(o *bundle.Object) bool { return o.ID().Is(kube.CatalogSource) && o.ID().Name == catalog }
	if defaultIndexes[catalog] != "" || slices.ContainsFunc(sourcesOf(c, catalog), isIt) {
		return ""
	}
	return catalog
}
