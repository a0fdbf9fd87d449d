package formats

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/internal/table"
)

func storedFight(name string) []byte {
	return must(os.ReadFile(filepath.Join("testdata", "2-fight", name)))
}

// spellFight gives the round, and each fighter with what the seat sees of it. An arrow marks whose turn it is.
func spellFight(s *table.Session) string {
	fight := s.FightView()
	words := []string{fmt.Sprint("round ", fight.Round)}
	for _, f := range fight.Fighters {
		word := map[bool]string{true: ">"}[f.Current] + f.Name
		if f.Member != nil {
			for _, h := range f.Member.Sheet().Features("condition") {
				word += " " + h.Name
			}
		} else if f.Defences != nil {
			word += fmt.Sprint(" ", f.Defences[0].Number)
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

// The table was stored in the orc's first turn. The rat's blindness had just run out, a wolf was
// hidden, the orc's defence was revealed, it had just taken 6 of its 20, and a hit for 5 was waiting.
func TestAFightInFormat2(t *testing.T) {
	var tokens struct {
		Table      string
		GM, Player secret.Token
	}
	folder := t.TempDir()
	equal(t, "reading the tokens", json.Unmarshal(storedFight("tokens.json"), &tokens), nil)
	equal(t, "copying the database", os.WriteFile(filepath.Join(folder, store.FileName), storedFight("statline.db"), 0o600), nil)
	tables := serve(t, folder)
	equal(t, "the player's view", spellFight(must(tables.Enter(t.Context(), tokens.Table, tokens.Player))), "round 1, Wren Grabbed, >Orc 13, Rat")

	restored := must(tables.Restore(t.Context(), table.Host{Secret: secret.New()}, bytes.NewReader(storedFight("table.json"))))
	for _, gm := range []*table.Session{restored, must(tables.Enter(t.Context(), tokens.Table, tokens.GM))} {
		after := func(a table.Action, want string) {
			t.Helper()
			must(gm.Do(t.Context(), "", a))
			equal(t, fmt.Sprintf("after %T", a), spellFight(gm), want)
		}
		const stored = "round 1, Wren Grabbed, >Orc Prone, Rat, Wolf"
		after(table.AmendHit{To: "half"}, stored)
		after(table.ApproveHit{Hit: gm.FightView().Held[0].ID}, stored)
		hasValues(t, gm.FightView().Fighters[1].Member.Character, "hp=12")
		after(table.BackTurn{}, "round 1, >Wren Grabbed, Orc Prone, Rat Blind, Wolf")
		after(table.NextTurn{}, stored)
		after(table.NextTurn{}, "round 1, Wren Grabbed, Orc Prone, >Rat, Wolf")
		after(table.NextTurn{}, "round 1, Wren, Orc Prone, Rat, >Wolf")
		after(table.NextTurn{}, "round 2, >Wren, Orc Prone, Rat, Wolf")
		after(table.NextTurn{}, "round 2, Wren, >Orc Prone, Rat, Wolf")
		after(table.NextTurn{}, "round 2, Wren, Orc, >Rat, Wolf")
		ford := table.Newcomers{Monsters: &table.AddStatBlocks{From: "The ford"}}
		after(table.JoinFight{Newcomers: ford}, "round 2, Wren, Orc, >Rat, Wolf, Goblin 1, Goblin 2, Ogre")
		hasValues(t, gm.FightView().Fighters[6].Member.Character, "ac=14 hp=30")
		equal(t, "the bestiary's creature", gm.Bestiary()[1].Name, "Wolf")
		equal(t, "hits still wait", gm.ApprovesHits, true)
	}
}
