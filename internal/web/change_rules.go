package web

import (
	"errors"
	"maps"
	"net/url"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

const (
	tableRulesForm = "rules"
	moveDraft      = "move"
	changingRules  = "change the table's rules or options"
)

// tableRules is the GM's form for the method and options of a table that is open.
type tableRules struct {
	*rulesForm
	Form  *form
	Table string
}

func (req *request) tableRules(p *page) (*tableRules, error) {
	var edits ruleEdits
	if err := req.drafts().Load(tableRulesForm, &edits); err != nil {
		return nil, err
	}
	r := req.editedRulesForm(req.seat.Rules, req.seat.Method, edits)
	f, err := req.draftForm(p, tableRulesForm, r.Edits, r.Fault)
	return &tableRules{r, f, p.Table}, err
}

// changeRules keeps what the GM has chosen and leads to its preview. Only the preview's own form makes the change.
func changeRules(req *request) error {
	if err := req.seat.RequireGM(changingRules); err != nil {
		return err
	}
	f := req.posted()
	step, edits := f.text("step"), f.ruleEdits()
	if step == "apply" {
		return req.applyMove(f)
	}
	if step == "scores" {
		return req.previewScores(f)
	}
	if f.flag("corrected") {
		return req.previewMove(url.Values{"corrected": {"on"}})
	}
	if step == "discard" {
		edits = nil
	}
	if err := req.drafts().Save(tableRulesForm, edits); err != nil {
		return err
	}
	switch step {
	case "", "discard":
		return req.redirect(req.tablePath() + "/settings")
	case "edit":
		return req.redirect(req.tablePath() + "/editor")
	case "compare":
		return req.redirect(req.tablePath() + "/compare?" + edits.query().Encode())
	}
	// What the GM left alone is left out, so that it cannot undo a change made since.
	wanted := url.Values{}
	for field, edit := range edits {
		wanted.Set(field, edit.To)
	}
	return req.previewMove(wanted)
}

func (req *request) previewMove(wanted url.Values) error {
	if err := req.drafts().Save(moveDraft, wanted); err != nil {
		return err
	}
	return req.redirect(req.tablePath() + "/rules/preview")
}

// previewScores shows the move again with what the GM has typed for new attributes.
func (req *request) previewScores(f *fields) error {
	move, err := f.planMove()
	if err == nil {
		_, err = req.seat.Preview(req.r.Context(), move)
	}
	if err != nil {
		return err
	}
	wanted := maps.Clone(f.values)
	maps.DeleteFunc(wanted, func(name string, _ []string) bool { return isMetadata(name) || name == "step" })
	return req.previewMove(wanted)
}

func (f *fields) planMove() (*table.Move, error) {
	game := command.Game{Ruleset: f.values.Get("ruleset"), FileName: f.text("file_name"), Options: f.prefixed("options")}
	return f.seat.PlanMove(f.r.Context(), table.NewRules{Game: game, Method: f.text("method"), Was: f.text("was"), Corrected: f.flag("corrected"), Scores: f.prefixed("scores")})
}

// originOfMove returns the page that a change was asked for on, and its form.
func (f *fields) originOfMove() (path, formID string) {
	if f.values.Has("ruleset") {
		return f.tablePath() + "/editor", editorForm
	}
	return f.tablePath() + "/settings", tableRulesForm
}

func showMove(req *request) error {
	f := &fields{request: req}
	if err := req.seat.RequireGM(changingRules); err != nil {
		return err
	}
	if err := req.drafts().Load(moveDraft, &f.values); err != nil {
		return err
	}
	origin, formID := f.originOfMove()
	if f.values == nil { // it has been made
		return req.redirect(origin)
	}
	move, err := f.planMove()
	var preview []table.Consequence
	if err == nil {
		preview, err = req.seat.Preview(req.r.Context(), move)
	}
	if err != nil {
		return req.redirectToForm(origin, formID, err)
	}
	data := movePage{req.page("What would change"), f.values, maps.Clone(f.values), preview, move.NewAttributes(req.seat.Table), origin}
	maps.DeleteFunc(data.Carried, func(name string, _ []string) bool { return strings.HasPrefix(name, "scores.") })
	return req.render("move", data)
}

type movePage struct {
	*page
	Values, Carried url.Values // all that the move asks for, and the part that has no field here
	Preview         []table.Consequence
	NewAttributes   []*rules.Attribute
	Origin          string
}

func (req *request) applyMove(f *fields) error {
	origin, formID := f.originOfMove()
	move, err := f.planMove()
	var events []*narrate.Event
	if err == nil {
		events, err = req.do(move)
	}
	if _, asks := errors.AsType[*table.Question](err); asks || (err != nil && strings.HasPrefix(refusal.Of(err).Field, "scores")) { // those fields are on the preview
		return err
	} else if err != nil {
		return req.redirectToForm(origin, formID, err)
	}
	err = req.drafts().Drop(moveDraft)
	if err == nil && formID == tableRulesForm && !f.flag("corrected") {
		err = req.drafts().Drop(tableRulesForm)
	}
	if err != nil {
		return err
	}
	req.noteResult(req.seat.ID, model.Span{First: events[0].Seq, Last: events[0].Seq})
	return req.redirect(req.tablePath())
}
