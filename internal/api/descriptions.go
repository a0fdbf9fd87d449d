package api

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/statline/statline/internal/record"
	"github.com/statline/statline/rules"
)

// A ruleset's description is long and never changes, so it is encoded once.

const maxDescriptions = 16

type descriptions struct {
	mu      sync.Mutex
	encoded map[string][]byte
}

type encodedJSON struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (d *descriptions) get(key string, build func() (any, error)) (*encodedJSON, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.encoded[key] == nil {
		value, err := build()
		if err != nil {
			return nil, err
		}
		if d.encoded == nil || len(d.encoded) >= maxDescriptions {
			d.encoded = map[string][]byte{}
		}
		if d.encoded[key], err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	return &encodedJSON{"application/json", d.encoded[key]}, nil
}

// encodes describes an encodedJSON response as the T that it holds.
func encodes[T any](a *api) func(*huma.Operation) {
	return func(op *huma.Operation) {
		produces("application/json")(op)
		op.Responses["200"].Content["application/json"].Schema = a.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
	}
}

// Games is the built-in games.
type Games struct {
	Games []Ruleset `json:"games"`
}

func (a *api) listGames(context.Context, caller, *struct{}) (*encodedJSON, error) {
	return a.descriptions.get("", func() (any, error) {
		var out Games
		for _, id := range rules.BuiltinIDs() {
			rs, err := rules.Builtin(id)
			if err != nil {
				return nil, err
			}
			out.Games = append(out.Games, describe(rs))
		}
		return out, nil
	})
}

func (a *api) getRules(_ context.Context, c caller, _ *AtTable) (*encodedJSON, error) {
	return a.descriptions.get(fmt.Sprintf("%s %s %q", c.ID, c.RulesVersion(), c.RulesRef.Options), func() (any, error) {
		described := describe(c.Rules)
		described.Sources, described.Version = record.Each(c.Rules.Sources(), func(s rules.Source) Source { return Source(s) }), c.RulesVersion()
		return described, nil
	})
}
