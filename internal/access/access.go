// Package access says who can reach a server, and who may open tables on it.
package access

import (
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/statline/statline/internal/secret"
)

// Policy is how a server is exposed. The zero value is a server for this machine alone.
type Policy struct {
	// HostSecret is set if others can reach the server. Only its holder can then open tables.
	HostSecret secret.Token
	// LANURL is the address for phones, if the server listens to a network.
	LANURL *url.URL
	// PublicURL is the address of the proxy in front of the server, if there is one.
	PublicURL *url.URL
	// Names are further host names, in lower case, that the server answers to.
	Names []string
}

// MayHost reports whether the holder of token may open tables.
func (p *Policy) MayHost(token secret.Token) bool {
	return p.HostSecret == "" || subtle.ConstantTimeCompare([]byte(token), []byte(p.HostSecret)) == 1
}

func hostName(host string) string {
	return strings.ToLower(strings.TrimSuffix((&url.URL{Host: host}).Hostname(), "."))
}

// IsLoopback reports whether a host, with or without a port, is this machine's own.
func IsLoopback(host string) bool {
	name := hostName(host)
	address, err := netip.ParseAddr(name)
	return name == "localhost" || (err == nil && address.IsLoopback())
}

// AnswersTo reports whether a Host header is one of the server's. A web page
// can point a name of its own at this machine, but not an address.
func (p *Policy) AnswersTo(host string) bool {
	if IsLoopback(host) {
		return true
	}
	name := hostName(host)
	_, notAddress := netip.ParseAddr(name)
	return slices.Contains(p.Names, name) ||
		(p.LANURL != nil && notAddress == nil) || (p.PublicURL != nil && name == hostName(p.PublicURL.Host))
}

// Base returns the start of a link that the sender of r can pass on.
func (p *Policy) Base(r *http.Request) string {
	switch {
	case p.PublicURL != nil:
		return p.PublicURL.String()
	case p.LANURL != nil && IsLoopback(r.Host):
		return p.LANURL.String()
	}
	return "http://" + r.Host
}

// IsSecure reports whether r came through the proxy's TLS.
func (p *Policy) IsSecure(r *http.Request) bool {
	return p.PublicURL != nil && p.PublicURL.Scheme == "https" && (!IsLoopback(r.Host) || r.Header.Get("X-Forwarded-For") != "")
}

// Client returns the address that r came from. A proxy's word for it is taken only if the proxy is on this machine or a private network.
func (p *Policy) Client(r *http.Request) netip.Addr {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	client, _ := netip.ParseAddr(host)
	if hops := r.Header.Values("X-Forwarded-For"); p.PublicURL != nil && hops != nil && (client.IsLoopback() || client.IsPrivate()) {
		last := hops[len(hops)-1]
		if forwarded, err := netip.ParseAddr(strings.TrimSpace(last[strings.LastIndexByte(last, ',')+1:])); err == nil {
			return forwarded
		}
	}
	return client.Unmap()
}

// The paths of links that carry a secret.
const (
	HostPath = "/host/"
	SeatPath = "/seat/"
	JoinPath = "/join/"
)
