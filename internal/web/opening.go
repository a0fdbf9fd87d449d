package web

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

const (
	// homebrew stands for the text in the editor, in place of a built-in game's id.
	homebrew    = "homebrew"
	openingForm = "opening"
)

var errNoHomebrew = refusal.New(refusal.NotFound, "this browser has no rules of its own yet; write some in the editor")

// openingDraft is a table that is being opened.
type openingDraft struct {
	Game, Name, GM string
	Setups         map[string]ruleEdits // by game
}

// openingPath is also the name of the page's draft.
func openingPath(solo bool) string {
	if solo {
		return "/new?solo=on"
	}
	return "/new"
}

func (req *request) openingDraft(solo bool) (openingDraft, error) {
	draft := openingDraft{Setups: map[string]ruleEdits{}}
	err := req.drafts().Load(openingPath(solo), &draft)
	if !isGame(draft.Game) {
		draft.Game = rules.BuiltinIDs()[0]
	}
	return draft, err
}

func isGame(id string) bool { return id == homebrew || slices.Contains(rules.BuiltinIDs(), id) }

// namedGame returns a built-in game, or the text in the editor.
func (req *request) namedGame(id string) (command.Game, error) {
	if id != homebrew {
		return command.Game{Game: id}, nil
	}
	var draft editorDraft
	if err := req.drafts().Load(editorForm, &draft); err != nil || !draft.game().NamesRules() {
		return command.Game{}, cmp.Or(err, errNoHomebrew)
	}
	return draft.game(), nil
}

// game returns what namedGame does, and its rules.
func (req *request) game(id string) (command.Game, *rules.Ruleset, error) {
	game, err := req.namedGame(id)
	if err != nil {
		return game, nil, err
	}
	rs, err := game.Compile(req.r.Context(), req.tables.Heavy)
	return game, rs, err
}

// versionOf tells the rules that a page shows from any that they have been edited into since.
func versionOf(game command.Game) string {
	return secret.Digest(game.Game, game.FileName, game.Ruleset)
}

func defaultMethod(rs *rules.Ruleset) string {
	method, _ := rs.Method("") // rules whose own settings make a method impossible do not load
	return method.ID
}

type openingPage struct {
	*page
	Solo      bool
	Game      string
	Games     []rules.Info
	Version   string
	Opening   *form
	RulesForm *rulesForm // nil if there are no sound rules of one's own
	Problems  int        // in those
}

func showOpening(req *request) error {
	q := req.query()
	data := openingPage{page: req.page("Open a table"), Solo: q.flag("solo"), Games: rules.BuiltinGames()}
	draft, err := req.openingDraft(data.Solo)
	if err != nil {
		return err
	}
	if q.flag("game") || q.flag("method") {
		return req.openingFromAddress(q, draft)
	}
	data.Game, data.Self = draft.Game, openingPath(data.Solo)
	if data.Solo {
		data.Title = "Make a character"
	}
	values := url.Values{"name": {draft.Name}, "gm": {draft.GM}}
	game, rs, fault := req.game(draft.Game)
	if fault == nil {
		data.RulesForm, fault = req.openingRules(rs, draft)
	}
	problems, _ := errors.AsType[rules.Problems](fault)
	data.Version, data.Problems = versionOf(game), len(problems)
	switch {
	case fault == nil:
		fault = data.RulesForm.Fault
		maps.Copy(values, data.RulesForm.Edits)
	case problems != nil || errors.Is(fault, errNoHomebrew):
		fault = nil // the page leads to the editor
	}
	if data.Opening, err = req.draftForm(data.page, openingForm, values, fault); err != nil {
		return err
	}
	return req.render("opening", data)
}

// openingRules waits at the gate for rules of one's own, whose methods can take long to weigh.
func (req *request) openingRules(rs *rules.Ruleset, draft openingDraft) (*rulesForm, error) {
	weigh := func(context.Context) (*rulesForm, error) {
		return req.editedRulesForm(rs, defaultMethod(rs), draft.Setups[draft.Game]), nil
	}
	if draft.Game == homebrew {
		return limit.Run(req.r.Context(), req.tables.Heavy, weigh)
	}
	return weigh(req.r.Context())
}

// openingFromAddress puts what a link chooses into the draft. It redirects, so that Back does not choose it again.
func (req *request) openingFromAddress(q *fields, draft openingDraft) error {
	draft.Game = strings.ToLower(cmp.Or(q.text("game"), draft.Game))
	if !isGame(draft.Game) {
		return refusal.Mistake(suggest.Unknown("built-in game", draft.Game, rules.BuiltinIDs()))
	}
	if q.flag("method") || len(q.prefixed("options")) > 0 {
		_, rs, err := req.game(draft.Game)
		if err != nil {
			return err
		}
		for field, setting := range ruleFields(rs, defaultMethod(rs)) {
			q.values.Set(shownPrefix+field, setting)
		}
		draft.Setups[draft.Game] = q.ruleEdits()
	}
	path := openingPath(q.flag("solo"))
	if err := req.drafts().Save(path, draft); err != nil {
		return err
	}
	return req.redirect(path)
}

// openTable saves the form, and then does what its button asks.
func openTable(req *request) error {
	f := req.posted()
	path, shown := openingPath(f.flag("solo")), f.text("game")
	draft, err := req.openingDraft(f.flag("solo"))
	if err != nil {
		return err
	}
	draft.Game = cmp.Or(f.text("pick"), shown)
	if !isGame(shown) || !isGame(draft.Game) {
		return refusal.InField("game", errors.New("choose a game from the list"))
	}
	if meant := req.r.URL.Query().Get("for"); meant != "" && meant != f.text("version") {
		// The button was pressed while the page showed other rules than it does now.
		f.values.Del("use_array")
		f.values.Del("step")
	}
	if f.flag("use_array") {
		f.values.Set("method", f.text("array_method"))
		f.values.Set("options."+f.text("array_option"), f.text("use_array"))
	}
	draft.Name, draft.GM = f.values.Get("name"), f.values.Get("gm")
	if f.flag("method") { // which rules with problems do not show
		draft.Setups[shown] = f.ruleEdits()
	}
	if err := req.drafts().Save(path, draft); err != nil {
		return err
	}
	switch f.text("step") {
	case "edit":
		return req.redirect("/editor")
	case "compare":
		query := f.ruleEdits().query()
		query.Set("game", shown)
		query.Set("from", openingForm)
		return req.redirect("/compare?" + query.Encode())
	case "open":
		session, err := req.open(f)
		if err != nil {
			return req.redirectToForm(path, openingForm, err)
		}
		return req.enter(session, req.drafts().Drop(path))
	}
	return req.redirect(path)
}

// open opens a table from the form alone, and never from the draft, which another tab may have changed.
func (req *request) open(f *fields) (*table.Session, error) {
	game, err := req.namedGame(f.text("game"))
	if err != nil {
		return nil, err
	}
	if f.text("game") == homebrew && f.text("version") != versionOf(game) {
		return nil, refusal.New(refusal.Conflict, "your rules were edited after this page showed them; it shows the new ones now")
	}
	game.Options = f.prefixed("options")
	return req.tables.Open(req.r.Context(), req.host(), table.Opening{Name: f.text("name"), GM: f.text("gm"), Game: game, Method: f.text("method"), Solo: f.flag("solo")})
}
