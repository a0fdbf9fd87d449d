package server

import (
	"fmt"
	"net/http"
	"net/netip"
	"strings"

	"github.com/statline/statline/internal/access"
	"github.com/statline/statline/internal/api"
	"github.com/statline/statline/internal/compress"
	"github.com/statline/statline/internal/limit"
	"github.com/statline/statline/internal/refusal"
	"github.com/statline/statline/internal/stream"
	"github.com/statline/statline/internal/table"
	"github.com/statline/statline/internal/web"
)

const (
	requestsPerSecond = 200 // for each address but this machine's
	requestBurst      = 1000
)

var safeHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	// Links hold secrets, so no path goes in a Referer. With no-referrer, a
	// form's Origin would be null, and on plain HTTP that is all there is to check.
	"Referrer-Policy":              "strict-origin",
	"X-Content-Type-Options":       "nosniff",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cache-Control":                "no-store",
}

// Handler returns everything that a server answers.
func Handler(tables *table.Service, streams *stream.Hub, policy *access.Policy) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", web.New(tables, streams, policy))
	mux.Handle("/api/", api.New(tables, streams, policy))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		if err := tables.Healthy(r.Context()); err != nil {
			http.Error(w, refusal.Of(err).Message, http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	g := &guard{compress.Handler(mux), policy, http.NewCrossOriginProtection(), limit.NewRate[netip.Addr](requestsPerSecond, requestBurst)}
	if policy.PublicURL != nil {
		_ = g.crossOrigin.AddTrustedOrigin(policy.PublicURL.String()) // Start has checked its form
	}
	return g
}

type guard struct {
	next        http.Handler
	policy      *access.Policy
	crossOrigin *http.CrossOriginProtection
	requests    *limit.Rate[netip.Addr]
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range safeHeaders {
		w.Header()[name] = []string{value}
	}
	switch status, reason := g.refusal(r); {
	case reason == "":
		g.next.ServeHTTP(w, r)
	case strings.HasPrefix(r.URL.Path, "/api/"):
		api.WriteProblem(w, status, reason)
	default:
		http.Error(w, "Statline: "+reason+".", status)
	}
}

// refusal says why a request is turned away. The reason is empty if it is not.
func (g *guard) refusal(r *http.Request) (status int, reason string) {
	client := g.policy.Client(r)
	switch {
	case !g.policy.AnswersTo(r.Host):
		return http.StatusMisdirectedRequest, "this server does not answer to that name; use its address, or start it with --allow-host or --public-url"
	case g.policy.HostSecret == "" && (r.Header["X-Forwarded-For"] != nil || r.Header["Forwarded"] != nil):
		return http.StatusForbidden, "this server trusts whoever reaches it, so it refuses a proxy; start it with --public-url"
	case g.crossOrigin.Check(r) != nil:
		return http.StatusForbidden, "this request came from another site"
	case !client.IsLoopback() && !g.requests.Allow(client):
		return http.StatusTooManyRequests, fmt.Sprintf("that is more than %d requests a second; wait a moment", requestsPerSecond)
	}
	return http.StatusOK, ""
}
