package party_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/statline/statline/character"
	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/party"
	_ "github.com/statline/statline/internal/seeded"
	"github.com/statline/statline/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(game, text string) (*party.Party, error) {
	return party.Read(must(rules.Builtin(game)), strings.NewReader(text), party.Options{Roller: dice.Seeded(1)})
}

func encoded(e encoding.Encoding, text string) string { return must(e.NewEncoder().String(text)) }

func describe(p *party.Party) (text string) {
	for _, c := range p.Characters() {
		s := c.State()
		text += fmt.Sprintln(s.Name, s.Level, s.Choices["class"], s.Scores["str"], s.Scores["perc"], s.Scores["cha"], c.Sheet().Value("armour"))
	}
	return text
}

const (
	heading = "name,level,class,str,dex,con,int,perc,will,cha,armour\n"
	wren    = "Wren,3,fighter,16,14,13,11,10,8,7,2\n"
	zoe     = "Zoë,1,magic_user,8,12,10,17,13,15,9,0\n"
	clean   = heading + wren + zoe
)

func TestFilesAsPeopleSaveThemReadTheSame(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":             clean,
		"semicolons":        with(",", ";"),
		"tabs":              with(",", "\t"),
		"tabs, empty cells": with(",1,", "\t\t", ",0\n", "\t\n", ",", "\t"),
		"Excel's hint":      "sep=;\n" + with(",", ";"),
		"CRLF":              with("\n", "\r\n"),
		"CR":                with("\n", "\r"),
		"no last line end":  strings.TrimSpace(clean),
		"UTF-8 mark":        "\ufeff" + clean,
		"UTF-16":            encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with(",", "\t", "\n", "\r\n")),
		"UTF-16 big-endian": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"Windows-1252":      encoded(charmap.Windows1252, clean),
		"late accent, 1252": encoded(charmap.Windows1252, heading+wren+strings.Repeat(",,,\n", 5000)+zoe),
		"late accent, UTF8": heading + wren + strings.Repeat(",,,\n", 5000) + zoe,
		"padded":            with(",", " ,\u00a0 "),
		"many blank lines":  heading + wren + strings.Repeat("\n", 1<<19) + `"" , ""` + "\n" + zoe,
		"padded quotes":     with("Wren,", ` "Wren" , `),
		"all quoted":        strings.TrimSuffix(`"`+with(",", `","`, "\n", "\"\n\""), `"`),
		"signs, decimals":   with(",2\n", ",+2\n", ",16,", ",16.00,", ",13,11", ",１３,11"),
		"decimal comma":     with(",16,", ";16,0;", ",", ";"),
		"title":             "\"Our party; the best, really\n\nname,Tuesday group\n,,,\n" + clean,
		"joined files":      heading + wren + "\ufeff" + heading + zoe,
		"trailing commas":   with("\n", ",,\n"),
		"names and order": "Charisma,WILL,Perception,int,Con.,dex,Strength:,Class,Lvl,Character Name,Armour\n" +
			"7,8,10,11,13,14,16,,3,Wren,2\n9,15,13,17,10,12,8,Magic User,,Zoë\n",
	} {
		got, err := read("lfg", text)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if describe(got) != "Wren 3 fighter 16 10 7 2\nZoë 1 magic_user 8 13 9 0\n" || got.Unused != nil {
			t.Errorf("%s: got\n%sand unused %q", name, describe(got), got.Unused)
		}
	}
}

func TestUnusedColumnsAndRollsAreNamed(t *testing.T) {
	got := must(read("lfg", "Player,name,str,dex,con,int,perc,will,cha,,,Notes\nSam,Wren \"Red\" Ash,9,9,9,9,9,9,9,,x,\n"))
	if !slices.Equal(got.Unused, []string{"Player", "column K", "Notes"}) || !slices.Equal(got.Rolled, []string{"Class hit points"}) {
		t.Errorf("unused %q, rolled %q", got.Unused, got.Rolled)
	}
	if c := got.Characters()[0]; c.Name() != `Wren "Red" Ash` || c.History()[0].Kind() != character.Imported {
		t.Errorf("got %q, made by %q", c.Name(), c.History()[0].Kind())
	}
}

func TestEveryBadRowIsPlaced(t *testing.T) {
	_, err := read("lfg", `The party

name,level,class,str,dex,con,int,perc,will,cha,class_hp_rolls,notes
Fine,1,,9,9,9,9,9,9,9,,"two
lines"
Strong,1,,19,9,9,9,9,9,2

,13,wizard,x,9.5,18/2,,"1,000",9,9
Smith, Wren,1,,9,9,9,9,9,9,9,,note
Open,1,,9,9,9,9,9,9,9,,"never closed
Lucky,2,fighter,9,9,9,9,9,9,9,6 11
Fine,1,,9,9,9,9,9,9,9,,"closed"
`)
	want := []string{
		"row 5, column D (str): Strength cannot be 19: the maximum is 18",
		"row 5, column J (cha): Charisma cannot be 2",
		"row 7, column A (name): the name cannot be empty",
		"row 7, column B (level): levels run from 1 to 12, not 13",
		`row 7, column C (class): there is no class "wizard"`,
		`row 7, column D (str): "x" is not a number`,
		`row 7, column E (dex): "9.5" is not a whole number`,
		`row 7, column F (con): "18/2" is not a whole number`,
		"row 7, column G (int): Intelligence has no score",
		`row 7, column H (perc): "1,000" could be thousands`,
		"row 8, column M: this cell is past the last heading",
		"row 9, column L (notes): a quotation mark opens",
		"row 10, column K (class_hp_rolls): Class hit points at level 2 can be 6 to 10, not 11",
	}
	problems, _ := errors.AsType[party.Problems](err)
	if !slices.EqualFunc(problems, want, func(p party.Problem, start string) bool { return strings.HasPrefix(p.String(), start) }) {
		t.Errorf("got\n%v", err)
	}
}

func TestFilesThatCannotBeRead(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "no row names the columns",
		heading:                                "row 1: there are no characters after these headings",
		"name;str;dex;con;int;wis;will;cha\n":  "row 1: there is no heading for perc; not recognised: wis",
		"Monster,AC,HD\nOgre,12,4\n":           "import them as monsters",
		"Strength," + clean:                    "row 1, column E (str): column A already gives str",
		"{\"format\": 2,\n\"history\": []}\n":  "this is a JSON file",
		"PK\x03\x04\x00":                       "save it as .xlsx",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00": "with no password",
		heading + strings.Repeat("x\n", party.MaxRows+1): "limit of 50000 characters",
		clean + strings.Repeat(",", 1<<20):               "row 4: this row is longer than the limit",
		strings.Repeat("x", 1<<20):                       "row 1: this row is longer than the limit",
		clean + strings.Repeat("\"\n\",", 1<<17):         "row 4",
		strings.Repeat("\"\" \n", 1<<20):                 "no row names the columns",
		strings.Repeat(" ", party.MaxFileSize+1):         "limit of 8 MiB",
	} {
		if _, err := read("lfg", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %.200v", want, err)
		}
	}
	if _, err := read("metaforce", "name,str,end,agi,per,int,cha\nA,5,5,0,0,0,0\n"); err == nil || !strings.HasPrefix(err.Error(), "row 2: these scores cost 10 points") {
		t.Errorf("over the budget: %v", err)
	}
}

func write(characters ...*character.Character) (text string, warnings []string) {
	var out bytes.Buffer
	warnings = must(party.Write(&out, characters))
	return out.String(), warnings
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, cell := range map[string]string{
		"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "'Tis": "''Tis", "'=1": "''=1", "a;=1+1": `"a;=1+1"`, `a "b", c`: `"a ""b"", c"`, "O'Neil": "O'Neil",
		"007": "'007", "9/11": "'9/11", "TRUE": "'TRUE", "1st Guard": "1st Guard",
	} {
		text, _ := write(must(character.New(must(rules.Builtin("5e")), character.Creation{Name: name}, dice.Seeded(1))))
		if !strings.Contains(text, "\n"+cell+",1,") || must(read("5e", text)).Characters()[0].Name() != name {
			t.Errorf("%s was written as\n%s", name, text)
		}
	}
	if got := must(read("5e", "name,str,dex,con,int,wis,cha\n'Tis,9,9,9,9,9,9")).Characters()[0].Name(); got != "'Tis" {
		t.Errorf("a typed apostrophe: got %s", got)
	}
}

func TestWhatIsWrittenComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game, roller := rapid.SampledFrom(rules.BuiltinIDs()).Draw(t, "game"), dice.Seeded(rapid.Int64().Draw(t, "seed"))
		rs := must(rules.Builtin(game))
		creation := character.Creation{Name: rapid.StringMatching(`[-=+@'",;| aé李]{1,8}`).Draw(t, "name")}
		creation.Choices = map[string]string{}
		for _, choice := range rs.Choices {
			creation.Choices[choice.ID] = rapid.SampledFrom(choice.Catalogue).Draw(t, "pick").ID
		}
		c := must(character.New(rs, creation, roller))
		for _, f := range slices.Clone(c.State().Features) {
			if game == "lfg" || game == "metaforce" { // all that they start with fits a list
				break
			}
			if err := c.RemoveFeature(f.Kind, f.Name); err != nil {
				t.Fatal(err)
			}
		}
		var err error
		if level := min(rapid.IntRange(2, 12).Draw(t, "level"), rs.Advancement.MaxLevel); level > 1 {
			err = c.LevelUp(level, roller)
		}
		for _, input := range rs.ValuesOf(rules.KindInput) {
			if n := rapid.IntRange(-1, 5).Draw(t, "input"); n >= 0 {
				err = errors.Join(err, c.SetInput(input.ID, dice.Int(n)))
			}
		}
		text, warnings := write(c, c)
		back := must(read(game, text))
		if err != nil || warnings != nil || len(back.Characters()) != 2 || back.Unused != nil || back.Rolled != nil {
			t.Fatalf("%v, warnings %q, and %+v from\n%s", err, warnings, back, text)
		}
		got := back.Characters()[1]
		if changes := got.Sheet().ChangesFrom(c.Sheet()); len(changes) > 0 || got.Name() != c.Name() || !maps.Equal(got.State().Inputs, c.State().Inputs) || !maps.Equal(got.State().Choices, c.State().Choices) ||
			!slices.EqualFunc(got.State().Features, c.State().Features, func(a, b rules.Feature) bool { return a.Equal(&b) }) {
			t.Fatalf("%q came back as %q, with %q", c.Name(), got.Name(), changes)
		}
	})
}

func TestARollMadeBeforeARaiseComesBack(t *testing.T) {
	rs := must(rules.Load("game.yaml", strings.NewReader(`format: 1
name: Game
attributes: {grit: {}}
each_attribute: {min: 1, max: 20}
level_rolls: {vigour: {roll: 1d4 + grit}}
methods: {array: {array: [5]}}
`), nil))
	got, err := party.Read(rs, strings.NewReader("name,level,grit,vigour_rolls\nA,3,9,6 13\n"), party.Options{Roller: dice.FromFaces(2)})
	if want := []dice.Number{dice.Int(6), dice.Int(13), dice.Int(11)}; err != nil || !reflect.DeepEqual(got.Characters()[0].State().LevelRolls["vigour"], want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestWriteNamesWhatItLeavesOut(t *testing.T) {
	c := must(character.New(must(must(rules.Builtin("5e")).With(map[string]string{"attribute_max": "22"})), character.Creation{Name: "A"}, dice.Seeded(1)))
	if err := c.SetNotes("x"); err != nil {
		t.Fatal(err)
	}
	if _, warnings := write(c); !slices.Equal(warnings, []string{"A: the spreadsheet has no column for notes or the option attribute_max=22"}) {
		t.Errorf("got %q", warnings)
	}
	var out bytes.Buffer
	if _, err := party.Write(&out, append(must(read("lfg", clean)).Characters(), c)); err == nil || out.Len() > 0 {
		t.Errorf("two games gave %v and %q", err, &out)
	}
}

// FuzzRead holds that a file is refused, or gives characters that can be saved, opened, and written and read again.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, "title\n" + strings.ReplaceAll(clean, ",", ";"), "\xff\xfen\x00", heading + `"a" ,"`, "class_hp_rolls," + heading + "6 7," + wren,
		twoHeadings, downwards, "HP,AC,Weapons,Gold," + heading + "9/40,15 (chain),\"Club, Claw 1d4\",3," + wren, testdata("campaign.xlsx"), testdata("columns.xlsx"),
		"Monster,AC,HD,HP,Attacks\nOgre,12,4+1,9/11,Club 2d8\n",
	} {
		f.Add(seed)
	}
	rs := must(rules.Builtin("lfg"))
	f.Fuzz(func(t *testing.T, text string) {
		if foes, err := party.Read(rs, strings.NewReader(text), party.Options{Reading: party.Reading{Monsters: true}}); err == nil {
			reopened(foes.Characters()[0])
		}
		got, err := party.Read(rs, strings.NewReader(text), party.Options{Roller: dice.Seeded(1)})
		if err != nil {
			return
		}
		reopened(got.Characters()[0])
		written, _ := write(got.Characters()...)
		back := must(party.Read(rs, strings.NewReader(written), party.Options{}))
		if again, _ := write(back.Characters()...); again != written || describe(back) != describe(got) {
			t.Fatalf("%q came back as %q", written, again)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	rs := must(rules.Builtin("lfg"))
	for _, rows := range []int{1000, 10_000} {
		text, totals := heading+strings.Repeat(wren, rows), "HP,"+heading+strings.Repeat("20/27,"+wren, rows)
		for _, file := range [][2]string{{"csv", text}, {"csv with totals", totals}, {"xlsx", workbookOf(text)}} {
			b.Run(fmt.Sprint(file[0], " ", rows), func(b *testing.B) {
				for b.Loop() {
					must(party.Read(rs, strings.NewReader(file[1]), party.Options{}))
				}
			})
		}
	}
}
