package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/secret"
)

const maxNewcomers = 20

var (
	errNoInvitation = refusal.New(refusal.NoSeat, "this invitation no longer works: it has been replaced, or its table deleted; the GM will know which")
	errClosed       = refusal.New(refusal.Forbidden, "this table is closed to newcomers; the GM can open it, or give you a link to a seat that you have")
	// ErrWaiting is the answer to a newcomer's token until the GM has decided.
	ErrWaiting = refusal.New(refusal.Forbidden, "the GM has yet to let you in")
)

// Invited returns the table that an invitation is for.
func (s *Service) Invited(ctx context.Context, invitation secret.Token) (*Table, error) {
	stored, err := s.store.Secrets(invitation.Hash())
	if err != nil {
		return nil, err
	}
	if len(stored) != 1 || stored[0].SeatID != model.Invitation {
		return nil, errNoInvitation
	}
	_, t, err := s.room(ctx, stored[0].TableID)
	if err == nil && t.InviteEpoch != stored[0].Epoch {
		return nil, errNoInvitation
	}
	return t, err
}

// CanJoin says why a newcomer cannot come to the table, or returns nil.
func (t *Table) CanJoin() error {
	if t.Door == model.Closed {
		return errClosed
	}
	return nil
}

// Join gives token a new seat under a name, and rolls its array. If the token has a seat at the table, it keeps that.
// Where the GM approves newcomers, it puts the name to them and returns [ErrWaiting].
func (s *Service) Join(ctx context.Context, invitation secret.Token, name string, token secret.Token) (*Session, error) {
	invited, err := s.Invited(ctx, invitation)
	if err != nil {
		return nil, err
	}
	r, before, err := s.lockRoom(ctx, invited.ID)
	if err != nil {
		return nil, err
	}
	defer r.acting.Unlock()
	if session, err := s.Enter(ctx, before.ID, token); !errors.Is(err, ErrNoSeat) {
		return session, err
	}
	if before.InviteEpoch != invited.InviteEpoch || !token.WellFormed() {
		return nil, errNoInvitation
	}
	t := s.begin(ctx, before, &model.Seat{Name: strings.Join(strings.Fields(name), " ")})
	if err := t.receive(token.Hash()); err != nil {
		return nil, err
	}
	if err := t.commit(r, ""); err != nil {
		return nil, err
	}
	return s.Enter(ctx, before.ID, token)
}

// receive seats the one who is acting, or has them wait.
func (t *tx) receive(tokenHash string) error {
	name := t.You.Name
	if err := cmp.Or(t.CanJoin(), refusal.InField("name", character.ValidateName("your name", name))); err != nil {
		return err
	}
	same := func(other string) bool { return strings.EqualFold(plaintext.Visible(other), plaintext.Visible(name)) }
	if slices.ContainsFunc(t.Seats, func(s *model.Seat) bool { return !s.Removed && same(s.Name) }) ||
		slices.ContainsFunc(t.Newcomers, func(n model.Newcomer) bool { return same(n.Name) }) {
		message := name + " is at this table already. If that is you on another device, open your own link or ask the GM for one; otherwise choose another name"
		return &refusal.Error{Status: refusal.Conflict, Field: "name", Message: message}
	}
	if t.Door == model.Open {
		return t.seat(name, tokenHash)
	}
	if len(t.Newcomers) >= maxNewcomers {
		return refusal.New(refusal.Conflict, "%d people are waiting for the GM already; try again later", maxNewcomers)
	}
	t.Newcomers = append(slices.Clip(t.Newcomers), model.Newcomer{ID: t.LastEvent + 1, Name: name, TokenHash: tokenHash})
	t.changed(model.TablePart, 0)
	t.log(model.Event{Kind: model.Knocked, Secret: true})
	return nil
}

// seat adds a player, who does the rest of the action.
func (t *tx) seat(name, tokenHash string) error {
	if len(t.Seats) >= model.MaxSeats {
		return refusal.New(refusal.Conflict, "this table has had its limit of %d seats", model.MaxSeats)
	}
	t.You = &model.Seat{ID: int64(len(t.Seats) + 1), Name: name}
	t.addSeat(t.You)
	t.batch.PutSecret(tokenHash, t.You.ID, 0)
	t.log(model.Event{Kind: model.Joined})
	return t.rollArray(t.You)
}

// SetDoor says what happens to someone who opens the invitation.
type SetDoor struct {
	Door model.Door `json:"door" enum:"open,approve,closed" doc:"Newcomers get a seat at once, wait for the GM, or are refused."`
}

func (a SetDoor) apply(t *tx) error {
	switch err := t.requireGroupGM("say who may join"); {
	case err != nil:
		return err
	case !slices.Contains([]model.Door{model.Open, model.Approved, model.Closed}, a.Door):
		return refusal.InField("door", fmt.Errorf("it is open, approve or closed, not %.20q", a.Door))
	}
	t.Door, t.housekeeping = a.Door, true
	t.changed(model.TablePart, 0)
	t.log(model.Event{Kind: model.DoorSet, Name: string(a.Door)})
	return nil
}

// Decide lets a waiting newcomer in, or turns them away.
type Decide struct {
	Newcomer int64
	LetIn    bool
}

func (a Decide) apply(t *tx) error {
	if err := t.RequireGM("decide on newcomers"); err != nil {
		return err
	}
	i := slices.IndexFunc(t.Newcomers, func(n model.Newcomer) bool { return n.ID == a.Newcomer })
	if i < 0 {
		return refusal.New(refusal.NotFound, "nobody is waiting under that number")
	}
	newcomer := t.Newcomers[i]
	t.Newcomers = slices.Delete(slices.Clone(t.Newcomers), i, i+1)
	t.changed(model.TablePart, 0)
	if a.LetIn {
		t.secretsMoved = true
		return t.seat(newcomer.Name, newcomer.TokenHash)
	}
	t.housekeeping = true
	t.log(model.Event{Kind: model.TurnedAway, Name: newcomer.Name, Secret: true})
	return nil
}

// RemovePlayer takes a player's seat away and retires their character. It replaces the invitation too, or they could join again.
type RemovePlayer struct {
	Seat           int64
	KeepInvitation bool
}

func (a RemovePlayer) apply(t *tx) error {
	seat, err := t.seatForGM(a.Seat, "remove a player")
	if err != nil {
		return err
	}
	if seat.GM {
		return refusal.New(refusal.Conflict, "the GM cannot be removed")
	}
	t.changeSeat(t.voidSecrets(seat), func(s *model.Seat) { s.Removed = true })
	t.log(model.Event{Kind: model.PlayerRemoved, Name: seat.Name})
	for _, status := range []model.Status{model.Active, model.Pending} {
		if m := t.memberOf(seat.ID, status); m != nil {
			if err := (Retire{}).on(t, m); err != nil {
				return err
			}
		}
	}
	if a.KeepInvitation {
		return nil
	}
	return ResetInvitation{}.apply(t)
}
