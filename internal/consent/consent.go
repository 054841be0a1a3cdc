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

// parts reads the object from its end, since both a server and the name of a role may have colons. A part left out is nil.
func (a Allowance) parts() (cluster, namespace *string, kind string) {
	kind = a.Object[:max(strings.LastIndex(a.Object, "/"), 0)]
	if i := strings.LastIndex(kind, ":"); i >= 0 {
		cluster, kind = new(kind[:i]), kind[i+1:]
	}
	if first, rest, hasNamespace := strings.Cut(kind, "/"); hasNamespace {
		namespace, kind = &first, rest
	}
	return cluster, namespace, kind
}

// Fits reports whether it is for the subject.
func (a Allowance) Fits(s Subject) bool {
	if a.Effect != s.Effect || a.Object == "" || a.Name() != s.Name {
		return a.Effect == s.Effect && a.Object == ""
	}
	cluster, namespace, kind := a.parts()
	return (cluster == nil || *cluster == s.Cluster || strings.TrimRight(*cluster, "/") == s.Cluster) &&
		(namespace == nil || *namespace == s.Namespace) &&
		(strings.EqualFold(kind, s.Kind) || strings.EqualFold(kind, s.Kind+"."+s.Group))
}
