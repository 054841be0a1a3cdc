package document

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Column is the field that a column's cells fill.
type Column struct {
	// Keys lead to the field from the struct that a row stands for.
	Keys []string
	// Unit is that of the sizes that state none.
	Unit string

	holds reflect.Type
	enum  []string
}

// Speller decides the letter case of a map's key in a path. isLast is set for the key of a single value, such as a label's.
type Speller func(parents []string, key string, isLast bool) string

// ColumnFor follows a dotted path into a struct. Fields match in any letter case, and the key of a single value may hold dots.
func ColumnFor(t reflect.Type, path string, spell Speller) (Column, error) {
	c, rest := Column{holds: t}, strings.SplitN(path, ".", maxDepth+1)
	if len(rest) > maxDepth {
		return c, fmt.Errorf("the path is past the limit of %d levels; shorten it", maxDepth)
	}
	for len(rest) > 0 {
		key := strings.TrimSpace(rest[0])
		if key == "" {
			return c, errors.New("a name is missing beside a dot; write a path such as disks.data.size")
		}
		c.holds, c.enum = dereference(c.holds), nil
		if hasFields(c.holds) && ShapeOf(c.holds).MapForm != nil {
			c.holds = dereference(ShapeOf(c.holds).MapForm.Type)
		}
		switch {
		case c.holds == freeForm:
			key = spell(c.Keys, key, false)
		case c.holds.Kind() == reflect.Map:
			c.holds = c.holds.Elem()
			isLast := !hasFields(dereference(c.holds))
			if isLast {
				key, rest = strings.Join(rest, "."), rest[:1]
			}
			key = spell(c.Keys, key, isLast)
		case hasFields(c.holds) && len(ShapeOf(c.holds).keys) > 0:
			field, err := ShapeOf(c.holds).fieldInAnyCase(key)
			if err != nil {
				return c, err
			}
			key, c.holds, c.enum = field.Key, field.Type, field.Enum
		default:
			return c, fmt.Errorf("%s has no fields; end the path there", strings.Join(c.Keys, "."))
		}
		c.Keys, rest = append(c.Keys, key), rest[1:]
	}
	c.holds = dereference(c.holds)
	return c, nil
}

// TakesUnit reports whether the column holds sizes.
func (c Column) TakesUnit() bool { return c.holds == quantity && !isCounted(c.Keys[len(c.Keys)-1]) }

// shorthand returns the key of the field that a single value stands for, as sockets is for cpu, or "".
func (c Column) shorthand() string {
	if hasFields(c.holds) && ShapeOf(c.holds).ScalarForm != nil {
		return ShapeOf(c.holds).ScalarForm.Key
	}
	return ""
}

func (s *Shape) fieldInAnyCase(key string) (*Field, error) {
	if i := slices.IndexFunc(s.keys, func(known string) bool { return strings.EqualFold(known, key) }); i >= 0 {
		return &s.Fields[i], nil
	}
	if nearest := diag.Slip(key, s.keys); nearest != "" {
		return nil, fmt.Errorf("unknown field %.80q; did you mean %s?", key, nearest)
	}
	return nil, fmt.Errorf("unknown field %.80q; run `virtwave explain workload.spec.vms`, or pick the columns to read under columns", key)
}

var (
	freeForm    = reflect.TypeFor[Node]()
	quantity    = reflect.TypeFor[resource.Quantity]()
	intOrString = reflect.TypeFor[intstr.IntOrString]()
)

func dereference(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// hasFields is false for the structs that the decoder reads in a way of their own.
func hasFields(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != freeForm && t != quantity && t != intOrString && t != reflect.TypeFor[File]()
}
