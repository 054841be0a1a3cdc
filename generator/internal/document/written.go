package document

import (
	"strconv"
	"strings"
)

// Under returns the value that is written under the keys, or nil.
func (n *Node) Under(keys ...string) *Node {
	for _, key := range keys {
		n = n.child(key)
	}
	return n
}

// SetByPatch returns where a merge patch or a JSON patch gives a value to the field under the keys, or nil if it does not.
func SetByPatch(patch *Node, keys []string) (found *Node) {
	if patch.Kind != List {
		return patch.Under(keys...)
	}
	for _, operation := range patch.Children {
		if operation.At("op").Text == "test" {
			continue
		}
		if set := setByOperation(operation, keys); set != nil {
			found = set
		}
	}
	return found
}

func setByOperation(operation *Node, keys []string) *Node {
	path := operation.At("path")
	steps := strings.Split(path.Text, "/")[1:]
	for i, step := range steps[:min(len(steps), len(keys))] {
		_, err := strconv.Atoi(keys[i])
		if appends := step == "-" && err == nil; !appends && strings.NewReplacer("~1", "/", "~0", "~").Replace(step) != keys[i] {
			return nil
		}
	}
	if len(steps) >= len(keys) {
		return path
	}
	return operation.Under("value").Under(keys[len(steps):]...)
}
