package rules

import (
	"maps"
	"slices"
)

// Offers reports whether a check belongs on this character's sheet now.
func (s *Sheet) Offers(check *Check) bool {
	for _, r := range check.requires {
		if !slices.ContainsFunc(r.Names(), s.rs.isCheckOnlyName) && s.at(r.Root()).IsZero() {
			return false
		}
	}
	return !check.Trigger || check.plain.steps != nil || s.followers(check) != nil || s.countdowns(check) != nil
}

// CanMake reports whether the rules allow a check now, leaving open what the request does not say.
func (s *Sheet) CanMake(request Request) bool {
	if check, err := s.rs.Check(request.Check); err == nil && check.AttributeUse == AnyAttribute && check.Attribute+request.Attribute == "" {
		request.Attribute = s.rs.Attributes[0].ID
	}
	attempt, err := s.Prepare(request, Gear{Undecided: true})
	return err == nil && attempt.Allowed() == nil
}

// ChoiceOfUse returns a check's parameter that would use up a feature that the character holds, in one of several ways. It may be nil.
func (s *Sheet) ChoiceOfUse(check *Check) *Field {
	return check.paramWhere(func(p *Field) bool {
		return p.Type == UseField && len(p.Selections) > 1 && slices.ContainsFunc(s.held, func(h Held) bool { return h.Of == p.Kind && h.mayCount() })
	})
}

// Due is a check that one of the character's features calls for.
type Due struct {
	Check *Check
	By    Held
}

// Due returns the checks that are called for now.
func (s *Sheet) Due() (due []Due) {
	for i, h := range s.held {
		if h.Template == nil || h.Template.Calls == "" {
			continue
		}
		check, err := s.rs.Check(h.Template.Calls)
		if counts, _ := s.counts(&s.held[i]); counts && err == nil {
			due = append(due, Due{check, h})
		}
	}
	return due
}

// Choices returns the character's features that a parameter can be given, those that it prefers first.
func (s *Sheet) Choices(param *Field) []Held {
	var preferred, others []Held
	for _, h := range s.Features(param.Kind.ID) {
		if s.Prefers(param, h) {
			preferred = append(preferred, h)
		} else {
			others = append(others, h)
		}
	}
	return append(preferred, others...)
}

// Prefers reports whether a feature suits a parameter, as a bow does a ranged attack. Any does if the rules do not say.
func (s *Sheet) Prefers(param *Field, h Held) bool {
	if param.prefers.Expr == nil {
		return true
	}
	trial := &Attempt{Check: new(Check), sheet: s, args: []argument{{param, h.Name, &h}}}
	return trial.suits(param)
}

// Suited returns the name of the character's first feature that suits a check's parameter, given its other arguments, or "".
func (s *Sheet) Suited(check *Check, param *Field, args map[string]string) string {
	a := &Attempt{Check: check, Request: Request{Args: args}, sheet: s, gear: Gear{Undecided: true}}
	if err := a.readArgs(); err != nil { // preparing the check will say why
		return ""
	}
	arg := a.arg(param.ID)
	a.readFirstSuited(arg)
	return arg.text
}

// maxWays bounds the ways to make one check that are tried.
const maxWays = 256

// Ways returns an attempt for each mix of the character's features that suits a check, with the highest attribute that it can use.
func (s *Sheet) Ways(check *Check, gear Gear) (ways []*Attempt) {
	mixes := []map[string]string{{}}
	for _, param := range check.Params {
		var next []map[string]string
		for _, mix := range mixes {
			for _, text := range s.argumentsFor(param) {
				with := cloneMap(mix)
				with[param.ID] = text
				next = append(next, with)
			}
		}
		mixes = next[:min(len(next), maxWays)]
	}
	best := s.bestAttribute(check)
	for _, mix := range mixes {
		request := Request{Check: check.ID, Args: mix}
		trial := &Attempt{Check: check, Request: request, sheet: s, gear: gear}
		if err := trial.readArgs(); err == nil && trial.impliedAttribute() == "" {
			request.Attribute = best
		}
		a, err := s.Prepare(request, gear)
		if err == nil && a.allSuit() && !slices.ContainsFunc(ways, func(b *Attempt) bool { return maps.Equal(a.Request.Args, b.Request.Args) }) {
			ways = append(ways, a)
		}
	}
	return ways
}

// argumentsFor returns what a parameter can be given. "" leaves it to the rules.
func (s *Sheet) argumentsFor(param *Field) (texts []string) {
	if param.Kind == nil {
		return []string{""}
	}
	held := slices.DeleteFunc(s.Features(param.Kind.ID), func(h Held) bool { return !h.mayCount() })
	if param.Type == UseField && len(held) > 0 {
		return idsOf(param.Selections)
	}
	for _, h := range held {
		texts = append(texts, h.Name)
	}
	return append(texts, "")
}

func (a *Attempt) allSuit() bool {
	return !slices.ContainsFunc(a.args, func(arg argument) bool {
		return arg.held != nil && !a.suits(arg.param)
	})
}

// bestAttribute returns the highest of a check's default and those of its switches or, if it has neither, of all. It is "" if there is no choice.
func (s *Sheet) bestAttribute(check *Check) string {
	if check.AttributeUse != AnyAttribute {
		return ""
	}
	ids := []string{check.Attribute}
	for _, with := range check.Switches {
		ids = append(ids, with.Attribute)
	}
	ids = slices.DeleteFunc(ids, func(id string) bool { return id == "" })
	if len(ids) == 0 {
		ids = idsOf(s.rs.Attributes)
	}
	return slices.MaxFunc(ids, func(a, b string) int { return s.Value(a).Cmp(s.Value(b)) })
}

// IncapacitatedBy returns the name of a feature that rules out every check, as death does, or "".
func (s *Sheet) IncapacitatedBy() string {
	for i := range s.held {
		h := &s.held[i]
		if h.Template == nil || !slices.ContainsFunc(h.Template.adjustments, func(a adjustment) bool { return a.refusesAll() }) {
			continue
		}
		if counts, _ := s.counts(h); counts {
			return h.Name
		}
	}
	return ""
}
