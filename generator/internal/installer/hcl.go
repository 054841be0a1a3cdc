package installer

import (
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// attribute and the functions below are shorthand for hclwrite, so that a builder reads like the file that it makes.
type attribute struct {
	name  string
	value hclwrite.Tokens
}

// is takes a.b for an object a with the one attribute b.
func is(name string, value hclwrite.Tokens) attribute {
	if outer, inner, isNested := strings.Cut(name, "."); isNested {
		return attribute{outer, object(is(inner, value))}
	}
	return attribute{name, value}
}

func set(body *hclwrite.Body, attributes ...attribute) {
	for _, a := range attributes {
		body.SetAttributeRaw(a.name, a.value)
	}
}

func addBlock(body *hclwrite.Body, kind string, labels ...string) *hclwrite.Body {
	body.AppendNewline()
	return body.AppendNewBlock(kind, labels).Body()
}

func object(attributes ...attribute) hclwrite.Tokens {
	var entries []hclwrite.ObjectAttrTokens
	for _, a := range attributes {
		entries = append(entries, hclwrite.ObjectAttrTokens{Name: hclwrite.TokensForIdentifier(a.name), Value: a.value})
	}
	return hclwrite.TokensForObject(entries)
}

func list(items ...hclwrite.Tokens) hclwrite.Tokens { return hclwrite.TokensForTuple(items) }

// column is a list that starts each item on a line of its own.
func column(items ...hclwrite.Tokens) hclwrite.Tokens {
	tokens := hclwrite.Tokens{token(hclsyntax.TokenOBrack, "["), token(hclsyntax.TokenNewline, "\n")}
	for _, item := range items {
		tokens = append(append(tokens, item...), token(hclsyntax.TokenComma, ","), token(hclsyntax.TokenNewline, "\n"))
	}
	return append(tokens, token(hclsyntax.TokenCBrack, "]"))
}

func token(kind hclsyntax.TokenType, text string) *hclwrite.Token {
	return &hclwrite.Token{Type: kind, Bytes: []byte(text)}
}

func text(value string) hclwrite.Tokens { return hclwrite.TokensForValue(cty.StringVal(value)) }

func number(value int64) hclwrite.Tokens { return hclwrite.TokensForValue(cty.NumberIntVal(value)) }

func yes() hclwrite.Tokens { return hclwrite.TokensForValue(cty.True) }
