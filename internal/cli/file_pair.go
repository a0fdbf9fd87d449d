package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/safefile"
)

// filePair is the files of the character who makes a check or a gift and of its target, if it has one.
type filePair struct{ path, against string }

func (p filePair) sameFile() error {
	return fmt.Errorf("%s and %s are the same file; name another character's", p.path, p.against)
}

// adviseMove tells of the corrected game when a character on the earlier edition, which knew no targets, is refused an aimed check.
func (p filePair) adviseMove(err error, c *character.Character) error {
	if c == nil || p.against == "" || !c.Ruleset().Outdated() {
		return err
	}
	return fmt.Errorf("%w\n%s", err, correctionsNote(c.Ruleset(), p.path))
}

// edit saves what change does to both characters, or leaves both files as they were.
func (p filePair) edit(change func(*character.Character, *character.Aim) error) (own, other edit, err error) {
	if p.against == "" {
		own, err = editCharacter(p.path, func(c *character.Character) error { return change(c, nil) })
		return own, other, err
	}
	err = safefile.UpdateBoth(p.path, p.against, func(first, second io.Reader) (_, _ safefile.Write, err error) {
		if own, err = startEdit(p.path, first); err != nil {
			return nil, nil, err
		}
		if other, err = startEdit(p.against, second); err != nil {
			return nil, nil, err
		}
		if err := change(own.Character, &character.Aim{At: other.Character}); err != nil || len(other.entries()) == 0 {
			return own.Save, nil, err
		}
		return own.Save, other.Save, nil
	})
	if errors.Is(err, safefile.ErrSameFile) {
		err = p.sameFile()
	}
	return own, other, err
}

// load reads both characters without changing either. The aim is nil if there is no other.
func (p filePair) load() (*character.Character, *character.Aim, error) {
	c, err := loadCharacter(p.path)
	if err != nil || p.against == "" {
		return c, nil, err
	}
	if safefile.Same(p.path, p.against) {
		return nil, nil, p.sameFile()
	}
	other, err := loadCharacter(p.against)
	return c, &character.Aim{At: other}, err
}
