package cli

import (
	"bufio"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// player gives its answers in turn, the start of a menu's line or some text, and then stops. It keeps what it was shown.
type player struct {
	answers []string
	seen    strings.Builder
}

func (p *player) next(shown ...string) (answer string, err error) {
	p.seen.WriteString(strings.Join(shown, "\n") + "\n")
	if len(p.answers) == 0 {
		return "", errStopped
	}
	answer, p.answers = p.answers[0], p.answers[1:]
	return answer, nil
}

func (p *player) choose(title, detail string, answers []string, _ int) (int, error) {
	answer, err := p.next(append([]string{title, detail}, answers...)...)
	i := slices.IndexFunc(answers, func(line string) bool { return strings.HasPrefix(line, answer) })
	if i < 0 {
		return 0, errors.New(answer + " is not offered")
	}
	return i, err
}

func (p *player) input(title, _ string, check func(string) error) (string, error) {
	for {
		answer, err := p.next(title)
		if err != nil || check == nil {
			return answer, err
		}
		if err = check(answer); err == nil {
			return answer, nil
		}
		p.seen.WriteString(err.Error())
	}
}

func guideFor(t *testing.T, game, answers string) (*guide, *player) {
	rs, err := openRuleset(game)
	if err != nil {
		t.Fatal(err)
	}
	p := &player{answers: strings.Split(answers, "|")}
	return &guide{rs, p, &term.Printer{Out: &p.seen, Width: 80}, bufio.NewWriter(io.Discard)}, p
}

const creationRules = "../games/testdata/creation/"

func TestGuideLeadsToTheCharacterThatWasAskedFor(t *testing.T) {
	for _, c := range []struct {
		game, answers, faces, shown string
		want                        map[string]int64
	}{
		{"lfg", "Wren|Rogue|Human|Fixed|Cha|←|Dex|Str|Con|Int|Perc|Will|Cha|Done|Take|Take|None", "2", "modifier +2, AC 12", map[string]int64{"dex": 16, "cha": 7, "hp": 7}},
		{
			"lfg", "|Bard|Elf|Rolled, 3d6|Cha|Str|Dex|Con|Int|Perc|Will|Done|None|None|None", "6,6,6, 4,4,4, 4,4,4, 3,3,3, 2,2,2, 1,1,1, 1",
			"Your array: 15, 18, 12, 12, 9, 6, 3", map[string]int64{"cha": 18, "dex": 12, "con": 12, "will": 3},
		},
		{
			"lfg", "Ash|Monk|Dwarf|Shared|Another|15 12|15 12 10 13 13 10 8|4|2|Str|Dex|Con|Int|Perc|Will|Cha|Cha|Str|Done|Take|Take|None", strings.Repeat("1,", 25),
			"gives 1 to 3, not 4", map[string]int64{"str": 14, "cha": 7},
		},
		{"metaforce", "Nova|Str|Str|Agi|Done|Take|None", "", "Body 7 (0.5 unused)", map[string]int64{"str": 2, "body": 7, "points_left": 5}},
		{"metaforce", "Nova|Done|Take|None", "", "Done, with 8 points unspent", map[string]int64{"str": 0, "points_left": 8}},
		{"cairn", "Ines|Swap Strength and Dex|←|Swap Dexterity and Will|Done", "2,4,6, 3,3,3, 6,6,1, 1,1,1,1,1,1,1,20, 5,1,1,1", "STR 12 · DEX 13 · WIL 9", map[string]int64{"dex": 13, "wil": 9, "hp": 5}},
		{
			"fate", "Mara|Will|Lore|Fight|Drive|Shoot|Notice|Crafts|Stealth|Rapport|Empathy|Done||Guard|guard|Debts|Done|None", "",
			"you have Guard already", map[string]int64{"will": 4, "fight": 3, "empathy": 1, "athletics": 0, "aspect.count": 2},
		},
		{creationRules + "rolled.yaml", "Cy|Human|Trade|Grace to 12|Grace to 11|Wits to 10|Done", "2,4,6, 3,3,3, 6,6,1, 1,2,3", "Raise what?", map[string]int64{"grace": 11, "wits": 10}},
		{creationRules + "rolled.yaml", "Di|Dwarf|Kin|Done", "1,2,3, 4,5,6, 2,2, 5", "17 from 1d6 + 12", map[string]int64{"grit": 17}},
		{creationRules + "dice.yaml", "Bo|Array|Smarts|Agility|Vigour|Done", "", "Where does the d10 go? (to place: d10, d6, d6)", map[string]int64{"smarts": 4}},
		{
			creationRules + "skills.yaml", "Ash|Grace|Wits|Done|Choose|Dodge|46|45|Climb|36|35|Done|None|Home|Fire|Done", "",
			"80 of 80 points spent", map[string]int64{"defence": 7, "spent": 80},
		},
		{"5e", "Tam|Point|Wis|Wis|Wis|Wis|Wis|Wis|Done", "", "20 points left", map[string]int64{"wis": 14, "str": 8}},
	} {
		g, p := guideFor(t, c.game, c.answers)
		faces, _ := rules.ParseFaces(c.faces)
		roller := dice.FromFaces(faces...)
		creation, err := g.run(character.Creation{}, roller)
		made, newErr := character.New(g.rs, creation, roller)
		err = errors.Join(err, newErr, roller.Finish())
		for id, want := range c.want {
			if err == nil && made.Sheet().Value(id) != dice.Int(want) {
				t.Errorf("%s: %s is %v, want %d", c.answers, id, made.Sheet().Value(id), want)
			}
		}
		if err != nil || len(p.answers) > 0 || !strings.Contains(p.seen.String(), c.shown) {
			t.Errorf("%s: %v, with %q left, after\n%s", c.answers, err, p.answers, &p.seen)
		}
	}
}

func TestGuideAsksForFeaturesAndShowsTheUsualOnes(t *testing.T) {
	const fighter = "Wren|Fighter|Human|Fixed|Str|Dex|Con|Int|Perc|Will|Cha|Done|"
	for _, c := range []struct{ game, answers, shown, want string }{
		{"lfg", fighter + "Take|Take|None", "Take Longsword, Shortbow", "Detection, Animal Lore, Wilderness Lore, Longsword, Shortbow"},
		{"lfg", fighter + "None|None|None", "You have Athletics, Leadership.", "none"},
		{"lfg", fighter + "Choose|Stealth|Deception|←|One of|athletics|One of|Juggling|Done|None|None", "you have Athletics already", "Stealth, Juggling"},
		{"lfg", fighter + "None|Choose|One of|Cosh|1d|One of|Cosh|1d4|Sling|Done|Choose|Shield|Done", `the damage "1d"`, "Cosh, Sling, Shield"},
		{"metaforce", "Nova|Done|Choose|One of|Ember|One of|Tide|None", "Metaphor 2 of 2?", "Ember, Tide"},
	} {
		g, p := guideFor(t, c.game, c.answers)
		creation, err := g.run(character.Creation{}, dice.Seeded(1))
		made, newErr := character.New(g.rs, creation, dice.Seeded(1))
		err = errors.Join(err, newErr)
		if err != nil || len(p.answers) > 0 || !strings.Contains(p.seen.String(), c.shown) {
			t.Errorf("%s: %v, with %q left, after\n%s", c.answers, err, p.answers, &p.seen)
		} else if got := namesOf(made.State().Features); got != c.want {
			t.Errorf("%s: got %s, want %s", c.answers, got, c.want)
		}
	}
}

func TestGuideKeepsNoScoresThatAPickForbids(t *testing.T) {
	t.Chdir(t.TempDir())
	const game = "format: 2\nattributes: [Might, Grit]\nmethods: {fixed: {array: [12, 8]}}\nchoices: {race: {default: elf, from: {elf: {requires: grit >= 9}}}}\n"
	if err := os.WriteFile("game.yaml", []byte(game), 0o666); err != nil {
		t.Fatal(err)
	}
	g, p := guideFor(t, "game.yaml", "Ash|Elf|Might|Grit|←|←|Grit|Might|Done")
	creation, err := g.run(character.Creation{}, dice.Seeded(1))
	if seen := p.seen.String(); err != nil || creation.Assign["grit"] != 12 || !strings.Contains(seen, "Elf needs grit >= 9") || strings.Count(seen, "Done") != 1 {
		t.Errorf("got %v, %v after\n%s", creation.Assign, err, seen)
	}
}

func TestGuideStopsWhenThePlayerDoes(t *testing.T) {
	g, _ := guideFor(t, "lfg", "Wren|Rogue|Human|Fixed|Dex")
	if _, err := g.run(character.Creation{}, dice.Seeded(1)); !errors.Is(err, errStopped) {
		t.Errorf("got %v", err)
	}
}

func TestGuideSavesOverNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	g, p := guideFor(t, "lfg", "taken.json|free.json")
	c, err := character.New(g.rs, character.Creation{}, dice.Seeded(1))
	if err = errors.Join(err, os.WriteFile("taken.json", []byte("mine"), 0o666)); err != nil {
		t.Fatal(err)
	}
	path, err := g.save(c, "", false)
	_, loadErr := loadCharacter("free.json")
	if kept, _ := os.ReadFile("taken.json"); errors.Join(err, loadErr) != nil || path != "free.json" || string(kept) != "mine" {
		t.Errorf("got %q, %v, %v after\n%s", path, err, loadErr, &p.seen)
	}
}
