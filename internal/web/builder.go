package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

type builderPage struct {
	*play
	sheet.Numbers
	*builder
	Values           url.Values // the state, for the form
	Arrays           []*model.Seat
	Rows             []builderRow
	Chips            []chip
	FeatureQuestions []featureQuestion
	Goals            []option
}

// builderRow is one attribute, and what tapping it does.
type builderRow struct {
	sheet.Attribute
	Placed      bool
	Fixed       bool   // its score is not one to pick up
	Gives       string // what the held score would give here
	More, Fewer bool   // points can be added, or taken back or off
	Cut         int64  // of the penalty
	MayCut      bool
}

// chip is a score that is still to be placed.
type chip struct {
	Score int64
	Held  bool
}

func (req *request) builderPath() string { return req.tablePath() + "/build" }

func showBuilder(req *request) (err error) {
	if req.seat.RunsGroup() || req.seat.CanBuild() != nil {
		return req.redirect(req.tablePath())
	}
	var data builderPage
	if data.builder, err = req.savedBuilder(); err != nil {
		return err
	}
	if data.play, err = req.play("Make your character"); err != nil {
		return err
	}
	data.Self, data.Values = req.builderPath(), data.state()
	if err := data.layOut(); err != nil {
		return err
	}
	return req.render("builder", data)
}

// BuildForm returns the form, which shows the draft as it has been fitted even after a refusal.
func (p builderPage) BuildForm() *form {
	f := p.Form("build")
	f.values = p.Values
	return f
}

// Method returns how characters are made.
func (p builderPage) Method() *rules.Method { return p.draft.Method }

// Draft returns the character so far.
func (p builderPage) Draft() *character.Draft { return p.draft }

// BuysPoints reports whether scores are bought, and not placed.
func (p builderPage) BuysPoints() bool { return p.draft.Method.Kind == rules.Bought }

// Ready reports whether the character can be kept as it is.
func (p builderPage) Ready() bool {
	return p.draft.Unfinished() == nil && !p.Refuses()
}

// Refuses reports whether the page already says why the picks or the features are not allowed.
func (p builderPage) Refuses() bool { return len(p.problems) > 0 || p.Unqualified() != "" }

// Unqualified says which pick or feature the scores do not allow, once they are all placed.
func (p builderPage) Unqualified() string {
	if len(p.draft.Unplaced) > 0 || p.draft.PointsLeft > 0 {
		return ""
	}
	if err := p.draft.Unqualified(); err != nil {
		return err.Error()
	}
	return ""
}

// Picked returns what is picked for a choice.
func (p builderPage) Picked(choice *rules.FeatureKind) *rules.Template {
	return choice.Picked(p.draft.Plan.Choices)
}

// Owner returns the seat whose array is in use.
func (p builderPage) Owner() int64 { return cmp.Or(p.build.ArrayOf, p.Seat.You.ID) }

// Held returns the score that the next tap places.
func (p builderPage) Held() int64 { return p.heldScore() }

const valuesWatched = 3

// Watched returns the values that stay in view while scores are placed: the game's first few.
func (p builderPage) Watched() []sheet.Number {
	return p.Numbers.Values[:min(len(p.Numbers.Values), valuesWatched)]
}

func (p *builderPage) layOut() error {
	s, err := p.draft.Sheet()
	if err != nil {
		return refusal.Mistake(err)
	}
	p.Numbers = sheet.NumbersOf(s)
	for _, seat := range p.Seat.Players() {
		if seat.Rolled != nil && (seat.ID == p.Seat.You.ID || p.Seat.Penalty != nil) {
			p.Arrays = append(p.Arrays, seat)
		}
	}
	unplaced := slices.Sorted(slices.Values(p.draft.Unplaced))
	slices.Reverse(unplaced)
	for i, score := range unplaced {
		p.Chips = append(p.Chips, chip{score, i == slices.Index(unplaced, p.heldScore())})
	}
	for _, a := range p.Attributes {
		p.Rows = append(p.Rows, p.row(a))
	}
	p.Numbers.Values = slices.Concat(p.Groups, p.Numbers.Values)
	p.Goals = goals(p.Numbers)
	p.blankUnsettled(s)
	p.layOutFeatureQuestions(s)
	return nil
}

// blankUnsettled hides the values that rest on a score that has yet to be placed.
func (p *builderPage) blankUnsettled(s *rules.Sheet) {
	open := map[*rules.Value]bool{}
	for _, row := range p.Rows {
		open[row.Value] = !row.Placed
	}
	var unsettled func(*rules.Value) bool
	unsettled = func(v *rules.Value) bool {
		if _, known := open[v]; !known {
			open[v] = slices.ContainsFunc(s.Explain(v).Causes, unsettled)
		}
		return open[v]
	}
	for i := range p.Numbers.Values {
		if n := &p.Numbers.Values[i]; (len(p.Chips) > 0 || p.draft.Unrolled) && unsettled(n.Value) {
			n.Text, n.Remark = "–", ""
		}
	}
}

func (p *builderPage) row(a sheet.Attribute) builderRow {
	row := builderRow{Attribute: a, Cut: p.build.Reduce[a.ID]}
	if p.BuysPoints() {
		row.Placed, row.More, row.Fewer = true, p.after("move point "+a.ID) != nil, p.after("move "+a.ID+" tray") != nil
		return row
	}
	if p.draft.Unrolled {
		row.Fixed, row.Text = true, diceFor(p.Seat.Rules, p.draft.Method, a.ID)
		return row
	}
	_, assigned := p.draft.Plan.Assign[a.ID]
	row.Placed = p.draft.IsPlaced(a.ID)
	row.Fixed = (row.Placed && !assigned) || (p.draft.Method.InOrder && p.draft.Method.Swaps == 0)
	if p.Trades() {
		row.More, row.Fewer = p.after("gain "+a.ID) != nil, p.after("give "+a.ID) != nil
	}
	row.MayCut = p.draft.PenaltyLeft > 0 && p.after("cut "+a.ID) != nil
	if row.Placed {
		return row
	}
	if next := p.after(fmt.Sprint("move ", p.heldScore(), " ", a.ID)); next != nil && len(p.Columns) > 0 {
		if s, err := next.Sheet(); err == nil {
			var gives []string
			for _, column := range p.Columns {
				cell, _ := s.Ruleset().Explainable(column.Of(a.ID)) // every attribute has every column
				gives = append(gives, strings.ToLower(column.Name)+" "+s.Text(cell))
			}
			row.Gives = strings.Join(gives, ", ")
		}
	}
	return row
}

// sendBuilder takes the builder's form: a step if one is named, and else the finished character.
func sendBuilder(req *request) error {
	f := req.posted()
	b, err := f.builder()
	if err != nil {
		return err
	}
	if !f.values.Has("do") {
		return b.keep()
	}
	if req.seat.CanBuild() != nil { // it was finished in another window
		return req.redirect(req.tablePath())
	}
	step := f.text("do")
	place := b.take(step)
	if err := b.save(); err != nil {
		return err
	}
	if step == "reroll" {
		if _, err := req.do(table.GrantReroll{Seat: req.seat.You.ID}); err != nil {
			return err
		}
	}
	return req.redirect(req.builderPath() + place)
}

// keep makes the character. If it is refused, the draft is stored.
func (b *builder) keep() error {
	req, build, drafts := b.request, b.build, b.request.seat.Drafts()
	if !req.seat.Solo { // so that a party is not four of the same name
		build.Name = cmp.Or(build.Name, req.seat.You.Name)
	}
	if b.draft.Method.Kind == rules.Bought {
		build.Assign = b.draft.Scores // so that points kept on purpose stay unspent
	}
	if left := b.draft.PointsLeft; left > 0 {
		fate := "What is not spent now is lost."
		if b.draft.PointsKept() > 0 {
			fate = "What is left is kept for raises."
		}
		req.warn("The character is made with %s unspent. %s", plaintext.Count(left, "point"), fate)
	}
	var events []*narrate.Event
	err := b.validate()
	if err == nil {
		events, err = req.do(build)
	}
	if err != nil {
		if req.seat.CanBuild() == nil {
			_ = b.save() // the first refusal says more, and its page shows what was sent
		}
		return err
	}
	_ = drafts.Drop(builderDraft) // the next character has a draft of its own in any case
	return req.redirect(sheetPath(req.seat.ID, events[0].Character))
}

// validate says why the build is not a whole character, or not the one that was on the screen.
func (b *builder) validate() (err error) {
	if b.Refitted != nil {
		return refusal.New(refusal.Conflict, "this has changed since you last saw it; look it over, and keep it again")
	}
	for _, kind := range b.request.seat.Rules.Kinds {
		err = cmp.Or(err, b.problems[kind.ID])
	}
	return cmp.Or(err, refusal.Mistake(cmp.Or(b.draft.Unfinished(), b.draft.Unwritten())))
}
