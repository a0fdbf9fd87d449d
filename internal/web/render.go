package web

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"log/slog"
	"net/http"

	"github.com/statline/statline/internal/plaintext"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
)

// page is what every template gets.
type page struct {
	Title string
	Self  string         // this page's address, to come back to
	Seat  *table.Session // nil outside a table
	Table string         // the table's path
	Live  bool           // it follows the table's log
	// Alone is set if only the server's own machine can reach it.
	Alone bool
	// DoneNote is what the act that led here did, if it had to be agreed to.
	DoneNote []string

	failure *failure
	once    string
}

func (req *request) page(title string) *page {
	p := &page{Title: plaintext.Isolate(title), Self: req.r.URL.RequestURI(), Seat: req.seat, Alone: req.policy.HostSecret == "", failure: req.failure, once: rand.Text()}
	p.DoneNote = req.takeResult()
	if req.seat != nil {
		p.Table = req.tablePath()
	}
	return p
}

func (req *request) livePage(title string) *page {
	p := req.page(title)
	p.Live = true
	return p
}

// SheetOf returns the path of a character at this page's table.
func (p *page) SheetOf(characterID int64) string { return sheetPath(p.Seat.ID, characterID) }

// StrayError returns the reason for a refusal that no form on the page has shown.
func (p *page) StrayError() string {
	if p.failure == nil || p.failure.shown {
		return ""
	}
	return p.failure.Message
}

func (req *request) render(name string, data any) error {
	status := http.StatusOK
	if req.failure != nil {
		status = req.failure.Status
	}
	req.renderAs(status, name, data)
	return nil
}

func (req *request) renderAs(status int, name string, data any) {
	req.renderPart(status, name, "layout", data)
}

func (req *request) renderPart(status int, name, part string, data any) {
	var html bytes.Buffer
	t, err := pageTemplate(name + "/" + part)
	if err == nil {
		err = t.ExecuteTemplate(&html, part, data)
	}
	if err != nil {
		slog.Error("a page could not be rendered", "page", name, "error", err)
		http.Error(req.w, "Statline could not show this page.", http.StatusInternalServerError)
		return
	}
	req.setCookie(browserCookie, req.token)
	hashes := req.r.Header.Get(hashesHeader)
	if status != http.StatusOK { // the script looks through a refusal for what to keep
		hashes = ""
	}
	req.writePage(status, withoutUnchanged(html.Bytes(), hashes))
}

func (req *request) renderError(refused *refusal.Error) {
	if req.failure != nil { // the form's own refusal says more than that of the page it was on
		refused, req.failure = req.failure.Error, nil
	}
	title := map[int]string{refusal.NoSeat: "This door is closed", refusal.Forbidden: "That is not allowed", refusal.NotFound: "Nothing here"}[refused.Status]
	status := refused.Status
	if status == refusal.NoSeat {
		status = refusal.Forbidden // a browser has no challenge to answer
	}
	p := req.page(cmp.Or(title, "That did not work"))
	// What is not there now may come back, as a character does that the GM has taken for a while.
	p.Live = req.seat != nil && status == refusal.NotFound && req.r.Method == http.MethodGet
	req.renderAs(status, "error", struct {
		*page
		Message string
	}{p, refused.Message})
}

// renderWaiting shows a newcomer a page that asks again by itself, until the GM has decided.
func (req *request) renderWaiting() {
	req.w.Header().Set("Refresh", "3")
	req.renderAs(http.StatusForbidden, "waiting", req.page("Waiting for the GM"))
}
