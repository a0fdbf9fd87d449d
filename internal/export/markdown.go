package export

import (
	"fmt"
	"strings"

	"github.com/statline/statline/character"
	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/sheet"
	"github.com/statline/statline/rules"
)

// markdown uses lists and no tables, which chat programs do not draw.
type markdown struct {
	*job
	heading string // waits for its section's first item
}

func writeMarkdown(j *job) error {
	for i, c := range j.characters {
		if i > 0 {
			j.out.WriteString("\n")
		}
		if err := j.ctx.Err(); err != nil {
			return err
		}
		m := &markdown{job: j}
		m.character(c)
		if credit := c.Ruleset().Credit; credit != "" && (i+1 == len(j.characters) || j.characters[i+1].Ruleset().Credit != credit) {
			m.line("\n" + escaped(credit))
		}
	}
	return nil
}

// escapedInline keeps text within a line from being read as emphasis, a link or HTML.
func escapedInline(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(plaintext.Isolate(plaintext.Printable(text))), " ") {
		if strings.ContainsRune("\\`*_[]<>#|~&$@^", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// escaped also keeps text that starts a line from opening a list, a rule or a heading.
func escaped(line string) string {
	line = escapedInline(line)
	rest := strings.TrimLeft(line, "0123456789")
	markers := ".)"
	if rest == line {
		markers = "-+=:"
	}
	if strings.IndexAny(rest, markers) == 0 {
		return line[:len(line)-len(rest)] + `\` + rest
	}
	return line
}

func (m *markdown) line(text string) {
	if m.heading != "" {
		fmt.Fprintf(&m.out, "\n## %s\n\n", escaped(m.heading))
		m.heading = ""
	}
	m.out.WriteString(text + "\n")
}

// item writes "- **Name:** detail · detail".
func (m *markdown) item(name string, details ...string) {
	var parts []string
	for _, detail := range details {
		detail = strings.TrimSpace(detail)
		if detail != "" {
			parts = append(parts, detail)
		}
	}
	if parts == nil {
		m.line("- " + escaped(name))
		return
	}
	m.line("- **" + escaped(name) + "**: " + escapedInline(strings.Join(parts, " · ")))
}

func (m *markdown) character(c *character.Character) {
	v, s := sheet.OnPaper(m.ctx, c)
	m.line("# " + escaped(v.Name) + "\n\n" + escaped(v.Subtitle+" · "+v.Rules.Name))
	starred := true
	if s.IsStatBlock() {
		starred = m.statBlock(v, s)
	} else {
		m.sheet(v, s)
	}
	m.heading = ""
	if starred && v.HasAssumptions() {
		m.line("\n" + escaped(sheet.AssumedNote))
	}
}

func (m *markdown) statBlock(v *sheet.View, s *rules.Sheet) (starred bool) {
	m.line("")
	for _, line := range v.StatLines(m.ctx, s) {
		m.item(line.Label, line.Text)
		starred = starred || line.HasStar()
	}
	m.notes(v)
	return starred
}

func (m *markdown) sheet(v *sheet.View, s *rules.Sheet) {
	m.attributes(v)
	m.numbers(v)
	m.heading = "Checks"
	for _, chance := range append(v.Checks, v.Uses...) {
		m.item(sheet.Marked(&chance.Check.Info), sheet.RollToMake(m.ctx, s, chance)+" "+chance.Against, chance.Text)
	}
	m.heading = "Actions"
	for _, action := range v.Actions {
		m.item(sheet.Marked(&action.Info), action.About)
	}
	m.features(v, s)
	m.heading = "How the numbers come about"
	for _, line := range sheet.Explanations(s) {
		m.item(line)
	}
	m.heading = "Options"
	for _, option := range v.Options {
		m.item(option)
	}
}

func (m *markdown) attributes(v *sheet.View) {
	m.heading = v.Rules.AttributesName
	for _, a := range v.Attributes {
		details := []string{a.Text + " " + a.Remark}
		for i, cell := range a.Cells {
			details = append(details, sheet.Marked(&v.Columns[i].Info)+" "+cell.MarkedText())
		}
		for _, chance := range a.Chances {
			details = append(details, sheet.Marked(&chance.Check.Info)+" "+chance.Text+" "+chance.Against)
		}
		if a.Group != nil {
			details = append(details, "under "+a.Group.Name)
		}
		m.item(a.Marked(), details...)
	}
}

func (m *markdown) numbers(v *sheet.View) {
	m.heading = "Pools"
	for _, pool := range v.Pools {
		m.item(pool.Marked(), pool.Standing())
	}
	m.heading = "Values"
	for _, n := range v.Figures() {
		m.item(n.Marked(), n.Text, n.Remark)
	}
}

func (m *markdown) features(v *sheet.View, s *rules.Sheet) {
	for _, pick := range v.Picks {
		m.heading = pick.Of.Name
		m.item(pick.Label(), pick.About)
	}
	var notes []sheet.Item
	for _, list := range v.ListsWithChances(m.ctx, s) {
		m.heading = list.Heading()
		if list.IsNotes() {
			notes = append(notes, list.Items...)
			continue
		}
		for _, item := range list.Items {
			m.item(item.Label(), item.InFull())
		}
	}
	m.heading = "Notes"
	for _, item := range notes {
		m.item(item.Label(), item.InFull())
	}
	m.notes(v)
}

func (m *markdown) notes(v *sheet.View) {
	if v.State.Notes != "" && m.heading == "" { // a quotation would join the list above it
		m.line("")
	}
	for line := range strings.Lines(v.State.Notes) {
		m.line(strings.TrimRight("> "+escaped(line), " ") + "  ") // two spaces keep the line break
	}
}
