package diag

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the candidate that word is most likely a misspelling of, or "".
func Nearest(word string, candidates []string) string {
	best, bestDistance := "", min(2+len(word)/5, len(word)/2+1)+1
	for _, candidate := range candidates {
		if len(word) > len(candidate)+bestDistance {
			continue
		}
		distance := levenshtein.Distance(strings.ToLower(word), strings.ToLower(candidate), nil)
		if distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// Instead says what to type in place of word: the nearest candidate, or all of them.
func Instead(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return "write " + nearest
	}
	return "write one of " + strings.Join(candidates, ", ")
}
