package document

import (
	"reflect"
	"strings"
)

// Word is text that needs no quotes to be a whole number, true or false, where no tool would spell that differently.
type Word string

func (d *Decoder) decodeWord(n *Node, v reflect.Value) {
	if n.Kind == Int && !n.IsRewritten() || n.Kind == Bool && n.Text == strings.ToLower(n.Text) {
		v.SetString(n.Text)
		return
	}
	d.decodeString(n, v, nil)
}
