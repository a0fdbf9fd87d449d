package table

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/store"
)

const maxSecretsOfSeat = 100

// Session is one seat's access to its table, for one request.
type Session struct {
	View
	service *Service
	Token   secret.Token
	Consent *Consent // nil if nothing is to be asked first
}

// Enter returns the seat that secret opens at a table.
func (s *Service) Enter(ctx context.Context, tableID string, token secret.Token) (*Session, error) {
	if !token.WellFormed() {
		return nil, ErrNoSeat
	}
	r, t, err := s.room(ctx, tableID)
	if err != nil {
		return nil, err
	}
	hash, seen := token.Hash(), r.secrets.Load()
	if cached, known := seen.Load(hash); known && t.opened(cached.(*model.Secret)) != nil {
		return &Session{View{t, t.opened(cached.(*model.Secret))}, s, token, nil}, nil
	}
	stored, err := s.store.Secret(hash, tableID)
	if errors.Is(err, store.ErrNotFound) || (err == nil && t.opened(stored) == nil) {
		if slices.ContainsFunc(t.Newcomers, func(n model.Newcomer) bool { return n.TokenHash == hash }) {
			return nil, ErrWaiting
		}
		return nil, ErrNoSeat
	}
	if err != nil {
		return nil, err
	}
	seen.Store(hash, stored)
	return &Session{View{t, t.opened(stored)}, s, token, nil}, nil
}

// opened returns the seat that a secret still opens, or nil.
func (t *Table) opened(token *model.Secret) *model.Seat {
	if seat := t.Seat(token.SeatID); seat != nil && !seat.Removed && seat.KeyEpoch == token.Epoch {
		return seat
	}
	return nil
}

// stillSeated returns the seat as it is at t, unless it has lost its secrets since.
func (t *Table) stillSeated(seat *model.Seat) *model.Seat {
	return t.opened(&model.Secret{SeatID: seat.ID, Epoch: seat.KeyEpoch})
}

// Sessions returns every seat that secret opens.
func (s *Service) Sessions(ctx context.Context, token secret.Token) ([]*Session, error) {
	stored, err := s.store.Secrets(token.Hash())
	if err != nil {
		return nil, err
	}
	var sessions []*Session
	for _, one := range stored {
		if session, err := s.Enter(ctx, one.TableID, token); err == nil {
			sessions = append(sessions, session)
		} else if !errors.Is(err, ErrNoSeat) {
			return nil, err
		}
	}
	return sessions, nil
}

// Link returns the one seat that the secret of a personal link opens.
func (s *Service) Link(ctx context.Context, token secret.Token) (*Session, error) {
	sessions, err := s.Sessions(ctx, token)
	if err == nil && len(sessions) != 1 {
		return nil, refusal.New(refusal.NoSeat, "this link no longer opens a seat: it has been replaced, or the seat or its table is gone; the GM will know which")
	}
	if err != nil {
		return nil, err
	}
	return sessions[0], nil
}

// Admit lets another secret, such as a browser's, open this seat too.
func (s *Session) Admit(ctx context.Context, token secret.Token) error {
	if other, err := s.service.Enter(ctx, s.ID, token); err == nil && other.You.ID == s.You.ID {
		return nil
	} else if err == nil && other.You.GM {
		return refusal.New(refusal.Conflict, "this browser is the GM's at this table; open a player's link in another browser, or in a private window")
	}
	_, err := s.Do(ctx, "", actionFunc(func(t *tx) error { return t.admit(token, t.You) }))
	return err
}

func (t *tx) admit(token secret.Token, seat *model.Seat) error {
	if count, err := t.service.store.CountSecrets(t.ID, seat.ID); err != nil {
		return err
	} else if count >= maxSecretsOfSeat {
		return refusal.New(refusal.Conflict, "this seat has %d links and browsers already; the GM can replace them all with a new link", maxSecretsOfSeat)
	}
	t.batch.PutSecret(token.Hash(), seat.ID, seat.KeyEpoch)
	t.secretsMoved = true
	return nil
}

// Unlinked returns the players' seats that no secret opens, as after a restore.
func (s *Session) Unlinked() (map[int64]bool, error) {
	unlinked := map[int64]bool{}
	for _, seat := range s.Players() {
		count, err := s.service.store.CountSecrets(s.ID, seat.ID)
		if err != nil {
			return nil, err
		}
		unlinked[seat.ID] = count == 0
	}
	return unlinked, nil
}

// AnotherLink returns one more secret for this seat: for another device, or for a bot.
func (s *Session) AnotherLink(ctx context.Context) (secret.Token, error) {
	token := secret.New()
	return token, s.Admit(ctx, token)
}

// ReplaceLinks voids every secret of a seat, and returns a new one. The GM's own secret goes on working.
func (s *Session) ReplaceLinks(ctx context.Context, requestKey string, seatID int64) (secret.Token, error) {
	token := secret.New()
	if requestKey != "" { // so that a repeated request gets the link that the first one made
		token = s.derive(fmt.Sprint("link ", seatID, " ", requestKey))
	}
	_, err := s.Do(ctx, requestKey, replaceLinks{seatID, token, s.Token})
	return token, err
}

type replaceLinks struct {
	Seat       int64
	token, own secret.Token
}

func (a replaceLinks) apply(t *tx) error {
	seat, err := t.seatForGM(a.Seat, "give a new link")
	if err != nil {
		return err
	}
	seat = t.voidSecrets(seat)
	t.batch.PutSecret(a.token.Hash(), seat.ID, seat.KeyEpoch)
	if seat.ID == t.You.ID {
		t.batch.PutSecret(a.own.Hash(), seat.ID, seat.KeyEpoch)
	}
	t.log(model.Event{Kind: model.LinkReplaced, Name: seat.Name})
	return nil
}

func (t *tx) voidSecrets(seat *model.Seat) *model.Seat {
	t.housekeeping = true
	t.batch.DeleteSecrets(seat.ID)
	return t.changeSeat(seat, func(s *model.Seat) { s.KeyEpoch++ })
}

// derive returns a secret that only the holder of the session's secret can work out.
func (s *Session) derive(purpose string) secret.Token {
	return s.Token.Derive(s.ID + " " + purpose)
}

// Invitation returns the secret that lets players join. It is derived from the
// GM's own, so that it can be shown again although only its hash is stored.
func (s *Session) Invitation() (secret.Token, error) {
	if err := s.RequireGM("invite players"); err != nil {
		return "", err
	}
	if s.Solo {
		return "", refusal.New(refusal.Conflict, "this is one person's character, not a table to join")
	}
	token := s.derive(fmt.Sprint("invitation ", s.InviteEpoch))
	_, err := s.service.store.Secret(token.Hash(), s.ID)
	if errors.Is(err, store.ErrNotFound) {
		batch := &store.Batch{TableID: s.ID}
		batch.PutSecret(token.Hash(), model.Invitation, s.InviteEpoch)
		err = s.service.store.Write(batch)
	}
	return token, err
}

// ResetInvitation voids every invitation so far.
type ResetInvitation struct{}

func (ResetInvitation) apply(t *tx) error {
	if err := t.RequireGM("replace the invitation"); err != nil {
		return err
	}
	t.InviteEpoch++
	t.batch.DeleteSecrets(model.Invitation)
	t.housekeeping = true
	t.changed(model.TablePart, 0)
	t.log(model.Event{Kind: model.InvitationSet})
	return nil
}

// RecoverGM returns a new secret for a table's GM. It is for the server's command line, which needs no secret.
func (s *Service) RecoverGM(ctx context.Context, tableID string) (secret.Token, error) {
	t, err := s.load(ctx, tableID)
	if errors.Is(err, ErrNoSeat) {
		return "", noSuchTable(tableID)
	}
	if err != nil {
		return "", err
	}
	token, batch := secret.New(), &store.Batch{TableID: t.ID}
	batch.PutSecret(token.Hash(), model.GMSeat, t.Seat(model.GMSeat).KeyEpoch)
	return token, s.store.Write(batch)
}

func noSuchTable(id string) error { return refusal.New(refusal.NotFound, "there is no table %q", id) }

// ErrNoSeat is the same for a table that is not there, so that a stranger learns nothing.
var ErrNoSeat = refusal.New(refusal.NoSeat, "you have no seat at this table, or it has been deleted; if the GM still runs it, open your own link or ask them for one")

// ErrNotHost refuses a new table to someone who is not the server's host.
var ErrNotHost = refusal.New(refusal.NoSeat, "only this server's host can open tables here, with the link that the server printed when it started")
