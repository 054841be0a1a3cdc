package draft

import "slices"

// emptyMeansAbsent are the mappings that say nothing when empty, unlike masquerade: {}.
var emptyMeansAbsent = []string{"metadata", "labels", "annotations", "resources", "requests", "limits", "nodeSelector"}

// Tidy removes, at any depth, the empty lists and mappings that mean the same as no field.
func Tidy(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			Tidy(item)
		}
	case Fields:
		for key, child := range value {
			Tidy(child)
			list, isList := child.([]any)
			mapping, isMapping := child.(Fields)
			if isList && len(list) == 0 || isMapping && len(mapping) == 0 && slices.Contains(emptyMeansAbsent, key) {
				delete(value, key)
			}
		}
	}
}

// DropDefaults removes the fields that have the value they would get anyway.
func DropDefaults(fields, defaults Fields) {
	for key, value := range defaults {
		if fields[key] == value {
			delete(fields, key)
		}
	}
}
