package table

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/command"
	"github.com/statline/statline/internal/model"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// AddStatBlocks makes monsters or the like for the GM to keep: Count of them for each line.
type AddStatBlocks struct {
	command.StatBlock
	From  string `json:"from,omitempty" doc:"In place of a stat block: a creature or a prepared fight in the bestiary."`
	Count int    `json:"count,omitempty" doc:"How many for each line, up to 100 in all. They are numbered, and each makes its own rolls, as for hit points."`
}

func (a AddStatBlocks) apply(t *tx) error {
	if err := t.requireGroupGM("keep non-player characters"); err != nil {
		return err
	}
	groups, err := a.groups(t.Table)
	if err != nil {
		return err
	}
	taken, roller := t.namesInUse(), t.service.newRoller()
	for _, group := range groups {
		block := group.Block
		for i := range group.Count {
			block.Name = taken.claim(group.Block.Name, group.Count > 1)
			c, err := character.FromStatBlock(t.Rules, block, t.You.Name, roller)
			if err != nil {
				return refusal.About(group.Block.Name, refusal.Mistake(err))
			}
			if err := t.addNew(c); err != nil {
				return err
			}
			if i == 0 && a.From == "" {
				t.events[len(t.events)-1].Details = notUnderstood(block)
			}
		}
	}
	return nil
}

// notUnderstood says which parts of a stat line have become notes.
func notUnderstood(block rules.StatBlock) []string {
	if block.Notes == "" {
		return nil
	}
	return []string{"Not understood, and kept as notes: " + strings.ReplaceAll(block.Notes, "\n", "; ")}
}

// countedName is the name in a line that asks for several, as "5x Goblin" does.
var countedName = regexp.MustCompile(`^([1-9]\d{0,5}) ?[x×] (.+)`)

// groups returns what is asked for, from the lines or from the bestiary.
func (a AddStatBlocks) groups(t *Table) (groups []model.Group, err error) {
	var entry model.BestiaryEntry
	var blocks []*rules.StatBlock
	switch {
	case a.From == "":
		blocks, err = a.read(t.Rules)
	case strings.TrimSpace(a.Line+a.Name) != "" || len(a.Set)+len(a.Features) > 0:
		err = refusal.InField("from", errors.New("take it from the bestiary, or give a stat block, but not both"))
	default:
		entry, err = t.bestiaryEntry("from", a.From)
	}
	if err != nil {
		return nil, err
	}
	groups = slices.Clone(entry.Groups)
	for _, block := range blocks {
		count := 1
		if match := countedName.FindStringSubmatch(block.Name); match != nil && a.Name == "" {
			count, _ = strconv.Atoi(match[1]) // it is a few digits
			block.Name = match[2]
		}
		block.Name = cmp.Or(block.Name, "Stranger")
		groups = append(groups, model.Group{Block: *block, Count: count})
	}
	if a.Count < 0 || max(a.Count, 1) > MaxNPCsAtOnce/headcount(groups) {
		return nil, refusal.InField("count", fmt.Errorf("make from 1 to %d at a time", MaxNPCsAtOnce))
	}
	for i := range groups {
		groups[i].Count *= max(a.Count, 1)
	}
	return groups, nil
}

func headcount(groups []model.Group) (count int) {
	for _, group := range groups {
		count += group.Count
	}
	return count
}

func (a AddStatBlocks) read(rs *rules.Ruleset) (blocks []*rules.StatBlock, err error) {
	lines := statLines(rs, a.Line)
	switch {
	case len(lines) <= 1:
		a.Line = strings.Join(lines, "")
		block, err := a.Read(rs)
		return []*rules.StatBlock{block}, err
	case len(lines) > MaxNPCsAtOnce:
		return nil, refusal.InField("line", fmt.Errorf("give at most %d lines at a time", MaxNPCsAtOnce))
	case strings.TrimSpace(a.Name) != "":
		return nil, refusal.InField("name", errors.New("a name is for one stat block, and there are several lines"))
	}
	for _, a.Line = range lines {
		block, err := a.Read(rs)
		if err != nil {
			return nil, refusal.About(fmt.Sprintf("%.30q", a.Line), err)
		}
		blocks = append(blocks, block)
	}
	return blocks, nil
}

// statLines splits pasted text by creature. A line that starts with no name goes on from the one before, as a book's column wraps.
func statLines(rs *rules.Ruleset, text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if last := len(lines) - 1; last >= 0 && len(lines[last]) <= rules.MaxStatLine {
			if block, err := rs.ReadStatLine(line); err == nil && block.Name == "" {
				lines[last] += " " + line
				continue
			}
		}
		lines = append(lines, line)
		if len(lines) > MaxNPCsAtOnce {
			break
		}
	}
	return lines
}

// nameSet holds names in lower case.
type nameSet map[string]bool

func (t *Table) namesInUse() nameSet {
	names := nameSet{}
	for _, m := range t.characters {
		names[strings.ToLower(m.Name())], names[strings.ToLower(m.Alias)] = true, true
	}
	return names
}

// claim returns name, with the first free number if it is taken or is to be numbered.
func (taken nameSet) claim(name string, numbered bool) string {
	free, n := name, 1
	if numbered && !taken[strings.ToLower(name)] {
		free = name + " 1"
	}
	for taken[strings.ToLower(free)] {
		n++
		free = fmt.Sprint(name, " ", n)
	}
	taken[strings.ToLower(free)] = true
	return free
}
