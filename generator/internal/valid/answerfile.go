package valid

import "virtwave.dev/virtwave/generator/internal/lazy"

var answerPassword = lazy.Regexp(`(?i)Password>\s*<Value>\s*[^<\s]`)

// HasAnswerPassword reports whether the text is a Windows answer file that holds a password.
func HasAnswerPassword(text string) bool { return answerPassword().MatchString(text) }
