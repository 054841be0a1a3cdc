package verify

import (
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/document"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
)

// blame picks the patch over the builder, since what a builder made was sound.
func blame(o *bundle.Object) diag.Locator {
	if o.PatchedBy != nil {
		return o.PatchedBy
	}
	return o.Origin
}

// authors are the manifest and the patches that people wrote for one object, in order.
type authors []diag.Locator

func (a authors) Location() diag.Location { return a[len(a)-1].Location() }

func authorsOf(o *bundle.Object) authors {
	var all authors
	if o.Handwritten && o.PatchedBy != nil {
		all = authors{o.Origin}
	}
	return append(append(all, o.EarlierPatches...), blame(o))
}

var indexAsKey = strings.NewReplacer("[", ".", "]", "")

// whoWrote narrows at to the last place that mentions the field at the end of a dotted path.
func whoWrote(at diag.Locator, path string) diag.Locator {
	candidates, ok := at.(authors)
	if !ok {
		candidates = authors{at}
	}
	key := path[strings.LastIndex(path, ".")+1:]
	for _, author := range slices.Backward(candidates) {
		var mentions []*document.Node
		if written, ok := author.(*document.Node); ok {
			// A whole manifest has the field at its very path.
			if exact := written.At(strings.Split(indexAsKey.Replace(path), ".")...); exact.Present() && written.Has("apiVersion") {
				return exact.KeyLocation()
			}
			written.Without("target").Walk(func(n *document.Node) {
				if n.Key == key || n.Key == "path" && strings.HasSuffix(n.Text, "/"+key) {
					mentions = append(mentions, n)
				}
			})
		}
		switch len(mentions) {
		case 0:
		case 1:
			return mentions[0].KeyLocation()
		default:
			return author
		}
	}
	return at
}
