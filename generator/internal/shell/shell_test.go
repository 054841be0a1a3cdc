package shell_test

import (
	"os/exec"
	"strings"
	"testing"

	"virtwave.dev/virtwave/generator/internal/shell"
)

func TestAShellGivesTheWordsBack(t *testing.T) {
	words := []string{"plain-1.2", "", "two words", "it's", `"$HOME"`, "`pwd`", "a;b|c", "*", "~", `\`, "line\nbreak", `{"a":null}`}
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+shell.Command(words...)).Output()
	if want := strings.Join(words, "\x00") + "\x00"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
