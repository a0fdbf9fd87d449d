package cli

import (
	"errors"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/huh/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/statline/statline/internal/plaintext"
)

var errStopped = errors.New("stopped; nothing was saved")

// terminalQuestions asks with menus and text fields, each of which is wiped once it is answered.
type terminalQuestions struct{ colour bool }

// prompt shows a form and keeps its last frame, as the renderer leaves lines behind when a frame shrinks.
type prompt struct {
	form  *huh.Form
	frame string
	rows  int // of the terminal
}

func (p *prompt) Init() tea.Cmd { return p.form.Init() }

func (p *prompt) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.rows = size.Height
	}
	_, cmd := p.form.Update(msg)
	return p, cmd
}

func (p *prompt) View() tea.View {
	if frame := p.form.View(); frame != "" {
		p.frame = frame + strings.Repeat("\n", max(strings.Count(p.frame, "\n")-strings.Count(frame, "\n"), 0))
	}
	return tea.NewView(p.frame)
}

func (q terminalQuestions) run(field huh.Field) error {
	theme := huh.ThemeBase
	if q.colour {
		theme = huh.ThemeBase16
	}
	p := &prompt{form: huh.NewForm(huh.NewGroup(field)).WithTheme(huh.ThemeFunc(theme))}
	p.form.SubmitCmd, p.form.CancelCmd = tea.Quit, tea.Quit
	if _, err := tea.NewProgram(p).Run(); err != nil {
		return err
	}
	if above := min(strings.Count(p.frame, "\n"), p.rows-1); above > 0 {
		fmt.Print("\r", ansi.CursorUp(above), ansi.EraseScreenBelow)
	}
	if p.form.State != huh.StateCompleted {
		return errStopped
	}
	return nil
}

func (q terminalQuestions) choose(title, detail string, answers []string, preferred int) (int, error) {
	options := make([]huh.Option[int], len(answers))
	for i, answer := range answers {
		options[i] = huh.NewOption(plaintext.Printable(answer), i)
	}
	err := q.run(huh.NewSelect[int]().Title(title).Description(plaintext.Printable(detail)).Value(&preferred).Options(options...))
	return preferred, err
}

func (q terminalQuestions) input(title, text string, validate func(string) error) (string, error) {
	field := huh.NewInput().Title(title).Value(&text)
	if validate != nil {
		field.Validate(func(text string) error { return validate(strings.TrimSpace(text)) })
	}
	err := q.run(field)
	return strings.TrimSpace(text), err
}
