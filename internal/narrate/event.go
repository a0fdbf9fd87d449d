package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/suggest"
	"github.com/statline/statline/rules"
)

// Event is a line of the log as one viewer gets it.
type Event struct {
	Seq       int64
	At        time.Time
	Kind      string
	Seat      int64
	By        string
	Secret    bool
	Character int64
	Subject   string

	Text    string
	Details []string
	Rolls   []*dice.Roll
	Total   *dice.Number // nil if nothing was rolled
	Words   string       // for the total
	Outcome string
	Success bool

	// Changes is what it did to Character, and TableChanges to the rest of the table.
	Changes      []character.Change
	TableChanges []model.Change
	// Act is the events of the same action, if it changed several characters.
	Act model.Span
	// Captioned is set if it was stored as words, so that what it changed is not known.
	Captioned bool

	seen       *model.Event // as this viewer may see it
	encodeOnce sync.Once
	encoded    []byte
}

// Tell returns an event as it is seen, with the names that rs gives, or nil if it is not seen.
func Tell(e *model.Event, sight Sight, rs *rules.Ruleset) *Event {
	switch sight {
	case Nothing:
		return nil
	case Public:
		e = public(e, rs)
	}
	told := &Event{
		Seq: e.Seq, At: e.At, Kind: string(e.Kind), Seat: e.Seat, By: e.By, Secret: e.Secret, Character: e.Character, Subject: e.Subject,
		Details: e.Details, Rolls: e.AllRolls(), TableChanges: e.Changes, Act: e.Act, seen: e,
	}
	switch c := e.Caption; {
	case c != nil:
		told.Text, told.Total, told.Outcome, told.Success, told.Captioned = c.Text+c.Private, c.Total, c.Outcome, c.Success, true
	case e.Entry != nil:
		told.addEntry(e, rs)
	case e.Kind == model.DiceRolled && len(e.Rolls) > 0:
		told.Text, told.Total = describeRoll(e.Rolls[0]), &e.Rolls[0].Total
	default:
		told.Text = describe(e)
	}
	if e.Kind == model.Tied {
		told.Kind = string(model.Opposed)
	}
	if e.Alias != "" && e.Alias != e.Subject {
		told.Details = append(slices.Clip(told.Details), "Players know this one as "+e.Alias)
	}
	told.Text, told.Details = plaintext.Isolate(told.Text), record.Each(told.Details, plaintext.Isolate)
	return told
}

// TellAll returns the events that a seat sees, as it sees them.
func TellAll(events []*model.Event, seat *model.Seat, rs *rules.Ruleset) []*Event {
	told := make([]*Event, 0, len(events))
	for _, e := range events {
		if one := Tell(e, SightOf(e, seat), rs); one != nil {
			told = append(told, one)
		}
	}
	return told
}

func (told *Event) addEntry(e *model.Event, rs *rules.Ruleset) {
	entry := e.Entry
	if entry.Check != nil {
		told.Total, told.Outcome, told.Success = totalOf(entry.Check), entry.Check.Outcome, entry.Check.Success
		told.Words = entry.Check.Words
	}
	if e.Number == 0 && entry.Check != nil { // off the record
		for _, change := range entry.Changes {
			told.Details = append(slices.Clip(told.Details), "Not applied, as the player would see it: "+(&character.Entry{Changes: []character.Change{change}}).Describe(rs))
		}
		entry = &character.Entry{Check: entry.Check, FollowUp: entry.FollowUp}
	}
	told.Kind, told.Text, told.Changes = string(entry.Kind()), entry.Describe(rs), entry.Changes
}

func totalOf(r *rules.Result) *dice.Number {
	if !r.HasTotal() {
		return nil
	}
	return &r.Total
}

func describeRoll(roll *dice.Roll) string {
	text := fmt.Sprintf("%s: %v", roll.Expression, roll.Total)
	if roll.Comment != "" {
		return roll.Comment + " · " + text
	}
	return text
}

// wording has the words of each kind of event that needs no more than its Name, which stands in for %s.
var wording = map[model.EventKind]string{
	model.Opened:          "Opened the table: %s",
	model.Restored:        "Restored the table from a backup; each player needs a new link, which the GM makes in Settings",
	model.TableRenamed:    "Renamed the table to %s",
	model.RulesChanged:    "Changed the rules",
	model.Forgot:          "Cleared the history, to make room",
	model.InvitationSet:   "Replaced the invitation; the old one no longer works",
	model.Knocked:         "Asks to join the table",
	model.TurnedAway:      "Turned %s away",
	model.Joined:          "Joined the table",
	model.PlayerRemoved:   "Removed %s from the table",
	model.LinkReplaced:    "Gave %s a new link; the old ones no longer work",
	model.AskClosed:       "Closed: %s",
	model.AskLeft:         "Is out of play",
	model.AnswerUndone:    "Takes back the roll for %s",
	model.Accepted:        "Is now played by %s",
	model.Declined:        "Does not join the table",
	model.CharacterEnded:  "Retired",
	model.CharacterGone:   "Deleted",
	model.NameRevealed:    "Was known as %s",
	model.FighterJoined:   "Joins the fight",
	model.FighterLeft:     "Leaves the fight",
	model.FighterHidden:   "Is lost from sight",
	model.FighterShown:    "Comes into sight",
	model.FighterMoved:    "Takes another place in the order",
	model.TriggerFailed:   "What the rules do now could not be done",
	model.HealthChanged:   "Is %s",
	model.DefenceShown:    "Its defence is plain to see",
	model.DefenceCovered:  "Its defence is no longer shown",
	model.ApprovalOn:      "Players' hits now wait for the GM",
	model.ApprovalOff:     "Players' hits now land at once",
	model.HitHeld:         "Waits for your approval: %s",
	model.HitDropped:      "%s comes to nothing",
	model.BestiaryAdded:   "Kept %s in the bestiary",
	model.BestiaryRemoved: "Removed %s from the bestiary",
	model.LeftOut:         "Is left out",
	model.Said:            "%s",
	model.NightBegan:      "A night of play begins",
}

var doorWording = map[model.Door]string{
	model.Open:     "Opened the table to anyone with the invitation",
	model.Approved: "Newcomers now wait for the GM to let them in",
	model.Closed:   "Closed the table to newcomers",
}

func describe(e *model.Event) string {
	name, number := e.Name, cmp.Or(e.Numbers...)
	switch e.Kind {
	case model.DoorSet:
		return doorWording[model.Door(e.Name)]
	case model.ArrayRolled:
		if name != "" {
			name = " for " + name
		}
		return "Rolled an array" + name + ": " + plaintext.Numbers(e.Numbers)
	case model.PenaltyRolled:
		return "Another player's array costs " + plaintext.Count(number, "point")
	case model.PartyImported:
		return describeImport(e.Numbers)
	case model.Uploaded:
		if slices.ContainsFunc(e.Changes, func(c model.Change) bool { return c.Status == model.Pending }) {
			return "Uploaded, and waiting for the GM to accept" + describeMoved(name)
		}
		return "Uploaded" + describeMoved(name)
	case model.Asked:
		return "Asked " + suggest.List(namesOf(e.Cast), "and") + " for: " + e.Name
	case model.Opposed, model.Tied:
		return describeOpposed(e)
	case model.FightBegan, model.FightEnded, model.TurnBegan, model.TurnTakenBack, model.TimerSet:
		return describeFight(e)
	}
	return strings.Replace(wording[e.Kind], "%s", name, 1)
}

func describeMoved(from string) string {
	if from == "" {
		return ""
	}
	return "; moved to this table's rules and options"
}

func namesOf(cast []model.Role) (names []string) {
	for _, role := range cast {
		names = append(names, role.Name)
	}
	return names
}

func describeOpposed(e *model.Event) string {
	if len(e.Cast) != 2 {
		return "Ran an opposed check"
	}
	names, verdict, margins := namesOf(e.Cast), "%s wins the opposed check against %s", ", by a margin of %v to %v"
	if e.Kind == model.Tied {
		verdict, margins = "%s and %s tie the opposed check", ", at a margin of %v to %v"
	}
	text := fmt.Sprintf(verdict, names[0], names[1])
	if e.Cast[0].Margin == nil || e.Cast[1].Margin == nil {
		return text
	}
	return text + fmt.Sprintf(margins, *e.Cast[0].Margin, *e.Cast[1].Margin)
}

// ByHand reports whether the event's dice were entered by hand.
func (told *Event) ByHand() bool { return byHand(told.Rolls) }

func byHand(rolls []*dice.Roll) bool {
	return slices.ContainsFunc(rolls, func(r *dice.Roll) bool { return r.ByHand && r.Terms != nil })
}

// Entry is an entry of a history, in words.
type Entry struct {
	Number int
	Text   string
	*character.Entry
}

// TellEntry puts an entry into words, with the names that rs gives.
func TellEntry(number int, e *character.Entry, rs *rules.Ruleset) Entry {
	return Entry{number, plaintext.Isolate(e.Describe(rs)), e}
}
