package outline

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// Fault says in what way a value departs from its outline.
type Fault int

// The faults.
const (
	UnknownField Fault = iota
	WrongType
	UnknownChoice
	// Refused is a required field that is missing, or a value of the right type that is out of bounds or malformed.
	Refused
)

// Problem is one departure from an outline.
type Problem struct {
	Fault Fault
	// Keys lead to the value, as document.Node's At takes them, and Field spells them as in compute[0].name.
	Keys  []string
	Field string
	// Nearest is the known key or choice that was most likely meant, or "".
	Nearest string
	// Message reads "what is wrong; what to do". It quotes no value, since any may be a secret.
	Message string
}

var typeWords = map[string]string{
	"string": "text", "int": "a whole number", "number": "a number", "bool": "true or false", mapping: "a mapping", list: "a list",
}

// Check returns the problems of a value of the kinds that encoding/json gives, in order of key. Null passes anywhere.
func (o *Outline) Check(value any) (problems []Problem) {
	o.check(value, place{}, &problems)
	return problems
}

// Respell gives the keys that differ from a known one only in case that one's spelling, in place, unless it is taken.
func (o *Outline) Respell(value any) {
	if o == nil {
		return
	}
	items, _ := value.([]any)
	for _, item := range items {
		o.item.Respell(item)
	}
	entries, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		for known := range o.fields {
			if _, isTaken := entries[known]; !isTaken && strings.EqualFold(key, known) {
				entries[known] = entries[key]
				delete(entries, key)
				key = known
			}
		}
		field, _ := o.field(key)
		field.Respell(entries[key])
	}
}

type place struct {
	keys  []string
	field string
}

func (p place) key(key string) place {
	return place{append(slices.Clip(p.keys), key), strings.TrimPrefix(p.field+"."+key, ".")}
}

func (p place) item(index int) place {
	key := strconv.Itoa(index)
	return place{append(slices.Clip(p.keys), key), p.field + "[" + key + "]"}
}

func (p place) problem(fault Fault, nearest, format string, args ...any) Problem {
	return Problem{fault, p.keys, p.field, nearest, cmp.Or(p.field, "this") + " " + fmt.Sprintf(format, args...)}
}

func (o *Outline) check(value any, at place, problems *[]Problem) {
	if o == nil || value == nil {
		return
	}
	if found := typeOf(value); !o.takes(found) {
		*problems = append(*problems, at.problem(WrongType, "", "cannot be %s; write %s", typeWords[found], o.wanted()))
		return
	}
	switch value := value.(type) {
	case string:
		if o.choices != nil && value != "" && !slices.Contains(o.choices, value) {
			nearest := diag.Nearest(value, o.choices)
			*problems = append(*problems, at.problem(UnknownChoice, nearest, "has an unknown value; %s", diag.Instead(value, o.choices)))
		}
		if o.isQuantity && !isQuantity(value) {
			*problems = append(*problems, at.problem(Refused, "", "is not a quantity; write one such as 2Gi or 500m"))
		}
	case int64:
		o.checkBounds(value, at, problems)
	case float64:
		o.checkBounds(int64(value), at, problems)
	case []any:
		for i, item := range value {
			o.item.check(item, at.item(i), problems)
		}
	case map[string]any:
		if o.fields != nil {
			o.checkFields(value, at, problems)
		}
	}
}

func isQuantity(text string) bool {
	_, err := resource.ParseQuantity(text)
	return err == nil
}

func (o *Outline) checkBounds(value int64, at place, problems *[]Problem) {
	switch b := o.bounds; {
	case b == nil:
	case value < b.least:
		*problems = append(*problems, at.problem(Refused, "", "is too small; write %d or more", b.least))
	case value > b.most:
		*problems = append(*problems, at.problem(Refused, "", "is too large; write %d or less", b.most))
	}
}

func (o *Outline) checkFields(entries map[string]any, at place, problems *[]Problem) {
	missing := slices.DeleteFunc(slices.Clone(o.required), func(key string) bool { return entries[key] != nil })
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if field, isKnown := o.field(key); isKnown {
			field.check(entries[key], at.key(key), problems)
			continue
		}
		nearest := diag.Nearest(key, slices.Sorted(maps.Keys(o.fields)))
		advice := cmp.Or(nearest, "it at the right level, or remove it")
		*problems = append(*problems, at.key(key).problem(UnknownField, nearest, "is no known field; write %s", advice))
		if slices.Contains(missing, nearest) {
			// The typo is the one mistake, and the document fails for it.
			(*problems)[len(*problems)-1].Fault = Refused
			missing = slices.DeleteFunc(missing, func(key string) bool { return key == nearest })
		}
	}
	if len(missing) > 0 {
		*problems = append(*problems, at.problem(Refused, "", "lacks a required field; add %s", strings.Join(missing, ", ")))
	}
}

func (o *Outline) takes(found string) bool {
	return slices.Contains(o.types, found) || found == "int" && slices.Contains(o.types, "number")
}

func (o *Outline) wanted() string {
	if o.choices != nil {
		return "one of " + strings.Join(o.choices, ", ")
	}
	words := make([]string, len(o.types))
	for i, name := range o.types {
		words[i] = typeWords[name]
	}
	return strings.Join(words, " or ")
}

func typeOf(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return mapping
	case []any:
		return list
	case string:
		return "string"
	case bool:
		return "bool"
	case float64:
		if value != math.Trunc(value) {
			return "number"
		}
	}
	return "int"
}
