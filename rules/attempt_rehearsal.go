package rules

import (
	"github.com/statline/statline/dice"
)

// Rehearse returns a quicker [Attempt.Roll] for one goroutine to call many times. Its results have no title or workings.
func (a *Attempt) Rehearse() func(*dice.Roller) (*Result, error) {
	own, refused := a.rehearsal(), a.Allowed()
	return func(roller *dice.Roller) (*Result, error) {
		if refused != nil {
			return nil, refused
		}
		return own.play(roller)
	}
}

func (a *Attempt) rehearsal() *Attempt {
	own := *a
	own.rehearsed = map[string]*dice.Expr{}
	return &own
}

// cachedMember is member, worked out only once in a rehearsal.
func (a *Attempt) cachedMember(name string) (*dice.Expr, error) {
	if value, known := a.rehearsed[name]; known {
		return value, nil
	}
	value, err := a.member(name)
	if a.rehearsed != nil && err == nil {
		a.rehearsed[name] = value
	}
	return value, err
}
