// Package kube says what a Kubernetes object is: its identity, what its kind is like, the data that it holds,
// what it refers to, and when two versions of it are equal. Rendering, verifying, planning and importing all ask here.
package kube

import (
	"cmp"
	"net/url"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Body is an object's content: a pointer to an API type, or an *unstructured.Unstructured.
type Body interface {
	metav1.Object
	GetObjectKind() schema.ObjectKind
}

// ID identifies an object among those of all clusters.
type ID struct {
	// Cluster is zero where only one cluster is in question, as within one spec.
	Cluster Cluster
	schema.GroupKind
	Namespace, Name string
}

// IDOf returns an object's identity within its cluster, which ignores a namespace on a kind that has none.
func IDOf(body Body) ID {
	id := ID{GroupKind: KindOf(body), Namespace: body.GetNamespace(), Name: body.GetName()}
	if id.Namespace != "" && Lookup(id.GroupKind).ClusterScoped {
		id.Namespace = ""
	}
	return id
}

// KindOf returns an object's API group and kind.
func KindOf(body Body) schema.GroupKind {
	// Every stage asks this of every object, and parsing the whole version is slow.
	if typed, isTyped := body.GetObjectKind().(*metav1.TypeMeta); isTyped {
		return schema.GroupKind{Group: typed.APIVersion[:max(strings.IndexByte(typed.APIVersion, '/'), 0)], Kind: typed.Kind}
	}
	return body.GetObjectKind().GroupVersionKind().GroupKind()
}

func (id ID) String() string { return id.Kind + "/" + id.Name }

// Is reports whether the object is of the kind.
func (id ID) Is(kind schema.GroupKind) bool { return id.GroupKind == kind }

// IsDisk reports whether the object is a DataVolume or a claim.
func (id ID) IsDisk() bool { return id.Is(DataVolume) || id.Is(Claim) }

// On returns the identity that the object has on a cluster.
func (id ID) On(cluster Cluster) ID {
	id.Cluster = cluster
	return id
}

// Sibling identifies another object of the same cluster and namespace, or of the cluster alone if its kind has none.
func (id ID) Sibling(kind schema.GroupKind, name string) ID {
	if id.GroupKind, id.Name = kind, name; Lookup(kind).ClusterScoped {
		id.Namespace = ""
	}
	return id
}

// Underlying gives one identity to the two names that some things have: a DataVolume and its claim are one disk,
// and a Project is its Namespace.
func (id ID) Underlying() ID {
	switch id.GroupKind {
	case DataVolume:
		id.GroupKind = Claim
	case Project:
		id.GroupKind = Namespace
	}
	return id
}

// InCluster is the API server of the cluster that Argo CD runs in.
const InCluster = "https://kubernetes.default.svc"

// Cluster identifies a cluster. The server alone does not: each cluster's own Argo CD calls it InCluster.
type Cluster struct {
	// Name is that of its Cluster spec, or "" if none is known.
	Name string
	// Server is as CanonicalServer spells it, or "" if it is unknown.
	Server string
}

// String is what people call the cluster.
func (c Cluster) String() string { return cmp.Or(c.Name, c.Server) }

// Is reports whether the two are known to be one cluster: a URL leads to the same one whether or not a Cluster is named.
func (c Cluster) Is(other Cluster) bool {
	return c == other || c.Server == other.Server && c.Server != "" && c.Server != InCluster && c.MayBe(other)
}

// MayBe reports whether nothing that is known tells the two apart.
func (c Cluster) MayBe(other Cluster) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	return agree(c.Name, other.Name) && agree(c.Server, other.Server)
}

// CanonicalServer spells an API server's URL in one way.
func CanonicalServer(server string) string {
	parsed, err := url.Parse(strings.TrimRight(server, "/"))
	if err != nil || parsed.Host == "" {
		return server
	}
	parsed.User, parsed.Host = nil, strings.ToLower(parsed.Host)
	if parsed.Scheme == "https" {
		parsed.Host = strings.TrimSuffix(parsed.Host, ":443")
	}
	return parsed.String()
}
