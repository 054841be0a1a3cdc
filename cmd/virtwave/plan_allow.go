package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"virtwave.dev/virtwave/generator"
)

// allowance is one --allow.
type allowance struct {
	effect string
	// object is [CLUSTER:][NAMESPACE/]Kind[.group]/name, or "" for every object.
	object string
}

func (a allowance) String() string { return a.effect + ":" + a.object }

type allowances []allowance

func (a *allowances) String() string { return "" }

func (a *allowances) Type() string { return "EFFECT[:OBJECT]" }

var objectForm = regexp.MustCompile(`^(?:.*:)?(?:[^/:]+/)?[^/:]+/[^/]+$`)

func (a *allowances) Set(value string) error {
	for entry := range strings.SplitSeq(value, ",") {
		effect, object, isNarrowed := strings.Cut(strings.TrimSpace(entry), ":")
		if !slices.Contains(generator.Effects(), effect) {
			return fmt.Errorf("the effect must be one of %s", strings.Join(generator.Effects(), ", "))
		}
		if isNarrowed && !objectForm.MatchString(object) {
			return fmt.Errorf("name the object as in %s:VirtualMachine/web, or in full as in %[1]s:prod:shop/VirtualMachine.kubevirt.io/web", effect)
		}
		*a = append(*a, allowance{effect, object})
	}
	return nil
}

// fits reads the object from its end, since both a server and the name of a role may have colons.
func (a allowance) fits(c generator.Change) bool {
	rest, isNamed := strings.CutSuffix(a.object, "/"+c.Name)
	if a.effect != c.Effect || !isNamed {
		return a.effect == c.Effect && a.object == ""
	}
	if i := strings.LastIndex(rest, ":"); i >= 0 {
		if cluster := rest[:i]; cluster != c.Cluster && strings.TrimRight(cluster, "/") != c.Cluster {
			return false
		}
		rest = rest[i+1:]
	}
	if namespace, kind, hasNamespace := strings.Cut(rest, "/"); hasNamespace {
		if rest = kind; namespace != c.Namespace {
			return false
		}
	}
	return strings.EqualFold(rest, c.Kind) || strings.EqualFold(rest, c.Kind+"."+c.Group)
}

// fullForm names a change's object so that no other fits. Where a part is empty, its separator says so.
func fullForm(c generator.Change, among []generator.Change) allowance {
	object := c.Kind + "." + c.Group + "/" + c.Name
	if c.Namespace != "" {
		object = c.Namespace + "/" + object
	}
	full := allowance{c.Effect, c.Cluster + ":" + object}
	tidy := allowance{c.Effect, strings.TrimPrefix(strings.Replace(full.object, "./", "/", 1), ":")}
	if len(tidy.objects(among)) == 1 {
		return tidy
	}
	return full
}

// shortForm is the released Kind/name where that fits one object.
func shortForm(c generator.Change, among []generator.Change) allowance {
	if short := (allowance{c.Effect, c.Kind + "/" + c.Name}); len(short.objects(among)) == 1 {
		return short
	}
	return fullForm(c, among)
}

// objects returns one change for each object that the allowance fits.
func (a allowance) objects(changes []generator.Change) (found []generator.Change) {
	for _, c := range changes {
		if a.fits(c) && !slices.ContainsFunc(found, func(other generator.Change) bool {
			return [4]string{other.Cluster, other.Group, other.Kind, other.Namespace} == [4]string{c.Cluster, c.Group, c.Kind, c.Namespace}
		}) {
			found = append(found, c)
		}
	}
	return found
}

// narrow leaves out each allowance that fits several objects, and says for it how to name them.
func (a *allowances) narrow(changes []generator.Change) (usable allowances, complaints []string) {
	for _, one := range *a {
		if one.object == "" || len(one.objects(changes)) < 2 {
			usable = append(usable, one)
			continue
		}
		complaint := fmt.Sprintf("--allow %s fits several objects, so it accepts none; name each:", printable(one.String()))
		for _, c := range one.objects(changes) {
			complaint += "\n  --allow " + printable(fullForm(c, changes).String())
		}
		complaints = append(complaints, complaint)
	}
	return usable, complaints
}

func (a *allowances) cover(c generator.Change) bool {
	return slices.ContainsFunc(*a, func(one allowance) bool { return one.fits(c) })
}
