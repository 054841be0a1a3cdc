package draft

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"virtwave.dev/virtwave/generator/internal/diag"
	"virtwave.dev/virtwave/generator/internal/render/bundle"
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

// apply gives the patches to the code that renders them.
func apply(t *testing.T, value Fields, patches []any) []byte {
	t.Helper()
	document := &bundle.Document{Kind: "Any", Value: value}
	b := bundle.Bundle{Documents: []*bundle.Document{document}}
	for _, entry := range patches {
		b.Patches = append(b.Patches, &bundle.Patch{Origin: diag.Location{}, Kind: "Any", Body: encode(t, entry.(Fields)["patch"])})
	}
	var diags diag.List
	if b.ApplyPatches(&diags); diags.HasErrors() {
		t.Fatalf("%s to %s: %v", encode(t, patches), encode(t, value), diags.Sorted())
	}
	return encode(t, document.Value)
}

func TestPatchesGiveWhatIsWanted(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var long, reversed []any
	for i := range 300 {
		long = append(long, Fields{"metadata": Fields{"name": strconv.Itoa(i)}})
		reversed = slices.Insert(reversed, 0, long[i])
	}
	pairs := [][2]Fields{
		{{"hosts": long}, {"hosts": reversed}},
		{{"ports": []any{Fields{"name": "ssh", "port": 22}}}, {"ports": []any{Fields{"port": 22}}}},
	}
	for range 200 {
		pairs = append(pairs, [2]Fields{randomFields(r, 2), randomFields(r, 2)})
	}
	for _, pair := range pairs {
		got, want := pair[0], pair[1]
		if patched := apply(t, got, Patches(nil, got, want)); !jsonpatch.Equal(patched, encode(t, want)) {
			t.Fatalf("from %s\nwant %s\ngot  %s", encode(t, got), encode(t, want), patched)
		}
	}
}

// Wherever a list gains an entry later, its patch still applies, and leaves that entry alone.
func TestPatchesOutliveANewEntry(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	named := func() (list []any) {
		for _, i := range r.Perm(len(testKeys))[:1+r.IntN(len(testKeys)-1)] {
			list = append(list, Fields{"name": testKeys[i], "bus": int64(r.IntN(2))})
		}
		return list
	}
	newcomer := Fields{"name": "new", "bus": int64(7)}
	for range 300 {
		got, want := named(), named()
		patches := Patches(nil, Fields{"disks": got}, Fields{"disks": want})
		patched := apply(t, Fields{"disks": slices.Insert(slices.Clone(got), r.IntN(len(got)+1), any(newcomer))}, patches)
		var result struct{ Disks []json.RawMessage }
		if err := json.Unmarshal(patched, &result); err != nil {
			t.Fatal(err)
		}
		others := slices.DeleteFunc(result.Disks, func(disk json.RawMessage) bool { return bytes.Equal(disk, encode(t, newcomer)) })
		if len(result.Disks) != len(want)+1 || !bytes.Equal(encode(t, others), encode(t, want)) {
			t.Fatalf("%s gives %s, want %s and the new entry", encode(t, patches), patched, encode(t, want))
		}
	}
}

func TestPatchesDoNotRepeatAListThatOnlyGrows(t *testing.T) {
	patches := Patches(nil, Fields{"keys": []any{"a"}}, Fields{"keys": []any{"a", "b", "c"}})
	if got := string(apply(t, Fields{"keys": []any{"edited"}}, patches)); got != `{"keys":["edited","b","c"]}` {
		t.Errorf("got %s", got)
	}
}

func TestPatchesDoNotRemoveAListOfDisksWhole(t *testing.T) {
	old, added := Fields{"name": "old"}, Fields{"name": "new"}
	patches := Patches(nil, Fields{"disks": []any{old}}, Fields{})
	if got := string(apply(t, Fields{"disks": []any{old, added}}, patches)); got != `{"disks":[{"name":"new"}]}` {
		t.Errorf("got %s", got)
	}
}
