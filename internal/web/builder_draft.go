package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// The builder's whole form is stored with the seat each time that it is sent, and the page is drawn from that alone.
// So a field that is added to the form is kept with no more code. The rules and the arrays can change meanwhile,
// and a draft is fitted to them whenever it is read.

const (
	builderDraft    = "builder"
	maxBuilderDraft = 32 << 10
)

// builder is a character in the making. Tapping, dragging and the keyboard all send it the same steps.
type builder struct {
	request  *request
	form     url.Values
	build    table.Build
	draft    *character.Draft
	held     *int64
	swapping string // the attribute that was tapped first
	// problems says by kind why the rules refuse the features that the form takes.
	problems map[string]error
	// Refitted says what had to change since the form was drawn.
	Refitted []string
	Answer   stepResult
}

// stepResult is what the last step had to say. It is stored until the next.
type stepResult struct{ Problem, GoalProblem, Suggested string }

func (a *stepResult) fields() map[string]*string {
	return map[string]*string{"said.problem": &a.Problem, "said.goal_problem": &a.GoalProblem, "said.suggested": &a.Suggested}
}

// savedBuilder returns the seat's draft, or what it has just sent if that was refused.
func (req *request) savedBuilder() (*builder, error) {
	form := url.Values{}
	if req.failure != nil && req.failure.values.Get("form") == "build" {
		form = req.failure.values
	} else if err := req.seat.Drafts().Load(builderDraft, &form); err != nil {
		return nil, err
	}
	return (&fields{request: req, values: form}).builder()
}

func (f *fields) builder() (b *builder, err error) {
	b = &builder{request: f.request, form: maps.Clone(f.values), held: f.optionalInteger("held"), swapping: f.text("swapping")}
	wanted := table.Build{Name: f.text("name"), Choices: f.prefixed("choose"), ArrayOf: f.id("array_of"), Assign: f.scores("put"), Trade: f.scores("trade"), Reduce: f.scores("cut")}
	if err := b.fit(wanted); err != nil {
		return nil, err
	}
	if b.Refitted == nil {
		for name, text := range b.Answer.fields() {
			*text = f.text(name)
		}
	}
	b.build, b.problems = f.withFeatures(b.build)
	b.draft, err = f.seat.Draft(b.build)
	return b, err
}

// try makes a change to the build if the rules allow it.
func (b *builder) try(change func(*table.Build)) bool {
	next := b.build
	next.Choices, next.Assign, next.Reduce = maps.Clone(next.Choices), maps.Clone(next.Assign), maps.Clone(next.Reduce)
	change(&next)
	draft, err := b.request.seat.Draft(next)
	if err == nil {
		b.build, b.draft = next, draft
	}
	return err == nil
}

func (b *builder) note(format string, args ...any) {
	b.Refitted = append(b.Refitted, fmt.Sprintf(format, args...))
}

// fit keeps all of a build that the table still allows.
func (b *builder) fit(wanted table.Build) (err error) {
	b.build = table.Build{Name: wanted.Name, Choices: map[string]string{}, Assign: map[string]int64{}, Reduce: map[string]int64{}}
	if b.draft, err = b.request.seat.Draft(b.build); err != nil {
		return err
	}
	for _, choice := range b.request.seat.Rules.Choices {
		if pick := wanted.Choices[choice.ID]; pick != "" && !b.try(func(next *table.Build) { next.Choices[choice.ID] = pick }) {
			b.note("the rules no longer have your %s, so choose another", strings.ToLower(choice.Name))
		}
	}
	if wanted.ArrayOf != 0 && !b.try(func(next *table.Build) { next.ArrayOf = wanted.ArrayOf }) {
		b.note("the array that you had taken is no longer on offer")
	}
	if was, is := b.form.Get("array"), arrayText(b.draft); b.form.Has("array") && was != is {
		before, _ := rules.ParseScores(was) // what cannot be read places nothing
		wanted.Trade, b.swapping = nil, ""
		wanted.Assign, b.held = byRank(wanted.Assign, before, b.draft.Plan.Array), nil
		if b.draft.Method.InOrder {
			wanted.Assign = nil
		}
		switch {
		case len(wanted.Assign) > 0:
			b.note("this is another array, placed in the order that you had")
		case b.draft.Method.Kind == rules.Bought:
			b.note("scores are now bought with points")
		default:
			b.note("this is another array")
		}
	}
	if !b.try(func(next *table.Build) { maps.Copy(next.Assign, wanted.Assign) }) {
		b.fitScores(wanted.Assign)
	}
	b.fitTrade(wanted.Trade)
	b.fitPenalty(wanted.Reduce)
	return nil
}

func arrayText(d *character.Draft) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(d.Plan.Array), "[]"), " ", ",")
}

// byRank gives each attribute the score that ranks in one array as its own did in another.
func byRank(assign map[string]int64, from, to []int64) map[string]int64 {
	from, to = slices.Sorted(slices.Values(from)), slices.Sorted(slices.Values(to))
	slices.Reverse(from)
	slices.Reverse(to)
	placed := map[string]int64{}
	for _, id := range slices.Sorted(maps.Keys(assign)) {
		if i := slices.Index(from, assign[id]); i >= 0 && i < len(to) {
			placed[id] = to[i]
			from, to = slices.Delete(from, i, i+1), slices.Delete(to, i, i+1)
		}
	}
	return placed
}

func (b *builder) fitScores(assign map[string]int64) {
	for _, a := range b.request.seat.Rules.Attributes {
		give := func(score int64) bool { return b.try(func(next *table.Build) { next.Assign[a.ID] = score }) }
		wanted, placed := assign[a.ID]
		if !placed || give(wanted) {
			continue
		}
		if b.draft.Method.Kind == rules.Bought {
			for _, price := range slices.Backward(b.draft.Method.Prices(a)) {
				if price.Score < wanted && give(price.Score) {
					break
				}
			}
		}
		b.note("%s can no longer be %s", a.Name, b.request.seat.Rules.ScoreText(wanted))
	}
}

func (b *builder) fitPenalty(reduce map[string]int64) {
	for _, a := range b.request.seat.Rules.Attributes {
		cut := min(reduce[a.ID], b.draft.PenaltyLeft, b.draft.Scores[a.ID]-a.Min)
		if cut > 0 {
			b.try(func(next *table.Build) { next.Reduce[a.ID] = cut })
		}
		if b.draft.Plan.Borrowed && b.build.Reduce[a.ID] < reduce[a.ID] {
			b.note("less of the penalty now comes off %s", a.Name)
		}
	}
}

// isCarried reports whether steps set a field of the form, which then has no control.
func isCarried(name string) bool {
	prefix, _, _ := strings.Cut(name, ".")
	return slices.Contains([]string{"put", "trade", "cut", "swapping", "held", "array"}, prefix)
}

// state returns the form as it now stands.
func (b *builder) state() url.Values {
	state := url.Values{}
	for name, values := range b.form {
		prefix, _, _ := strings.Cut(name, ".")
		if !isCarried(name) && !isMetadata(name) && !slices.Contains([]string{"do", "said", "choose", "array_of"}, prefix) && cmp.Or(values...) != "" {
			state[name] = values
		}
	}
	state.Set("array", arrayText(b.draft))
	if b.build.ArrayOf != 0 {
		state.Set("array_of", fmt.Sprint(b.build.ArrayOf))
	}
	if b.swapping != "" {
		state.Set("swapping", b.swapping)
	}
	if b.held != nil {
		state.Set("held", fmt.Sprint(*b.held))
	}
	for id, pick := range b.draft.Plan.Choices {
		state.Set("choose."+id, pick)
	}
	for prefix, scores := range map[string]map[string]int64{"put.": b.build.Assign, "trade.": b.build.Trade, "cut.": b.build.Reduce} {
		for id, score := range scores {
			state.Set(prefix+id, fmt.Sprint(score))
		}
	}
	for name, text := range b.Answer.fields() {
		if *text != "" {
			state.Set(name, *text)
		}
	}
	return state
}

func (b *builder) save() error {
	state := b.state()
	if len(state.Encode()) > maxBuilderDraft {
		return refusal.Mistake(fmt.Errorf("what is typed for a new character can take %d KiB; shorten it", maxBuilderDraft>>10))
	}
	return b.request.seat.Drafts().Save(builderDraft, state)
}
