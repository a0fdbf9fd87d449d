package web

import (
	"errors"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/download"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

const (
	editorForm  = "editor" // and its draft
	ownFileName = homebrew + ".yaml"
)

// editorDraft is the text in the editor. Each table has its own, beside the one outside any.
type editorDraft struct {
	rules.Source
	Edited bool              // since it was started from something
	Was    string            // at a table, the version of its rules when the text was started
	Sample map[string]string // what is chosen for the sample character
}

func (d editorDraft) game() command.Game { return command.Game{Ruleset: d.Text, FileName: d.Name} }

func (req *request) editorPath() string {
	if req.seat == nil {
		return "/editor"
	}
	return req.tablePath() + "/editor"
}

func (req *request) editorDraft() (draft editorDraft, err error) {
	if req.seat != nil {
		if err := req.seat.RequireGM(changingRules); err != nil {
			return draft, err
		}
	}
	if err := req.drafts().Load(editorForm, &draft); err != nil {
		return draft, err
	}
	switch {
	case req.seat != nil && (draft.Name == "" || draft.Source == req.tableSource()):
		draft.Source, draft.Was, draft.Edited = req.tableSource(), req.seat.RulesVersion(), false
	case draft.Name == "":
		draft.Source, err = starterSource("")
	}
	return draft, err
}

type editorPage struct {
	*page
	Editor   *form
	Draft    editorDraft
	Limit    int
	Games    []rules.Info
	Earlier  []earlierText
	Outdated bool // the table's rules have changed since the text was started
	Problems []shownProblem
	Failure  string // why the text could not be checked
	Sample   *sample
}

// shownProblem is a problem with its line, cut at the character that it points to.
type shownProblem struct {
	rules.Problem
	Before, At, After string
}

func showProblems(problems rules.Problems, text string) (shown []shownProblem) {
	const around = 40
	lines := strings.Split(text, "\n")
	for _, p := range problems {
		s := shownProblem{Problem: p}
		if p.Line >= 1 && p.Line <= len(lines) {
			line := []rune(lines[p.Line-1] + " ")
			at := min(max(p.Column-1, 0), len(line)-1)
			s.Before, s.At, s.After = string(line[max(at-around, 0):at]), string(line[at]), string(line[at+1:min(at+around, len(line))])
		}
		shown = append(shown, s)
	}
	return shown
}

func showEditor(req *request) (err error) {
	data := editorPage{page: req.page("Your own rules"), Limit: rules.MaxFileSize, Games: rules.BuiltinGames()}
	if data.Draft, err = req.editorDraft(); err != nil {
		return err
	}
	if data.Earlier, err = req.earlierTexts(); err != nil {
		return err
	}
	data.Self = req.editorPath()
	if req.seat != nil {
		data.Title, data.Outdated = "Edit the table's rules", data.Draft.Was != req.seat.RulesVersion()
	}
	rs, err := data.Draft.game().CompileBare(req.r.Context(), req.tables.Heavy)
	if err == nil {
		data.Sample, err = req.sample(rs, data.Draft.Sample)
	}
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		data.Problems = showProblems(problems, data.Draft.Text)
	} else if !data.Draft.game().NamesRules() {
		data.Failure = "there is nothing here yet: type or paste a ruleset, or choose something to start from"
	} else if err != nil {
		data.Failure = refusal.Of(err).Message
	}
	values := url.Values{"ruleset": {data.Draft.Text}}
	for name, value := range data.Draft.Sample {
		values.Set("sample."+name, value)
	}
	if data.Editor, err = req.draftForm(data.page, editorForm, values, nil); err != nil {
		return err
	}
	return req.render("editor", data)
}

// editRules saves the text, and then does what the form's button asks.
func editRules(req *request) error {
	f := req.posted()
	draft, err := req.editorDraft()
	if err != nil {
		return err
	}
	text := strings.ReplaceAll(f.values.Get("ruleset"), "\r\n", "\n")
	draft.Edited = draft.Edited || text != draft.Text
	draft.Text, draft.Was, draft.Sample = text, f.text("was"), f.prefixed("sample")
	if f.text("step") == "another" {
		draft.Sample["seed"] = strconv.FormatInt(f.id("sample.seed")+1, 10)
	}
	start, fault := f.start()
	if start != nil {
		if draft, err = req.startOver(draft, *start); err != nil {
			return err
		}
	}
	if err := req.drafts().Save(editorForm, draft); err != nil {
		return err
	}
	if start != nil || fault != nil { // a new text is shown before anything is done with it
		return req.redirectToForm(req.editorPath(), editorForm, fault)
	}
	return req.useRules(draft, f.text("step"))
}

func (req *request) useRules(draft editorDraft, step string) error {
	switch step {
	case "download":
		stem := strings.TrimSuffix(draft.Name, path.Ext(draft.Name))
		return req.send(&download.File{MediaType: "application/yaml", Disposition: sheet.Attachment(stem, ".yaml"), Body: []byte(draft.Text)}, nil)
	case "open", "solo", "compare", "preview":
	default:
		return req.redirect(req.editorPath())
	}
	_, err := draft.game().CompileBare(req.r.Context(), req.tables.Heavy)
	if _, faulty := errors.AsType[rules.Problems](err); faulty || !draft.game().NamesRules() {
		err = refusal.New(refusal.Invalid, "these rules cannot be used until their problems are mended")
	}
	switch {
	case err != nil:
		return req.redirectToForm(req.editorPath(), editorForm, err)
	case req.seat != nil:
		return req.previewMove(url.Values{"ruleset": {draft.Text}, "file_name": {draft.Name}, "was": {draft.Was}})
	case step == "compare":
		return req.redirect("/compare?game=" + homebrew + "&from=" + editorForm)
	case step == "solo":
		return req.redirect("/new?solo=on&game=" + homebrew)
	}
	return req.redirect("/new?game=" + homebrew)
}
