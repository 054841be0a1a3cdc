// Package consent reads, matches and writes the names by which people accept the lines of a plan:
// the values of --allow, and the lines of a spec's accept.
package consent

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Effects are what a change can do, as users write it, from the mildest to the worst.
var Effects = []string{"create", "update", "restart", "no-effect", "delete", "manual", "outage", "orphan", "rejected", "data-loss"}

// Subject is one effect on one object.
type Subject struct{ Effect, Cluster, Group, Kind, Namespace, Name string }

// Allowance accepts an effect.
type Allowance struct {
	Effect string
	// Object is [CLUSTER:][NAMESPACE/]Kind[.group]/name, or "" for every object.
	Object string
}

func (a Allowance) String() string { return a.Effect + ":" + a.Object }

var objectForm = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:.*:)?(?:[^/:]+/)?[^/:]+/[^/]+$`) })

// Parse reads EFFECT[:OBJECT].
func Parse(text string) (Allowance, error) {
	effect, object, isNarrowed := strings.Cut(text, ":")
	if !slices.Contains(Effects, effect) {
		return Allowance{}, fmt.Errorf("the effect must be one of %s", strings.Join(Effects, ", "))
	}
	if isNarrowed && !objectForm().MatchString(object) {
		return Allowance{}, errNoObject(effect)
	}
	return Allowance{effect, object}, nil
}

func errNoObject(effect string) error {
	return fmt.Errorf("name the object as in %s:VirtualMachine/web, or in full as in %[1]s:prod:shop/VirtualMachine.kubevirt.io/web", effect)
}

// ParseLine reads a line of accept, which names one object and may end in a reason after a space.
func ParseLine(line string) (Allowance, error) {
	words := append(strings.Fields(line), "")
	a, err := Parse(words[0])
	switch {
	case err != nil:
		return Allowance{}, err
	case a.Object == "":
		return Allowance{}, errNoObject(a.Effect)
	case strings.ContainsAny(a.Object, ",*"):
		return Allowance{}, errors.New("give each object a line of its own, with its whole name")
	}
	return a, nil
}

// Name is the name of the object that it is for, or "".
func (a Allowance) Name() string { return a.Object[strings.LastIndex(a.Object, "/")+1:] }

// Fits reads the object from its end, since both a server and the name of a role may have colons.
func (a Allowance) Fits(s Subject) bool {
	rest, isNamed := strings.CutSuffix(a.Object, "/"+s.Name)
	if a.Effect != s.Effect || !isNamed {
		return a.Effect == s.Effect && a.Object == ""
	}
	if i := strings.LastIndex(rest, ":"); i >= 0 {
		if cluster := rest[:i]; cluster != s.Cluster && strings.TrimRight(cluster, "/") != s.Cluster {
			return false
		}
		rest = rest[i+1:]
	}
	if namespace, kind, hasNamespace := strings.Cut(rest, "/"); hasNamespace {
		if rest = kind; namespace != s.Namespace {
			return false
		}
	}
	return strings.EqualFold(rest, s.Kind) || strings.EqualFold(rest, s.Kind+"."+s.Group)
}

// Subjects are those of one plan, by name, so that naming each of a fleet's takes no search of them all.
type Subjects map[string][]Subject

// Add notes a subject once.
func (all Subjects) Add(s Subject) {
	if !slices.Contains(all[s.Name], s) {
		all[s.Name] = append(all[s.Name], s)
	}
}

// Fitting returns the subjects that an allowance for one object fits. If there are several, it accepts none.
func (all Subjects) Fitting(a Allowance) []Subject {
	return slices.DeleteFunc(slices.Clone(all[a.Name()]), func(s Subject) bool { return !a.Fits(s) })
}

// FullForm names a subject so that no other fits. Where a part is empty, its separator says so.
func (all Subjects) FullForm(s Subject) Allowance {
	object := s.Kind + "." + s.Group + "/" + s.Name
	if s.Namespace != "" {
		object = s.Namespace + "/" + object
	}
	full := Allowance{s.Effect, s.Cluster + ":" + object}
	tidy := Allowance{s.Effect, strings.TrimPrefix(strings.Replace(full.Object, "./", "/", 1), ":")}
	if len(all.Fitting(tidy)) == 1 {
		return tidy
	}
	return full
}

// ShortForm is Kind/name where that fits one subject.
func (all Subjects) ShortForm(s Subject) Allowance {
	if short := (Allowance{s.Effect, s.Kind + "/" + s.Name}); len(all.Fitting(short)) == 1 {
		return short
	}
	return all.FullForm(s)
}
