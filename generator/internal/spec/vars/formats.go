package vars

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"strings"
	"unicode"

	"github.com/vincent-petithory/dataurl"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

// Plain reads a text that has no syntax, such as a label's value, or whose syntax is its author's to mind, such as a script.
func Plain(text string) *Template {
	return scan(text).escapeAll(func(value string) (string, error) { return value, nil })
}

var (
	// yamlHeader starts cloud-config, or marks Talos's configuration.
	yamlHeader  = lazy.Regexp(`(?i)\A\s*(## template: ?jinja.*\s+)?#cloud-config|(?m)\A(?:(?:#.*|---)?\n)*version: v1alpha1$`)
	mimeHeader  = lazy.Regexp(`(?i)^\s*(content-type|mime-version):`)
	jinjaHeader = lazy.Regexp(`(?i)^\s*## template: ?jinja`)
	jsonStart   = lazy.Regexp(`^\s*\{\s*"`)
)

// UserData reads user data, whose first line says what format it has.
func UserData(text string) *Template {
	switch {
	case yamlHeader().MatchString(text):
		return asYAML(text)
	case jsonStart().MatchString(text):
		return asJSON(text)
	case strings.HasPrefix(text, "<?xml"):
		return XML(text)
	case mimeHeader().MatchString(text):
		return scan(text).escapeAll(onlyWords("a MIME archive"))
	}
	return Plain(text)
}

// NetworkData reads network data, which is YAML for NoCloud and JSON on a config drive.
func NetworkData(text string) *Template {
	if json.Valid([]byte(reference().ReplaceAllString(text, "0"))) {
		return asJSON(text)
	}
	return asYAML(text)
}

// onlyWords is for a text in which it cannot be told what surrounds a reference.
func onlyWords(format string) escape {
	return func(value string) (string, error) {
		if word().MatchString(value) && staysPlain(value) {
			return value, nil
		}
		return "", errors.New("in " + format + " it cannot be escaped, and it is no plain word; " +
			"give it only letters, digits and -_./ and not a number or boolean, or write plain cloud-config")
	}
}

var jsonString = lazy.Regexp(`"(?:[^"\\]|\\.)*"`)

func asJSON(text string) *Template {
	quote := func(value string) (string, error) {
		quoted, err := json.Marshal(value)
		return string(quoted), err
	}
	return scan(text).escapeWithin(jsonString().FindAllStringIndex(text, -1), func(token string) escape {
		mediaType, _, hasData := strings.Cut(token, ",")
		switch {
		case token == "":
			return quote
		case hasData && strings.HasPrefix(mediaType, `"data:`) && !strings.HasSuffix(mediaType, ";base64"):
			// Ignition takes a file's text as a URL.
			return func(value string) (string, error) { return dataurl.EscapeString(value), nil }
		}
		return func(value string) (string, error) {
			quoted, err := quote(value)
			return strings.TrimSuffix(strings.TrimPrefix(quoted, `"`), `"`), err
		}
	})
}

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

var xmlUnescaped = lazy.Regexp(`(?s)<!\[CDATA\[.*?\]\]>|<!--.*?-->`)

// XML reads a Windows answer file.
func XML(text string) *Template {
	return scan(text).escapeWithin(xmlUnescaped().FindAllStringIndex(text, -1), func(token string) escape {
		return func(value string) (string, error) {
			escaped, err := xmlText(value)
			switch {
			case token == "":
				return escaped, err
			case !strings.HasPrefix(token, cdataStart):
				// Two dashes end a comment.
				if strings.Contains("-"+escaped+"-", "--") {
					escaped = " " + strings.ReplaceAll(escaped, "-", "- ")
				}
				return escaped, err
			case value == "" || strings.ContainsAny(value, "]>\r"):
				return cdataEnd + escaped + cdataStart, err
			}
			return value, err
		}
	})
}

// xmlText also suits an attribute, in either kind of quotes.
func xmlText(value string) (string, error) {
	if strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xfffe || r == 0xffff }) {
		return "", errors.New("it has a control character, which XML cannot hold; remove that")
	}
	var escaped strings.Builder
	err := xml.EscapeText(&escaped, []byte(value))
	return escaped.String(), err
}

func isUnprintable(r rune) bool { return !unicode.IsPrint(r) }
