package installer

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/platform"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/spec/secrets"
	"virtwave.dev/virtwave/generator/internal/yamlout"
)

// withheld is what a tree or stream has for a password that the spec writes out.
const withheld = "withheld"

// WithholdPasswords leaves those that the spec writes out only to the installer's folder.
func WithholdPasswords(b *bundle.Bundle) {
	for _, config := range b.Documents {
		public, _ := yamlout.Plain(config.Value) // Secret reports what cannot be written.
		whole := config.Value
		secrets.Withhold(public, func([]string, string) string {
			config.Value, config.WithPasswords = public, whole
			return withheld
		})
	}
}

// forFolder returns a copy of a config as maps and lists, with the passwords that the spec writes out.
func forFolder(config *bundle.Document) (any, error) {
	if config.WithPasswords != nil {
		return yamlout.Plain(config.WithPasswords)
	}
	return yamlout.Plain(config.Value)
}

// checkPasswords finds those that patches write out. The proxy's own check has its URLs.
func (c *checker) checkPasswords(config platform.Setting) {
	for _, keys := range secrets.Written(config.Value()) {
		if setting := config.At(keys...); keys[0] != "proxy" && setting.IsPatched() {
			c.Diags.Add(diag.LiteralSecret, setting, "the spec takes this password into git; %s", referTo(secrets.NameFor(keys)))
		}
	}
}

func referTo(example string) string {
	return `write a name such as "` + secrets.Reference(example) + "\" in its place, and give the value to `virtwave installer --secrets`"
}

// ParseSecrets reads the file of --secrets. A value that YAML would take for a number is text as it is written.
// No message quotes any part of the file, nor a parser's error, which might.
func ParseSecrets(text []byte, at diag.Location, diags *diag.List) map[string]string {
	const form = `write one name: "value" a line, with each value in quotes and each name once`
	var unsafe diag.List
	documents, _ := document.Parse(text, &document.Origin{Name: at.File}, &unsafe)
	if found := unsafe.Sorted(); unsafe.HasErrors() {
		diags.Add(diag.InvalidSecrets, diag.Location{File: at.File, Line: found[0].Line}, "this cannot be read as YAML; %s", form)
		return nil
	}
	if len(documents) > 1 || len(documents) == 1 && documents[0].Kind != document.Mapping {
		diags.Add(diag.InvalidSecrets, at, "this is not one mapping; %s", form)
		return nil
	}
	values := map[string]string{}
	for _, root := range documents {
		for _, entry := range root.Children {
			switch entry.Kind {
			case document.Mapping, document.List:
				diags.Add(diag.InvalidSecrets, diag.Location{File: at.File, Line: entry.Location().Line}, "this value is not text; %s", form)
			case document.Null:
			default:
				values[entry.Key] = withoutFinalBreak(entry.Text)
			}
		}
	}
	return values
}

// withoutFinalBreak undoes what a block scalar adds to a password.
func withoutFinalBreak(text string) string {
	if strings.Count(text, "\n") == 1 {
		return strings.TrimSuffix(text, "\n")
	}
	return text
}

// secretNames returns those that the configs refer to.
func secretNames(documents []*bundle.Document) (names []string) {
	var configs []any
	for _, config := range documents {
		value, _ := forFolder(config) // Secret reports what cannot be written.
		configs = append(configs, value)
	}
	for _, use := range secrets.Uses(configs...) {
		names = append(names, use.Name)
	}
	slices.Sort(names)
	return names
}

// CheckSecrets reports the secrets that the configs refer to and that have no value. at is their file, or the spec if none is given.
func CheckSecrets(documents []*bundle.Document, values map[string]string, at diag.Locator, diags *diag.List) {
	missing := slices.DeleteFunc(secretNames(documents), func(name string) bool { return values[name] != "" })
	switch names := strings.Join(missing, ", "); {
	case len(missing) == 0:
	case values == nil:
		diags.Add(diag.MissingSecret, at, "the install configs need the secrets %s; "+
			`write each as name: "value" in a file outside git, and add --secrets FILE`, names)
	default:
		diags.Add(diag.MissingSecret, at, `the install configs need a value for %s; add each to this file as name: "value"`, names)
	}
}
