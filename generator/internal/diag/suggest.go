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

// Slip is a stricter Nearest for the names of fields, where a wrong guess sends people to a field that means something else.
// It allows another case or separator, one wrong, missing or swapped letter, and two in a long name.
func Slip(word string, candidates []string) string {
	word = bare(word)
	best, fewest := "", 2
	if len(word) >= longName {
		fewest = 3
	}
	for _, candidate := range candidates {
		if slips := slipsBetween(word, bare(candidate)); slips < fewest {
			best, fewest = candidate, slips
		}
	}
	return best
}

const longName = 9

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func bare(name string) string { return separators.Replace(strings.ToLower(name)) }

func slipsBetween(word, name string) int {
	const unrelated = 9
	if word == name {
		return 0
	}
	// Kubernetes ends many fields so, as in priorityClassName.
	if len(word) >= longName && (word+"name" == name || word == name+"name") {
		return 1
	}
	if len(word) == len(name) {
		for i := 1; i < len(word); i++ {
			if word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:] == name {
				return 1
			}
		}
	}
	// One letter is much of a short word, and another first letter makes another word of it: gpu is no slip for cpu.
	if len(word) < 3 || len(word) > len(name)+2 || len(word) < 5 && !strings.HasPrefix(name, word[:1]) {
		return unrelated
	}
	return levenshtein.Distance(word, name, nil)
}
