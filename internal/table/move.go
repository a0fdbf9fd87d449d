package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// NewRules is a request to change a table's rules, options or method. What it leaves out stays as it is when the change is made.
type NewRules struct {
	command.Game
	Corrected bool              `json:"corrected,omitempty" doc:"In place of game or ruleset: move outdated rules to today's edition of their built-in game."`
	Method    string            `json:"method,omitempty"`
	Scores    map[string]string `json:"scores,omitempty" doc:"For attributes that are new: the score that every character gets, or dice that each rolls. The default is what its method would have given."`
	Was       string            `json:"was,omitempty" doc:"The version of the rules that a new ruleset was edited from. If they have changed since, it is refused, so that neither edit is lost."`
}

// RulesVersion tells one text of the table's rules from another.
func (t *Table) RulesVersion() string { return strings.Join(t.RulesRef.Files, "-") }

// Move is a change of rules whose ruleset has been compiled. It can be previewed or done.
type Move struct {
	Request NewRules
	named   *rules.Ruleset // nil if only options or the method change
	from    string         // the version of the rules when it was planned
	preview bool
}

// PlanMove compiles the ruleset that a request names, if it names one.
func (s *Session) PlanMove(ctx context.Context, request NewRules) (move *Move, err error) {
	if err := s.RequireGM("change the table's rules or options"); err != nil {
		return nil, err
	}
	move = &Move{Request: request, from: s.RulesVersion()}
	switch {
	case request.Corrected && request.NamesRules():
		err = refusal.InField("corrected", errors.New("ask for the corrected rules, or name others, but not both"))
	case request.Corrected:
		move.named, err = limit.Run(ctx, s.service.Heavy, func(context.Context) (*rules.Ruleset, error) { return s.Rules.Corrected(), nil })
	case request.NamesRules():
		move.named, err = request.CompileBare(ctx, s.service.Heavy)
	}
	return move, err
}

// validateCorrection is not part of planning, so that a repeated request still gets its first answer.
func (m *Move) validateCorrection(t *Table) error {
	switch {
	case !m.Request.Corrected:
		return nil
	case !t.Rules.Outdated():
		return refusal.New(refusal.Conflict, "these rules have no corrections to move to")
	case m.from != t.RulesVersion():
		return refusal.New(refusal.Conflict, "the table's ruleset was changed just now; try again")
	case m.named == nil:
		return refusal.New(refusal.Conflict, "the house rules do not fit the corrected game as they are; rewrite them in format 2, and give them as a new ruleset")
	}
	return nil
}

// NewAttributes returns those that the move would bring to a table.
func (m *Move) NewAttributes(t *Table) []*rules.Attribute {
	if m.named == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.named.Attributes), func(a *rules.Attribute) bool {
		return slices.ContainsFunc(t.Rules.Attributes, func(old *rules.Attribute) bool { return old.ID == a.ID })
	})
}

// scoresByID checks the scores that are asked for, even if there is nobody to give them to.
func (m *Move) scoresByID(t *tx) (map[string]string, error) {
	byID := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(m.Request.Scores)) {
		a, err := t.Rules.Attribute(name)
		if err == nil && !slices.ContainsFunc(m.NewAttributes(t.before), func(other *rules.Attribute) bool { return other.ID == a.ID }) {
			err = fmt.Errorf("%s is not new; only a new attribute can be given a score", a.Name)
		}
		if err != nil {
			return nil, refusal.InField("scores", err)
		}
		if err := character.ValidateNewScore(t.Rules, a, m.Request.Scores[name]); err != nil {
			return nil, refusal.InField("scores."+a.ID, err)
		}
		byID[a.ID] = m.Request.Scores[name]
	}
	return byID, nil
}

// Consequence is what a move does to one character, or to the table itself.
type Consequence struct {
	Subject string   `json:"subject"`
	Changes []string `json:"changes"`
}

// Preview says what a move would change, and changes nothing.
func (s *Session) Preview(ctx context.Context, move *Move) ([]Consequence, error) {
	return limit.Run(ctx, s.service.Heavy, func(ctx context.Context) (consequences []Consequence, err error) {
		t := s.service.begin(ctx, s.Table, s.You)
		if err := (&Move{move.Request, move.named, move.from, true}).apply(t); err != nil {
			return nil, err
		}
		for _, e := range t.events {
			if e.Kind == model.RulesChanged || e.Character != 0 {
				consequences = append(consequences, Consequence{cmp.Or(e.Subject, "The table"), e.Details})
			}
		}
		return consequences, nil
	})
}

func (m *Move) apply(t *tx) error {
	if err := t.RequireGM("change the table's rules or options"); err != nil {
		return err
	}
	if was := m.Request.Was; m.named != nil && was != "" && was != t.RulesVersion() {
		return &refusal.Error{Status: refusal.Conflict, Field: "ruleset", Message: "the table's ruleset was changed while you edited this; start from its new text, and make your changes again"}
	}
	if err := m.validateCorrection(t.Table); err != nil {
		return err
	}
	before, methodBefore, method := t.Rules, t.CreationMethod(), m.Request.Method
	next, dropped, err := command.NextRules(before, m.named, m.Request.Options)
	if err != nil {
		return err
	}
	if _, err := next.Method(t.Method); method == "" && err == nil {
		method = t.Method
	}
	if err := refusal.InField("method", next.VerifySettings(method)); err != nil {
		return err
	}
	if err := t.setRules(next, method); err != nil {
		return err
	}
	notes := append(describeMove(before, t.Rules, methodBefore, t.CreationMethod()), dropped...)
	if notes == nil {
		return refusal.New(refusal.Conflict, "these are the table's rules already")
	}
	playing := &model.Rules{Ruleset: t.Rules.ID, Version: t.RulesVersion(), Method: t.Method, Options: t.Rules.Changed()}
	t.log(model.Event{Kind: model.RulesChanged, Rules: playing, Details: slices.Concat(notes, t.closeStaleAsks(), t.recallForCreation(methodBefore))})
	scores, err := m.scoresByID(t)
	if err != nil {
		return err
	}
	if !sameRules(before, t.Rules) {
		if err := t.moveCharacters(character.Moving{Scores: scores, Preview: m.preview}); err != nil {
			return err
		}
	}
	return t.rollForCreation()
}

func (t *tx) moveCharacters(how character.Moving) error {
	for _, m := range t.characters {
		c := t.editable(m)
		notes, err := t.move(c, how)
		if err = cmp.Or(err, t.ctx.Err()); err != nil {
			return refusal.About(m.Name(), err)
		}
		var event *model.Event
		if notes != nil {
			event = t.logAbout(m, model.Event{Details: notes, Secret: m.Status == model.Pending})
		}
		if err := t.put(m, c, event, t.You.ID); err != nil {
			return err
		}
	}
	return nil
}

// move puts a character under the table's rules, and says what that changed.
func (t *tx) move(c *character.Character, how character.Moving) (notes []string, err error) {
	how.Scores = maps.Clone(how.Scores)
	maps.DeleteFunc(how.Scores, func(id, _ string) bool { _, kept := c.State().Scores[id]; return kept }) // from earlier rules
	if notes, err = c.MoveAs(t.Rules, how, t.service.newRoller()); err != nil {
		return nil, refusal.Mistake(err)
	}
	return notes, t.dice.addEntries(c.History()[len(c.History())-1:])
}

func describeMove(before, after *rules.Ruleset, methodBefore, method *rules.Method) (notes []string) {
	switch {
	case before.Outdated() && !after.Outdated() && before.ID == after.ID:
		notes = append(notes, "The ruleset is now the corrected "+after.Name)
	case before.Name != after.Name:
		notes = append(notes, "The ruleset is now "+after.Name)
	case !slices.Equal(before.SourceHashes(), after.SourceHashes()):
		notes = append(notes, "The rules of "+after.Name+" have been edited")
	}
	for _, option := range after.Options {
		if was, now := before.Setting(option.ID), after.Setting(option.ID); was != now {
			notes = append(notes, fmt.Sprintf("%s: %s → %s", option.Name, cmp.Or(was, "new"), now))
		}
	}
	if methodBefore.ID != method.ID || methodBefore.Summary() != method.Summary() {
		notes = append(notes, "New characters: "+method.Summary())
	}
	return notes
}
