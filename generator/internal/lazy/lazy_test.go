package lazy

import "testing"

func TestRegexpIsCompiledOnceAndOnlyWhenUsed(t *testing.T) {
	Regexp("(") // It would panic if it were compiled.
	digits := Regexp(`^\d+$`)
	if first, second := digits(), digits(); first != second || !first.MatchString("12") {
		t.Errorf("got %p and %p for %s", first, second, first)
	}
}
