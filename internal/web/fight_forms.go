package web

import (
	"cmp"
	"errors"
	"maps"
	"net/url"

	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
)

// This file reads the forms of a fight, and of what comes between fights.

// unpack adds the fields that one control holds as a query, since a button can send only one value.
func (f *fields) unpack(name string) {
	packed, _ := url.ParseQuery(f.text(name)) // what is missing is refused later
	f.values = maps.Clone(f.values)
	maps.Copy(f.values, packed)
}

// ticked returns the fighters whose rows are ticked.
func (f *fields) ticked() []int64 {
	ids := f.ids("characters")
	if ids == nil && f.seat.You.GM {
		f.err = cmp.Or(f.err, refusal.InField("characters", errors.New("tick at least one fighter first")))
	}
	return ids
}

func readJoinFight(f *fields) table.Action {
	join := table.JoinFight{Newcomers: f.newcomers(), Hidden: f.flag("hidden"), Allies: f.flag("allies"), Surprised: f.text("surprised")}
	if join.Monsters == nil && join.Characters == nil && f.seat.Fight == nil {
		return table.StartFight{Surprised: join.Surprised}
	}
	return join
}

func readNextTurn(f *fields) table.Action { return table.NextTurn{Turn: f.id("turn")} }

func readBackTurn(f *fields) table.Action { return table.BackTurn{Turn: f.id("turn")} }

func readMoveFighter(f *fields) table.Action {
	f.unpack("move")
	return table.MoveFighter{Character: f.id("character"), Before: f.id("before")}
}

// readAttack aims at the fighter whose button was pressed, or else at those who are ticked.
func readAttack(f *fields) table.Action {
	f.err = f.seat.RequireGM("attack from the list of fighters")
	f.unpack("attack")
	if !f.flag("check") {
		f.err = cmp.Or(f.err, refusal.InField("attack", errors.New("choose an attack first")))
	}
	targets := f.ids("against")
	if targets == nil {
		targets = f.ticked()
	}
	if f.err != nil {
		return nil
	}
	check := command.Check{CheckRequest: f.checkBy(f.id("character"), "")}
	check.Spend = f.chosenUse(f.id("character"), check.Check)
	return table.On(f.id("character"), table.Check{Check: check, Against: targets[0], AlsoAgainst: targets[1:]})
}

func readDamage(f *fields) table.Action {
	return table.Damage{Characters: f.ticked(), Amount: f.text("amount"), Heal: f.flag("heal")}
}

func readAmendHit(f *fields) table.Action {
	return table.AmendHit{To: cmp.Or(f.text("by"), f.text("to"))}
}

// readAfflict takes how long it lasts from the button that was pressed.
func readAfflict(f *fields) table.Action {
	afflict := table.Afflict{Characters: f.ticked(), Name: cmp.Or(f.text("name"), f.text("listed"))}
	if afflict.Name == "" && f.seat.You.GM {
		f.err = cmp.Or(f.err, refusal.InField("listed", errors.New("choose a condition first")))
	}
	switch lasts := f.text("lasts"); lasts {
	case "start", "end":
		afflict.Until, afflict.Of = lasts, f.id("of")
	case "typed":
		afflict.Rounds = int(f.integer("rounds"))
		if afflict.Rounds < 1 {
			f.err = cmp.Or(f.err, refusal.InField("rounds", errors.New("type a number of rounds, from 1")))
		}
	default:
		afflict.Rounds = int(f.integer("lasts"))
	}
	return afflict
}

func readHideFighters(f *fields) table.Action {
	return table.HideFighters{Characters: f.ticked(), Hidden: f.flag("hidden")}
}

func readRevealDefence(f *fields) table.Action {
	return table.RevealDefence{Characters: f.ticked(), Revealed: f.flag("revealed")}
}

func readLeaveFight(f *fields) table.Action { return table.LeaveFight{Characters: f.ticked()} }

func readApproval(f *fields) table.Action { return table.SetApproval{On: f.flag("on")} }

func readApproveHit(f *fields) table.Action {
	return table.ApproveHit{Hit: f.id("hit"), Decline: f.flag("decline")}
}

func readKeepStatBlocks(f *fields) table.Action {
	return table.KeepStatBlocks{AddStatBlocks: f.statBlocks(), Fight: f.text("fight")}
}

func readDropFromBestiary(f *fields) table.Action {
	return table.DropFromBestiary{Name: f.text("name")}
}

func readPartyCheck(f *fields) table.Action {
	return table.PartyCheck{CheckRequest: f.checkRequest("")}
}

func readSay(f *fields) table.Action { return table.Say{Text: f.text("text")} }
