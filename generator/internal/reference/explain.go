package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/spec"
)

var (
	kinds     = map[string]string{"workload": spec.KindWorkload, "cluster": spec.KindCluster}
	listIndex = lazy.Regexp(`\[\d*\]`)
)

// Explain describes a rule id, or a field such as workload.spec.vms.memory.
func (root *Schema) Explain(topic string) (string, error) {
	if rule := diag.Lookup(strings.Trim(topic, "[]")); rule != nil {
		return explainRule(rule), nil
	}
	path := strings.Split(listIndex().ReplaceAllString(topic, ""), ".")
	if kind := kinds[strings.TrimSuffix(strings.ToLower(path[0]), "s")]; kind != "" {
		return root.explainField(kind, path[1:])
	}
	// A diagnostic's path names no kind.
	if root.Definitions[spec.KindWorkload].Properties[path[0]] != nil {
		text, err := root.explainField(spec.KindWorkload, path)
		if other, otherErr := root.explainField(spec.KindCluster, path); err != nil && otherErr == nil {
			return other, nil
		}
		return text, err
	}
	if nearest := diag.Nearest(path[0], append(diag.RuleIDs(), "workload", "cluster")); nearest != "" {
		return "", fmt.Errorf("%q is no kind or rule; did you mean %s?", path[0], nearest)
	}
	return "", fmt.Errorf("%q is no kind or rule; start with workload or cluster, or give the id in a diagnostic's brackets", path[0])
}

func explainRule(rule *diag.Rule) string {
	text := fmt.Sprintf("RULE:     %s\nSEVERITY: %s\n\nDESCRIPTION:\n%s", rule.ID, rule.Severity, paragraph(rule.Doc))
	if rule.Releases != "" {
		text += "\nHOLDS FOR:\n" + paragraph(rule.Releases)
	}
	if rule.CanSilence {
		text += "\n" + paragraph("To turn it off for one spec, add to it under spec: silence: ["+rule.ID+"]")
	}
	return text
}

// Topics lists the rule ids and fields that continue start, up to the next dot.
func (root *Schema) Topics(start string) []string {
	topics := append([]string{"cluster.spec", "workload.spec"}, diag.RuleIDs()...)
	if steps := strings.Split(start, "."); len(steps) > 1 && kinds[steps[0]] != "" {
		parent := steps[:len(steps)-1]
		field, _, err := root.findField(kinds[steps[0]], parent[1:])
		if err != nil {
			return nil
		}
		holder, _ := root.element(field)
		topics = holder.fieldNames()
		for i, name := range topics {
			topics[i] = strings.Join(parent, ".") + "." + name
		}
	}
	return slices.DeleteFunc(topics, func(topic string) bool { return !strings.HasPrefix(topic, start) })
}

// findField also returns the path without the keys of maps.
func (root *Schema) findField(kind string, path []string) (field *Schema, walked string, err error) {
	field, walked = &Schema{Ref: RefPrefix + kind, Description: root.Definitions[kind].Description}, strings.ToLower(kind)
	// The key of a map's entry may be given, as diagnostics do, or left out.
	mayBeKey := false
	for i, step := range path {
		holder, _ := root.element(field)
		next := holder.Properties[step]
		nearest := diag.Nearest(step, holder.fieldNames())
		isLast := i == len(path)-1
		// A VM may be named like a field, as in vms.disk.memory.
		isKeyAfterAll := next != nil && mayBeKey && !isLast && holder.Properties[path[i+1]] != nil && !root.hasField(next, path[i+1])
		switch {
		case next != nil && !isKeyAfterAll:
			field, walked, mayBeKey = next, walked+"."+step, root.resolve(next).Entries != nil
		case mayBeKey && (!isLast || nearest == "" && holder.Properties == nil):
			mayBeKey = false
		case holder.Properties == nil:
			return nil, "", fmt.Errorf("%s has no fields of its own; explain that instead", walked)
		default:
			advice := cmp.Or(diag.Slip(step, holder.fieldNames()), "one that `virtwave explain "+walked+"` lists")
			return nil, "", fmt.Errorf("%s has no field %q; write %s", walked, step, advice)
		}
	}
	return field, walked, nil
}

func (root *Schema) explainField(kind string, path []string) (string, error) {
	field, walked, err := root.findField(kind, path)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "KIND:     %s\nVERSION:  %s\nFIELD:    %s <%s>\n", kind, spec.APIVersion, walked, root.forms(field))
	if field.Description != "" {
		text.WriteString("\nDESCRIPTION:\n" + paragraph(field.Description))
	}
	if holder, _ := root.element(field); holder.Properties != nil {
		text.WriteString("\nFIELDS:\n")
		for _, name := range holder.fieldNames() {
			fmt.Fprintf(&text, "  %s <%s>\n%s", name, root.forms(holder.Properties[name]), paragraph(holder.Properties[name].Description))
		}
	}
	return text.String(), nil
}

func (root *Schema) hasField(s *Schema, name string) bool {
	holder, _ := root.element(s)
	return holder.Properties[name] != nil
}

func paragraph(text string) string {
	if text == "" {
		return ""
	}
	return "    " + strings.ReplaceAll(wordwrap.WrapString(text, 76), "\n", "\n    ") + "\n"
}
