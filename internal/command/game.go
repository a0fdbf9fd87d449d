package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Game names a ruleset and its options.
type Game struct {
	Game     string            `json:"game,omitempty" doc:"A built-in game's id."`
	Ruleset  string            `json:"ruleset,omitempty" doc:"The text of a ruleset file, in place of game. It can extend only built-in games."`
	FileName string            `json:"file_name,omitempty" doc:"What errors call the ruleset file."`
	Options  map[string]string `json:"options,omitempty"`
}

// NamesRules reports whether g names a ruleset, and not only options.
func (g Game) NamesRules() bool { return g.Game != "" || strings.TrimSpace(g.Ruleset) != "" }

// Compile returns the rules that g names. A ruleset's text is checked as by "statline rules check".
func (g Game) Compile(ctx context.Context, gate limit.Gate) (*rules.Ruleset, error) {
	rs, err := g.CompileBare(ctx, gate)
	if err != nil {
		return nil, err
	}
	rs, err = rs.With(g.Options)
	return rs, refusal.InField("options", err)
}

// CompileBare is Compile without the options.
func (g Game) CompileBare(ctx context.Context, gate limit.Gate) (*rules.Ruleset, error) {
	if !g.NamesRules() {
		return nil, refusal.InField("ruleset", errors.New("name a built-in game, or give a ruleset"))
	}
	if strings.TrimSpace(g.Ruleset) == "" {
		rs, err := rules.Builtin(g.Game)
		return rs, refusal.InField("game", err)
	}
	name := path.Base(strings.ReplaceAll(cmp.Or(g.FileName, "homebrew.yaml"), `\`, "/"))
	rs, err := limit.Run(ctx, gate, func(ctx context.Context) (*rules.Ruleset, error) {
		rs, err := rules.Load(fmt.Sprintf("%.60s", name), strings.NewReader(g.Ruleset), nil)
		if err == nil {
			_, err = rs.Verify(ctx)
		}
		return rs, err
	})
	return rs, refusal.InField("ruleset", err)
}

// NextRules returns the rules to move to: named, or else the current ones, with the
// current options but for those in options. dropped says which settings do not carry over.
func NextRules(current, named *rules.Ruleset, options map[string]string) (next *rules.Ruleset, dropped []string, err error) {
	next = current
	if named != nil {
		next, dropped = character.CarryOptions(current, named)
	}
	next, err = next.With(options)
	return next, dropped, refusal.InField("options", err)
}
