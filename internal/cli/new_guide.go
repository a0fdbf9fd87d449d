package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/safefile"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/term"
	"github.com/statline/statline/rules"
)

// questions asks the player.
type questions interface {
	choose(title, detail string, answers []string, preferred int) (int, error)
	input(title, start string, validate func(string) error) (string, error)
}

// guide leads a player through creation, and shows what each placement gives.
type guide struct {
	rs    *rules.Ruleset
	ask   questions
	print *term.Printer
	out   *bufio.Writer
}

func (g *guide) say(format string, args ...any) {
	g.print.Printf(format, args...)
	g.out.Flush()
}

// run asks for whatever c leaves open.
func (g *guide) run(c character.Creation, roller *dice.Roller) (_ character.Creation, err error) {
	g.print.Line(term.Strong.Of("A new character for "+g.rs.Name), term.Faint.Of("  (Ctrl+C stops)"))
	g.out.Flush()
	if c.Name == "" {
		c.Name, err = g.ask.input("Name?", "", func(name string) error {
			return character.ValidateName("the name", cmp.Or(name, character.DefaultName))
		})
		if err != nil {
			return c, err
		}
	}
	g.say("Name: %s", cmp.Or(c.Name, character.DefaultName))
	if c.Choices, err = g.choices(c.Choices); err != nil {
		return c, err
	}
	method, err := g.method(c.Method)
	if err != nil {
		return c, err
	}
	g.say("Method: %s", method.Name)
	c.Method = method.ID
	if method.Kind == rules.Rolled {
		choices, err := character.ChoicesByID(g.rs, c.Choices)
		if err != nil {
			return c, err
		}
		if err := g.roll(method.For(choices), &c.Plan, roller); err != nil {
			return c, err
		}
	}
	c.Plan, err = g.build(c.Plan)
	if err == nil {
		c.Plan, err = g.equip(c.Plan)
	}
	g.say("")
	return c, err
}

func (g *guide) choices(given map[string]string) (map[string]string, error) {
	chosen := map[string]string{}
	for name, pick := range given {
		choice, err := g.rs.Choice(name)
		if err != nil {
			return nil, err
		}
		if _, err := choice.Pick(pick); err != nil {
			return nil, err // before any dice are shown
		}
		chosen[choice.ID] = pick
	}
	for _, choice := range g.rs.Choices {
		if chosen[choice.ID] != "" {
			continue
		}
		var rows [][2]string
		for _, pick := range choice.Catalogue {
			rows = append(rows, [2]string{pick.Name, plaintext.Join(". ", g.rs.Detail(rules.Held{Feature: new(pick.Feature()), Of: choice, Template: pick}), pick.About)})
		}
		i, err := g.ask.choose(choice.Name+"?", choice.About, g.menuLines(rows), slices.Index(choice.Catalogue, choice.Picked(nil)))
		if err != nil {
			return nil, err
		}
		chosen[choice.ID] = choice.Catalogue[i].ID
		g.say("%s: %s", choice.Name, choice.Catalogue[i].Name)
	}
	return chosen, nil
}

func (g *guide) method(named string) (*rules.Method, error) {
	if named != "" || len(g.rs.Methods) == 1 {
		return g.rs.Method(named)
	}
	// The options may have made some impossible.
	methods := slices.DeleteFunc(slices.Clone(g.rs.Methods), func(m *rules.Method) bool { _, err := g.rs.Method(m.ID); return err != nil })
	usual, err := g.rs.Method("")
	if len(methods) == 0 {
		return nil, err
	}
	var rows [][2]string
	for _, m := range methods {
		rows = append(rows, [2]string{m.Name, m.Summary()})
	}
	i, err := g.ask.choose("How does your group make characters?", "", g.menuLines(rows), max(slices.Index(methods, usual), 0))
	if err != nil {
		return nil, err
	}
	return methods[i], nil
}

// menuLines makes a menu's lines from labels and their details, cut to fit.
func (g *guide) menuLines(rows [][2]string) (lines []string) {
	const margin = 5 // for the menu's border and cursor
	width := 0
	for _, row := range rows {
		width = max(width, ansi.StringWidth(row[0]))
	}
	for _, row := range rows {
		line := row[0] + strings.Repeat(" ", width-ansi.StringWidth(row[0])+2) + strings.Join(strings.Fields(row[1]), " ")
		lines = append(lines, ansi.Truncate(strings.TrimSpace(line), g.print.Width-margin, "…"))
	}
	return lines
}

func (g *guide) roll(method *rules.Method, plan *character.Plan, roller *dice.Roller) (err error) {
	if plan.Array == nil {
		if plan.Array, plan.Rolls, err = method.RollArray(roller); err != nil {
			return err
		}
		for _, roll := range plan.Rolls {
			g.say("  %2v from %s", roll.Total, rollLine(roll))
		}
		g.say("Your array: %s", g.rs.ScoresText(plan.Array))
		printStanding(g.print, g.rs, method.ID, plan.Array)
		g.out.Flush()
		if method.Penalty != nil && !plan.Borrowed {
			if err := g.borrow(method, plan); err != nil {
				return err
			}
		}
	}
	if !plan.Borrowed || plan.Penalty != nil || method.Penalty == nil {
		return nil
	}
	penalty := method.Penalty.String()
	if method.Penalty.HasDice() {
		penalty, err = g.ask.input("What did the table roll for the penalty ("+penalty+")?", "", func(text string) error {
			n, err := rules.ParseScore(text)
			return cmp.Or(err, method.ValidatePenalty(n))
		})
	}
	n, parseErr := rules.ParseScore(penalty)
	plan.Penalty = &n
	return cmp.Or(err, parseErr)
}

func (g *guide) borrow(method *rules.Method, plan *character.Plan) error {
	answers := []string{"My own", "Another player's, less a penalty of " + method.Penalty.String()}
	i, err := g.ask.choose("Whose array will you use?", "", answers, 0)
	if i == 0 || err != nil {
		return err
	}
	_, err = g.ask.input("Their scores?", "", func(text string) (err error) {
		plan.Array, err = g.rs.ParseScores(text)
		return cmp.Or(err, method.ValidateArray(plan.Array))
	})
	plan.Borrowed, plan.Rolls = true, nil
	if err == nil {
		g.say("You use: %s", g.rs.ScoresText(plan.Array))
	}
	return err
}

// save keeps asking for a file until the character is in one, or the player wants none.
func (g *guide) save(c *character.Character, path string, force bool) (string, error) {
	if path != "" {
		err := createFile(path, force, c.Save)
		if err == nil {
			return path, nil
		}
		g.say("%v", err)
	}
	g.out.Flush()
	path = sheet.FileName(c.Name()) + ".json"
	for {
		var err error
		path, err = g.ask.input("Save as? (leave it empty not to save)", path, nil)
		if path == "" || err != nil {
			return "", err
		}
		err = safefile.Create(path, force, c.Save)
		if err == nil {
			return path, nil
		}
		if errors.Is(err, fs.ErrExist) {
			err = fmt.Errorf("%s is already there; choose another name", path)
		}
		g.say("%v", err)
	}
}
