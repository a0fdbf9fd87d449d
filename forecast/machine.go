package forecast

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/budget"
	"github.com/statline/statline/rules"
)

// maxStates bounds a forecast's memory, at some 3 KB each.
const maxStates = 60_000

var errTooManyStates = fmt.Errorf("these fighters can be in more than %d different states, which is too many to follow", maxStates)

// model is what has been learnt from the rules. Its methods that lock are for the fights to call, and unwind to [budget.Catch] on an error.
type model struct {
	sync.Mutex
	footprint *rules.Footprint
	morale    bool
	lister    caseLister
	states    int
	machines  map[machineKey]*machine
	games     map[*rules.Ruleset]*game
	changes   []changeList // for each part
	targets   numbering[string]
	options   map[optionsKey][]*option
	triggers  map[[2]string]*move // by check and appearance
}

// changeList numbers the lists of consequences that one part has met.
type changeList struct {
	ids          numbering[string]
	consequences [][]rules.Consequence
}

// change is some consequences for one part of a fighter.
type change struct{ part, id int }

type machineKey struct {
	rs    *rules.Ruleset
	facts string
}

// machine is the states of one character, which all fighters that start alike share.
type machine struct {
	*game
	start        *character.Character
	firstStates  []*state
	firstProfile *profile
	states       []map[string]*state // for each part
	partProfiles numbering[partProfile]
	profiles     map[string]*profile // by those of its parts
}

// state is one part of a fighter at one moment.
type state struct {
	next        sparseList[state] // by change
	partProfile int               // its number in the machine
	// left and health are for the part with the health: all that can be lost, and what is in its first pool.
	left, health float64
	character    *character.Character // as it started, in every other part
}

// partProfile is all that the checks can tell about one part.
type partProfile struct {
	part int
	rules.Appearance
	down bool
}

// profile is all that the checks can tell about a whole fighter. Many mixes of states share one, and so share its moves.
type profile struct {
	target      int // the same for all that look alike to an attacker
	down, spent bool
	attacks     sparseList[routine] // by target
	next        sparseList[profile] // by the new partProfile of one part
	// The moves are nil if the fighter does not make them.
	turnStart, turnEnd, morale, due *move

	character *character.Character
	own       string // the same for all that make their checks alike
}

func (s *profile) sheet() *rules.Sheet { return s.character.Sheet() }

func newModel(ctx context.Context, characters []*character.Character, expiring []string, morale bool) *model {
	m := &model{
		morale: morale, lister: caseLister{ctx: ctx, solved: map[string][]weighted[dice.Number]{}}, machines: map[machineKey]*machine{},
		games: map[*rules.Ruleset]*game{}, targets: numbering[string]{}, options: map[optionsKey][]*option{}, triggers: map[[2]string]*move{},
	}
	var sheets []*rules.Sheet
	var checks []string
	for _, c := range characters {
		if rs := c.Ruleset(); m.games[rs] == nil {
			m.games[rs] = newGame(rs)
			checks = append(checks, m.games[rs].checks(morale)...)
		}
		if !slices.Contains(sheets, c.Sheet()) {
			sheets = append(sheets, c.Sheet())
		}
	}
	m.footprint = rules.NewFootprint(sheets, checks, expiring)
	for range m.footprint.Parts {
		m.changes = append(m.changes, changeList{ids: numbering[string]{}})
	}
	return m
}

func (m *model) machineOf(c *character.Character) *machine {
	key := machineKey{c.Ruleset(), fmt.Sprintf("%#v", c.State().Facts)}
	if known := m.machines[key]; known != nil {
		return known
	}
	mc := &machine{game: m.games[c.Ruleset()], start: c, partProfiles: numbering[partProfile]{}, profiles: map[string]*profile{}}
	for part := range m.footprint.Parts {
		mc.states = append(mc.states, map[string]*state{})
		mc.firstStates = append(mc.firstStates, m.stateOf(mc, part, &c.State().Facts))
	}
	mc.firstProfile, m.machines[key] = m.profileOf(mc, mc.firstStates), mc
	return mc
}

func (m *model) resume(mc *machine, facts *rules.Facts) *character.Character {
	m.states++
	if m.states > maxStates {
		budget.Check(errTooManyStates)
	}
	return budget.Must(character.Resume(mc.start.Ruleset(), &character.State{Facts: *facts, Name: mc.start.Name()}, 0))
}

func (m *model) stateOf(mc *machine, part int, facts *rules.Facts) *state {
	p := m.footprint.Parts[part]
	key := p.Key(facts)
	if known := mc.states[part][key]; known != nil {
		return known
	}
	own := mc.start.State().Facts
	changed := own.Clone()
	p.Copy(changed, facts)
	own.Pools, own.Features = changed.Pools, changed.Features // and the rest is shared
	c := m.resume(mc, &own)
	s := c.Sheet()
	mc.states[part][key] = &state{
		character: c, partProfile: mc.partProfiles.of(partProfile{part, m.footprint.Appearance(s), s.IsDown()}),
		left: s.HealthLeft().Float64(), health: s.Value(mc.health.ID).Float64(),
	}
	return mc.states[part][key]
}

func (m *model) profileOf(mc *machine, states []*state) *profile {
	parts := make([]int, len(states))
	for i, s := range states {
		parts[i] = s.partProfile
	}
	key := fmt.Sprint(parts)
	if known := mc.profiles[key]; known != nil {
		return known
	}
	facts := mc.start.State().Clone()
	for i, s := range states {
		m.footprint.Parts[i].Copy(facts, &s.character.State().Facts)
	}
	c := m.resume(mc, facts)
	sheet, appearance := c.Sheet(), m.footprint.Appearance(c.Sheet())
	s := &profile{character: c, own: appearance.Own, target: m.targets.of(appearance.Target), down: sheet.IsDown(), spent: mc.hasNoActionsLeft(sheet)}
	s.turnStart, s.turnEnd = m.trigger(s, encounter.StartCheck), m.trigger(s, encounter.EndCheck)
	if due := sheet.Due(); due != nil {
		s.due = m.trigger(s, due[0].Check.ID)
	}
	if m.morale {
		s.morale = m.trigger(s, mc.order.Morale)
	}
	mc.profiles[key] = s
	return s
}

// changesOf returns what some consequences do to whoever makes the check, or to the other character.
func (m *model) changesOf(consequences []rules.Consequence, onOther bool) (changes []change) {
	for part := range m.changes {
		var own []rules.Consequence
		key := ""
		for _, c := range consequences {
			if c.OnOther == onOther && m.footprint.PartOf(c) == part {
				c.OnOther = false
				own, key = append(own, c), key+keyOf(c)
			}
		}
		if own == nil {
			continue
		}
		list := &m.changes[part]
		id := list.ids.of(key)
		if id == len(list.consequences) {
			list.consequences = append(list.consequences, own)
		}
		changes = append(changes, change{part, id})
	}
	return changes
}

func keyOf(c rules.Consequence) string {
	switch { // the two that nearly every attack has
	case c.Verb == rules.AdjustPool && !c.All && !c.Sets:
		return c.Pool + " " + c.Amount.String() + ";"
	case c.Verb == rules.Lose:
		return "-" + c.Feature.Kind + " " + strconv.Quote(c.Feature.Name)
	}
	return fmt.Sprintf("%#v", c)
}

// follow finds the state that a change leads to.
func (m *model) follow(mc *machine, from *state, c change) *state {
	m.Lock()
	defer m.Unlock()
	if known := from.next.get(c.id); known != nil {
		return known
	}
	facts := budget.Must(from.character.After(m.changes[c.part].consequences[c.id], nil)) // only a new level rolls, and no part has the level
	return from.next.set(c.id, m.stateOf(mc, c.part, facts))
}

// nextProfile finds a fighter's profile once one of its states has a new partProfile.
func (m *model) nextProfile(f *fighter, partProfile int) *profile {
	m.Lock()
	defer m.Unlock()
	return f.profile.next.set(partProfile, m.profileOf(f.machine, f.states))
}
