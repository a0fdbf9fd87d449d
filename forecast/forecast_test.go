package forecast_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/encounter"
	"github.com/statline/statline/forecast"
	"github.com/statline/statline/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type (
	numbers = map[string]int
	side    = []*character.Character
)

var lfg, metaforce = must(rules.Builtin("lfg")), must(rules.Builtin("metaforce"))

func block(rs *rules.Ruleset, stated numbers, features ...rules.Feature) *character.Character {
	b := rules.StatBlock{Name: "Fighter", Numbers: map[string]dice.Number{}, Features: features}
	for id, n := range stated {
		b.Numbers[id] = dice.Int(n)
	}
	return must(character.FromStatBlock(rs, b, "", dice.Seeded(1)))
}

func weapon(damage string) rules.Feature {
	return rules.Feature{Kind: "weapon", Name: "Weapon " + damage}.With("damage", damage)
}

func condition(name string) rules.Feature { return rules.Feature{Kind: "condition", Name: name} }

// coin hits half of the time, for 1, and falls to one such hit. Of two, the first to strike wins 2 times in 3.
func coin(changed numbers, features ...rules.Feature) *character.Character {
	stated := numbers{"hp_max": 1, "ac": 11, "attack_bonus": 0}
	for id, n := range changed {
		stated[id] = n
	}
	return block(lfg, stated, append([]rules.Feature{weapon("1")}, features...)...)
}

func duel(a, b *character.Character) forecast.Fight { return forecast.Between(side{a}, side{b}) }

var listed = forecast.Options{Fights: 40_000, Order: forecast.Listed, Tactics: forecast.First}

// near allows 4 standard errors.
func near(t *testing.T, what string, got forecast.Estimate, want float64) {
	t.Helper()
	if math.Abs(got.Value-want) > 4*got.Margin/1.96 {
		t.Errorf("%s: got %.4f ± %.4f, want %.4f", what, got.Value, got.Margin, want)
	}
}

func solvedFights() (fights []forecast.Fight, victories []float64) {
	type fighter struct {
		HP     int `json:"hp_max"`
		AC     int
		Attack int `json:"melee_attack"`
		Damage int `json:"melee_damage"`
		Weapon string
	}
	var cases []struct {
		Party, Foes []fighter
		Victory     float64
	}
	must(0, json.Unmarshal(must(os.ReadFile("testdata/fights.json")), &cases))
	for _, c := range cases {
		var sides [2]side
		for i, fighters := range [][]fighter{c.Party, c.Foes} {
			for _, f := range fighters {
				sides[i] = append(sides[i], block(lfg, numbers{"hp_max": f.HP, "ac": f.AC, "melee_attack": f.Attack, "melee_damage": f.Damage}, weapon(f.Weapon)))
			}
		}
		fights, victories = append(fights, forecast.Between(sides[0], sides[1])), append(victories, c.Victory)
	}
	return fights, victories
}

func TestFightsSolvedAsMarkovChains(t *testing.T) {
	fights, victories := solvedFights()
	if len(fights) != 4 {
		t.Fatalf("%d cases", len(fights))
	}
	for i, f := range fights {
		o := listed
		o.Fights = 100_000
		near(t, "victory", must(forecast.Run(t.Context(), f, o)).Victory, victories[i])
	}
}

const homebrew = `
format: 2
attributes: [strength]
methods: {rolled: {roll: 3d6}}
pools:
  hp: {max: 1, overflow: strength, on_empty: {also: [{when: excess > 0, gain: [condition.reeling]}]}}
features:
  weapon: {fields: {damage: roll}}
  condition: {catalogue: {reeling: {calls: stay_up}}}
checks:
  strike:
    takes: {weapon: weapon, target: character}
    rolls: {pool: (strength)d6}
    outcomes: [success: highest(pool) = 6, failure: otherwise]
    on_success: {results: {damage: weapon.damage}, target: {spend: {hp: damage}}}
  stay_up:
    roll: 1d4
    outcomes: [success: roll = 4, failure: otherwise]
    on_failure: {spend: {strength: 100}}
`

const reloading = `
format: 2
attributes: [aim]
methods: {rolled: {roll: 3d6}}
pools:
  hp: {max: 1, overspend: true}
features:
  condition: {catalogue: [loaded]}
checks:
  turn_start:
    always: {results: {luck: 1d4}, also: [{when: luck = 4, gain: [condition.loaded]}]}
  shoot:
    takes: {target: character}
    requires: condition.loaded
    always: {results: {damage: 1d2}, target: {spend: {hp: damage}}}
`

const withStyles = `
format: 2
attributes: [aim]
methods: {rolled: {roll: 3d6}}
pools:
  hp: {max: 1, overspend: true}
features:
  weapon: {fields: {damage: roll, extra: flag}}
  style: {improvised: true}
checks:
  strike:
    takes: {weapon: weapon, style: style, target: character}
    extra: weapon.extra
    roll: 1d2
    outcomes: [success: roll = 2, failure: otherwise]
    on_success: {results: {damage: weapon.damage}, target: {spend: {hp: damage}}}
`

// beast is a coin with the attacks of a stat line.
func beast(attacks string) *character.Character {
	return must(character.FromStatBlock(lfg, *must(lfg.ReadStatLine("Beast AC 11 HD 0 HP 1 " + attacks)), "", dice.Seeded(1)))
}

func skill(name, rating string) rules.Feature {
	return rules.Feature{Kind: "skill", Name: name}.With("rating", rating)
}

func fallen() *character.Character {
	c := coin(nil)
	must(0, c.Spend("hp", dice.Int(1)))
	return c
}

func TestTheAttackThatIsNamedIsTheOneThatIsMade(t *testing.T) {
	blast, target := skill("Blast", "9").With("damage", "9d6").With("mp", "5"), block(metaforce, numbers{"evasion": 1, "deflection": 1}, weapon("1"))
	for want, f := range map[string]forecast.Fight{
		"Melee attack (Weapon 2) ×2":                           duel(coin(nil, weapon("2").With("attacks", "2")), coin(nil)),
		"Melee attack (Claws) ×2 and Melee attack (Bite)":      duel(beast("Claws (2) 1d2 and Bite 1d8"), coin(nil)),
		"Attack (Strength, Blast)":                             duel(block(metaforce, numbers{"str": 1, "mp_max": 5}, blast), target),
		"Attack (Strength, Weapon 1d4)":                        duel(block(metaforce, numbers{"str": 1, "mp_max": 4}, blast, weapon("1d4")), target),
		"Setup (Strength), then Attack (Strength, Weapon 1d4)": duel(block(metaforce, numbers{"str": 5}, weapon("1d4")), block(metaforce, numbers{"evasion": 22}, weapon("1"))),
	} {
		if got := must(forecast.Run(t.Context(), f, forecast.Options{Fights: 1})).Fighters[0].Attack; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestARehearsalRollsAsTheCheckDoes(t *testing.T) {
	mage := block(metaforce, numbers{"str": 3}, skill("Dread", "4").With("damage", "2d6").With("mp", "1").With("status", "Afraid").With("magnitude", "1d6"))
	aim := rules.Gear{Other: &rules.Other{Sheet: mage.Sheet()}}
	for _, a := range []*rules.Attempt{
		must(mage.Sheet().Prepare(rules.Request{Check: "attack", Args: map[string]string{"skill": "Dread"}}, aim)),
		must(coin(nil, condition("burning")).Sheet().Prepare(rules.Request{Check: encounter.StartCheck}, rules.Gear{})),
	} {
		rehearse := a.Rehearse()
		for seed := range int64(50) {
			got, want := must(rehearse(dice.Seeded(seed))), must(a.Roll(dice.Seeded(seed)))
			if got.Total != want.Total || got.Outcome != want.Outcome || !reflect.DeepEqual(got.Consequences, want.Consequences) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestFightsSolvedByHand(t *testing.T) {
	plain := coin(nil)
	with := func(f forecast.Fight, change func(*forecast.Fight)) forecast.Fight { change(&f); return f }
	begun := func(f *forecast.Fight) { f.Encounter, _ = f.Encounter.Next(func(int64) bool { return false }) }
	wall := block(lfg, numbers{"hp_max": 2, "ac": 11})
	walled := forecast.Between(side{plain}, side{wall, plain})
	pair := forecast.Between(side{plain}, side{plain, plain})
	slugger := block(metaforce, nil, weapon("200"))
	const threeMisses, missAfterSetup = 27.0 / 64, 13.0 / 18
	pools := must(rules.Load("pools.yaml", strings.NewReader(homebrew), nil))
	styles := must(rules.Load("styles.yaml", strings.NewReader(withStyles), nil))
	guns := must(rules.Load("guns.yaml", strings.NewReader(reloading), nil))
	for name, c := range map[string]struct {
		fight   forecast.Fight
		options forecast.Options
		want    float64
	}{
		"a duel":                  {duel(plain, plain), listed, 2.0 / 3},
		"two attacks a turn":      {duel(coin(nil, weapon("2").With("attacks", "2")), plain), listed, 6.0 / 7},
		"claws and a bite":        {duel(beast("Claws (2) 1d2 and Bite 1d3"), plain), listed, 14.0 / 15},
		"claws or a bite":         {duel(beast("Claws (2) 1d2 or Bite 1d3"), plain), listed, 6.0 / 7},
		"three that go together":  {duel(beast("Claw 1d2 and Bite 1d2 and Tail 1d2"), plain), listed, 14.0 / 15},
		"only an extra attack":    {duel(beast("and Bite 1d2"), plain), listed, 2.0 / 3},
		"a bite for the next foe": {forecast.Between(side{beast("Claw 1d2 and Bite 1d2")}, side{plain, plain}), listed, (1.0/4 + 1.0/4*6/7) / (1 - 1.0/16)},
		// Once its turn is over, the beast must outlive a blow to win 14 times in 15.
		"the bite is still to come":       {with(duel(beast("Claws (2) 1d2 and Bite 1d3"), plain), func(f *forecast.Fight) { begun(f); f.AttacksMade = 2 }), listed, 0.5 + 0.5*7/15},
		"the bite has been made":          {with(duel(beast("Claws (2) 1d2 and Bite 1d3"), plain), func(f *forecast.Fight) { begun(f); f.AttacksMade = 3 }), listed, 7.0 / 15},
		"one extra attack for all skills": {duel(block(styles, nil, weapon("1"), weapon("2").With("extra", "true"), rules.Feature{Kind: "style", Name: "High"}, rules.Feature{Kind: "style", Name: "Low"}), block(styles, nil, weapon("1"))), listed, 6.0 / 7},
		"foes added to a surprised side":  {forecast.Between(side{plain}, nil).Surprise(1).Add(1, plain), listed, 5.0 / 6},
		"a surprised side":                {duel(plain, plain).Surprise(1), listed, 5.0 / 6},
		"the better weapon":               {duel(coin(nil, weapon("9").With("ranged", "true")), coin(numbers{"hp_max": 9})), listed, 2.0 / 3},
		"a critical":                      {duel(coin(numbers{"critical_bonus": 98, "attack_bonus": -9}), coin(numbers{"hp_max": 99})), listed, 0.05 / (1 - 0.95*0.5)},
		"stunned for a round":             {duel(coin(nil, condition("stunned")), plain), listed, 1.0 / 3},
		"a prone foe":                     {duel(plain, coin(nil, condition("prone"))), listed, 0.6 / (1 - 0.4*0.6)},
		"a burning foe":                   {duel(plain, coin(numbers{"hp_max": 2}, condition("burning"))), listed, 23.0 / 24},
		"a surprised foe":                 {with(duel(plain, plain), func(f *forecast.Fight) { f.Encounter.Fighters[1].Surprised = true }), listed, 5.0 / 6},
		"prone until its turn": {with(duel(plain, coin(nil, condition("prone"))), func(f *forecast.Fight) {
			f.Encounter = f.Encounter.SetTimer(encounter.Timer{Owner: 2, Kind: "condition", Name: "Prone", Of: 2})
		}), listed, 0.6 + 0.4/3},
		"prone until its turn ends": {with(duel(plain, coin(nil, condition("prone"))), func(f *forecast.Fight) {
			begun(f)
			f.Encounter = f.Encounter.SetTimer(encounter.Timer{Owner: 2, Kind: "condition", Name: "Prone", Of: 2, AtEnd: true})
		}), listed, 0.6 + 0.4*0.6*2/3},
		"in the foe's turn":          {with(duel(plain, plain), func(f *forecast.Fight) { begun(f); begun(f) }), listed, 1.0 / 3},
		"after this turn's attack":   {with(duel(plain, plain), func(f *forecast.Fight) { begun(f); f.AttacksMade = 1 }), listed, 1.0 / 3},
		"monsters tie for the order": {duel(plain, plain), forecast.Options{}, 1.0 / 3},
		"a boss goes first":          {duel(coin(numbers{"boss": 1}), plain), forecast.Options{}, 2.0 / 3},
		"Dexterity 14 for the order": {duel(coin(numbers{"monster": 0, "dex": 14}), plain), forecast.Options{}, 0.7*2/3 + 0.3/3},
		"no morale":                  {pair, listed, 4.0 / 21},
		"morale at half":             {pair, forecast.Options{Order: forecast.Listed, Morale: true}, 5.0 / 21},
		"morale without a leader": {
			forecast.Between(side{plain}, side{coin(numbers{"boss": 1}), block(lfg, numbers{"will": 0}), coin(numbers{"will": 0}, condition("helpless"))}),
			forecast.Options{Order: forecast.Listed, Tactics: forecast.First, Morale: true}, 2.0 / 3,
		},
		"a foe who has fled": {forecast.Between(side{plain}, side{coin(nil, condition("fleeing")), plain}), listed, 2.0 / 3},
		// After a miss on each side, the foe that is left flees half of the time.
		"morale for a loss in this round": {
			with(forecast.Between(side{plain}, side{plain, fallen()}), func(f *forecast.Fight) { begun(f); f.JustFallen = []int64{3} }),
			forecast.Options{Morale: true}, 0.5 + 0.25*(0.5+0.5*2/3),
		},
		"no morale for an earlier loss": {with(forecast.Between(side{plain}, side{plain, fallen()}), begun), forecast.Options{Morale: true}, 2.0 / 3},
		// Each gun is loaded in one turn of four.
		"rounds in which nothing happens": {duel(block(guns, nil), block(guns, nil)), listed, 0.25 / (1 - 0.75*0.75)},
		// With a d8 for Setup, only an 8 and the better Metaphor reach this Evasion, and then only with a 12. The foe can never hit.
		"a Setup that is too low is made again": {
			duel(
				block(metaforce, numbers{"str": 3, "evasion": 99}, weapon("200"), skill("Poor", "0"), skill("Good", "2")),
				block(metaforce, numbers{"evasion": 25}, weapon("1")),
			), forecast.Options{Fights: 2000}, 1,
		},
		"the first enemy":     {walled, listed, 2.0 / 27},
		"the weakest enemy":   {walled, forecast.Options{Order: forecast.Listed, Tactics: forecast.Weakest}, 2.0 / 3},
		"any enemy":           {walled, forecast.Options{Order: forecast.Listed}, 11.0 / 27},
		"three action points": {duel(slugger, slugger), listed, 1 / (1 + threeMisses)},
		"MP for one attack": {
			duel(block(metaforce, numbers{"mp_max": 3}, rules.Feature{Kind: "skill", Name: "Bolt"}.With("rating", "3").With("mp", "2").With("damage", "200")), slugger), listed, 0.5,
		},
		// Only a Setup can reach this Evasion, so turns have one attack and two by turns.
		"Setup": {
			duel(block(metaforce, numbers{"str": 5}, weapon("200")), block(metaforce, numbers{"evasion": 22}, weapon("200"))), listed,
			(1 - missAfterSetup + missAfterSetup*threeMisses*(1-missAfterSetup*missAfterSetup)) / (1 - missAfterSetup*missAfterSetup*missAfterSetup*threeMisses*threeMisses),
		},
		"a pool with too many cases": {
			duel(block(pools, numbers{"strength": 12}, weapon("99")), block(pools, numbers{"strength": 3}, weapon("99"))), forecast.Options{Fights: 4000},
			(1 - math.Pow(5.0/6, 12)) / (1 - math.Pow(5.0/6, 15)),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.options.Fights == 0 {
				c.options.Fights = listed.Fights
			}
			near(t, "victory", must(forecast.Run(t.Context(), c.fight, c.options)).Victory, c.want)
		})
	}
}

func TestASaveThatABlowCallsFor(t *testing.T) {
	// A blow of 2 empties the pool and takes 1 Strength. Three saves in four then fail, and a second blow is the last.
	pools := must(rules.Load("pools.yaml", strings.NewReader(homebrew), nil))
	r := must(forecast.Run(t.Context(), duel(block(pools, numbers{"strength": 1}, weapon("2")), block(pools, numbers{"strength": 2}, weapon("99"))), listed))
	wounded := (5.0 / 6) * (1.0 / 6) / (1 - 25.0/36) // the foe strikes first, with one die
	near(t, "victory", r.Victory, (1.0/6)*(0.75+0.25*wounded)/(1-125.0/216))
}

func TestEveryFigureOfADuel(t *testing.T) {
	r := must(forecast.Run(t.Context(), duel(coin(nil), coin(nil)), listed))
	near(t, "anyone falls", r.AnyoneFalls, 1.0/3)
	near(t, "rounds", r.Rounds, 4.0/3)
	near(t, "the foe falls", r.Fighters[1].Falls, 2.0/3)
	near(t, "health left", r.Fighters[0].HealthLeft, 2.0/3)
	near(t, "over in one round", forecast.Estimate{Value: float64(r.ByRounds[1]) / float64(r.Fights), Margin: r.Victory.Margin}, 0.75)
	if want := 1.96 * math.Sqrt(2.0/9/float64(r.Fights)); math.Abs(r.Victory.Margin/want-1) > 0.01 || r.Unfinished.Value != 0 || r.Unfinished.Margin == 0 {
		t.Errorf("margins: %+v and %+v, want %v", r.Victory, r.Unfinished, want)
	}
}

func hero(str int64) *character.Character {
	facts := lfg.BlankFacts()
	for id := range facts.Scores {
		facts.Scores[id] = 10
	}
	facts.Scores["str"], facts.LevelRolls["class_hp"], facts.Features = str, []dice.Number{dice.Int(1)}, []rules.Feature{weapon("5")}
	facts.Inputs["attack_bonus"], facts.Inputs["armour"] = dice.Int(0), dice.Int(1)
	return must(character.Resume(lfg, &character.State{Facts: *facts, Name: "Hero"}, 0))
}

func TestWhatPointsAreWorth(t *testing.T) {
	o := listed
	o.Worth = []int64{1}
	r := must(forecast.Run(t.Context(), duel(hero(11), coin(nil)), o))
	for _, w := range r.Worth {
		if counts := w.Attribute.ID == "str" && w.Points == 2; counts == w.Same { // only 13 is a step of a modifier
			t.Errorf("%s %d: same is %v", w.Attribute.ID, w.Score, w.Same)
		} else if counts {
			gain := 0.55/(1-0.45*0.5) - 2.0/3
			near(t, "victory", w.Victory, gain)
			near(t, "falling", w.Falls, -gain)
			if w.Victory.Margin > r.Victory.Margin/2 {
				t.Errorf("a margin of %v is no better than on other dice", w.Victory.Margin)
			}
		}
	}
	if r := must(forecast.Run(t.Context(), duel(hero(17), coin(nil)), o)); len(r.Worth) != 14 || r.Worth[0].PastMaximum || !r.Worth[1].PastMaximum {
		t.Errorf("at Strength 17: %+v", r.Worth[:2])
	}
}

func TestHowMany(t *testing.T) {
	// Against n rats that each miss 19 times in 20: kill one before they hit, outlive the others' turns, and go on.
	victories := []float64{1}
	for n := 1.0; n < 20; n++ {
		victories = append(victories, victories[int(n)-1]*0.5*math.Pow(0.95, n-1)/(1-0.5*math.Pow(0.95, n)))
	}
	alone := forecast.Between(side{coin(numbers{"ac": 20})}, nil)
	even := slices.Index(victories, slices.MinFunc(victories, func(a, b float64) int { return int(1000 * (math.Abs(a-0.5) - math.Abs(b-0.5))) }))
	for risk, want := range map[float64]int{0: even, 0.01: 0, 0.25: slices.IndexFunc(victories, func(v float64) bool { return v < 0.75 }) - 1} {
		count := must(forecast.HowMany(t.Context(), alone, coin(nil), risk, listed))
		if count.Monsters != want || count.AtLimit || count.Nearest().Monsters != max(want, 1) {
			t.Errorf("for a risk of %v: got %d, want %d", risk, count.Monsters, want)
		}
		for _, trial := range count.Tried {
			near(t, "victory", trial.Victory, victories[trial.Monsters])
		}
	}
	giant := forecast.Between(side{coin(numbers{"hp_max": 5000, "ac": 30, "attack_bonus": 20})}, nil)
	if count := must(forecast.HowMany(t.Context(), giant, coin(nil), 0, forecast.Options{Fights: 20})); !count.AtLimit || count.Monsters != 199 {
		t.Errorf("against a giant: %d", count.Monsters)
	}
}

func TestASeedGivesOneAnswerOnAnyCores(t *testing.T) {
	f := forecast.Between(side{hero(12), coin(numbers{"hp_max": 9}, condition("burning"))}, side{coin(nil), coin(numbers{"hp_max": 7}, weapon("1d6"))})
	for _, o := range []forecast.Options{{Fights: 10_001, Worth: []int64{1}}, {Margin: 0.01, Morale: true}, {Moves: 400_000, Worth: []int64{1}}} {
		var results []*forecast.Result
		for _, o.Cores = range []int{1, 2, 7, 7} {
			o.Seed = int64(len(results) / 3)
			r := must(forecast.Run(t.Context(), f, o))
			r.Options, results = forecast.Options{}, append(results, r)
		}
		if !reflect.DeepEqual(results[0], results[1]) || !reflect.DeepEqual(results[0], results[2]) || reflect.DeepEqual(results[0], results[3]) {
			t.Errorf("%+v: the answer goes with the cores, or not with the seed", o)
		}
		if fights := results[0].Fights; fights >= forecast.DefaultFights || (o.Fights > 0 && fights != o.Fights) {
			t.Errorf("%+v: %d fights", o, fights)
		}
	}
}

func TestRefusals(t *testing.T) {
	plain, ghost := coin(nil), block(metaforce, numbers{"evasion": 99}, weapon("1d6"))
	endless := coin(numbers{"hp_max": 100_000})
	early := must(character.Load(bytes.NewReader(must(os.ReadFile("../internal/formats/testdata/1/metaforce.json")))))
	for want, f := range map[string]forecast.Fight{
		"nobody who is left can hurt anyone":             duel(ghost, ghost),
		"both sides still stand after 1000 rounds":       duel(endless, coin(numbers{"hp_max": 100_000, "ac": 30})),
		"nobody among the foes has an attack":            duel(plain, block(lfg, nil)),
		"nobody in the party has an attack":              duel(block(metaforce, nil), ghost),
		"a fight needs one game":                         duel(plain, ghost),
		"at most 200 fighters, and this fight has 201":   forecast.Between(side{plain}, slices.Repeat(side{plain}, 200)),
		"there is nobody among the foes":                 forecast.Between(side{plain}, nil),
		"everyone in the party is down":                  duel(fallen(), plain),
		"everyone among the foes is down or has fled":    duel(plain, coin(nil, condition("fleeing"))),
		"move to the corrected rules first":              duel(early, early),
		"none of its checks takes health from another c": duel(block(must(rules.Builtin("5e")), nil), plain),
	} {
		if _, err := forecast.Run(t.Context(), f, forecast.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestItStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := forecast.Run(ctx, duel(coin(nil), coin(nil)), forecast.Options{Fights: forecast.MaxFights, Progress: func(float64) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMemoryDoesNotGrowWithTheFights(t *testing.T) {
	var held []uint64
	progress := func(done float64) {
		if done > 0.1+0.8*float64(len(held)) {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			held = append(held, stats.HeapAlloc)
		}
	}
	must(forecast.Run(t.Context(), duel(coin(nil), coin(nil)), forecast.Options{Fights: 1_000_000, Cores: 1, Progress: progress}))
	if len(held) != 2 || held[1] > held[0]+200_000 {
		t.Errorf("bytes in use after a tenth, and after nine: %v", held)
	}
}

func BenchmarkRun(b *testing.B) {
	fights, _ := solvedFights()
	knight := block(metaforce, numbers{"str": 3, "end": 3, "agi": 2}, weapon("1d8"), rules.Feature{Kind: "skill", Name: "Blade"}.With("rating", "5"))
	drone := block(metaforce, numbers{"str": 2, "agi": 2, "end": 1}, weapon("1d6"))
	for name, f := range map[string]forecast.Fight{"lfg": fights[3], "metaforce": forecast.Between(side{knight, knight}, side{drone, drone, drone, drone})} {
		for size, count := range map[string]int{"few": 1000, "many": forecast.DefaultFights} {
			b.Run(name+"/"+size, func(b *testing.B) {
				for b.Loop() {
					must(forecast.Run(b.Context(), f, forecast.Options{Fights: count, Order: forecast.Listed, Tactics: forecast.First, Cores: 1}))
				}
			})
		}
	}
}

func BenchmarkWorth(b *testing.B) {
	exploding := must(metaforce.With(map[string]string{"explode": "true"}))
	mage := block(exploding, numbers{"str": 3, "end": 2, "agi": 1, "cha": 2}, weapon("1d8"), skill("Blade", "5"), skill("Frost", "3"), skill("Blast", "4").With("damage", "3d6").With("mp", "9"))
	for b.Loop() {
		must(forecast.Run(b.Context(), duel(mage, mage), forecast.Options{Fights: 1000, Worth: []int64{1}, Cores: 1}))
	}
}
