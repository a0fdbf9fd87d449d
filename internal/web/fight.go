package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/statline/statline/encounter"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// fightPanel is the fight as the table's page lists it.
type fightPanel struct {
	*page
	*table.FightView
	Rows []fighterRow
	// Acting names the fighter whose turn it is, if the seat may know.
	Acting string
}

type fighterRow struct {
	table.Fighter
	Bar        *healthBar  // nil if the seat has only a word for it
	Wounds     []healthBar // the pools that health overflows into, once they are short
	Conditions []conditionTag
	Attacks    []attack
	// Up and Down are the fields of the moves by one place, or "" at either end.
	Up, Down string
}

type healthBar struct{ Name, Left, Full string }

type conditionTag struct{ Kind, Text, Until string }

// attack is a check against a defence, with what it is made with. Fields says so to [readAttack].
type attack struct {
	Name, Dice, Check, Fields string
	PerTurn                   int64
}

// FightPanel returns nil if there is no fight, and on a character's sheet.
func (p *play) FightPanel() *fightPanel {
	if p.sheet != 0 || p.Seat.Fight == nil {
		return nil
	}
	panel := &fightPanel{page: p.page, FightView: p.Seat.FightView()}
	for i, f := range panel.Fighters {
		row := fighterRow{Fighter: f}
		if f.Member != nil {
			row.Bar, row.Wounds, row.Conditions = barOf(f.Member.Sheet()), woundsOf(f.Member.Sheet()), conditionTags(f)
		}
		if p.Seat.You.GM {
			row.Attacks = attacksOf(f.Member)
			row.Up, row.Down = panel.moveBefore(f.ID, i-1), panel.moveBefore(f.ID, i+2)
		}
		if f.Current {
			panel.Acting = f.Name
		}
		panel.Rows = append(panel.Rows, row)
	}
	return panel
}

func (p *fightPanel) moveBefore(id int64, place int) string {
	switch {
	case place < 0 || place > len(p.Fighters):
		return ""
	case place == len(p.Fighters):
		return fmt.Sprint("character=", id)
	}
	return fmt.Sprint("character=", id, "&before=", p.Fighters[place].ID)
}

func woundsOf(s *rules.Sheet) (wounds []healthBar) {
	for pool := s.Ruleset().Health(); pool != nil && pool.Overflow != nil; pool = pool.Overflow {
		if next := pool.Overflow; s.Value(next.ID).Cmp(s.Full(next)) < 0 {
			wounds = append(wounds, healthBar{next.Short, s.Value(next.ID).String(), s.Full(next).String()})
		}
	}
	return wounds
}

func barOf(s *rules.Sheet) *healthBar {
	pool := s.Ruleset().Health()
	if pool == nil {
		return nil
	}
	return &healthBar{pool.Name, s.Value(pool.ID).String(), s.Full(pool).String()}
}

func conditionTags(f table.Fighter) (tags []conditionTag) {
	s := f.Member.Sheet()
	for _, item := range conditionsOf(s, sheet.WithoutChances(f.Member.Character).Lists) {
		if s.Ruleset().MarksFighter(item.Template) {
			continue
		}
		tag := conditionTag{Kind: item.Kind, Text: tagOf(s, item)}
		if i := slices.IndexFunc(f.Timers, func(t table.Timer) bool { return t.Kind == item.Kind && t.Name == item.Name }); i >= 0 {
			tag.Text, tag.Until = item.Name, f.Timers[i].Until
		}
		tags = append(tags, tag)
	}
	return tags
}

// attacksOf returns an attack for each feature that has dice and suits one, or else the game's first attack with nothing.
func attacksOf(m *table.Member) []attack {
	var armed, bare []attack
	s := m.Sheet()
	for _, check := range s.Ruleset().Checks {
		if !check.MeetsDefence() || !s.Offers(check) {
			continue
		}
		plain := url.Values{"character": {fmt.Sprint(m.ID)}, "check": {check.ID}}.Encode()
		if bare == nil {
			bare = []attack{{Name: check.Name, Check: check.Name, Fields: plain}}
		}
		for _, param := range check.Params {
			if param.Type != rules.FeatureField {
				continue
			}
			for _, h := range s.Features(param.Kind.ID) {
				if dice := diceOf(h); dice != "" && !h.Off && s.Prefers(param, h) {
					armed = append(armed, attack{h.Name, dice, check.Name, plain + "&" + url.Values{argPrefix + param.ID: {h.Name}}.Encode(), s.PerTurnWith(check, param, h)})
				}
			}
		}
	}
	if armed == nil {
		return bare
	}
	return armed
}

func diceOf(h rules.Held) string {
	for _, field := range h.Of.Fields {
		if text := h.Field(field); field.Type == rules.RollField && text != "" && text != "0" {
			return text
		}
	}
	return ""
}

// AttackSwitches returns the switches that every attack of the game has.
func (p *fightPanel) AttackSwitches() (shared []*rules.Switch) {
	first := true
	for _, check := range p.Seat.Rules.Checks {
		if !check.MeetsDefence() {
			continue
		}
		if first {
			shared, first = slices.Clone(check.Switches), false
		}
		shared = slices.DeleteFunc(shared, func(s *rules.Switch) bool { return !slices.Contains(check.Switches, s) })
	}
	return shared
}

// ConditionNames returns the conditions that the game lists.
func (p *fightPanel) ConditionNames() (names []string) {
	if kind, err := p.Seat.Rules.Kind(rules.ConditionKind); err == nil {
		for _, t := range kind.Catalogue {
			names = append(names, t.Name)
		}
	}
	return names
}

// CountsRounds reports whether a condition can be given for some rounds.
func (p *fightPanel) CountsRounds() bool {
	kind, err := p.Seat.Rules.Kind(rules.ConditionKind)
	return err == nil && slices.ContainsFunc(kind.Fields, func(f *rules.Field) bool { return f.CountsDown == encounter.EndCheck })
}

// NotFighting returns who could be brought into the fight. The party is in a new one unasked.
func (p tablePage) NotFighting() []*table.Member {
	return slices.DeleteFunc(slices.Clone(p.InPlay), func(m *table.Member) bool {
		if p.Seat.Fight == nil {
			return !p.Seat.IsNPC(m)
		}
		_, in := p.Seat.Fight.Fighter(m.ID)
		return in
	})
}

// BestiaryOptions returns the creatures and the prepared fights.
func (p tablePage) BestiaryOptions() (options []option) {
	for _, entry := range p.Seat.Bestiary() {
		options = append(options, option{entry.Name, entry.Name})
	}
	return options
}

// PartyChecks returns the checks that only give something back, such as rests, and need nothing of a character's own.
func (p tablePage) PartyChecks() []*rules.Check {
	order := cmp.Or(p.Seat.Rules.TurnOrder, &rules.TurnOrder{}) // a fight makes these itself
	return slices.DeleteFunc(p.Askable(), func(c *rules.Check) bool {
		return !c.AlwaysRestores() || c.ID == order.Check || c.ID == order.End ||
			slices.ContainsFunc(c.Params, func(param *rules.Field) bool { return param.Kind != nil || param.Type == rules.CharacterField })
	})
}
