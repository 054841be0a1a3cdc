package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"virtwave.dev/virtwave/generator/internal/untyped"
)

// The limits on one JSON patch. docs/limits.md states them.
const (
	// maxCopiedBytes stops a list of copy operations from doubling an object until memory runs out.
	maxCopiedBytes = 1 << 20
	// maxPicks bounds the operations that pick an item by name, as each has the whole object read again.
	maxPicks = 256
)

var pointerFields = []string{"path", "from"}

// applyOperations applies a JSON patch whose paths may pick list items by name.
func applyOperations(body, encoded []byte) ([]byte, error) {
	operations, err := jsonpatch.DecodePatch(body)
	if err != nil {
		// The library's message quotes the operation, whose value may be a secret.
		return nil, errors.New("an operation lacks a known op, or its path, value or from")
	}
	options := jsonpatch.NewApplyOptions()
	options.AccumulatedCopySizeLimit = maxCopiedBytes
	// An item is looked for in the list as the earlier operations leave it, so each pick starts a run of its own.
	for runs, limit := 0, len(encoded)+len(body)+maxCopiedBytes; len(operations) > 0; runs++ {
		end := len(operations)
		if next := slices.IndexFunc(operations[1:], picks); next >= 0 {
			end = next + 1
		}
		if runs > maxPicks || len(encoded) > limit {
			return nil, fmt.Errorf("it is past the limit of %d items picked by name, or of %d MiB copied", maxPicks, maxCopiedBytes>>20)
		}
		if err = resolvePicks(operations[0], encoded); err != nil {
			return nil, err
		}
		if encoded, err = operations[:end].ApplyWithOptions(encoded, options); err != nil {
			return nil, err
		}
		operations = operations[end:]
	}
	return encoded, nil
}

func pointerIn(operation jsonpatch.Operation, field string) (pointer string) {
	if raw := operation[field]; raw != nil {
		_ = json.Unmarshal(*raw, &pointer) // One that is not text is the library's to report.
	}
	return pointer
}

func picks(operation jsonpatch.Operation) bool {
	return slices.ContainsFunc(pointerFields, func(field string) bool { return strings.Contains(pointerIn(operation, field), "/[") })
}

// resolvePicks puts an index in place of each step that picks an item.
func resolvePicks(operation jsonpatch.Operation, encoded []byte) error {
	if !picks(operation) {
		return nil
	}
	var object any
	if err := json.Unmarshal(encoded, &object); err != nil {
		return err
	}
	for _, field := range pointerFields {
		steps := strings.Split(pointerIn(operation, field), "/")
		if len(steps) == 1 {
			continue
		}
		value := object
		for i := 1; i < len(steps); i++ {
			step := untyped.Unescape(steps[i])
			if list, isList := value.([]any); isList && strings.HasPrefix(step, "[") {
				if !strings.HasSuffix(step, "]") {
					return fmt.Errorf("%s is not closed, or holds a slash, which is written ~1", step)
				}
				found := untyped.Picked(list, step)
				if len(found) != 1 {
					return fmt.Errorf("%s has %d items that fit %s, and must have one", strings.Join(steps[:i], "/"), len(found), step)
				}
				step = strconv.Itoa(found[0])
				steps[i] = step
			}
			value = untyped.At(value, step)
		}
		resolved, _ := json.Marshal(strings.Join(steps, "/")) // Text always marshals.
		operation[field] = new(json.RawMessage(resolved))
	}
	return nil
}
