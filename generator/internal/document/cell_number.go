package document

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

var (
	ungrouped = lazy.Regexp(`^(\d+)(?:[.,](\d+))?$`)
	// grouped has thousands set off by commas, by points, or by the spaces and apostrophes of other locales.
	grouped = lazy.Regexp(`^(?:([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?|([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?|` +
		`([1-9]\d{0,2}(?:[\pZ'’]\d{3})+)(?:[.,](\d+))?)$`)
	scientific = lazy.Regexp(`^(\d)(?:[.,](\d+))?[eE]\+?(\d{1,2})$`)
	nonDigit   = lazy.Regexp(`\D`)
)

// readings returns a number as it reads with a decimal mark alone, and with its thousands set off. Either may be "".
// Only the likes of 1.500 and 1,500 have both.
func readings(text string) (asDecimal, asGrouped string) {
	spell := func(whole, fraction string) string {
		whole = cmp.Or(strings.TrimLeft(whole, "0"), "0")
		return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
	}
	if match := ungrouped().FindStringSubmatch(text); match != nil {
		asDecimal = spell(match[1], match[2])
	}
	if match := grouped().FindStringSubmatch(text); match != nil {
		asGrouped = spell(nonDigit().ReplaceAllString(match[1]+match[3]+match[5], ""), match[2]+match[4]+match[6])
	}
	return asDecimal, asGrouped
}

// maxNumberBytes is more than any field takes, and keeps messages short.
const maxNumberBytes = 40

// number returns a cell's number in plain digits, or "" if it is none. isPlausible says whether a decimal could be meant.
func (e *Entries) number(n *Node, text string, isPlausible func(decimal string) bool) string {
	if len(text) > maxNumberBytes {
		return ""
	}
	if match := scientific().FindStringSubmatch(text); match != nil {
		exponent, _ := strconv.Atoi(match[3])
		if exponent > len(match[2]) {
			e.diags.Reject(diag.InvalidValue, n,
				"%s may have been rounded by the spreadsheet; format the column as plain numbers, and save it again", text)
			return ""
		}
		asDecimal, _ := readings(match[1] + match[2][:exponent] + "." + match[2][exponent:] + "0")
		return asDecimal
	}
	asDecimal, asGrouped := readings(text)
	// Where commas part the cells, they are not the decimal mark.
	isSettled := e.table.separator == ',' && strings.Contains(text, ",")
	if asDecimal != "" && asGrouped != "" && !isSettled && isPlausible(asDecimal) {
		e.diags.Reject(diag.InvalidValue, n, "%s may mean %s or %s; write the one that is meant", text, asDecimal, asGrouped)
		return ""
	}
	return cmp.Or(asGrouped, asDecimal)
}

func (e *Entries) readWhole(n *Node) {
	isWhole := func(number string) bool { return !strings.Contains(number, ".") }
	if number := e.number(n, n.Text, isWhole); number != "" && isWhole(number) {
		n.Kind, n.Text = Int, number
	} else {
		e.diags.Reject(diag.WrongType, n, "this cell is not a whole number of 0 or more; write one without a fraction or a unit")
	}
}

// isCounted reports whether the quantity under a key is a number of things, and not of bytes.
func isCounted(key string) bool { return key == "cpu" || strings.Contains(key, "/") }

// readCount leaves the likes of 500m to the decoder.
func (e *Entries) readCount(n *Node) {
	n.Text = cmp.Or(e.number(n, n.Text, func(string) bool { return true }), n.Text)
}

var sizeUnit = lazy.Regexp(`(?i)^([kmgt])(i?)(b?)$`)

// unitOf returns the Kubernetes suffix for a unit as people write it, or "" where 1000s and 1024s could both be meant.
func unitOf(written, columnUnit string) string {
	switch match := sizeUnit().FindStringSubmatch(written); {
	case written == "":
		return columnUnit
	case match == nil:
		return written
	case match[2] != "":
		return strings.ToUpper(match[1]) + "i"
	case slices.Contains([]string{"k", "M", "G", "T"}, written):
		return written
	case columnUnit == "":
		return ""
	case strings.HasSuffix(columnUnit, "i"):
		return strings.ToUpper(match[1]) + "i"
	default:
		return strings.Replace(strings.ToUpper(match[1]), "K", "k", 1)
	}
}

func (e *Entries) readSize(n *Node, columnUnit string) {
	digits := strings.TrimRightFunc(n.Text, unicode.IsLetter)
	written := n.Text[len(digits):]
	unit := unitOf(written, columnUnit)
	// No one counts in fractions of a megabyte.
	isLarge := func(string) bool { return unit != "" && !strings.ContainsAny(unit[:1], "kKM") }
	// Kubernetes' own spelling, as in 1.125Gi, has no thousands.
	if isLarge("") && unit == written && sizePattern().MatchString(n.Text) && !strings.Contains(n.Text, " ") {
		return
	}
	switch number := e.number(n, strings.TrimSpace(digits), isLarge); {
	case number == "" || written != "" && !sizeUnit().MatchString(written):
		e.diags.Reject(diag.InvalidQuantity, n, "this cell is not a size; write one such as 4Gi")
	case unit != "":
		n.Text = number + unit
	case written == "":
		e.diags.Reject(diag.OddQuantity, n,
			"%s has no unit; write %s, or give the column a unit under columns", number, likelySize(number, ""))
	default:
		e.diags.Reject(diag.InvalidQuantity, n,
			"%s may count in 1000s or in 1024s; write %s, or give the column a unit such as G or Gi under columns",
			written, likelySize(number, written))
	}
}
