package web

import (
	"cmp"
	"errors"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/narrate"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
)

// This file reads forms into the actions of package table.

// do carries out an action once for each sending of its form.
func (req *request) do(action table.Action) ([]*narrate.Event, error) {
	return req.seat.Do(req.r.Context(), req.r.PostForm.Get("once"), action)
}

func (req *request) doPosted(read func(*fields) table.Action) ([]*narrate.Event, error) {
	f := req.posted()
	action := read(f)
	if f.err != nil {
		return nil, f.err
	}
	return req.do(action)
}

// act returns the handler of a form that does one thing and goes back to its page.
func act(read func(*fields) table.Action) func(*request) error {
	return func(req *request) error {
		if _, err := req.doPosted(read); err != nil {
			return err
		}
		return req.goBack()
	}
}

func onCharacter(read func(*fields) table.CharacterAction) func(*fields) table.Action {
	return func(f *fields) table.Action { return table.On(f.pathNumber("character"), read(f)) }
}

func change(read func(*fields) table.CharacterAction) func(*request) error {
	return act(onCharacter(read))
}

// runCommand returns the handler of a form that gives a character a command.
func runCommand(read func(*fields) command.Command) func(*request) error {
	return change(func(f *fields) table.CharacterAction { return table.Run(read(f)) })
}

func just[T any](action T) func(*fields) T { return func(*fields) T { return action } }

func readRoll(f *fields) table.Action {
	return table.Roll{Expression: f.text("expression"), Character: f.id("character"), Secret: f.flag("secret"), HandRolled: f.faces()}
}

func readAsk(f *fields) table.Action {
	ask := table.Ask{CheckRequest: f.checkRequest(""), TurnOrder: f.flag("turn_order"), Characters: f.ids("characters")}
	if ask.Characters == nil && f.seat.You.GM {
		f.err = cmp.Or(f.err, refusal.InField("characters", errors.New("choose who is to roll")))
	}
	return ask
}

func readCloseAsk(f *fields) table.Action { return table.CloseAsk{Ask: f.pathNumber("ask")} }

func readOppose(f *fields) table.Action {
	side := func(prefix string) table.Contender {
		return table.Contender{Character: f.id(prefix + "character"), CheckRequest: f.checkBy(f.id(prefix+"character"), prefix)}
	}
	return table.Oppose{First: side("first."), Second: side("second."), Secret: f.flag("secret")}
}

func readNPCs(f *fields) table.Action {
	return table.AddNPCs{Name: f.text("name"), Count: int(f.integer("count")), Level: int(f.integer("level")), Choices: f.prefixed("choose"), Scores: f.scores("score")}
}

func readStatBlocks(f *fields) table.Action { return f.statBlocks() }

func (f *fields) statBlocks() table.AddStatBlocks {
	block := command.StatBlock{Line: f.text("line"), Name: f.text("name"), Set: map[string]dice.Number{}}
	for id := range f.prefixed("set") {
		block.Set[id] = *f.optionalNumber("set." + id)
	}
	return table.AddStatBlocks{StatBlock: block, Count: int(f.integer("count"))}
}

func readLevelParty(f *fields) table.Action {
	for _, m := range f.seat.ReadyToLevel() {
		f.warn("%s goes to level %d.", m.Name(), m.Level()+1)
	}
	f.warn("Undo takes the level back, but not the dice that are rolled for it.")
	return table.LevelParty{}
}

func readRenameTable(f *fields) table.Action { return table.RenameTable{Name: f.text("name")} }

func readGrantReroll(f *fields) table.Action { return table.GrantReroll{Seat: f.pathNumber("seat")} }

func readRemovePlayer(f *fields) table.Action {
	return table.RemovePlayer{Seat: f.pathNumber("seat"), KeepInvitation: f.flag("keep_invitation")}
}

func readDoor(f *fields) table.Action { return table.SetDoor{Door: model.Door(f.text("door"))} }

func readDecision(f *fields) table.Action {
	return table.Decide{Newcomer: f.pathNumber("newcomer"), LetIn: f.flag("let_in")}
}

func readDelete(f *fields) table.Action { return table.Delete{Characters: f.ids("characters")} }

func readCheck(f *fields) table.CharacterAction {
	check := command.Check{CheckRequest: f.checkBy(f.pathNumber("character"), ""), HandRolled: f.faces()}
	return table.Check{Check: check, Against: f.id("against"), Ask: f.id("ask"), Secret: f.flag("secret")}
}

// checkBy leaves it to the action to refuse a character that is not there.
func (f *fields) checkBy(characterID int64, prefix string) command.CheckRequest {
	if m, err := f.seat.Character(characterID); err == nil {
		return f.checkFor(m, prefix)
	}
	return f.checkRequest(prefix)
}

func readReroll(f *fields) table.CharacterAction {
	id := f.text("follow_up")
	return table.Reroll{Reroll: command.Reroll{FollowUp: id, Args: f.prefixed(f.text("group."+id) + ".arg"), HandRolled: f.faces()}, Event: f.id("event")}
}

func readForget(f *fields) table.Forget { return table.Forget{Confirm: f.typedWord("forget")} }

func readLevel(f *fields) command.Command {
	return command.Level{HandRolled: f.faces()}
}

func readRaise(f *fields) command.Command { return command.Raise{Attribute: f.text("attribute")} }

func readRename(f *fields) command.Command { return command.Rename{Name: f.text("name")} }

func readAccept(f *fields) table.CharacterAction { return table.Accept{Seat: f.id("seat")} }

func readNotes(f *fields) command.Command {
	return command.SetNotes{Notes: f.text("notes"), Was: new(f.values.Get("was"))}
}

func readInput(f *fields) command.Command {
	if f.flag("clear") {
		return command.ClearInput{Input: f.text("input")}
	}
	value := f.optionalNumber("value")
	if value == nil {
		f.err = refusal.InField("value", errors.New("type a number"))
		return command.SetInput{}
	}
	return command.SetInput{Input: f.text("input"), Value: *value}
}

// amount reads a number or dice. An empty field is 1.
func (f *fields) amount(name string) (*dice.Number, string) {
	amount, rolled, err := command.ReadAmount(cmp.Or(f.text(name), "1"))
	f.err = cmp.Or(f.err, refusal.InField(name, err))
	return amount, rolled
}

func readPool(f *fields) command.Command {
	amount, rolled := f.amount("amount")
	switch f.text("how") {
	case "spend":
		return command.Spend{Pool: f.text("pool"), Amount: amount, Dice: rolled}
	case "restore":
		return command.Restore{Pool: f.text("pool"), Amount: amount, Dice: rolled}
	}
	return command.Restore{Pool: f.text("pool")}
}

func readChoice(f *fields) command.Command {
	return command.Choose{Choice: f.text("choice"), Pick: f.text("pick")}
}
