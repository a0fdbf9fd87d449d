package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

const (
	progressDelay    = 200 * time.Millisecond // quick work shows nothing
	progressInterval = 100 * time.Millisecond
)

// progress keeps one line on standard error up to date, if that is a terminal.
type progress struct {
	out   io.Writer // nil if there is no terminal
	title string
	due   time.Time
	width int // of the line on show
}

func newProgress(title string) *progress {
	p := &progress{title: title, due: time.Now().Add(progressDelay)}
	if isTerminal(os.Stderr) {
		p.out = os.Stderr
	}
	return p
}

func (p *progress) show(done float64) {
	if p.out == nil || time.Now().Before(p.due) {
		return
	}
	line := fmt.Sprintf("%s: %2d%%", p.title, min(int(100*done), 99))
	fmt.Fprint(p.out, "\r"+line)
	p.due, p.width = time.Now().Add(progressInterval), len(line)
}

func (p *progress) clear() {
	if p.width > 0 {
		fmt.Fprint(p.out, "\r"+strings.Repeat(" ", p.width)+"\r")
	}
}
