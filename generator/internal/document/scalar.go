package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

func (d *Decoder) decodeString(n *Node, v reflect.Value, enum []string) {
	switch {
	case n.Kind == Mapping || n.Kind == List:
		d.expect(n, String, "write one value, in quotes if it holds a colon or brackets")
	case enum != nil && !slices.Contains(enum, n.Text):
		d.Diags.Reject(diag.InvalidValue, n, "%q is not one of %s; %s", n.Text, strings.Join(enum, ", "), pick(n.Text, enum))
	case n.Kind != String && n.origin.NoPositions:
		// What was written is lost: 4.20 arrives as 4.2.
		d.Diags.Reject(diag.UnquotedString, n, "YAML reads this as %s, not text; quote it", n.Kind)
	case n.Kind != String:
		d.Diags.Reject(diag.UnquotedString, n, "YAML reads this as %s, not text; quote it: %q", n.Kind, n.Text)
		v.SetString(n.Text)
	default:
		v.SetString(n.Text)
	}
}

func pick(word string, allowed []string) string {
	if nearest := diag.Nearest(word, allowed); nearest != "" {
		return "write " + nearest
	}
	if len(allowed) == 1 {
		return "write " + allowed[0]
	}
	return "pick one"
}

// BoolWord returns what text such as "yes" or "off" would mean as a boolean.
func BoolWord(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "y":
		return true, true
	case "false", "no", "off", "n":
		return false, true
	}
	return false, false
}

func (d *Decoder) decodeBool(n *Node, v reflect.Value) {
	if meant, ok := BoolWord(n.Text); ok && n.Kind == String {
		d.Diags.Reject(diag.WrongType, n, "%q is text, not a boolean; write %t without quotes", n.Text, meant)
	} else if d.expect(n, Bool, "write true or false") {
		v.SetBool(n.isTrue())
	}
}

func (d *Decoder) decodeInt(n *Node, v reflect.Value) {
	if n.Kind != Float && !d.expect(n, Int, "write a whole number without quotes or a unit") {
		return
	}
	whole, ok := n.number().(int64)
	switch {
	case !ok || whole != int64(int32(whole)):
		d.Diags.Reject(diag.WrongType, n, "%s is not a whole number in range; write a smaller one without a fraction", n.Text)
	case whole < 0:
		d.Diags.Reject(diag.InvalidValue, n, "%s is negative; write 0 or more", n.Text)
	case len(n.Text) > 1 && n.Text[0] == '0':
		d.Diags.Reject(diag.InvalidValue, n, "YAML reads %s in another base; write it without the leading zero", n.Text)
	case v.CanUint():
		v.SetUint(uint64(whole))
	default:
		v.SetInt(whole)
	}
}

func (d *Decoder) decodeIntOrString(n *Node, target *intstr.IntOrString) {
	if n.Kind == String {
		*target = intstr.FromString(n.Text)
		return
	}
	d.decodeInt(n, reflect.ValueOf(&target.IntVal).Elem())
}

// sizePattern also keeps out exponents, which can make parsing a quantity take minutes.
var sizePattern = lazy.Regexp(`^(\d{1,18}(?:\.\d{1,9})?) ?([A-Za-z]{0,3})$`)

// decodeQuantity goes by the key, as Kubernetes does: cpu and a vendor's devices are counted, and all else is bytes.
func (d *Decoder) decodeQuantity(n *Node, target *resource.Quantity) {
	if isCounted(n.Key) {
		d.decodeCount(n, target)
	} else {
		d.decodeSize(n, target)
	}
}

var countPattern = lazy.Regexp(`^(?:(?:0|[1-9]\d{0,3})(?:\.\d{1,3})?|\d{1,7}m)$`)

func (d *Decoder) decodeCount(n *Node, target *resource.Quantity) {
	if !countPattern().MatchString(n.Text) {
		d.Diags.Reject(diag.InvalidQuantity, n, "%q is no amount of %s; write a number such as 2, or thousandths such as 500m", n.Text, n.Key)
		return
	}
	count := resource.MustParse(n.Text)
	*target = *resource.NewMilliQuantity(count.MilliValue(), resource.DecimalSI)
}

func (d *Decoder) decodeSize(n *Node, target *resource.Quantity) {
	match := sizePattern().FindStringSubmatch(n.Text)
	if match == nil {
		d.Diags.Reject(diag.InvalidQuantity, n, "%q is not a Kubernetes quantity; write a size such as 4Gi", n.Text)
		return
	}
	number, unit := match[1], match[2]
	size, err := resource.ParseQuantity(n.Text)
	switch {
	case err != nil:
		d.Diags.Reject(diag.InvalidQuantity, n, "%q is not a Kubernetes quantity; write %s", n.Text, likelySize(number, unit))
	case size.IsZero():
		d.Diags.Reject(diag.OddQuantity, n, "%q is nothing at all; write a size such as 4Gi", n.Text)
	case unit == "m":
		d.Diags.Reject(diag.OddQuantity, n, "%q is in thousandths of a byte; write %s", n.Text, likelySize(number, unit))
	case size.CmpInt64(1_000_000) < 0:
		d.Diags.Reject(diag.OddQuantity, n, "%q is only %d bytes; write %s", n.Text, size.Value(), likelySize(number, ""))
	case size.CmpInt64(1<<50) > 0:
		d.Diags.Reject(diag.OddQuantity, n, "%q is over a pebibyte; check the unit", n.Text)
	case n.Kind != String:
		d.Diags.Reject(diag.UnquotedString, n, "YAML reads this as a number; add a unit, or quote it to mean bytes")
	default:
		// A fraction of a byte, as in 0.1Gi, would be written as thousandths.
		*target = *resource.NewQuantity(size.Value(), size.Format)
	}
}

func likelySize(number, unit string) string {
	switch {
	case unit != "" && strings.ContainsAny(unit[:1], "kKmMgGtT"):
		return number + strings.ToUpper(unit[:1]) + "i"
	case len(number) > 3 && !strings.Contains(number, "."):
		return number + "Mi"
	}
	return number + "Gi"
}

// IsRewritten reports a date, or a number that would be written out in other digits, as 0755 and 3.10 are.
func (n *Node) IsRewritten() bool {
	return n.Kind == Timestamp || (n.Kind == Int || n.Kind == Float) && fmt.Sprint(n.Plain()) != n.Text
}
