package firstboot

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/lazy"
)

// A placeholder is what another tool fills in before the guest reads the data, so nothing is known of a value that has one.

// mask stands in for each character of a placeholder. It means nothing to YAML or XML, and keeps findings in their columns.
const mask = "\ufffc"

var (
	// placeholder has the forms of Argo CD's Vault plugin, Go templates, envsubst, SOPS and vals.
	placeholder = lazy.Regexp(`<path:[^<>\n]+>|\{\{.*?\}\}|\$\{\w+(:?[-=][\w./:-]*)?\}|ENC\[.*?\]|\bref\+\w+://[\w./#?&=:-]+`)
	// instanceData is for cloud-init itself to fill in, which it does only under a Jinja header.
	instanceData = lazy.Regexp(`^\{\{\s*(ds\.|v1\.|local_hostname|instance_id)`)
)

func masked(text []byte) []byte {
	// Most texts have none, and a fleet has many texts.
	if !bytes.ContainsAny(text, "<$+") && !bytes.Contains(text, []byte("{{")) && !bytes.Contains(text, []byte("ENC[")) {
		return text
	}
	return placeholder().ReplaceAllFunc(text, func(found []byte) []byte {
		if instanceData().Match(found) {
			return found
		}
		return bytes.Repeat([]byte(mask), utf8.RuneCount(found))
	})
}

func hasPlaceholder(text string) bool { return bytes.Contains(masked([]byte(text)), []byte(mask)) }

// startsWithMask reports whether a placeholder decides what a masked text, or a line of it, is.
func startsWithMask(text []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(text), []byte(mask)) }

// hasMaskedLine reports whether a placeholder may stand for whole lines, or for a template's loop or condition.
func hasMaskedLine(text []byte) bool {
	return slices.ContainsFunc(bytes.Split(text, []byte("\n")), func(line []byte) bool {
		return startsWithMask(line) && len(bytes.Trim(line, mask+" \t\r")) == 0
	})
}

func isUnknown(value *document.Node) bool {
	// A script has variables of its own, which make it neither a list nor base64.
	if value.Key == "content" || slices.Contains(listKeys, value.Key) {
		return startsWithMask(masked([]byte(value.Text)))
	}
	return hasPlaceholder(value.Text)
}

// certain leaves out the findings about a key or value that has a placeholder.
func certain(found *diag.List, config *document.Node) []diag.Diagnostic {
	if found.Len() == 0 {
		return nil
	}
	var values, keys []diag.Location
	config.Walk(func(n *document.Node) {
		if isUnknown(n) {
			values = append(values, n.Location())
		}
		if hasPlaceholder(n.Key) {
			keys = append(keys, placeOfKey(n))
		}
	})
	return slices.DeleteFunc(found.Sorted(), func(d diag.Diagnostic) bool {
		return slices.Contains(values, d.Location) || d.Rule == diag.CloudInitKey && slices.Contains(keys, d.Location)
	})
}
