package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Damage hurts or heals several characters by one amount, as one act.
type Damage struct {
	Characters []int64 `json:"characters" maxItems:"100"`
	Amount     string  `json:"amount" doc:"A number or dice, in a string. Dice are rolled once for all."`
	Heal       bool    `json:"heal,omitempty"`
	Pool       string  `json:"pool,omitempty" doc:"The default is the game's health."`
	command.HandRolled
}

func (a Damage) apply(t *tx) error {
	if err := t.RequireGM("deal damage or heal"); err != nil {
		return err
	}
	members, err := t.chosen(a.Characters)
	if err != nil {
		return err
	}
	pool := t.Rules.Health()
	if a.Pool != "" || pool == nil {
		if pool, err = t.Rules.Pool(a.Pool); err != nil {
			return refusal.InField("pool", err)
		}
	}
	open := slices.ContainsFunc(members, func(m *Member) bool { return !t.IsNPC(m) })
	amount, err := t.rollAmount("amount", a.Amount, a.Faces, nil, open)
	if err != nil || amount.IsZero() {
		return err
	}
	var cmd command.Command = command.Spend{Pool: pool.ID, Amount: &amount}
	if a.Heal {
		cmd = command.Restore{Pool: pool.ID, Amount: &amount}
		members = slices.DeleteFunc(members, func(m *Member) bool { return m.Sheet().Value(pool.ID) == m.Sheet().Full(pool) })
		if len(members) == 0 {
			return refusal.New(refusal.Conflict, "%s: already full", pool.Name)
		}
	}
	for _, m := range members {
		if err := Run(cmd).on(t, m); err != nil {
			return refusal.About(m.Name(), err)
		}
	}
	return nil
}

// rollDiceIn rolls into the log any dice that a command has for its amount. It returns nil if they come to nothing.
func (t *tx) rollDiceIn(m *Member, cmd command.Command) (command.Command, error) {
	rolled, ok := cmd.(command.RollableAmount)
	if !ok || rolled.AmountDice() == "" {
		return cmd, nil
	}
	amount, err := t.rollAmount("dice", rolled.AmountDice(), nil, m, true)
	err = cmp.Or(inPlay(m), err)
	if err != nil || amount.IsZero() {
		return nil, err
	}
	return rolled.WithAmount(amount), nil
}

// rollAmount reads a number or rolls dice, with m's values if there is an m, and logs any roll. Dice can come to 0, and no less.
func (t *tx) rollAmount(field, text string, faces []int64, m *Member, open bool) (amount dice.Number, err error) {
	if strings.TrimSpace(text) == "" {
		return amount, refusal.InField(field, errors.New("give an amount, such as 5 or 2d6+1"))
	}
	expr, err := Roll{Expression: text}.read(t.Rules, m)
	if err != nil {
		return amount, refusal.InField(field, err)
	}
	var roll *dice.Roll
	err = t.withDice(faces, func(roller *dice.Roller) (err error) {
		roll, err = rules.RollRecorded(roller, expr)
		return refusal.InField(field, err)
	})
	switch {
	case err != nil:
		return amount, err
	case len(roll.Terms) == 0 && roll.Total.Sign() <= 0:
		return amount, refusal.InField(field, fmt.Errorf("an amount is above 0, not %v", roll.Total))
	case len(roll.Terms) == 0:
		return roll.Total, nil
	}
	if event := (model.Event{Kind: model.DiceRolled, Rolls: []*dice.Roll{roll}, Secret: !open}); m == nil {
		t.log(event)
	} else {
		t.logAbout(m, event)
	}
	return slices.MaxFunc([]dice.Number{roll.Total, {}}, dice.Number.Cmp), nil
}

// recordHits keeps what the action has taken off fighters' health, for [AmendHit]. Any other change to that health settles an earlier hit.
func (t *tx) recordHits() {
	health := t.Rules.Health()
	if health == nil || t.amended {
		return
	}
	var hits []model.Hit
	for _, e := range t.events {
		if e.Number == 0 || !slices.ContainsFunc(e.Entry.Changes, func(change character.Change) bool {
			moved, ok := change.(character.AdjustPool)
			return ok && t.Rules.IsHealth(moved.Pool)
		}) {
			continue
		}
		t.fight().LastHit = slices.DeleteFunc(slices.Clone(t.Fight.LastHit), func(h model.Hit) bool { return h.Character == e.Character })
		if _, in := t.Fight.Fighter(e.Character); in && e.Entry.Undone == nil && !t.undoneApart {
			if hit, ok := t.hitOf(e); ok {
				hits = append(hits, hit)
			}
		}
	}
	if hits != nil {
		t.fight().LastHit = hits
	}
}

// hitOf returns what an event's entry took off the health and the pools that this overflows into, if that was a blow.
func (t *tx) hitOf(e *model.Event) (hit model.Hit, ok bool) {
	health, sheet := t.Rules.Health(), t.member(e.Character).Sheet()
	hit = model.Hit{Character: e.Character, Entry: e.Number}
	for _, change := range e.Entry.Changes[e.Entry.TakenBack:] {
		loss, adjusts := change.(character.AdjustPool)
		if !adjusts || !t.Rules.IsHealth(loss.Pool) {
			continue
		}
		var err error
		if loss.Pool == health.ID {
			hit.Had, err = loss.Was.Sub(sheet.Least(health))
		} else if sheet.Value(health.ID).Cmp(sheet.Least(health)) > 0 { // it did not come through the health
			continue
		}
		sum, overflow := hit.Amount.Sub(loss.By)
		hit.Amount = sum
		if cmp.Or(err, overflow) != nil {
			return hit, false
		}
	}
	return hit, hit.Amount.Sign() > 0
}

// AmendHit changes the damage of the fight's last hit.
type AmendHit struct {
	Characters []int64 `json:"characters,omitempty" maxItems:"100" doc:"The default is all whom it hit."`
	To         string  `json:"to" doc:"half, which rounds down, double, a number or dice."`
}

func (a AmendHit) apply(t *tx) (err error) {
	if err := t.requireFight("change a hit"); err != nil {
		return err
	}
	hits, to := slices.Clone(t.Fight.LastHit), strings.ToLower(strings.TrimSpace(a.To))
	var amount dice.Number
	if to != "half" && to != "double" && to != "0" {
		if amount, err = t.rollAmount("to", to, nil, nil, false); err != nil {
			return err
		}
	}
	for i, hit := range hits {
		if _, in := t.Fight.Fighter(hit.Character); !in || t.Rules.Health() == nil || (len(a.Characters) > 0 && !slices.Contains(a.Characters, hit.Character)) {
			continue
		}
		switch to {
		case "half":
			amount, err = hit.Amount.Div(dice.Int(2))
			amount = amount.Floor()
		case "double":
			amount, err = hit.Amount.Add(hit.Amount)
		}
		if err = cmp.Or(refusal.InField("to", err), t.amend(hit, amount)); err != nil {
			return err
		}
		hits[i].Amount, t.amended = amount, true
		if t.member(hit.Character) != t.before.member(hit.Character) {
			hits[i].Entry = t.member(hit.Character).Len()
		}
	}
	if !t.amended {
		return refusal.New(refusal.Conflict, "there is no such hit to change; deal damage or heal instead")
	}
	t.fight().LastHit = hits
	return nil
}

// amend goes by what the blow could take, so that half of far too much can still be enough.
func (t *tx) amend(hit model.Hit, amount dice.Number) error {
	taken := func(blow dice.Number) dice.Number {
		return slices.MinFunc([]dice.Number{blow, hit.Had}, dice.Number.Cmp)
	}
	m, health := t.member(hit.Character), t.Rules.Health()
	cause := fmt.Sprintf("Damage changed from %v to %v", hit.Amount, amount)
	if health.Overflow != nil || health.Reacts() {
		return t.redeal(m, hit, amount, cause)
	}
	c := t.editable(m)
	more, err := taken(amount).Sub(taken(hit.Amount))
	if err == nil {
		err = c.Adjust(cause, health.ID, more.Neg())
	}
	if err != nil {
		return refusal.InField("to", err)
	}
	return t.save(m, c, model.Event{})
}

// redeal works a hit out anew, where more follows from it than a loss of health.
func (t *tx) redeal(m *Member, hit model.Hit, amount dice.Number, cause string) error {
	last, err := t.lastStep(t.service.store, m)
	if err != nil {
		return err
	}
	if last.entry.Number != hit.Entry {
		return refusal.New(refusal.Conflict, "%s has changed since that hit (%s); undo that first, or deal damage or heal instead", m.Name(), last.Text)
	}
	c := t.editable(m)
	if err := c.ChangeDamage(cause, last.entry.Entry, t.Rules.Health().ID, hit.Amount, amount); err != nil || c.Len() == m.Len() {
		return refusal.InField("to", err)
	}
	return t.save(m, c, model.Event{})
}
