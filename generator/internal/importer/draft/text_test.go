package draft

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

// The entries of vms are written in pieces, and a text may end in any way at the end of one.
func TestTextOfManyVMsReadsBack(t *testing.T) {
	texts, vms := []string{"a\n", "a\n\n\n", "a\nb", "\n", " a\n", "    entries-go-here: {}\n"}, Fields{}
	for i := range 70 {
		vms[fmt.Sprintf("vm-%02d", i)] = Fields{"userData": texts[i/10%len(texts)]}
	}
	s := &Spec{Kind: "Workload", Name: "shop", Body: Fields{"vms": vms, "resources": []any{Fields{"data": "a\n" + texts[5]}}}}
	text, err := s.Text()
	var read struct{ Spec Fields }
	if err != nil || yaml.Unmarshal(text, &read) != nil || !cmp.Equal(read.Spec, s.Body) {
		t.Errorf("%v: %s", err, cmp.Diff(s.Body, read.Spec))
	}
}
