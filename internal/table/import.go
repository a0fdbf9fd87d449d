package table

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/internal/refusal"
)

// maxUnpacked is the most bytes in the parts of a workbook that is sent to a server.
const maxUnpacked = 8 << 20

// Import is a spreadsheet that has been read. As an action it makes the new characters, as the GM's,
// and updates those that are there already. Monsters go into the bestiary.
type Import struct {
	Digest  [sha256.Size]byte // tells one file from another
	Reading party.Reading
	// Version stands for what the file was compared with. If the table has moved on from that, the action is refused.
	Version string `json:"-"`

	Party    *party.Party   `json:"-"`
	Problems party.Problems `json:"-"` // which also refuse it

	members []*Member // in step with the existing characters that the rows point to
}

// MayImport refuses any seat but the GM's of a group.
func (v View) MayImport() error { return v.requireGroupGM("import a spreadsheet") }

// ReadImport reads a spreadsheet under the table's rules, and changes nothing.
func (s *Session) ReadImport(ctx context.Context, data []byte, reading party.Reading) (*Import, error) {
	if err := s.MayImport(); err != nil {
		return nil, err
	}
	return limit.Run(ctx, s.service.Heavy, func(ctx context.Context) (a *Import, err error) {
		a = &Import{Digest: sha256.Sum256(data), Reading: reading}
		var rolled diceCount
		options := party.Options{
			Reading: reading, Author: s.You.Name, Roller: s.service.newRoller(), MaxRows: model.MaxCharacters, MaxUnpacked: maxUnpacked,
			Admit: func(c *character.Character) error { return cmp.Or(ctx.Err(), rolled.addEntries(c.History())) },
		}
		if reading.Monsters {
			options.Existing = s.creatures()
		} else if a.members, options.Existing, err = s.importable(); err != nil {
			return nil, err
		}
		a.Party, err = party.Read(s.Rules, bytes.NewReader(data), options)
		if isProblems := errors.As(err, &a.Problems); err != nil && (a.Party == nil || !isProblems) {
			return nil, cmp.Or(ctx.Err(), refusal.InField("file", err))
		}
		a.Version = a.versionOf(s.Table)
		return a, nil
	})
}

// importable returns the characters that a row can be about, with those in play first.
func (s *Session) importable() (members []*Member, existing []party.Existing, err error) {
	for _, status := range []model.Status{model.Active, model.Retired} {
		for _, m := range s.characters {
			if m.Status != status || m.State().StatBlock {
				continue
			}
			first, err := s.service.store.Entry(s.ID, m.ID, 1)
			if err != nil {
				return nil, nil, err
			}
			known := party.Existing{Character: m.Character, FirstName: party.ImportedName(first.Entry)}
			if status == model.Retired {
				known.Locked = "that character is retired"
			}
			members, existing = append(members, m), append(existing, known)
		}
	}
	return members, existing, nil
}

// creatures returns one of each in the bestiary. One that the present rules refuse is left to be replaced.
func (t *Table) creatures() (existing []party.Existing) {
	for _, entry := range t.BestiaryEntries {
		if entry.Fight {
			continue
		}
		if c, err := character.FromStatBlock(t.Rules, entry.Groups[0].Block, "", dice.Seeded(1)); err == nil {
			existing = append(existing, party.Existing{Character: c})
		}
	}
	return existing
}

// versionOf changes with the rules, with who is at the table, and with any character that a row is about.
func (a *Import) versionOf(t *Table) string {
	hash := sha256.New()
	fmt.Fprintln(hash, t.RulesRef)
	if a.Reading.Monsters {
		fmt.Fprintln(hash, t.BestiaryEntries)
	} else {
		for _, m := range t.characters {
			if !m.State().StatBlock {
				fmt.Fprintln(hash, m.ID, m.Status, m.Name())
			}
		}
		for _, row := range a.Party.Rows {
			if id := a.CharacterOf(row); t.member(id) != nil {
				fmt.Fprintln(hash, t.member(id).Len())
			}
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}

// CharacterOf returns the id of the character that a row is about, or 0.
func (a *Import) CharacterOf(row party.Row) int64 {
	if row.Was == nil || a.Reading.Monsters {
		return 0
	}
	return a.members[row.Index].ID
}

// Seen returns the action that is refused unless the table is still as it was for a preview with this version. "" is no preview.
func (a *Import) Seen(version string) Action {
	if version != "" && version != a.Version {
		stale := *a
		stale.Version = ""
		return &stale
	}
	return a
}

func (a *Import) apply(t *tx) error {
	if a.Problems != nil {
		return refusal.InField("file", a.Problems)
	}
	if a.Version != a.versionOf(t.Table) {
		return refusal.New(refusal.Conflict, "the table has changed since this was read, so nothing was imported; look at it again")
	}
	if a.Reading.Monsters {
		return a.keepMonsters(t)
	}
	t.undoneApart = true
	var made, changed int64
	for _, row := range a.Party.Rows {
		var err error
		switch row.Outcome() {
		case party.New:
			made, err = made+1, t.addNew(row.Character)
		case party.Changed:
			changed, err = changed+1, t.put(t.member(a.CharacterOf(row)), row.Character, t.logAbout(t.member(a.CharacterOf(row)), model.Event{}), t.You.ID)
		case party.Unchanged:
		}
		if err != nil {
			return err
		}
	}
	t.log(model.Event{Kind: model.PartyImported, Numbers: []int64{made, changed}, Details: a.details(), Secret: true})
	return nil
}

func (a *Import) keepMonsters(t *tx) error {
	var entries []model.BestiaryEntry
	seen := nameSet{}
	for _, row := range a.Party.Rows {
		name := row.Character.Name()
		if seen[strings.ToLower(name)] {
			return refusal.InField("file", fmt.Errorf("%s is in the file twice, and a bestiary has one creature of each name; rename one", name))
		}
		seen[strings.ToLower(name)] = true
		if row.Outcome() != party.Unchanged {
			entries = append(entries, model.BestiaryEntry{Name: name, Groups: []model.Group{{Block: row.Character.StatBlock(), Count: 1}}})
		}
	}
	return t.putInBestiary(entries)
}

func (a *Import) details() (details []string) {
	if a.Party.Unused != nil {
		details = append(details, "Headings that were not used: "+strings.Join(a.Party.Unused, ", "))
	}
	if a.Party.Rolled != nil {
		details = append(details, "Rolled, as the file has none: "+strings.Join(a.Party.Rolled, ", "))
	}
	return slices.Concat(details, a.Party.Assumed)
}
