package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/dice"
)

// Decision is a use of a follow-up, with what it is given for its parameters. An empty FollowUp is the check's first.
type Decision struct {
	FollowUp string
	Args     map[string]string
}

// parsedDecision is a decision that has been read. in is the attempt as its formulas see it: with its parameters before the check's.
type parsedDecision struct {
	*FollowUp
	args map[string]string
	in   *Attempt
}

func (a *Attempt) decide(d Decision) (parsedDecision, error) {
	f, err := a.Check.FollowUp(d.FollowUp)
	if err != nil {
		return parsedDecision{}, err
	}
	in := *a
	in.Check, in.Request.Args = &Check{Info: f.Info, Params: f.Params}, d.Args
	if err := in.readArgs(); err != nil {
		return parsedDecision{}, err
	}
	read, check := in.Request.Args, *a.Check
	check.results = slices.Concat(check.results, f.results)
	in.Check, in.Request, in.args = &check, a.Request, append(in.args, a.args...)
	return parsedDecision{f, read, &in}, nil
}

// decisions reads those that have been made so far.
func (a *Attempt) decisions() (made []parsedDecision, err error) {
	made = make([]parsedDecision, len(a.Request.Decisions))
	for i, d := range a.Request.Decisions {
		if made[i], err = a.decide(d); err != nil {
			return nil, err
		}
	}
	return made, nil
}

// resumed returns a copy of the attempt with a decision for each follow-up so far. Some stored checks have only their ids.
func (a *Attempt) resumed(before Earlier) *Attempt {
	whole := *a
	if len(a.Request.Decisions) < len(before.Used) {
		whole.Request.Decisions = nil
		for _, id := range before.Used {
			whole.Request.Decisions = append(whole.Request.Decisions, Decision{FollowUp: id})
		}
	}
	return &whole
}

// readDecisions counts each follow-up's uses for formulas, and has the title say what they called on.
func (a *Attempt) readDecisions() error {
	uses := map[string]int{}
	for _, d := range a.Request.Decisions {
		f, err := a.Check.FollowUp(d.FollowUp)
		if err != nil {
			return err
		}
		uses[f.ID]++
		a.give(followUpName+"."+f.ID, dice.Int(uses[f.ID]))
		if subject := f.Subject(); subject != nil && d.Args[subject.ID] != "" {
			a.remarks = append(a.remarks, strings.ToLower(f.Name)+": "+d.Args[subject.ID])
		}
	}
	return nil
}

// added returns the attempt's request with this decision after the others.
func (f parsedDecision) added() Request {
	request := f.in.Request
	request.Decisions = append(slices.Clip(request.Decisions), Decision{f.ID, f.args})
	return request
}

// refuseRepeat lets the follow-ups that do not repeat call on each thing once between them.
func (f parsedDecision) refuseRepeat(made []parsedDecision) error {
	subject := f.Subject()
	if subject == nil || f.Repeats {
		return nil
	}
	for _, earlier := range made {
		if s := earlier.Subject(); s != nil && !earlier.Repeats && s.Kind == subject.Kind && strings.EqualFold(earlier.args[s.ID], f.args[subject.ID]) {
			return fmt.Errorf("%s has been used on this check already", f.args[subject.ID])
		}
	}
	return nil
}

// applyDecisions pays for each follow-up, and adds what follows it.
func (a *Attempt) applyDecisions(t throw, roller *dice.Roller) error {
	made, err := a.decisions()
	if err != nil {
		return err
	}
	for _, f := range made {
		if err := f.in.addChanges(t.Result, changes{amounts: f.costs}, false, bindings{}); err != nil {
			return err
		}
		if err := f.in.follow(t, f.then, roller); err != nil {
			return err
		}
	}
	return nil
}
