package valid

import "regexp"

var answerPassword = regexp.MustCompile(`(?i)Password>\s*<Value>\s*[^<\s]`)

// HasAnswerPassword reports whether the text is a Windows answer file that holds a password.
func HasAnswerPassword(text string) bool { return answerPassword.MatchString(text) }
