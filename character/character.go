package character

import (
	"slices"
	"time"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/rules"
)

// Character is one character under one ruleset.
type Character struct {
	// Author is recorded as the maker of each change from now on.
	Author string

	rules   *rules.Ruleset
	files   *RuleFiles // those that history names
	state   *State
	sheet   *rules.Sheet // nil only while entries are being added, until it is needed
	earlier int          // entries that came before history, if it was resumed
	history []Entry
	planned *Origin // what a plan has just given, while the character is being made
}

// State is what a character's history adds up to.
type State struct {
	rules.Facts
	Name   string
	Method string // empty if the scores were imported
	Notes  string
	// LastCheck is the newest check, unless it has been undone or has no follow-up left.
	LastCheck *LastCheck

	nextUndo int // the number of the newest entry that can still be undone, or 0
}

func (s *State) clone() *State {
	clone := *s
	clone.Facts = *s.Clone()
	return &clone
}

// Name returns the character's name.
func (c *Character) Name() string { return c.state.Name }

// Level returns the character's level.
func (c *Character) Level() int { return c.state.Level }

// Ruleset returns the character's rules, with its options.
func (c *Character) Ruleset() *rules.Ruleset { return c.rules }

// Sheet returns every number of the character as it is now.
func (c *Character) Sheet() *rules.Sheet { return c.sheet }

// State returns the character as it is now. It must not be changed.
func (c *Character) State() *State { return c.state }

// History returns the entries, oldest first: for a resumed character, only
// those made since. They must not be changed.
func (c *Character) History() []Entry { return c.history }

// Len returns the number of entries in the whole history.
func (c *Character) Len() int { return c.earlier + len(c.history) }

// Clone returns a character that can be changed without changing c.
func (c *Character) Clone() *Character {
	clone := *c
	clone.history = slices.Clip(c.history)
	return &clone
}

// Resume returns a character from its [Character.State] and [Character.Len], without
// reading its history. It cannot be saved, and to undo it needs [Character.UndoEntry].
func Resume(rs *rules.Ruleset, state *State, entries int) (*Character, error) {
	c := &Character{rules: rs, state: state, earlier: entries}
	return c, c.evaluate()
}

// WithoutHistory returns the character as [Resume] would, to keep in memory at a fixed cost.
func (c *Character) WithoutHistory() *Character {
	return &Character{rules: c.rules, state: c.state, sheet: c.sheet, earlier: c.Len()}
}

// blank returns a character that its first entry has yet to make.
func blank(files *RuleFiles) *Character { return &Character{files: files, state: new(State).clone()} }

// evaluate computes the sheet, unless it is there.
func (c *Character) evaluate() (err error) {
	if c.sheet == nil {
		c.sheet, err = c.rules.Evaluate(&c.state.Facts)
	}
	return err
}

// commit adds an entry of these changes, or else changes nothing.
func (c *Character) commit(changes ...Change) error { return c.commitEntry(Entry{Changes: changes}) }

func (c *Character) commitEntry(e Entry) error {
	e.At, e.By, e.Follows = time.Now().UTC().Truncate(time.Second), c.Author, c.follows(&e)
	next := *c
	next.state = c.state.clone()
	if err := next.add(e); err != nil {
		return err
	}
	if err := next.evaluate(); err != nil {
		return err
	}
	loss, err := c.lossToStayDown(&next, &e)
	if err != nil {
		return err
	}
	if loss != nil {
		e.Changes = slices.Concat(e.Changes, loss)
		return c.commitEntry(e)
	}
	*c = next
	return nil
}

// add is the one way in for an entry, new or stored. It changes the state in place, and after an error leaves it half changed.
func (c *Character) add(e Entry) error {
	if err := c.validate(&e); err != nil {
		return err
	}
	for _, change := range e.Changes {
		// An undo goes back to what was legal then, whatever the rules say of making it now.
		if e.Undone == nil {
			if err := change.validate(c); err != nil {
				return err
			}
		}
		if err := c.apply(change); err != nil {
			return err
		}
	}
	if len(e.Changes) > 0 {
		c.sheet = nil
	}
	c.history = append(c.history, e)
	c.trackUndo(&e)
	c.trackCheck(&e)
	return nil
}

// apply keeps the sheet while only pools change, so that those of one entry are judged by the same sizes.
func (c *Character) apply(change Change) error {
	if p, adjusts := change.(AdjustPool); !adjusts || c.isAttribute(p.Pool) {
		c.sheet = nil
	}
	return change.apply(c)
}

func (c *Character) isAttribute(id string) bool {
	_, scored := c.state.Scores[id]
	return scored
}

// scratch returns a copy to try changes on.
func (c *Character) scratch() *Character {
	return &Character{rules: c.rules, files: c.files, state: c.state.clone(), sheet: c.sheet, earlier: c.Len()}
}

// Expression reads a roll or formula, with the character's values filled in.
func (c *Character) Expression(text string) (*dice.Expr, error) {
	expr, err := c.rules.Parse(text)
	if err == nil {
		err = c.evaluate()
	}
	if err != nil {
		return nil, err
	}
	return c.sheet.Bind(expr)
}
