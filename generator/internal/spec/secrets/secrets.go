// Package secrets keeps passwords out of install configs. A config holds ${secrets.NAME} in place of one, and only the
// installer's folder gets the value. It works on configs that are held as maps and lists.
package secrets

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"virtwave.dev/virtwave/generator/internal/lazy"
)

var (
	reference = lazy.Regexp(`\$\{secrets\.([\w.-]+)\}`)
	// Such as password, or NMState's private-key-password.
	passwordKey = lazy.Regexp(`(?i)passw(or)?d$`)
	notInName   = lazy.Regexp(`[^\w.-]`)
	// Each has the text before a URL's password, the password, and the rest.
	login = lazy.Regexp(`^([\w+-]+://[^:/]*:)([^/]+)(@.*)$`)
	// A proxy has no path, so in one that is written wrongly a slash is still part of the password.
	proxyLogin = lazy.Regexp(`(?s)^((?:\w+://)?[^:/]*:)(.+)(@[^@]*)$`)
)

// Reference returns the text that stands for a secret.
func Reference(name string) string { return "${secrets." + name + "}" }

// CleanName returns the text with a dash for each character that a name cannot have.
func CleanName(text string) string { return notInName().ReplaceAllString(text, "-") }

// NameFor suggests a name for the password under these keys, after whose it is: bmcPassword, proxyPassword.
func NameFor(keys []string) string {
	for _, key := range slices.Backward(keys[:len(keys)-1]) {
		if _, err := strconv.Atoi(key); err != nil && key != "credentials" {
			return CleanName(key) + "Password"
		}
	}
	return "otherPassword"
}

// IsReference reports whether the text is one reference and nothing else.
func IsReference(text string) bool { return text != "" && reference().FindString(text) == text }

// Masked has a plain word for each reference, so that a URL can be parsed.
func Masked(text string) string { return reference().ReplaceAllString(text, "x") }

// Use is the first place in which a config refers to a secret.
type Use struct {
	Name string
	Keys []string
	// InURL is set if it is part of a URL's login.
	InURL bool
}

// Uses returns one for each name, in order of place.
func Uses(configs ...any) (uses []Use) {
	for _, config := range configs {
		rewrite(config, nil, func(keys []string, value any) any {
			text, _ := value.(string)
			for _, match := range reference().FindAllStringSubmatchIndex(text, -1) {
				name := text[match[2]:match[3]]
				if !slices.ContainsFunc(uses, func(use Use) bool { return use.Name == name }) {
					uses = append(uses, Use{name, keys, isInLogin(text, match[0])})
				}
			}
			return value
		})
	}
	return uses
}

// Fill replaces the references in place. A value is escaped where it lands in a URL's login, and is never searched for more.
func Fill(config any, values map[string]string) {
	rewrite(config, nil, func(_ []string, value any) any {
		text, isText := value.(string)
		if !isText {
			return value
		}
		var filled strings.Builder
		end := 0
		for _, match := range reference().FindAllStringSubmatchIndex(text, -1) {
			secret := values[text[match[2]:match[3]]]
			if isInLogin(text, match[0]) {
				secret = strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")
			}
			filled.WriteString(text[end:match[0]] + secret)
			end = match[1]
		}
		return filled.String() + text[end:]
	})
}

func isInLogin(text string, at int) bool {
	_, login, isURL := strings.Cut(text[:at], "://")
	return isURL && !strings.Contains(login, "/") && strings.Contains(text[at:], "@")
}

// Withhold puts what replace returns in place of each password that is written out, as a field or in a URL.
func Withhold(config any, replace func(keys []string, password string) string) {
	rewrite(config, nil, func(keys []string, value any) any {
		if before, password, after := split(keys[len(keys)-1], value); password != "" {
			return before + replace(keys, password) + after
		}
		return value
	})
}

// Written returns the keys that lead to each of those.
func Written(config any) (places [][]string) {
	rewrite(config, nil, func(keys []string, value any) any {
		if HasPassword(keys[len(keys)-1], value) {
			places = append(places, keys)
		}
		return value
	})
	return places
}

// HasPassword reports whether a scalar under that key has one written out.
func HasPassword(key string, value any) bool {
	_, password, _ := split(key, value)
	return password != ""
}

// split returns the password that a scalar writes out, or "", and the text around it.
func split(key string, value any) (before, password, after string) {
	key, text := strings.ToLower(key), fmt.Sprint(value)
	if _, isBool := value.(bool); passwordKey().MatchString(key) && value != nil && !isBool && !IsReference(text) {
		return "", text, ""
	}
	form := login()
	if strings.HasPrefix(key, "http") && strings.HasSuffix(key, "proxy") {
		form = proxyLogin()
	}
	if parts := form.FindStringSubmatch(text); parts != nil && !IsReference(parts[2]) && !isScheme(parts[1], parts[2]) {
		return parts[1], parts[2], parts[3]
	}
	return "", "", ""
}

// isScheme tells http://user@host, which has no password, from user:password@host.
func isScheme(before, after string) bool {
	return !strings.Contains(before, "://") && strings.HasPrefix(after, "//")
}

// rewrite gives each scalar below a mapping or list the value that change returns.
func rewrite(value any, keys []string, change func(keys []string, scalar any) any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			value[key] = rewrite(value[key], append(slices.Clip(keys), key), change)
		}
	case []any:
		for i, item := range value {
			value[i] = rewrite(item, append(slices.Clip(keys), strconv.Itoa(i)), change)
		}
	default:
		if keys != nil {
			return change(keys, value)
		}
	}
	return value
}
