package server_test

import (
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/server"
)

// queuedFaces can serve several checks in one action, which dice.FromFaces cannot. With none queued, a die shows its first face.
type queuedFaces chan int64

func (q queuedFaces) Face(die dice.Faces) (int64, error) {
	select {
	case face := <-q:
		return face, nil
	default:
		return die.At(0), nil
	}
}

func TestAnOpposedCheckGoesToTheLargerMargin(t *testing.T) {
	next := make(queuedFaces, 2)
	gm := start(t, server.Config{Dice: func() *dice.Roller { return dice.FromSource(next) }}).open(object{"game": "lfg", "method": "array"})
	first := gm.invite("First").create(wren)
	second := gm.invite("Second").create(object{"name": "Moss", "assign": object{"str": 13, "dex": 7}})

	for _, c := range []struct {
		why, check, attribute string
		faces                 []int64
		verdict               string
	}{
		{"Dexterity 14 fails by 5, and 7 fails terribly by 4", "attribute", "dex", []int64{19, 11}, "Moss wins the opposed check against Wren, by a margin of -4 to -5"},
		{"both fail by 4, one terribly", "attribute", "dex", []int64{18, 11}, "Wren and Moss tie the opposed check, at a margin of -4 to -4"},
		{"Strength 16 fails terribly by 4, and 13 fails by 6", "minor_exploit", "str", []int64{20, 19}, "Wren wins the opposed check against Moss, by a margin of -4 to -6"},
		{"Dexterity 14 succeeds by 6, and 7 greatly by 4", "initiative", "dex", []int64{8, 3}, "Wren wins the opposed check against Moss, by a margin of 6 to 4"},
		{"Strength 16 fails by 1, and 13 just succeeds", "attribute", "str", []int64{17, 13}, "Moss wins the opposed check against Wren, by a margin of 0 to -1"},
	} {
		side := func(path string) object {
			return object{"character": number(idOf(path)), "check": c.check, "attribute": c.attribute}
		}
		for _, face := range c.faces {
			next <- face
		}
		equal(t, c.why, gm.post("/opposed", object{"first": side(first), "second": side(second)}).at("events.2.text"), c.verdict)
	}
}
