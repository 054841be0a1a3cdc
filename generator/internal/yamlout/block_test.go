package yamlout

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func randomText(random *rand.Rand) string {
	pieces := []string{"a", "word", "Z", "0", "12", "/", "-", ".", "_", "=", ",", "+", "@", " ", ":", "no", "true", strings.Repeat("long ", 25) + "end"}
	if random.IntN(20) == 0 {
		pieces = append(pieces, "#", "\n", "'", `"`, `\`, "é", "{", "]", "*", "&", "!", "%", "?", "|", ">", "\t", "---")
	}
	text := pieces[random.IntN(6)]
	if random.IntN(10) == 0 {
		text = ""
	}
	for range random.IntN(4) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func randomValue(random *rand.Rand, depth int) any {
	switch kind := random.IntN(5); {
	case depth > 0 && kind < 2:
		entries := map[string]any{}
		for range random.IntN(4) {
			entries[randomText(random)] = randomValue(random, depth-1)
		}
		return entries
	case depth > 0 && kind == 2:
		items := []any{}
		for range random.IntN(3) {
			items = append(items, randomValue(random, depth-1))
		}
		return items
	case kind == 3:
		return []any{nil, true, 7, -7, 1.5}[random.IntN(5)]
	}
	return randomText(random)
}

func TestMarshalWritesWhatTheLibraryWould(t *testing.T) {
	random, laidOut := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		value := randomValue(random, 4)
		node, _ := Node(value)
		want, err := Encode(node)
		if got, _ := Marshal(value); err != nil || string(got) != string(want) {
			t.Fatalf("got:\n%s\nwant:\n%s\nerror: %v", got, want, err)
		}
		var b block
		if b.collection(node, 0, false); len(b.text) > 0 && !b.declined {
			laidOut++
		}
	}
	if laidOut < 2_000 {
		t.Errorf("only %d documents took the path under test", laidOut)
	}
}
