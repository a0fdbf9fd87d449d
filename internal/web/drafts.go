package web

import (
	"net/url"

	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/table"
)

// A form with a draft is saved whenever it is sent, and always answered with a redirect. So its page is drawn
// from the draft alone, and neither a reload nor Back sends anything again.

// drafts returns this browser's drafts at the request's table, or outside any.
func (req *request) drafts() table.Drafts {
	if req.seat == nil {
		return req.tables.Drafts(req.token, "")
	}
	return req.tables.Drafts(req.token, req.seat.ID)
}

// heldRefusal is a refusal on its way to the page that shows it.
type heldRefusal struct{ Field, Message string }

// redirectToForm redirects to the page of a form with a draft, which then shows err, if there is one.
func (req *request) redirectToForm(to, formID string, err error) error {
	if err != nil {
		refused := refusal.Of(err)
		if err := req.drafts().Save("refusal of "+formID, heldRefusal{refused.Field, refused.Message}); err != nil {
			return err
		}
	}
	return req.redirect(to)
}

// draftForm returns a form filled in with values. It shows, once, the refusal that redirectToForm left for it, or else fault.
func (req *request) draftForm(p *page, id string, values url.Values, fault error) (*form, error) {
	f := p.Form(id).Starting(values)
	var held heldRefusal
	if err := req.drafts().Load("refusal of "+id, &held); err != nil || f.Failed() {
		return f, err
	}
	if held.Message != "" {
		f.failure = &failure{Error: &refusal.Error{Field: held.Field, Message: held.Message}}
		return f, req.drafts().Drop("refusal of " + id)
	}
	if fault != nil {
		f.failure = &failure{Error: refusal.Of(fault)}
	}
	return f, nil
}
