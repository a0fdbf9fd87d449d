package table

import (
	"fmt"
	"maps"
	"strings"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/advice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// Luck says how an array ranks among those that the table's method rolls, or "" if that cannot be had quickly.
func (t *Table) Luck(array []int64) string { return advice.ArrayRank(t.Rules, t.Method, array) }

// rollArray gives a seat a new array in view of all, if the method rolls one.
func (t *tx) rollArray(seat *model.Seat) error {
	method := t.CreationMethod()
	if arrayRecipe(method) == "" {
		return nil
	}
	array, rolls, err := method.RollArray(t.service.newRoller())
	if err != nil {
		return refusal.Mistake(err)
	}
	t.changeSeat(seat, func(s *model.Seat) { s.Rolled = &model.Rolled{Array: array, Rolls: rolls} })
	event := model.Event{Kind: model.ArrayRolled, Numbers: array, Rolls: rolls}
	if seat.ID != t.You.ID {
		event.Name = seat.Name
	}
	if luck := t.Luck(array); luck != "" {
		event.Details = []string{luck}
	}
	t.log(event)
	return t.dice.add(rolls)
}

// arrayRecipe tells apart the ways of rolling an array. It is empty for a method that rolls none before the character is made.
func arrayRecipe(m *rules.Method) string {
	if m == nil || m.Kind != rules.Rolled || m.RollsAfterPicks() {
		return ""
	}
	return fmt.Sprint(m.Free, m.Rolls, m.InOrder, m.Require)
}

func (t *Table) penaltyRecipe(m *rules.Method) string {
	if m == nil || m.Penalty == nil || t.Solo {
		return ""
	}
	return m.Penalty.String()
}

// swapSetAside puts what was rolled one way aside, and takes out what was once rolled another way, if anything was.
func swapSetAside[T any](earlier map[string]T, from string, current *T, to string) (rest map[string]T, back *T) {
	rest = map[string]T{}
	maps.Copy(rest, earlier)
	if current != nil {
		rest[from] = *current
	}
	if value, there := rest[to]; there {
		back = &value
		delete(rest, to)
	}
	return rest, back
}

// recallForCreation sets aside the penalty and the arrays that a new method would not have rolled, and brings back
// those that it once did, so that changing the method and back loses nothing. It says what players will find.
func (t *tx) recallForCreation(before *rules.Method) (notes []string) {
	method := t.CreationMethod()
	if from, to := t.penaltyRecipe(before), t.penaltyRecipe(method); from != to {
		t.EarlierPenalties, t.Penalty = swapSetAside(t.EarlierPenalties, from, t.Penalty, to)
		if t.Penalty != nil {
			notes = append(notes, "Another player's array costs "+plaintext.Count(*t.Penalty, "point")+", as it did before")
		} else if to != "" {
			notes = append(notes, "The penalty is set anew")
		}
	}
	from, to := arrayRecipe(before), arrayRecipe(method)
	if from == to {
		return notes
	}
	for _, seat := range t.Players() {
		recalled := t.changeSeat(seat, func(s *model.Seat) {
			var current, back **model.Rolled
			if s.Rolled != nil {
				current = &s.Rolled
			}
			s.EarlierArrays, back = swapSetAside(s.EarlierArrays, from, current, to)
			s.Rolled = nil
			if back != nil {
				s.Rolled = *back
			}
		})
		notes = append(notes, describeRecall(seat, recalled, to != "")...)
	}
	return notes
}

func describeRecall(was, is *model.Seat, rolls bool) []string {
	var parts []string
	if is.Rolled != nil {
		parts = append(parts, "gets their earlier array back: "+plaintext.Numbers(is.Rolled.Array))
	} else if rolls {
		parts = append(parts, "gets a newly rolled array, for their next character")
	}
	if was.Rolled != nil {
		parts = append(parts, "keeps "+plaintext.Numbers(was.Rolled.Array)+" aside, for if these rules are changed back")
	}
	if parts == nil {
		return nil
	}
	return []string{is.Name + " " + strings.Join(parts, ", and ")}
}

// rollForCreation rolls the penalty and the arrays that the table's method needs and the table lacks.
func (t *tx) rollForCreation() error {
	if method := t.CreationMethod(); t.Penalty == nil && t.penaltyRecipe(method) != "" {
		roll, err := rules.RollRecorded(t.service.newRoller(), method.Penalty)
		if err != nil {
			return refusal.Mistake(err)
		}
		t.Penalty = new(roll.Total.Int64())
		t.changed(model.TablePart, 0)
		t.log(model.Event{Kind: model.PenaltyRolled, Numbers: []int64{*t.Penalty}, Rolls: []*dice.Roll{roll}})
	}
	for _, seat := range t.Players() {
		if seat.Rolled == nil {
			if err := t.rollArray(seat); err != nil {
				return err
			}
		}
	}
	return nil
}

// GrantReroll rolls a new array for a player.
type GrantReroll struct{ Seat int64 }

func (a GrantReroll) apply(t *tx) error {
	seat, err := t.seatForGM(a.Seat, "grant a reroll")
	if err != nil {
		return err
	}
	if seat.Rolled == nil {
		return refusal.New(refusal.Conflict, "%s has no rolled array", seat.Name)
	}
	return t.rollArray(seat)
}
