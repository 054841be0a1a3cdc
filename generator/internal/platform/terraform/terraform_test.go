package terraform

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Each value is read back by HCL's own parser, as Terraform would read it.
func TestValuesMeanWhatWasGiven(t *testing.T) {
	scope := &hcl.EvalContext{Variables: map[string]cty.Value{
		"var": cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal("looked up")}),
	}}
	for _, c := range []struct {
		value hclwrite.Tokens
		want  string
	}{
		{Text("${var.id} %{if} $${x} \"\\\n"), `"${var.id} %{if} $${x} \"\\\n"`},
		{Reference("var", "id"), `"looked up"`},
		{TextList(), `[]`},
		{Column(Number(1_000_000_000_000), Number(0.5), Bool(false)), `[1000000000000,0.5,false]`},
		{TextMap(map[string]string{"for": "a"}), `{"for":"a"}`},
		{TextMap(map[string]string{"a.io/b": "a", "1": "b", "null": "c"}), `{"1":"b","a.io/b":"a","null":"c"}`},
		{Object(Is("a.b.c", Bool(true))), `{"a":{"b":{"c":true}}}`},
	} {
		text := c.value.Bytes()
		expression, problems := hclsyntax.ParseExpression(text, "", hcl.InitialPos)
		if problems.HasErrors() {
			t.Errorf("%s: %s", text, problems)
			continue
		}
		value, problems := expression.Value(scope)
		got, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
		if problems.HasErrors() || err != nil || string(got) != c.want {
			t.Errorf("%s: got %s (%v, %v), want %s", text, got, problems, err, c.want)
		}
	}
}
