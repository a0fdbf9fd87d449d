package web

import (
	"net/url"
	"slices"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

// This file has the sheet's first screen: how the character is, whose turn it is, and what to do with it.

const (
	maxVitals  = 3
	maxAttacks = 8 // the rest are rolled from their own rows
)

// vital is a pool that stays in sight. Health marks the one that blows come off.
type vital struct {
	sheet.Pool
	Health bool
}

// Vitals returns the health pool, and the first of the others.
func (p sheetPage) Vitals() (vitals []vital) {
	health := p.Rules.Health()
	for _, pool := range p.Pools {
		if pool.Value == health {
			vitals = slices.Insert(vitals, 0, vital{pool, true})
		} else if !pool.Unbounded {
			vitals = append(vitals, vital{Pool: pool})
		}
	}
	if vitals == nil && p.Pools != nil { // one with no size is then what is spent in play
		return []vital{{Pool: p.Pools[0]}}
	}
	return vitals[:min(len(vitals), maxVitals)]
}

// sheetTurn is the fight as one character's sheet shows it.
type sheetTurn struct {
	*table.FightView
	Own bool   // it is this character's turn
	Who string // whose it is, if the seat may know
}

// Turn returns nil unless the character is in a fight that has begun.
func (p sheetPage) Turn() *sheetTurn {
	fight := p.Seat.FightView()
	if fight == nil || fight.Round == 0 || !slices.ContainsFunc(fight.Fighters, func(f table.Fighter) bool { return f.ID == p.Member.ID }) {
		return nil
	}
	turn := &sheetTurn{FightView: fight, Own: fight.Current == p.Member.ID && fight.Yours}
	for _, f := range fight.Fighters {
		if f.Current {
			turn.Who = f.Name
		}
	}
	return turn
}

// sheetAttack is a feature, with a check that uses it on someone else.
type sheetAttack struct {
	sheet.Item
	featureUse
}

// Attacks returns each feature with the aimed check that prefers it.
func (p sheetPage) Attacks() (attacks []sheetAttack) {
	if !p.Editable {
		return nil
	}
	for _, check := range p.Rules.Checks {
		if check.Other() == nil || !check.HasRoll() {
			continue
		}
		for _, list := range p.Lists {
			for _, item := range list.Items {
				if use := p.use(check, item); use != nil {
					attacks = append(attacks, sheetAttack{item, *use})
				}
			}
		}
	}
	return attacks[:min(len(attacks), maxAttacks)]
}

// use returns nil unless the feature suits the check.
func (p sheetPage) use(check *rules.Check, item sheet.Item) *featureUse {
	s, param := p.Member.Sheet(), paramFor(check, rules.FeatureField, item.Of)
	if param == nil || check.IsUse() || !p.MayMake(check) || item.Off || !s.Prefers(param, item.Held) || !s.Offers(check) {
		return nil
	}
	return &featureUse{check, p.Path + "?" + url.Values{"check": {check.ID}, argPrefix + param.ID: {item.Name}}.Encode()}
}

func isCheckBy(m *table.Member, e *narrate.Event) bool {
	return e.Character == m.ID && (e.Kind == string(character.Checked) || e.Kind == string(character.Rerolled))
}

// Undecided returns the character's last check while it can be followed up, whoever rolled it, or nil.
func (p sheetPage) Undecided() *checkResult {
	event := p.Seat.OpenCheck(p.Member)
	if event == nil {
		return nil
	}
	return &checkResult{Event: event, FollowUps: followUps(p.Seat, p.Member, event.Seq)}
}
