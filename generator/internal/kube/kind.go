package kube

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/kube/apis"
	"virtwave.dev/virtwave/generator/internal/outline"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// Kind is one row of the table in kinds.go. The zero value describes a kind that virtwave knows nothing about.
type Kind struct {
	// ClusterScoped kinds have no namespace.
	ClusterScoped bool
	// Deletion is what deleting one does, and Loss completes the sentence "it is deleted, and ...".
	Deletion Deletion
	Loss     string
	// ClusterOwned lists JSON pointers to the fields that a sync must leave alone once the object exists.
	ClusterOwned []string
	// Immutable lists the dotted fields whose edits the API server refuses. Plan has the exceptions, which depend on values.
	Immutable []string
	// Storage lists the dotted fields that say where it keeps data, or how many copies. A * stands for any item of a list.
	Storage []string
	// Unawaited kinds may stay unhealthy until something uses them, so no wave may wait for one.
	Unawaited bool
	// Injected kinds have lists into which the cluster writes, as kubemacpool does a MAC. Applying one again wipes that.
	Injected bool
	// WithVMs kinds serve the VMs of their namespace, so an import of the VMs takes them along.
	WithVMs bool
	// Type is its Go type, if there is one.
	Type Type

	// specs outlines its spec by version, where no Go type has all the fields.
	specs func() *outline.Outline
	// plural is set where the resource's name is not the usual guess.
	plural string
	// defaults are values that the API server fills in, and assumed those that a controller acts on without writing them.
	// Keys are paths as untyped.Visit takes them.
	defaults, assumed untyped.Map
	// dropDefaults and canonical do the same for what a path and a value cannot say.
	dropDefaults, canonical func(untyped.Map)
	// explicit is Data.Explicit for every object of the kind.
	explicit bool
	// data is for kinds of which only some objects hold any.
	data       func(Body, Finder) Data
	references func(Body) []Reference
	makes      func(Body) []ID
	// clusterOwned is for kinds in which ClusterOwned depends on the object.
	clusterOwned func(Body) []string
	// exclusive is for kinds of which a namespace may hold only one with the same result.
	exclusive func(Body) string
}

// Deletion is what deleting an object does.
type Deletion int

// Objects whose deletion loses data or breaks the cluster are protected when rendered.
const (
	Unknown Deletion = iota
	Harmless
	// Disrupts means that something else may stop working, which only a person can rule out.
	Disrupts
	StopsWorkloads
	BreaksCluster
	LosesData
)

// Type is the Go type that one version of a kind decodes into.
type Type struct {
	Version string
	New     func() any
	// Partial is set where it has only the fields that virtwave writes.
	Partial bool
}

func typeOf[T any](version string) Type {
	return Type{Version: version, New: func() any { return new(T) }}
}

// partOf is for a custom resource of whose spec virtwave knows only some fields.
func partOf[Spec any](version string) Type {
	return Type{Version: version, New: func() any { return new(apis.Object[Spec]) }, Partial: true}
}

// table is kinds, set apart because the functions in its rows look up other rows.
var table map[schema.GroupKind]*Kind

func init() { table = kinds() }

var unknownKind Kind

// Lookup returns a kind's row, which must not be changed.
func Lookup(kind schema.GroupKind) *Kind { return cmp.Or(table[kind], &unknownKind) }

// Lookalike returns the kind that an unknown one is probably a slip for, or nothing.
// Of the known kinds, only a VM and a DataVolume are sure to be served in just one version.
func Lookalike(written schema.GroupVersionKind) (meant schema.GroupVersionKind) {
	if row := table[written.GroupKind()]; row != nil {
		if kind := written.GroupKind(); (kind == VirtualMachine || kind == DataVolume) && written.Version != row.Type.Version {
			return kind.WithVersion(row.Type.Version)
		}
		return meant
	}
	for kind, row := range table {
		isKind := kind.Kind == written.Kind || kind.Group == written.Group && diag.Slip(written.Kind, []string{kind.Kind}) != ""
		if row.Type.New == nil || !isKind {
			continue
		}
		isGroup := written.Group == "" || kind.Group == written.Group+".io" || diag.Slip(written.Group, []string{kind.Group}) != ""
		if candidate := kind.WithVersion(row.Type.Version); isGroup && (meant.Empty() || candidate.String() < meant.String()) {
			meant = candidate
		}
	}
	return meant
}

// ClusterOwned returns JSON pointers to the fields that a sync must leave alone once the object exists.
func ClusterOwned(body Body) []string {
	row := Lookup(KindOf(body))
	if row.clusterOwned != nil {
		return row.clusterOwned(body)
	}
	return row.ClusterOwned
}

// Plural returns the name of a kind's resource, as a role spells it.
func Plural(kind schema.GroupKind) string {
	guess, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	return cmp.Or(Lookup(kind).plural, guess.Resource)
}

// CommandName returns what `oc` calls a kind. It has the group, unless no other kind is likely to have that name.
func CommandName(kind schema.GroupKind) string {
	if kind == VirtualMachine || kind == DataVolume || IsBuiltIn(kind.Group) {
		kind.Group = ""
	}
	return strings.ToLower(kind.String())
}

// IsBuiltIn reports whether the API group is one of Kubernetes' own, which no operator has to bring.
func IsBuiltIn(group string) bool {
	return !strings.Contains(group, ".") ||
		slices.Contains([]string{"rbac.authorization", "storage", "networking", "scheduling"}, strings.TrimSuffix(group, ".k8s.io"))
}

// Excludes reports whether a namespace breaks when it holds both objects, which are of one kind.
func Excludes(a, b Body) bool {
	key := Lookup(KindOf(a)).exclusive
	return key != nil && key(a) == key(b)
}

// IsExclusive reports whether Excludes can be true of the kind.
func (k *Kind) IsExclusive() bool { return k.exclusive != nil }
