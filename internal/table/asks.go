package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Ask asks characters for a check. The GM's own roll at once, unless they hold something to spend.
type Ask struct {
	command.CheckRequest
	Characters []int64 `json:"characters,omitempty" doc:"The default is the whole party."`
	TurnOrder  bool    `json:"turn_order,omitempty" doc:"Start a fight between them, in place of any other, in the order of the answers."`
}

func (a Ask) apply(t *tx) error {
	if err := t.requireGroupGM("ask for a check"); err != nil {
		return err
	}
	ask, err := a.open(t)
	if err != nil || !a.TurnOrder {
		return err
	}
	return t.startFightFrom(ask)
}

func (a Ask) open(t *tx) (ask model.Ask, err error) {
	asked, err := t.namedOrParty(a.Characters)
	if err != nil {
		return ask, err
	}
	if ask, err = a.prepare(t.Rules, asked[0]); err != nil {
		return ask, err
	}
	ask.ID = t.LastEvent + 1
	event := model.Event{Kind: model.Asked, Name: ask.Title}
	for _, m := range asked {
		ask.Answers, event.Cast = append(ask.Answers, model.Answer{Character: m.ID}), append(event.Cast, t.roleOf(m, nil))
	}
	if old := t.orderAsk(); old >= 0 && ask.TurnOrder {
		t.closeAsk(old)
	}
	if len(t.Asks) == model.MaxAsks { // the turn order outlasts the checks of a fight
		t.closeAsk(slices.IndexFunc(t.Asks, func(old model.Ask) bool { return !old.TurnOrder }))
	}
	t.Asks = append(t.Asks, ask)
	t.changed(model.AskPart, ask.ID)
	t.log(event)
	for _, m := range asked {
		if t.IsNPC(m) && !mustChoose(m, ask) {
			if err := automaticAnswer(m, ask).on(t, m); err != nil {
				return ask, refusal.About(m.Name(), err)
			}
		}
	}
	return ask, nil
}

// mustChoose reports whether answering an ask uses up something that m holds, in a way that is for its player to say.
func mustChoose(m *Member, ask model.Ask) bool {
	check, err := m.Ruleset().Check(ask.Request.Check)
	return err == nil && m.Sheet().ChoiceOfUse(check) != nil
}

// automaticAnswer answers an ask with the features that suit it, since nobody is there to choose and a hit would do nothing without.
func automaticAnswer(m *Member, ask model.Ask) Check {
	answer := Check{Ask: ask.ID}
	check, err := m.Ruleset().Check(ask.Request.Check)
	if err != nil {
		return answer
	}
	answer.Args = map[string]string{}
	for _, param := range check.Params {
		if param.Type != rules.FeatureField || param.Default != "" || (!param.Required && !param.Kind.Improvised) {
			continue
		}
		if name := m.Sheet().Suited(check, param, answer.Args); name != "" {
			answer.Args[param.ID] = name
		}
	}
	return answer
}

// prepare has a blank character word the ask, with nobody's features in it. Those are each player's to add.
func (a Ask) prepare(rs *rules.Ruleset, someone *Member) (ask model.Ask, err error) {
	blank, err := rs.Evaluate(rs.BlankFacts())
	if err != nil {
		blank = someone.Sheet()
	}
	request, set := rules.Request{Check: a.Check, Attribute: a.Attribute, Target: a.Target, Bonus: a.Bonus, With: a.With, Args: a.Args}, map[string]bool{}
	if check, unknown := rs.Check(a.Check); unknown == nil {
		for name, text := range a.Args {
			if param := check.Param(name); param != nil && strings.TrimSpace(text) != "" {
				set[param.ID] = true
				if param.Kind != nil {
					return ask, refusal.InField("args", fmt.Errorf("each player chooses their own %s", strings.ToLower(param.Name)))
				}
			}
		}
	}
	attempt, err := blank.Prepare(request, rules.Gear{Undecided: true})
	if err != nil {
		return ask, refusal.Mistake(err)
	}
	if a.TurnOrder && !attempt.Check.HasRoll() {
		return ask, refusal.InField("turn_order", fmt.Errorf("%s has no roll to rank", attempt.Check.Name))
	}
	for _, param := range attempt.Check.Params {
		if attempt.Check.GMOnly && param.Required && param.Kind == nil && param.Type != rules.CharacterField && attempt.Request.Args[param.ID] == "" {
			return ask, refusal.InField("args", fmt.Errorf("only the GM can use %s, so give its %s", attempt.Check.Name, strings.ToLower(param.Name)))
		}
	}
	if a.Attribute == "" && attempt.Check.AttributeUse >= rules.AnyAttribute && attempt.Request.Attribute == attempt.Check.Attribute {
		attempt.Request.Attribute = "" // a default gives way to the player's switch or skill
	}
	ask = model.Ask{Title: attempt.Title(), Request: attempt.Request, TurnOrder: a.TurnOrder}
	maps.DeleteFunc(ask.Request.Args, func(id, _ string) bool { return !set[id] }) // a default is the player's to change
	return ask, nil
}

func (t *tx) closeAsk(i int) {
	t.changed(model.AskPart, t.Asks[i].ID)
	t.Asks = slices.Delete(t.Asks, i, i+1)
}

func (t *tx) namedOrParty(ids []int64) (asked []*Member, err error) {
	if len(ids) == 0 {
		asked = t.Party()
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		m, err := t.Character(id)
		if err != nil {
			return nil, err
		}
		if err := inPlay(m); err != nil {
			return nil, err
		}
		asked = append(asked, m)
	}
	if asked == nil {
		return nil, refusal.InField("characters", errors.New("there is nobody to ask yet"))
	}
	return asked, nil
}

// RequestFor returns what m rolls to answer an ask: the GM's check, with what own adds. With no ask it returns own.
func (v View) RequestFor(m *Member, askID int64, own rules.Request) (rules.Request, error) {
	if askID == 0 {
		return own, nil
	}
	i := slices.IndexFunc(v.Asks, func(ask model.Ask) bool { return ask.ID == askID })
	if i < 0 || !slices.Contains(v.Asks[i].Answers, model.Answer{Character: m.ID}) {
		return own, refusal.New(refusal.Conflict, "the GM is not waiting for this roll from %s", m.Name())
	}
	asked := v.Asks[i].Request
	check, err := v.Rules.Check(asked.Check)
	if err != nil {
		return own, refusal.Mistake(err)
	}
	args := map[string]string{}
	maps.Copy(args, own.Args)
	maps.DeleteFunc(args, func(name, _ string) bool {
		param := check.Param(name)
		return param != nil && (asked.Args[param.ID] != "" || (check.GMOnly && param.Kind == nil))
	})
	maps.Copy(args, asked.Args)
	if check.GMOnly { // the player brings only their features
		own = rules.Request{}
	}
	own.Args = args
	own.Check, own.Attribute, own.Target = asked.Check, asked.Attribute, cmp.Or(asked.Target, own.Target)
	own.Bonus, own.With = own.Bonus+asked.Bonus, slices.Concat(asked.With, own.With)
	return own, nil
}

// updateAnswers changes a character's answers, wherever change says so.
func (t *tx) updateAnswers(characterID int64, change func(*model.Ask, model.Answer) (model.Answer, bool)) {
	for i := range t.Asks {
		ask := &t.Asks[i]
		j := slices.IndexFunc(ask.Answers, func(a model.Answer) bool { return a.Character == characterID })
		if j < 0 {
			continue
		}
		if answer, changed := change(ask, ask.Answers[j]); changed {
			ask.Answers = slices.Clone(ask.Answers)
			ask.Answers[j] = answer
			t.changed(model.AnswerPart, ask.ID)
		}
	}
}

// answer records the result of a character's next entry in the asks that match.
func (t *tx) answer(m *Member, result *rules.Result, matches func(*model.Ask, model.Answer) bool) {
	brief := ranking(result)
	t.updateAnswers(m.ID, func(ask *model.Ask, given model.Answer) (model.Answer, bool) {
		return model.Answer{Character: m.ID, Result: brief, Entry: m.Len() + 1, Rerolled: given.Result, ByNPC: t.IsNPC(m)}, matches(ask, given)
	})
}

// ranking returns only what ranks a result. Its rolls are in the log.
func ranking(r *rules.Result) *rules.Result {
	return &rules.Result{Total: r.Total, Outcome: r.Outcome, Success: r.Success, Margin: r.Margin, Rank: r.Rank, NoRoll: r.NoRoll}
}

// withdrawAnswer takes an undone roll out of the ask that has it, and returns that one's title, or "". The roll before a reroll stands again.
func (t *tx) withdrawAnswer(characterID int64, entry int) (title string) {
	t.updateAnswers(characterID, func(ask *model.Ask, given model.Answer) (model.Answer, bool) {
		if given.Entry == entry {
			title = ask.Title
		}
		return model.Answer{Character: characterID, Result: given.Rerolled, ByNPC: given.ByNPC && given.Rerolled != nil}, given.Entry == entry
	})
	return title
}

// leaveAsks takes a character out of every ask, and reports whether it was in any.
func (t *tx) leaveAsks(characterID int64) (left bool) {
	for i := range t.Asks {
		ask := &t.Asks[i]
		if j := slices.IndexFunc(ask.Answers, func(a model.Answer) bool { return a.Character == characterID }); j >= 0 {
			ask.Answers, left = slices.Delete(slices.Clone(ask.Answers), j, j+1), true
			t.changed(model.AskPart, ask.ID)
		}
	}
	return left
}

// closeStaleAsks closes the asks that the table's new rules cannot roll, and says which.
func (t *tx) closeStaleAsks() (notes []string) {
	blank, err := t.Rules.Evaluate(t.Rules.BlankFacts())
	for i, ask := range slices.Backward(slices.Clone(t.Asks)) {
		stale := err
		if stale == nil {
			_, stale = blank.Prepare(ask.Request, rules.Gear{Undecided: true})
		}
		if stale != nil {
			notes = append(notes, fmt.Sprintf("The ask for %s closes: %v", ask.Title, stale))
			t.closeAsk(i)
		}
	}
	return notes
}

// CloseAsk takes an ask off the table.
type CloseAsk struct{ Ask int64 }

func (a CloseAsk) apply(t *tx) error {
	if err := t.RequireGM("close an ask"); err != nil {
		return err
	}
	i := slices.IndexFunc(t.Asks, func(ask model.Ask) bool { return ask.ID == a.Ask })
	if i < 0 {
		return refusal.New(refusal.NotFound, "there is no such ask")
	}
	title := t.Asks[i].Title
	t.closeAsk(i)
	t.log(model.Event{Kind: model.AskClosed, Name: title})
	return nil
}
