package party

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/statline/statline/character"
)

// The names of attacks that a sheet gives only by their damage.
var strikeNames = []string{"Strike", "Second strike", "Third strike", "Fourth strike", "Fifth strike", "Sixth strike"}

var (
	attackSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s*(?:[/,;\n]| or )\s*`) })
	countedAttack   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d)(?: ?[x×])? (.+)$`) })
	onlyDice        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d*d\d+(?: ?[+-] ?\d+)?$`) })
)

// readAttacks joins a monster's attacks to their damage, and reads them as a book's line if the game has a way to, or else as a list.
func (d *draft) readAttacks() error {
	names, damage := d.attacks, d.damage
	if damage == "" && !strings.ContainsAny(names, " \n") && !isWord(names) && strings.Contains(names, "d") {
		names, damage = "", names
	}
	rolls := attackSeparator().Split(damage, character.MaxFeatures)
	if names != "" && !strings.ContainsFunc(names, unicode.IsLetter) {
		if damage == "" || names != strconv.Itoa(len(rolls)) { // a count or a bonus: the file does not say which
			d.remark("the attack %q goes in the notes; for a number of attacks, name them, as in 2 claws", shortened(names))
			d.note("Attack: " + names)
		}
		names = ""
	}
	if names+damage == "" {
		return nil
	}
	kind, _ := attacksIn(d.rs)
	text := strings.TrimSpace(cmp.Or(names, strikeNames[0]) + " " + damage)
	if len(rolls) > 1 && !slices.ContainsFunc(rolls, func(roll string) bool { return !onlyDice().MatchString(roll) }) {
		paired := pairAttacks(names, rolls)
		if paired == nil {
			d.remark("%q goes in the notes: it is not clear which attack has which damage", shortened(text))
			d.note(kind.Name + ": " + text)
			return nil
		}
		text = strings.Join(paired, ", ")
		if strings.Contains(damage, "/") && !strings.Contains(damage, " or ") { // as books write the attacks of one turn
			text = strings.Join(paired, " and ")
		}
	}
	if block, err := d.rs.ReadStatLine(text); err == nil && block.Features != nil && block.Name+block.Notes == "" && len(block.Numbers) == 0 {
		d.addStatBlock(block)
		return nil
	}
	return d.addFeatures(kind, text)
}

// pairAttacks makes "2 claws 1d6" and "bite 1d10" of "2 claws/bite" and the rolls 1d6, 1d6 and 1d10. It returns nil if they do not pair up.
func pairAttacks(cell string, rolls []string) (attacks []string) {
	names := attackNames(cell, rolls)
	if len(names) != len(rolls) {
		return nil
	}
	for i, name := range names {
		same := func(other string) bool { return strings.EqualFold(other, name) }
		if first := slices.IndexFunc(names, same); rolls[first] != rolls[i] {
			return nil
		} else if first < i {
			continue
		}
		if count := len(slices.DeleteFunc(slices.Clone(names), func(other string) bool { return !same(other) })); count > 1 {
			name = fmt.Sprint(count, " ", name)
		}
		attacks = append(attacks, name+" "+rolls[i])
	}
	return attacks
}

// attackNames returns a name for each roll, if the cell has that many. An empty cell gives one name to rolls that are the same.
func attackNames(cell string, rolls []string) (names []string) {
	if cell == "" {
		var distinct []string
		for _, roll := range rolls {
			if !slices.Contains(distinct, roll) {
				distinct = append(distinct, roll)
			}
			if len(distinct) > len(strikeNames) {
				return nil
			}
			names = append(names, strikeNames[slices.Index(distinct, roll)])
		}
		return names
	}
	written := attackSeparator().Split(cell, character.MaxFeatures)
	for _, name := range written {
		count := 1
		if match := countedAttack().FindStringSubmatch(name); match != nil && (len(written) < len(rolls) || match[1] == "1") {
			count, name = int(match[1][0]-'0'), match[2]
		}
		names = append(names, slices.Repeat([]string{name}, count)...)
	}
	return names
}
