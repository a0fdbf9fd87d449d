// Package api offers the table's actions as JSON over HTTP, with an OpenAPI document.
package api

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/statline/statline/dice"
	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/calculator"
	"github.com/statline/statline/internal/compress"
	"github.com/statline/statline/internal/stream"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/rules"
)

const (
	maxFaults = 100 // of a spreadsheet, in one answer

	defaultBodyLimit = 256 << 10
	// A ruleset grows when it is written as a JSON string.
	rulesetBodyLimit = 3 * rules.MaxFileSize
)

type api struct {
	huma.API
	tables  *table.Service
	streams *stream.Hub
	policy  *access.Policy

	descriptions descriptions
}

// New returns the handler for everything under /api/.
func New(tables *table.Service, streams *stream.Hub, policy *access.Policy) http.Handler {
	config := huma.DefaultConfig("Statline", "1")
	config.Info.Description = "A seat's token is the last part of its link. Send an Idempotency-Key header with an action, and a retry acts once."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "/api/openapi", "", "", nil
	config.Transformers = append(config.Transformers, explainValidation)
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"seat": {Type: "http", Scheme: "bearer", Description: "The token of a seat at the table."},
		"host": {Type: "http", Scheme: "bearer", Description: "The last part of the host's link. A server that only its own machine can reach needs none."},
	}
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[json.Number](), reflect.TypeFor[float64]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[dice.Number](), reflect.TypeFor[float64]())
	config.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[calculator.Combination](), reflect.TypeFor[map[string]float64]())
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		WriteProblem(w, http.StatusNotFound, "there is no "+r.Method+" at this path; /api/openapi.json lists what there is")
	})
	a := &api{API: humago.New(mux, config), tables: tables, streams: streams, policy: policy}
	a.routes()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, config.OpenAPIPath) {
			compress.Allow(w)
		}
		mux.ServeHTTP(w, r)
	})
}

// operation describes a route.
type operation struct {
	id, route, summary string // route is "POST /tables"
	audience           audience
	bodyLimit          int64
}

// register adds a route whose handler returns the whole response.
func register[In, Out any](a *api, op operation, handle func(context.Context, caller, *In) (*Out, error), adjust ...func(*huma.Operation)) {
	method, path, _ := strings.Cut(op.route, " ")
	described := huma.Operation{
		OperationID: op.id, Method: method, Path: "/api" + path, Summary: op.summary,
		MaxBodyBytes: max(op.bodyLimit, defaultBodyLimit), BodyReadTimeout: -1, Middlewares: huma.Middlewares{a.authenticate(op)},
		Security: map[audience][]map[string][]string{seated: {{"seat": {}}}, host: {{"host": {}}, {}}}[op.audience],
	}
	for _, change := range adjust {
		change(&described)
	}
	huma.Register(a.API, described, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, ctx.Value(callerKey{}).(caller), in)
		return out, problem(err)
	})
}

type response[T any] struct{ Body T }

// answer adds a route whose handler returns a JSON body.
func answer[In, Out any](a *api, op operation, handle func(context.Context, caller, *In) (Out, error)) {
	register(a, op, func(ctx context.Context, c caller, in *In) (*response[Out], error) {
		body, err := handle(ctx, c, in)
		return &response[Out]{body}, err
	})
}

// The parts of requests. They are exported so that they can be embedded and still be filled.
type (
	// AtTable names a table.
	AtTable struct {
		Table string `path:"table"`
	}
	// AtCharacter names a character.
	AtCharacter struct {
		AtTable
		Character int64 `path:"character"`
	}
	// Once makes a retry act once.
	Once struct {
		Key string `header:"Idempotency-Key" maxLength:"200" doc:"The same request with the same key is carried out once."`
	}
)

// orZero returns an optional body.
func orZero[T any](body *T) T {
	if body == nil {
		body = new(T)
	}
	return *body
}
