package content

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/kube"
	"virtwave.dev/virtwave/generator/internal/lazy"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
	"virtwave.dev/virtwave/generator/internal/untyped"
)

// store is a Secret or ConfigMap whose keys are all known.
type store struct {
	id kube.ID
	// from is the object itself, or the one that a controller makes it from.
	from    *bundle.Object
	entries map[string]entry
}

// entry is zero where only the key is known.
type entry struct {
	asWritten string
	isBase64  bool
}

func (p *pass) addStore(o *bundle.Object) {
	ids := []kube.ID{o.ID()}
	switch {
	case isStore(ids[0]) && (o.Handwritten || written(o, touchesData) != nil):
	case o.Handwritten && !ids[0].Is(kube.VirtualMachine):
		ids = kube.Makes(o.Body)
	default:
		return
	}
	for _, id := range slices.DeleteFunc(ids, func(id kube.ID) bool { return !isStore(id) }) {
		_, hasAnotherSource := p.stores[id]
		p.stores[id] = nil
		// An empty one is a placeholder for something else to fill.
		if entries := entriesOf(o); len(entries) > 0 && !hasAnotherSource {
			p.stores[id] = &store{id, o, entries}
		}
	}
}

func touchesData(n *document.Node) bool {
	section := n.Key
	if n.Key == "path" {
		section, _, _ = strings.Cut(strings.TrimPrefix(n.Text, "/"), "/")
	}
	return section == "data" || section == "stringData"
}

func isStore(id kube.ID) bool { return id.Is(kube.Secret) || id.Is(kube.ConfigMap) }

func entriesOf(o *bundle.Object) map[string]entry {
	fields, entries := kube.As[untyped.Map](o.Body), map[string]entry{}
	if fields == nil {
		return nil
	}
	add := func(section string, isBase64 bool) {
		values, _ := (*fields)[section].(untyped.Map)
		for key, value := range values {
			text, _ := value.(string)
			entries[key] = entry{text, isBase64}
		}
	}
	switch kube.KindOf(o.Body) {
	case kube.Secret:
		add("data", true)
		add("stringData", false)
	case kube.ConfigMap:
		add("binaryData", true)
		add("data", false)
	default:
		for _, key := range promisedKeys(o.Body) {
			entries[key] = entry{}
		}
	}
	return entries
}

// secretMaker has the fields by which a SealedSecret or an ExternalSecret decides the keys of its Secret.
type secretMaker struct {
	Spec struct {
		EncryptedData untyped.Map `json:"encryptedData"`
		Template      struct {
			Data untyped.Map `json:"data"`
		} `json:"template"`

		Data []struct {
			SecretKey string `json:"secretKey"`
		} `json:"data"`
		DataFrom []any `json:"dataFrom"`
		Target   struct {
			CreationPolicy string `json:"creationPolicy"`
			Template       struct {
				MergePolicy  string      `json:"mergePolicy"`
				Data         untyped.Map `json:"data"`
				TemplateFrom []any       `json:"templateFrom"`
			} `json:"template"`
		} `json:"target"`
	} `json:"spec"`
}

// promisedKeys returns nil unless they are certain to be all.
func promisedKeys(body kube.Body) []string {
	maker := kube.As[secretMaker](body)
	if maker == nil || body.GetAnnotations()["sealedsecrets.bitnami.com/patch"] == "true" {
		return nil
	}
	spec, template := maker.Spec, maker.Spec.Target.Template
	keys := slices.Concat(keysOf(spec.EncryptedData), keysOf(spec.Template.Data), keysOf(template.Data))
	keepsFetched := len(template.Data) == 0 || template.MergePolicy == "Merge"
	for _, fetched := range spec.Data {
		if keepsFetched {
			keys = append(keys, fetched.SecretKey)
		}
	}
	isOpen := keepsFetched && len(spec.DataFrom) > 0 || len(template.TemplateFrom) > 0 || strings.Contains(strings.Join(keys, ""), "{{")
	if isOpen || !slices.Contains([]string{"", "Owner", "Orphan"}, spec.Target.CreationPolicy) {
		return nil
	}
	return keys
}

func keysOf[V any](entries map[string]V) []string { return slices.Sorted(maps.Keys(entries)) }

// firstOf returns the first of the keys that the store has, or "".
func (s *store) firstOf(keys ...string) string {
	for _, key := range keys {
		if _, has := s.entries[key]; has {
			return key
		}
	}
	return ""
}

// placeholder matches a whole value that another tool fills in or decrypts before it reaches the cluster.
var placeholder = lazy.Regexp(`^(<[\w:/#.| -]*[^/]>|\$\{[^}]*\}|ENC\[.*\])?\s*$`)

// IsPlaceholder reports whether the text is one, and not empty.
func IsPlaceholder(text string) bool {
	return strings.TrimSpace(text) != "" && placeholder().MatchString(text)
}

// text returns a value and where it is written. That is nil if the value is not known, or is a builder's and so checked already.
func (s *store) text(key string) ([]byte, *document.Node) {
	e := s.entries[key]
	content, err := []byte(e.asWritten), error(nil)
	if e.isBase64 {
		content, err = base64.StdEncoding.DecodeString(e.asWritten)
	}
	// Under this annotation, Argo CD's Vault plugin fills in any <word>.
	isFromVault := s.from.Body.GetAnnotations()["avp.kubernetes.io/path"] != ""
	if err != nil || isFromVault || placeholder().Match(content) {
		return nil, nil
	}
	return content, written(s.from, valueOf(key, e.asWritten))
}

// placeOfKey returns where a key is written, or for "" the store as a whole.
func (s *store) placeOfKey(key string) diag.Locator {
	at := placeOf(s.from, func(n *document.Node) bool {
		return key != "" && (n.Key == key || n.Key == "secretKey" && n.Text == key || n.Key == "path" && strings.HasSuffix(n.Text, "/"+key))
	})
	if n, ok := at.(*document.Node); ok && n.Key == key {
		return n.KeyLocation()
	}
	return at
}

// reportMissing points at the key that was most likely meant. Those in taken are read for something else.
func (p *pass) reportMissing(s *store, reader, wanted string, taken ...string) {
	others := slices.DeleteFunc(keysOf(s.entries), func(key string) bool { return slices.Contains(taken, key) })
	meant := diag.Nearest(wanted, others)
	if len(others) == 1 {
		meant = others[0]
	}
	if meant == "" {
		p.diags.Add(diag.SecretKey, s.placeOfKey(""), "%s has no key %s, which %s reads; add it", s.id, wanted, reader)
		return
	}
	p.diags.Add(diag.SecretKey, s.placeOfKey(meant),
		"%s reads the key %s of %s, and not %s; write %s", reader, wanted, s.id, meant, wanted)
}
