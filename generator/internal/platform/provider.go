package platform

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/untyped"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// ProviderSpec describes a MachineSet's providerSpec.value, for those who have the object and perhaps no spec.
type ProviderSpec struct {
	// Type is the value's Go type, and Kind its own kind. Its group has had several names, so only the kind counts.
	Type reflect.Type
	Kind string
	// Defaults are the values, by path, that mean the same as no field, beside the zero values of Type.
	Defaults untyped.Map
	// IsStrict holds a handwritten value to the spelling and types of Type, where the cluster is more lenient.
	IsStrict bool

	// ZonePath leads to the zone. It is nil if the value does not name it.
	ZonePath []string
	// Suffix returns what ends the name of a MachineSet with this value. If it is nil, that is the zone.
	Suffix func(value untyped.Map) string
	// ImagePath leads to the boot image.
	ImagePath func(value untyped.Map) []string
	// ImageFields are those of an image that is a mapping, where the cluster may swap some for others that exclude them.
	ImageFields []string
	// MaxWindowsName is the length of the longest name that a set of Windows machines may have, or 0 for any.
	MaxWindowsName int
	// RoleOnSet repeats the machines' role among the labels of the MachineSet itself, as the installer does.
	RoleOnSet bool

	// Causes are the fields of the spec that decide each top-level field of the value, likeliest first.
	// Each is a field of the pool, or after a slash, a dotted path from the spec's root.
	Causes map[string][]string
	// NameCauses are the same for the name of the MachineSet, beside those that every platform has.
	NameCauses []string
	// Problems says what the Machine API would refuse, once it has applied its defaults. It takes a pointer to a Type.
	Problems func(value any) []string
	// Failures says why the platform would make no machine of a value that the Machine API takes. It may be nil.
	Failures func(value any) []string
}

// ProviderPath leads from a MachineSet to its providerSpec.value.
var ProviderPath = []string{"spec", "template", "spec", "providerSpec", "value"}

// ProviderSpecIn returns a MachineSet's providerSpec.value, or nil.
func ProviderSpecIn(machineSet untyped.Map) untyped.Map {
	value, _ := untyped.At(machineSet, ProviderPath...).(untyped.Map)
	return value
}

// ImageAt returns the ImagePath of an image that is always in the same top-level field.
func ImageAt(key string) func(untyped.Map) []string {
	return func(untyped.Map) []string { return []string{key} }
}

// Zone returns the zone in a providerSpec.value, or "".
func (p *ProviderSpec) Zone(value untyped.Map) string {
	zone, _ := untyped.At(value, p.ZonePath...).(string)
	return zone
}

// SuffixOf returns what ends the derived name of a MachineSet with this value, which is in that zone.
func (p *ProviderSpec) SuffixOf(value untyped.Map, zone string) string {
	if p.Suffix == nil {
		return zone
	}
	return p.Suffix(value)
}

// WindowsNameProblem says why a set of Windows machines cannot have the name, or returns "".
func (p *ProviderSpec) WindowsNameProblem(name string) string {
	if p.MaxWindowsName == 0 || len(name) <= p.MaxWindowsName {
		return ""
	}
	return fmt.Sprintf("the MachineSet's name %q is over %d characters, which makes its machines' names too long for Windows",
		name, p.MaxWindowsName)
}

// ShortWindowsName is the MaxWindowsName of a platform that names a computer after its machine:
// Windows takes 15 characters, and a machine has six more than its set.
const ShortWindowsName = 9

// Normalise rewrites a value as the Machine API reads it, so that two with the same meaning are equal.
func (p *ProviderSpec) Normalise(value untyped.Map) {
	kube.DropValues(value, p.Defaults)
	normalise(value, p.Type)
}

// Plain returns a typed provider spec without the empty fields that its type insists on.
func Plain(typed any) untyped.Map {
	fields, _ := yamlout.Plain(typed) // There is only text, numbers and booleans.
	normalise(fields, reflect.TypeOf(typed))
	return fields.(untyped.Map)
}

// normalise follows the Machine API's decoder, which takes a key in any case and a number for text.
// It also removes zero values, except behind a pointer: spotVMOptions: {} is not the same as none.
func normalise(value any, t reflect.Type) any {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch value := value.(type) {
	case bool, int64, float64:
		if t.Kind() == reflect.String {
			return fmt.Sprint(value)
		}
	case []any:
		for i := 0; i < len(value) && t.Kind() == reflect.Slice; i++ {
			value[i] = normalise(value[i], t.Elem())
		}
	case untyped.Map:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if t.Kind() == reflect.Struct {
				normaliseField(value, key, document.ShapeOf(t))
			} else if t.Kind() == reflect.Map {
				value[key] = normalise(value[key], t.Elem())
			}
		}
	}
	return value
}

func normaliseField(holder untyped.Map, key string, shape *document.Shape) {
	i := slices.IndexFunc(shape.Fields, func(field document.Field) bool { return strings.EqualFold(field.Key, key) })
	if i < 0 {
		return
	}
	field := shape.Fields[i]
	value := normalise(holder[key], field.Type)
	delete(holder, key)
	if value != nil && (field.Type.Kind() == reflect.Pointer || !isZero(value)) {
		holder[field.Key] = value
	}
}

func isZero(value any) bool {
	v := reflect.ValueOf(value)
	return v.IsZero() || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() == 0
}
