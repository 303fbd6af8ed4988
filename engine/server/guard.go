package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// checkSite keeps other sites' pages out, and lets the allowed ones in by CORS.
func (s *Server) checkSite(w http.ResponseWriter, r *http.Request) error {
	// A page whose own name has been pointed at this machine counts as the same
	// origin to a browser. Only the Host gives it away.
	if host := (&url.URL{Host: r.Host}).Hostname(); !s.answersTo(host) {
		return refuse(http.StatusForbidden, "this server does not answer to the host %q: allow it with --allow-host", host)
	}
	w.Header().Add("Vary", "Origin")
	origin := r.Header.Get("Origin")
	if origin == "" || strings.EqualFold(origin, "http://"+r.Host) || strings.EqualFold(origin, "https://"+r.Host) {
		return nil
	}
	if !containsFold(s.options.Origins, origin) {
		return refuse(http.StatusForbidden, "pages from %q may not use this server: allow them with --allow-origin", origin)
	}
	w.Header().Set("Access-Control-Allow-Origin", origin)
	w.Header().Set("Access-Control-Expose-Headers", "Content-Disposition, Retry-After")
	return nil
}

func (s *Server) answersTo(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil && (address.IsLoopback() || s.options.Token != "") {
		return true
	}
	return strings.EqualFold(host, "localhost") || containsFold(s.options.Hosts, host)
}

func containsFold(list []string, text string) bool {
	return slices.ContainsFunc(list, func(entry string) bool { return strings.EqualFold(entry, text) })
}

// preflight answers a browser that asks whether it may send a request. It has no token yet.
func preflight(w http.ResponseWriter) {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST")
	w.Header().Set("Access-Control-Allow-Headers", "Authorization, Cache-Control, Content-Type, Last-Event-ID")
	w.Header().Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) checkToken(w http.ResponseWriter, r *http.Request) error {
	if s.options.Token == "" {
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	// Hashes have one length, so the time taken does not tell the token's.
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.options.Token))
	if subtle.ConstantTimeCompare(given[:], wanted[:]) == 1 && strings.EqualFold(scheme, "Bearer") {
		return nil
	}
	w.Header().Set("WWW-Authenticate", `Bearer realm="sluice"`)
	return refuse(http.StatusUnauthorized, "this server needs its token, as Authorization: Bearer TOKEN")
}
