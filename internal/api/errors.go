package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/statline/statline/internal/party"
	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/rules"
)

// WriteProblem answers with an error in the API's form.
func WriteProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the client has gone
}

// explainValidation gives a request that does not fit its schema a detail that can be shown to people.
func explainValidation(_ huma.Context, _ string, body any) (any, error) {
	if model, ok := body.(*huma.ErrorModel); ok && model.Detail == "validation failed" {
		model.Detail = strings.Join(record.Each(model.Errors, func(e *huma.ErrorDetail) string { return e.Location + ": " + e.Message }), "; ")
	}
	return body, nil
}

func problem(err error) error {
	if err == nil {
		return nil
	}
	refused := refusal.Of(err)
	var details []error
	if problems, ok := errors.AsType[rules.Problems](err); ok {
		for _, p := range problems {
			details = append(details, &huma.ErrorDetail{Message: p.Message, Location: "body." + refused.Field, Value: p.Position})
		}
	} else if rows, ok := errors.AsType[party.Problems](err); ok {
		for _, p := range rows[:min(len(rows), maxFaults)] {
			details = append(details, &huma.ErrorDetail{Message: p.Message, Location: "body", Value: p})
		}
	} else if refused.Field != "" {
		details = append(details, &huma.ErrorDetail{Message: refused.Message, Location: "body." + refused.Field})
	}
	return huma.NewError(refused.Status, refused.Message, details...)
}

// writeRefusal answers with an error where there is no handler to return it from.
func writeRefusal(w http.ResponseWriter, err error) {
	refused := refusal.Of(err)
	WriteProblem(w, refused.Status, refused.Message)
}
