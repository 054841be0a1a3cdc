// Package lazy puts off work that most runs never need, since a hook or a plugin starts the program for every spec.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles the pattern when it is first asked for, and panics then if it is malformed.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
