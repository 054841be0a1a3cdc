package document

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/diag"
)

// OneOrMore is a list of strings that may be written as a lone string.
type OneOrMore []string

// File is a path in a spec, with the text found there. Text is nil if the file could not be read.
type File struct {
	Source
	// Path is the path as written, and Origin the file that it led to.
	Path   string
	Origin *Origin
	Text   []byte
}

// Decoder fills Go values from a tree. It reports every mistake and carries on, leaving that value zero.
// A field of type *Node takes any value, undecoded.
type Decoder struct {
	Diags *diag.List
	// ReadFile loads the file that a scalar names, or reports why it cannot.
	ReadFile func(path *Node) (*Origin, []byte)

	decoded int
	// topic is what `virtwave explain` calls the value that is being decoded: its fields without the names of entries.
	topic []string
}

// Decode fills the value that target points to, which `virtwave explain` calls topic. It reports false if it gave up at a limit.
func (d *Decoder) Decode(n *Node, topic string, target any) bool {
	d.topic = []string{topic}
	d.decode(n, reflect.ValueOf(target).Elem(), nil)
	if d.decoded > MaxDecoded {
		d.Diags.Add(diag.LimitExceeded, n, "with its defaults applied, the spec is past the limit of %d values; split it", MaxDecoded)
	}
	return d.decoded <= MaxDecoded
}

// MaxDecoded bounds the values in one spec after merging, which can multiply them.
const MaxDecoded = 2 * maxNodes

func (d *Decoder) decode(n *Node, v reflect.Value, enum []string) {
	if d.decoded++; d.decoded > MaxDecoded {
		return
	}
	if n.Kind == Null {
		d.rejectNull(n, v.Type())
		return
	}
	switch target := v.Addr().Interface().(type) {
	case **Node:
		*target = n
	case *resource.Quantity:
		d.decodeQuantity(n, target)
	case *intstr.IntOrString:
		d.decodeIntOrString(n, target)
	case *File:
		d.decodeFile(n, target)
	case *Word:
		d.decodeWord(n, v)
	case *OneOrMore:
		if n.Kind != List {
			n = n.asList()
		}
		d.decodeList(n, v, enum)
	default:
		d.decodeByKind(n, v, enum)
	}
}

func (d *Decoder) decodeByKind(n *Node, v reflect.Value, enum []string) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.decode(n, v.Elem(), enum)
	case reflect.Struct:
		d.decodeStruct(n, v)
	case reflect.Map:
		d.decodeMap(n, v)
	case reflect.Slice:
		d.decodeList(n, v, enum)
	case reflect.String:
		d.decodeString(n, v, enum)
	case reflect.Bool:
		d.decodeBool(n, v)
	default:
		d.decodeInt(n, v)
	}
}

func (d *Decoder) decodeStruct(n *Node, v reflect.Value) {
	shape := ShapeOf(v.Type())
	setSource(v, n)
	if form := shape.formFor(n.Kind); form != nil {
		d.decode(n, v.FieldByIndex(form.Index), form.Enum)
		return
	}
	if !d.expect(n, Mapping, "write {field: value}") {
		return
	}
	if len(shape.Fields) == 0 && v.NumField() > 0 {
		d.Diags.Reject(diag.WrongType, n, "a mapping does not belong here; write a single value or a list")
		return
	}
	corrected := n
	for _, entry := range n.Children {
		field := shape.byKey[entry.Key]
		if field == nil {
			if field = d.reportUnknown(entry, shape); field == nil || corrected.child(field.Key) != nil {
				continue
			}
			// The value is read as the field that was meant, or rules would report that as missing. They must find it under that key.
			isGuess := !strings.EqualFold(entry.Key, field.Key)
			entry = entry.WithChildren(entry.Children)
			if entry.Key = field.Key; isGuess {
				d.Diags.Mute(entry)
			}
			corrected = corrected.With(entry)
			setSource(v, corrected)
		}
		if field.Keyed && entry.Kind == Mapping {
			entry = d.inOrderOfKey(entry)
		}
		d.topic = append(d.topic, field.Key)
		d.decode(entry, v.FieldByIndex(field.Index), field.Enum)
		d.topic = d.topic[:len(d.topic)-1]
	}
	for i := range shape.Fields {
		if field := &shape.Fields[i]; field.Required && corrected.child(field.Key) == nil {
			d.Diags.Reject(diag.MissingField, n.At(field.Key), "%s is required; add it", field.Key)
		}
	}
}

func (d *Decoder) reportUnknown(entry *Node, shape *Shape) (meant *Field) {
	nearest := diag.Slip(entry.Key, shape.keys)
	switch {
	case strings.EqualFold(nearest, entry.Key):
		d.Diags.Add(diag.UnknownField, entry.KeyLocation(), "field names are case-sensitive; write %s", nearest)
	case nearest != "":
		d.Diags.Add(diag.UnknownField, entry.KeyLocation(), "unknown field %q; did you mean %s?", entry.Key, nearest)
	case len(shape.keys) == 0:
		d.Diags.Add(diag.UnknownField, entry.KeyLocation(), "%s has no fields; write {}", entry.Parent().Key)
	default:
		d.Diags.Add(diag.UnknownField, entry.KeyLocation(), "unknown field %q; check its indentation, or run `virtwave explain %s`",
			entry.Key, strings.Join(d.topic, "."))
	}
	return shape.byKey[nearest]
}

func (d *Decoder) decodeMap(n *Node, v reflect.Value) {
	if !d.expect(n, Mapping, "write one `name: value` entry for each") {
		return
	}
	v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Children)))
	for _, entry := range n.Children {
		d.checkKey(entry)
		value := reflect.New(v.Type().Elem()).Elem()
		d.decode(entry, value, nil)
		if value.Kind() == reflect.Pointer && value.IsNil() {
			// A null entry stands as the {} that was meant, or rules would report what follows from its absence.
			value.Set(reflect.New(value.Type().Elem()))
			setSource(value.Elem(), entry)
		}
		v.SetMapIndex(reflect.ValueOf(entry.Key).Convert(v.Type().Key()), value)
	}
}

func (d *Decoder) checkKey(entry *Node) {
	if entry.keyKind != String {
		d.Diags.Add(diag.UnquotedString, entry.KeyLocation(), "YAML reads this key as %s; quote it: %q", entry.keyKind, entry.Key)
	}
}

// inOrderOfKey returns a mapping's values as a list.
func (d *Decoder) inOrderOfKey(n *Node) *Node {
	list := n.WithChildren(slices.SortedFunc(slices.Values(n.Children), func(a, b *Node) int { return strings.Compare(a.Key, b.Key) }))
	list.Kind = List
	for _, entry := range list.Children {
		d.checkKey(entry)
	}
	return list
}

func setSource(structure reflect.Value, n *Node) {
	if index := ShapeOf(structure.Type()).source; index != nil {
		*structure.FieldByIndex(index).Addr().Interface().(*Source) = Source{n}
	}
}

func (d *Decoder) decodeList(n *Node, v reflect.Value, enum []string) {
	if !d.expect(n, List, "put it in [brackets], or start each entry with a dash") {
		return
	}
	v.Set(reflect.MakeSlice(v.Type(), len(n.Children), len(n.Children)))
	for i, item := range n.Children {
		d.decode(item, v.Index(i), enum)
	}
}

func (n *Node) asList() *Node {
	list := n.WithChildren([]*Node{n})
	list.Kind = List
	return list
}

func (d *Decoder) decodeFile(n *Node, file *File) {
	file.Source = Source{n}
	d.decodeString(n, reflect.ValueOf(&file.Path).Elem(), nil)
	if n.Kind == String {
		file.Origin, file.Text = d.ReadFile(n)
	}
}

func (d *Decoder) expect(n *Node, kind Kind, advice string) bool {
	if n.Kind != kind {
		d.Diags.Reject(diag.WrongType, n, "expected %s but found %s; %s", kind, n.Kind, advice)
	}
	return n.Kind == kind
}

func (d *Decoder) rejectNull(n *Node, t reflect.Type) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch {
	case n.inList:
		d.Diags.Reject(diag.NullEntry, n, "this list entry is empty; fill it in or delete it")
	case t.Kind() == reflect.Map || t.Kind() == reflect.Struct && t != reflect.TypeFor[resource.Quantity]() && t != reflect.TypeFor[File]():
		d.Diags.Reject(diag.NullEntry, n, "an empty or null entry removes an inherited one, and there is none; write {} or delete the line")
	default:
		d.Diags.Reject(diag.NullEntry, n, "an empty or null entry removes an inherited one, and there is none; give a value or delete the line")
	}
}
