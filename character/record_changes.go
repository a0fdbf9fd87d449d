package character

import (
	"errors"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// changeRecord has one of its fields.
type changeRecord struct {
	Begin   *beginRecord      `json:"begin,omitempty"`
	Restate *restateRecord    `json:"restate,omitempty"`
	Revise  *reviseRecord     `json:"revise,omitempty"`
	Move    *moveRecord       `json:"move,omitempty"`
	Level   *levelRecord      `json:"level,omitempty"`
	Rolls   []levelRollRecord `json:"rolls,omitempty"`
	Score   *scoreRecord      `json:"score,omitempty"`
	Name    *nameRecord       `json:"name,omitempty"`
	Notes   *notesRecord      `json:"notes,omitempty"`
	Input   *numberRecord     `json:"input,omitempty"`
	Choice  *choiceRecord     `json:"choice,omitempty"`
	Feature *setFeatureRecord `json:"feature,omitempty"`
	Pool    *poolRecord       `json:"pool,omitempty"`
}

type (
	refRecord struct {
		Files   []string          `json:"files"`
		Options map[string]string `json:"options,omitempty"`
	}
	beginRecord struct {
		Rules     refRecord              `json:"rules"`
		Name      string                 `json:"name"`
		Level     int                    `json:"level"`
		Origin    originRecord           `json:"origin"`
		Imported  bool                   `json:"imported,omitempty"`
		StatBlock bool                   `json:"stat_block,omitempty"`
		Numbers   map[string]dice.Number `json:"numbers,omitempty"`
		Notes     string                 `json:"notes,omitempty"`
	}
	originRecord struct {
		Method   string            `json:"method,omitempty"`
		Choices  map[string]string `json:"choices,omitempty"`
		Array    []int64           `json:"array,omitempty"`
		Rolls    []record.Roll     `json:"rolls,omitempty"`
		Assign   map[string]int64  `json:"assign,omitempty"`
		Trade    map[string]int64  `json:"trade,omitempty"`
		Borrowed bool              `json:"borrowed,omitempty"`
		Penalty  *int64            `json:"penalty,omitempty"`
		Reduce   map[string]int64  `json:"reduce,omitempty"`
		Features []record.Feature  `json:"features,omitempty"`
		Scores   map[string]int64  `json:"scores"`
		Points   int64             `json:"points,omitempty"`
	}
	restateRecord struct {
		Rules      refRecord   `json:"rules"`
		State      stateRecord `json:"state"`
		Violations []string    `json:"misfits,omitempty"`
	}
	reviseRecord struct {
		From buildRecord `json:"from"`
		To   buildRecord `json:"to"`
	}
	buildRecord struct {
		Level      int                      `json:"level"`
		Scores     map[string]int64         `json:"scores"`
		Choices    map[string]string        `json:"choices,omitempty"`
		Points     int64                    `json:"points,omitempty"`
		LevelRolls map[string][]dice.Number `json:"level_rolls,omitempty"`
	}
	moveRecord struct {
		From   refRecord `json:"from"`
		To     refRecord `json:"to"`
		Name   string    `json:"name"`
		Points int64     `json:"points,omitempty"`
	}
	levelRecord struct {
		From int                      `json:"from"`
		To   int                      `json:"to"`
		Kept map[string][]dice.Number `json:"kept,omitempty"`
	}
	levelRollRecord struct {
		ID               string      `json:"id"`
		Level            int         `json:"level"`
		Roll             record.Roll `json:"roll"`
		FromEarlierRules bool        `json:"from_earlier_rules,omitempty"`
	}
	scoreRecord struct {
		Attribute string       `json:"attribute"`
		From      *int64       `json:"from,omitempty"`
		To        *int64       `json:"to,omitempty"`
		Cost      int64        `json:"cost,omitempty"`
		Roll      *record.Roll `json:"roll,omitempty"`
	}
	nameRecord struct {
		From string `json:"from"`
		To   string `json:"to"`
	}
	notesRecord struct {
		At      int    `json:"at,omitempty"`
		Removed string `json:"removed,omitempty"`
		Added   string `json:"added,omitempty"`
	}
	numberRecord struct {
		ID   string       `json:"id"`
		From *dice.Number `json:"from,omitempty"`
		To   *dice.Number `json:"to,omitempty"`
	}
	choiceRecord struct {
		ID   string  `json:"id"`
		From *string `json:"from,omitempty"`
		To   *string `json:"to,omitempty"`
	}
	setFeatureRecord struct {
		Index int             `json:"index"`
		From  *record.Feature `json:"from,omitempty"`
		To    *record.Feature `json:"to,omitempty"`
	}
	poolRecord struct {
		ID   string          `json:"id"`
		By   dice.Number     `json:"by"`
		Was  dice.Number     `json:"was"`
		Left dice.Number     `json:"left"`
		Full dice.Number     `json:"full"`
		From poolStateRecord `json:"from,omitzero"`
		To   poolStateRecord `json:"to,omitzero"`
	}
	poolStateRecord struct {
		Spent  dice.Number `json:"spent,omitzero"`
		Pinned dice.Number `json:"pinned,omitzero"`
	}
)

func recordOfChange(change Change) (r changeRecord) {
	switch c := change.(type) {
	case Begin:
		o := c.Origin
		origin := originRecord{o.Method, o.Choices, o.Array, record.Each(o.Rolls, record.OfRoll), o.Assign, o.Trade, o.Borrowed, o.Penalty, o.Reduce, record.Each(o.Features, record.OfFeature), o.Scores, o.Points}
		r.Begin = &beginRecord{refRecord(c.Rules), c.Name, c.Level, origin, c.Imported, c.StatBlock, c.Numbers, c.Notes}
	case Restate:
		r.Restate = &restateRecord{refRecord(c.Rules), *recordOfState(c.State), c.Violations}
	case Revise:
		r.Revise = &reviseRecord{buildRecord(c.From), buildRecord(c.To)}
	case Move:
		r.Move = &moveRecord{refRecord(c.From), refRecord(c.To), c.Name, c.Points}
	case SetLevel:
		r.Level = new(levelRecord(c))
	case AddRolls:
		r.Rolls = record.Each(c.Rolls, func(l LevelRoll) levelRollRecord {
			return levelRollRecord{l.ID, l.Level, record.OfRoll(l.Roll), l.FromEarlierRules}
		})
	case SetScore:
		r.Score = &scoreRecord{c.Attribute, c.From, c.To, c.Cost, nil}
		if c.Roll != nil {
			r.Score.Roll = new(record.OfRoll(c.Roll))
		}
	case SetName:
		r.Name = new(nameRecord(c))
	case EditNotes:
		r.Notes = new(notesRecord(c))
	case SetInput:
		r.Input = new(numberRecord(c))
	case SetChoice:
		r.Choice = new(choiceRecord(c))
	case SetFeature:
		r.Feature = &setFeatureRecord{c.Index, (*record.Feature)(c.From), (*record.Feature)(c.To)}
	case AdjustPool:
		r.Pool = &poolRecord{c.Pool, c.By, c.Was, c.Left, c.Full, poolStateRecord(c.From), poolStateRecord(c.To)}
	}
	return r
}

func changesOf(records []changeRecord) (changes []Change, err error) {
	for _, r := range records {
		change, err := r.value()
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func (r *changeRecord) value() (Change, error) {
	switch {
	case r.Begin != nil:
		return Begin{RulesRef(r.Begin.Rules), r.Begin.Name, r.Begin.Level, r.Begin.Origin.value(), r.Begin.Imported, r.Begin.StatBlock, r.Begin.Numbers, r.Begin.Notes}, nil
	case r.Restate != nil:
		state, err := r.Restate.State.value()
		return Restate{RulesRef(r.Restate.Rules), state, r.Restate.Violations}, err
	case r.Revise != nil:
		return Revise{Build(r.Revise.From), Build(r.Revise.To)}, nil
	case r.Move != nil:
		return Move{RulesRef(r.Move.From), RulesRef(r.Move.To), r.Move.Name, r.Move.Points}, nil
	case r.Level != nil:
		return SetLevel(*r.Level), nil
	case len(r.Rolls) > 0:
		return AddRolls{record.Each(r.Rolls, levelRollRecord.value)}, nil
	case r.Score != nil:
		score := SetScore{r.Score.Attribute, r.Score.From, r.Score.To, r.Score.Cost, nil}
		if r.Score.Roll != nil {
			score.Roll = r.Score.Roll.Value()
		}
		return score, nil
	case r.Name != nil:
		return SetName(*r.Name), nil
	case r.Notes != nil:
		return EditNotes(*r.Notes), nil
	case r.Input != nil:
		return SetInput(*r.Input), nil
	case r.Choice != nil:
		return SetChoice(*r.Choice), nil
	case r.Feature != nil && (r.Feature.From != nil || r.Feature.To != nil):
		return SetFeature{r.Feature.Index, (*rules.Feature)(r.Feature.From), (*rules.Feature)(r.Feature.To)}, nil
	case r.Pool != nil:
		p := r.Pool
		return AdjustPool{p.ID, p.By, p.Was, p.Left, p.Full, rules.PoolState(p.From), rules.PoolState(p.To)}, nil
	}
	return nil, errors.New("one of its changes is empty")
}

func (o *originRecord) value() *Origin {
	plan := Plan{o.Method, o.Choices, o.Array, record.Each(o.Rolls, record.Roll.Value), o.Assign, o.Trade, o.Borrowed, o.Penalty, o.Reduce, record.Each(o.Features, record.Feature.Value)}
	return &Origin{plan, o.Scores, o.Points}
}

func (l levelRollRecord) value() LevelRoll {
	return LevelRoll{ID: l.ID, Level: l.Level, Roll: l.Roll.Value(), FromEarlierRules: l.FromEarlierRules}
}
