package draft

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	"k8s.io/apimachinery/pkg/runtime"
)

var testKeys = []string{"a", "b", "c/d", "e~f", "g.h", "i"}

func randomFields(r *rand.Rand, depth int) Fields {
	fields := Fields{}
	for _, key := range testKeys[:2+r.IntN(4)] {
		switch kind := r.IntN(5); {
		case depth == 0 || kind == 0:
			fields[key] = int64(r.IntN(2))
		case kind <= 2:
			fields[key] = randomFields(r, depth-1)
		default:
			list := []any{}
			for _, i := range r.Perm(len(testKeys))[:r.IntN(len(testKeys))] {
				item := randomFields(r, 0)
				if kind == 3 {
					item["name"] = testKeys[i]
				}
				list = append(list, item)
			}
			fields[key] = list
		}
	}
	return fields
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func apply(t *testing.T, text []byte, patch any) []byte {
	t.Helper()
	var err error
	if _, isList := patch.([]any); isList {
		operations, _ := jsonpatch.DecodePatch(encode(t, patch))
		text, err = operations.Apply(text)
	} else {
		text, err = jsonpatch.MergePatch(text, encode(t, patch))
	}
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestPatchesGiveWhatIsWanted(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		got, want := randomFields(r, 2), randomFields(r, 2)
		var all operations
		all.change("", got, want)
		patched := encode(t, got)
		for _, entry := range Patches(nil, got, want) {
			patched = apply(t, patched, entry.(Fields)["patch"])
		}
		if !jsonpatch.Equal(patched, encode(t, want)) || !jsonpatch.Equal(apply(t, encode(t, got), append([]any{}, all...)), encode(t, want)) {
			t.Fatalf("from %s\nwant %s\ngot  %s", encode(t, got), encode(t, want), patched)
		}
	}
}

func TestSharedValuesMergeBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		usual := randomFields(r, 2)
		var entries []Fields
		var before [][]byte
		for i := range 2 + r.IntN(8) {
			entries = append(entries, runtime.DeepCopyJSON(usual))
			if r.IntN(4) == 0 {
				entries[i] = randomFields(r, 2)
			}
			before = append(before, encode(t, entries[i]))
		}
		shared := encode(t, Share(entries))
		for i, entry := range entries {
			if merged := apply(t, shared, entry); !jsonpatch.Equal(merged, before[i]) {
				t.Fatalf("want %s\ngot  %s", before[i], merged)
			}
		}
	}
}

// However the entries of a list shift later, its patch fails or changes only those that it was written for.
func TestPatchesNeverReachAnotherEntry(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	named := func() (list []any) {
		for _, i := range r.Perm(len(testKeys))[:1+r.IntN(len(testKeys)-1)] {
			list = append(list, Fields{"name": testKeys[i], "bus": int64(r.IntN(2))})
		}
		return list
	}
	newcomer, applied := Fields{"name": "new", "bus": int64(7)}, 0
	for range 300 {
		got := named()
		shifted := encode(t, Fields{"disks": slices.Insert(slices.Clone(got), r.IntN(len(got)+1), any(newcomer))})
		for _, entry := range Patches(nil, Fields{"disks": got}, Fields{"disks": named()}) {
			patch := encode(t, entry.(Fields)["patch"])
			operations, err := jsonpatch.DecodePatch(patch)
			if err != nil {
				t.Fatalf("%s replaces the whole list", patch)
			}
			if patched, err := operations.Apply(shifted); err == nil {
				if applied++; !bytes.Contains(patched, encode(t, newcomer)) {
					t.Fatalf("%s turns %s into %s", patch, shifted, patched)
				}
			}
		}
	}
	if applied == 0 {
		t.Error("no patch applied")
	}
}
