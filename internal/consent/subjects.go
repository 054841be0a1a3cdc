package consent

import "strings"

// Subjects are those of one plan, indexed so that naming each of a fleet's takes no search of them all.
type Subjects struct {
	isKnown map[Subject]bool
	// near has each under its effect and name, and again under those and its namespace.
	near map[Subject][]Subject
}

// NewSubjects returns none.
func NewSubjects() Subjects { return Subjects{map[Subject]bool{}, map[Subject][]Subject{}} }

// Add notes a subject once.
func (all Subjects) Add(s Subject) {
	if all.isKnown[s] {
		return
	}
	key := Subject{Effect: s.Effect, Name: s.Name}
	all.isKnown[s], all.near[key] = true, append(all.near[key], s)
	if key.Namespace = s.Namespace; s.Namespace != "" {
		all.near[key] = append(all.near[key], s)
	}
}

// Fitting returns the subjects that an allowance for one object fits. If there are several, it accepts none.
func (all Subjects) Fitting(a Allowance) []Subject { return all.fitting(a, len(all.isKnown)) }

func (all Subjects) fitting(a Allowance, most int) (found []Subject) {
	key := Subject{Effect: a.Effect, Name: a.Name()}
	if _, namespace, _ := a.parts(); namespace != nil {
		key.Namespace = *namespace
	}
	for _, s := range all.near[key] {
		if len(found) == most {
			break
		}
		if a.Fits(s) {
			found = append(found, s)
		}
	}
	return found
}

// FullForm names a subject so that no other fits. Where a part is empty, its separator says so.
func (all Subjects) FullForm(s Subject) Allowance {
	object := s.Kind + "." + s.Group + "/" + s.Name
	if s.Namespace != "" {
		object = s.Namespace + "/" + object
	}
	full := Allowance{s.Effect, s.Cluster + ":" + object}
	tidy := Allowance{s.Effect, strings.TrimPrefix(strings.Replace(full.Object, "./", "/", 1), ":")}
	if len(all.fitting(tidy, 2)) == 1 {
		return tidy
	}
	return full
}

// ShortForm is Kind/name where that fits one subject.
func (all Subjects) ShortForm(s Subject) Allowance {
	if short := (Allowance{s.Effect, s.Kind + "/" + s.Name}); len(all.fitting(short, 2)) == 1 {
		return short
	}
	return all.FullForm(s)
}
