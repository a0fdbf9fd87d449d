package api

import (
	"net/netip"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/statline/statline/internal/compress"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/secret"
	"github.com/statline/statline/internal/table"
)

// caller is who sent a request.
type caller struct {
	*table.Session        // nil outside a table
	base           string // for links
	heavy          limit.Gate
	token          secret.Token
	address        netip.Addr
}

type callerKey struct{}

// audience says which callers an operation is for.
type audience uint8

const (
	anyone audience = iota
	seated
	host
)

// authenticate checks the token before the body is read.
func (a *api) authenticate(op operation) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		scheme, bearer, _ := strings.Cut(ctx.Header("Authorization"), " ")
		var token secret.Token
		if strings.EqualFold(scheme, "bearer") {
			token = secret.Token(strings.TrimSpace(bearer))
		}
		c := caller{base: a.policy.Base(r), heavy: a.tables.Heavy, token: token, address: a.policy.Client(r)}
		var err error
		if op.audience == seated {
			c.Session, err = a.tables.Enter(ctx.Context(), ctx.Param("table"), token)
		} else if op.audience == host && !a.policy.MayHost(token) {
			err = table.ErrNotHost
		}
		if err != nil {
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeRefusal(w, err)
			return
		}
		if op.mayCompress(c.Session) {
			compress.Allow(w)
		}
		next(huma.WithValue(ctx, callerKey{}, c))
	}
}
