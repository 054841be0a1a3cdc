// Package terraform is shorthand for hclwrite, so that a builder reads like the Terraform that it makes.
package terraform

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// NewFile starts a configuration that pins one provider, such as dmacvicar/libvirt.
func NewFile(source, version string) *hclwrite.File {
	file := hclwrite.NewEmptyFile()
	_, name, _ := strings.Cut(source, "/")
	providers := Block(file.Body(), "terraform").AppendNewBlock("required_providers", nil).Body()
	Set(providers, Is(name, Object(Is("source", Text(source)), Is("version", Text(version)))))
	return file
}

// Block adds a block after an empty line.
func Block(body *hclwrite.Body, kind string, labels ...string) *hclwrite.Body {
	body.AppendNewline()
	return body.AppendNewBlock(kind, labels).Body()
}

// Attribute is one entry of a block or an object.
type Attribute struct {
	name  string
	value hclwrite.Tokens
}

// Is takes a.b for an object a with the one attribute b.
func Is(name string, value hclwrite.Tokens) Attribute {
	if outer, inner, isNested := strings.Cut(name, "."); isNested {
		return Attribute{outer, Object(Is(inner, value))}
	}
	return Attribute{name, value}
}

// Set adds attributes to a block.
func Set(body *hclwrite.Body, attributes ...Attribute) {
	for _, a := range attributes {
		body.SetAttributeRaw(a.name, a.value)
	}
}

// Object keeps the order of its attributes.
func Object(attributes ...Attribute) hclwrite.Tokens {
	var entries []hclwrite.ObjectAttrTokens
	for _, a := range attributes {
		name := Text(a.name)
		// At the start of an object, a bare for is read as a loop.
		if hclsyntax.ValidIdentifier(a.name) && a.name != "for" {
			name = hclwrite.TokensForIdentifier(a.name)
		}
		entries = append(entries, hclwrite.ObjectAttrTokens{Name: name, Value: a.value})
	}
	return hclwrite.TokensForObject(entries)
}

// Column is a list that starts each item on a line of its own.
func Column(items ...hclwrite.Tokens) hclwrite.Tokens {
	tokens := hclwrite.Tokens{token(hclsyntax.TokenOBrack, "["), token(hclsyntax.TokenNewline, "\n")}
	for _, item := range items {
		tokens = append(append(tokens, item...), token(hclsyntax.TokenComma, ","), token(hclsyntax.TokenNewline, "\n"))
	}
	return append(tokens, token(hclsyntax.TokenCBrack, "]"))
}

func token(kind hclsyntax.TokenType, text string) *hclwrite.Token {
	return &hclwrite.Token{Type: kind, Bytes: []byte(text)}
}

// Reference is a name such as var.cluster_id.
func Reference(root string, attributes ...string) hclwrite.Tokens {
	traversal := hcl.Traversal{hcl.TraverseRoot{Name: root}}
	for _, name := range attributes {
		traversal = append(traversal, hcl.TraverseAttr{Name: name})
	}
	return hclwrite.TokensForTraversal(traversal)
}

// Text is a string in which nothing is expanded.
func Text(value string) hclwrite.Tokens { return hclwrite.TokensForValue(cty.StringVal(value)) }

// TextList is a list of strings on one line.
func TextList(values ...string) hclwrite.Tokens {
	var items []hclwrite.Tokens
	for _, value := range values {
		items = append(items, Text(value))
	}
	return hclwrite.TokensForTuple(items)
}

// TextMap is an object of strings, sorted by key.
func TextMap(values map[string]string) hclwrite.Tokens {
	var attributes []Attribute
	for _, key := range slices.Sorted(maps.Keys(values)) {
		attributes = append(attributes, Attribute{key, Text(values[key])})
	}
	return Object(attributes...)
}

// Number is a number.
func Number[N int | int64 | float64](value N) hclwrite.Tokens {
	return hclwrite.TokensForValue(cty.NumberFloatVal(float64(value)))
}

// Bool is true or false.
func Bool(value bool) hclwrite.Tokens { return hclwrite.TokensForValue(cty.BoolVal(value)) }
