package table

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/rules"
)

const tableIDLength = 12

// Opening is a request for a new table.
type Opening struct {
	Name string `json:"name,omitempty" doc:"The table's name. The default is the game's."`
	GM   string `json:"gm,omitempty" doc:"The GM's name."`
	command.Game
	Method string `json:"method,omitempty" doc:"The creation method. The default is the game's own."`
	Solo   bool   `json:"solo,omitempty" doc:"Set for one person's character, with no players."`
}

// Host is someone who may open tables, and the secret that is to open the GM's seat.
type Host struct {
	Secret secret.Token
	// RequestKey, if not empty, makes a repeated request open one table. Whoever
	// repeats it gets the GM's seat, so it must be one that nobody else can send.
	RequestKey string
}

// Open opens a table.
func (s *Service) Open(ctx context.Context, host Host, o Opening) (*Session, error) {
	rs, err := o.Compile(ctx, s.Heavy)
	if err == nil {
		err = refusal.InField("method", rs.VerifySettings(o.Method))
	}
	if err != nil {
		return nil, err
	}
	return s.create(ctx, host, o, func(t *tx) error {
		if err := t.setUp(o, rs); err != nil {
			return err
		}
		return t.rollForCreation()
	})
}

// Keep gives a character from a file a place of its own.
func (s *Service) Keep(ctx context.Context, host Host, file *File) (*Session, error) {
	return s.create(ctx, host, file, func(t *tx) error {
		rs := file.character.Ruleset()
		opening := Opening{Solo: true}
		for _, id := range []string{file.character.State().Method, "", rs.Methods[0].ID} {
			if _, err := rs.Method(id); err == nil {
				opening.Method = id
				break
			}
		}
		if err := t.setUp(opening, rs); err != nil {
			return err
		}
		if err := t.rollForCreation(); err != nil {
			return err
		}
		return Upload{file}.apply(t)
	})
}

// setUp sets up an empty table, with its GM.
func (t *tx) setUp(o Opening, rs *rules.Ruleset) error {
	t.Name, t.Solo, t.CreatedAt = cmp.Or(strings.TrimSpace(o.Name), rs.Name), o.Solo, now()
	t.Door = model.Open
	t.You = &model.Seat{ID: model.GMSeat, Name: cmp.Or(strings.TrimSpace(o.GM), "GM"), GM: true}
	if o.Solo {
		t.You.Name = cmp.Or(strings.TrimSpace(o.GM), "You")
	}
	err := cmp.Or(refusal.InField("name", character.ValidateName("the table's name", t.Name)), refusal.InField("gm", character.ValidateName("your name", t.You.Name)))
	t.batch.PutTable(&t.Table.Table) // first, as the other rows refer to it
	if err = cmp.Or(err, t.setRules(rs, o.Method)); err != nil {
		return err
	}
	t.addSeat(t.You)
	if !t.Solo {
		t.log(model.Event{Kind: model.Opened, Name: rs.Name + "; " + t.CreationMethod().Summary()})
	}
	return nil
}

func (t *tx) setRules(rs *rules.Ruleset, methodName string) error {
	method, err := rs.Method(methodName)
	if err != nil {
		return refusal.InField("method", err)
	}
	t.Rules, t.RulesRef, t.Method = rs, character.RefOf(rs), method.ID
	for i, source := range rs.Sources() {
		t.keepRuleFile(t.RulesRef.Files[i], source)
	}
	t.changed(model.TablePart, 0)
	return nil
}

// create makes a table with fill, unless the same request has just made one.
func (s *Service) create(ctx context.Context, host Host, request any, fill func(*tx) error) (*Session, error) {
	if !host.Secret.WellFormed() {
		return nil, errors.New("the GM's secret is not well formed")
	}
	key := ""
	if host.RequestKey != "" {
		fields, err := json.Marshal(request)
		if err != nil {
			return nil, err
		}
		key = secret.Digest(host.RequestKey, string(fields))
	}
	opening := s.openings.lock(key)
	defer opening.Unlock()
	switch t, err := s.load(ctx, opening.tableID); {
	case errors.Is(err, ErrNoSeat):
		id, err := s.createNew(ctx, host.Secret, fill)
		if err != nil {
			return nil, err
		}
		opening.tableID = id
	case err != nil:
		return nil, err
	default:
		if err := (&Session{View: View{t, t.Seat(model.GMSeat)}, service: s}).Admit(ctx, host.Secret); err != nil {
			return nil, err
		}
	}
	return s.Enter(ctx, opening.tableID, host.Secret)
}

func (s *Service) createNew(ctx context.Context, token secret.Token, fill func(*tx) error) (id string, err error) {
	if count, err := s.store.CountTables(); err != nil {
		return "", err
	} else if count >= MaxTables {
		return "", refusal.New(refusal.Conflict, "this server holds its limit of %d tables", MaxTables)
	}
	id = string(secret.New()[:tableIDLength])
	t := s.begin(ctx, &Table{Table: model.Table{ID: id}}, nil)
	if err := fill(t); err != nil {
		return "", err
	}
	t.batch.PutSecret(token.Hash(), model.GMSeat, 0)
	return id, t.commit(nil, "")
}

// RenameTable changes the table's name.
type RenameTable struct {
	Name string `json:"name"`
}

func (a RenameTable) apply(t *tx) error {
	t.Name = strings.TrimSpace(a.Name)
	if err := cmp.Or(t.RequireGM("rename the table"), refusal.InField("name", character.ValidateName("the table's name", t.Name))); err != nil {
		return err
	}
	t.changed(model.TablePart, 0)
	t.log(model.Event{Kind: model.TableRenamed, Name: t.Name})
	return nil
}

// DeleteTable removes the table and everything in it, for good.
type DeleteTable struct {
	Confirm string `json:"confirm" doc:"The word delete."`
}

func (a DeleteTable) apply(t *tx) error {
	if err := cmp.Or(t.RequireGM("delete the table"), confirm(a.Confirm, "delete")); err != nil {
		return err
	}
	t.deleted = true
	t.dropRuleFiles(nil)
	t.batch.DeleteTable()
	return nil
}
