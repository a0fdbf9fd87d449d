package server_test

import (
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"testing"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/forecast"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/store"
	"github.com/statline/statline/internal/table"
)

func wantVictory(t *testing.T, r reply, want float64) {
	t.Helper()
	if got := must(strconv.ParseFloat(r.at("victory"), 64)); math.Abs(got-want) > 0.011 { // 4 standard errors of the widest margin
		t.Errorf("victory: got %v, want %v", got, want)
	}
}

func TestAForecastFollowsTheFight(t *testing.T) {
	// Each of the two hits half of the time and falls to one hit, so whoever strikes next wins 2 times in 3.
	gm, player, own := arrayTable(t)
	player.post(own+"/effects", object{"name": "Even", "set": object{"hp_max": "1", "melee_attack": "0", "ranged_attack": "0", "ac": "11"}})
	rat := object{"monsters": object{"line": "Rat AC 11 HD 1/2 HP 1 Bite 1d4"}, "order": "listed"}
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/forecast", object{}).body, "nobody among the foes")
	wantVictory(t, gm.post("/forecast", rat), 2.0/3)
	rat["surprised"] = "party"
	wantVictory(t, gm.post("/forecast", rat), 1.0/3)
	rat["how_many"] = true
	equal(t, "an even fight", gm.post("/forecast", rat).at("how_many.monsters"), "1")
	equal(t, "characters after forecasts", gm.get("").list("characters", "name"), "Wren")

	foe := "/characters/" + gm.post("/fight/join", object{"monsters": rat["monsters"]}).at("events.0.character")
	player.post(own+"/check", object{"check": "initiative", "ask": number(player.get("").at("fight.ask")), "faces": []int{1}})
	gm.post("/fight/next", nil)
	wantVictory(t, gm.post("/forecast", object{}), 2.0/3)
	player.post(own+"/check", blow(foe, 2))
	wantVictory(t, gm.post("/forecast", object{}), 1.0/3)
	gm.post("/fight/next", nil)
	wantVictory(t, gm.post("/forecast", object{}), 1.0/3)
	gm.post(foe+"/check", blow(own, 20))
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/forecast", object{}).body, "the fight is over")
	gm.post(foe+"/undo", nil)
	wantVictory(t, gm.post("/forecast", object{}), 1.0/3)

	gm.post("/bestiary", object{"line": "Dragon AC 19 HP 99 Bite 3d8"})
	player.want(http.StatusForbidden, "POST", "/forecast", object{})
	player.want(http.StatusNotFound, "POST", own+"/worth", object{"characters": ids(foe)})
	player.want(http.StatusForbidden, "POST", own+"/worth", object{"monsters": object{"from": "Dragon"}})
	equal(t, "who a player's own question has", player.post(own+"/worth", object{"party": true}).list("fighters", "name"), "Wren 1, Wren 2")
	lacks(t, player.browse("GET", sheetAt(player, own)+"/worth?"+url.Values{"characters": {idOf(foe)}}.Encode(), nil).body, "Rat")
}

func TestAForecastKnowsOfMoraleAtTheTable(t *testing.T) {
	gm, player, own := arrayTable(t)
	player.post(own+"/effects", object{"name": "Even", "set": object{"hp_max": "1", "melee_attack": "0", "ranged_attack": "0", "ac": "11"}})
	rats := object{"line": "Rat AC 11 HD 1/2 HP 1 Bite 1d4", "count": 2}
	made := gm.post("/monsters", rats)
	first, second := "/characters/"+made.at("events.0.character"), "/characters/"+made.at("events.1.character")
	equal(t, "how many of two that are ticked", gm.post("/forecast", object{"characters": ids(first, second), "how_many": true}).at("how_many.monsters"), "1")
	gm.post("/fight", object{"characters": ids(first, second)})
	player.post(own+"/check", object{"check": "initiative", "ask": number(player.get("").at("fight.ask")), "faces": []int{1}})
	gm.post("/fight/next", nil)
	equal(t, "names", gm.post("/forecast", object{"monsters": rats}).list("fighters", "name"), "Wren, Rat 1, Rat 2, Rat 3, Rat 4")

	// If both miss in this round, the rat that is left flees half of the time.
	morale := object{"morale": true}
	gm.post("/damage", object{"characters": ids(first), "amount": "1"})
	wantVictory(t, gm.post("/forecast", morale), 0.5+0.25*(0.5+0.5*2/3))
	gm.post("/fight/next", nil)
	wantVictory(t, gm.post("/forecast", morale), 0.5*(0.5+0.5*2/3))
	gm.post("/fight/next", nil)
	wantVictory(t, gm.post("/forecast", morale), 2.0/3)
	gm.post(second+"/check", object{"check": "morale", "faces": []int{20}})
	holds(t, gm.want(http.StatusUnprocessableEntity, "POST", "/forecast", object{}).body, "down or has fled")

	gm.post("/damage", object{"characters": ids(own), "amount": "1"})
	holds(t, player.want(http.StatusUnprocessableEntity, "POST", own+"/worth", object{}).body, "Wren is down")
}

// rehearsal plays one fight again and again through a table's own commands, going round HTTP for speed.
type rehearsal struct {
	t     *testing.T
	enter func() *table.Session
	renew func()
}

func newRehearsal(t *testing.T, game string) *rehearsal {
	db, token, roller := must(store.Serve(t.Context(), t.TempDir())), secret.New(), dice.Seeded(5)
	t.Cleanup(func() { db.Close() })
	var tables *table.Service
	r := &rehearsal{t: t, renew: func() { tables = table.NewService(db, func() *dice.Roller { return roller }) }} // with a new allowance of actions
	r.renew()
	id := must(tables.Open(t.Context(), table.Host{Secret: token}, table.Opening{Game: command.Game{Game: game}})).ID
	r.enter = func() *table.Session { return must(tables.Enter(t.Context(), id, token)) }
	return r
}

func (r *rehearsal) do(action table.Action) error {
	_, err := r.enter().Do(r.t.Context(), "", action)
	return err
}

// actor is a stat block, and the checks that it tries in its turn, each until the table refuses it or it has made so many.
type actor struct {
	set      map[string]int
	features []command.Feature
	checks   []command.CheckRequest
	times    int
}

// begin starts a fight between the first actor and the others, and returns their ids.
func (r *rehearsal) begin(actors []actor) (ids []int64) {
	r.renew()
	for _, a := range actors {
		block := command.StatBlock{Name: "Fighter", Set: map[string]dice.Number{}, Features: a.features}
		for id, n := range a.set {
			block.Set[id] = dice.Int(n)
		}
		ids = append(ids, must(r.enter().Do(r.t.Context(), "", table.AddStatBlocks{StatBlock: block}))[0].Character)
	}
	return ids
}

func (r *rehearsal) play(actors []actor) (figures [3]float64) {
	ids := r.begin(actors)
	must(0, r.do(table.StartFight{Characters: ids[1:], Allies: ids[:1]}))
	standing := func(ids []int64) int64 {
		for _, id := range ids {
			if !must(r.enter().Character(id)).Sheet().IsDown() {
				return id
			}
		}
		return 0
	}
	for standing(ids[:1]) != 0 && standing(ids[1:]) != 0 {
		must(0, r.do(table.NextTurn{}))
		i := int(r.enter().Fight.Current - ids[0])
		enemies, made := map[bool][]int64{true: ids[1:], false: ids[:1]}[i == 0], 0
		for _, request := range actors[i].checks {
			for made < actors[i].times && standing(enemies) != 0 && r.do(table.On(ids[i], table.Check{Check: command.Check{CheckRequest: request}, Against: standing(enemies)})) == nil {
				made++
			}
		}
	}
	if standing(ids[:1]) != 0 {
		figures[0] = 1
	}
	figures[1], figures[2] = float64(r.enter().Fight.Round), float64(must(r.enter().Character(ids[0])).Sheet().Value("hp").Int64())
	must(0, r.do(table.Delete{Characters: ids}))
	must(0, r.do(table.EndFight{}))
	return figures
}

// predict returns the forecast of the chance of victory, the rounds and the first actor's hit points.
func (r *rehearsal) predict(actors []actor) [3]float64 {
	ids, gm := r.begin(actors), r.enter()
	f := must(gm.With(must(gm.With(must(gm.FightToForecast("")), table.Newcomers{Characters: ids[:1]}, true)), table.Newcomers{Characters: ids[1:]}, false))
	result := must(forecast.Run(r.t.Context(), f, forecast.Options{Fights: 20_000, Tactics: forecast.First}))
	return [3]float64{result.Victory.Value, result.Rounds.Value, result.Fighters[0].HealthLeft.Value}
}

func TestAForecastAgreesWithFightsPlayedAtATable(t *testing.T) {
	feature := func(kind, name string, fields ...string) command.Feature {
		f := command.Feature{Kind: kind, Name: name, Fields: map[string]string{}}
		for i := 0; i < len(fields); i += 2 {
			f.Fields[fields[i]] = fields[i+1]
		}
		return f
	}
	type features = []command.Feature
	melee := []command.CheckRequest{{Check: "melee"}}
	zap := []command.CheckRequest{{Check: "attack", Weapon: "Zap"}}
	for game, actors := range map[string][]actor{
		"lfg": {
			{map[string]int{"monster": 0, "dex": 12, "hp_max": 8, "ac": 13, "attack_bonus": 2}, features{feature("weapon", "Claws", "damage", "1d6", "attacks", "2"), feature("condition", "prone", "rounds", "1")}, melee, 2},
			{map[string]int{"hp_max": 5, "ac": 12}, features{feature("weapon", "Axe", "damage", "2d6"), feature("condition", "stunned")}, melee, 1},
			{map[string]int{"hp_max": 9, "ac": 16, "attack_bonus": 5}, features{feature("weapon", "Maul", "damage", "1d10"), feature("condition", "burning"), feature("condition", "blind")}, melee, 1},
		},
		"metaforce": {
			{
				map[string]int{"str": 2, "hp_max": 14, "mp_max": 4},
				features{feature("weapon", "Zap", "damage", "1d4"), feature("skill", "Bolt", "rating", "3", "mp", "2", "damage", "2d6", "status", "Dazed", "magnitude", "1d4")},
				[]command.CheckRequest{{Check: "attack", Skill: "Bolt"}, zap[0]}, 9,
			},
			{map[string]int{"str": 3, "hp_max": 9}, features{feature("weapon", "Zap", "damage", "1d8"), feature("condition", "helpless")}, zap, 9},
			{map[string]int{"str": 1, "hp_max": 5}, features{feature("weapon", "Zap", "damage", "2d6"), feature("condition", "helpless", "rounds", "1")}, zap, 9},
		},
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			const fights = 200
			r := newRehearsal(t, game)
			var sums, squares [3]float64
			for range fights {
				for i, figure := range r.play(actors) {
					sums[i], squares[i] = sums[i]+figure, squares[i]+figure*figure
				}
			}
			errorsOff := func(predicted [3]float64) (most float64) {
				for i, sum := range sums {
					most = max(most, math.Abs(sum/fights-predicted[i])/(math.Sqrt(squares[i]-sum*sum/fights)/fights))
				}
				return most
			}
			if predicted := r.predict(actors); errorsOff(predicted) > 3 {
				t.Errorf("%d fights came to %v in all, and the forecast of one is %v", fights, sums, predicted)
			}
			for i := range actors {
				actors[i].features = slices.DeleteFunc(actors[i].features, func(f command.Feature) bool { return f.Kind == "condition" })
			}
			if predicted := r.predict(actors); errorsOff(predicted) < 4 {
				t.Errorf("these fights, %v, could not tell a forecast that ignored conditions, %v", sums, predicted)
			}
		})
	}
}
