package listen

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"jobsift/internal/job"
)

// Guard refuses what another site's page could make a browser send: a foreign Host on loopback
// (DNS rebinding), and a foreign Origin with any method, which covers WebSocket handshakes.
func (l *Listener) Guard(next http.Handler) http.Handler {
	fetchMetadata := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch {
		case l.loopback && !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			refuse(w, http.StatusForbidden, "the Host header does not name this machine", "Use localhost or 127.0.0.1 in the URL.")
		case foreignOrigin(r) || fetchMetadata.Check(r) != nil:
			refuse(w, http.StatusForbidden, "the request comes from another site's page", "Call from a program, or from a page of this server.")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func foreignOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	origin, err := url.Parse(header)
	return header != "" && (err != nil || !strings.EqualFold(origin.Host, r.Host))
}

// Accepts reports whether a client's secret is the token, in constant time. Without a token, any is.
func (l *Listener) Accepts(secret string) bool {
	given, wanted := sha256.Sum256([]byte(secret)), sha256.Sum256([]byte(l.token))
	return l.token == "" || subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}

// RequireToken asks for the token, if there is one, as "Authorization: Bearer TOKEN".
func (l *Listener) RequireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			secret = ""
		}
		if !l.Accepts(strings.TrimSpace(secret)) {
			w.Header().Set("WWW-Authenticate", `Bearer realm="jobsift"`)
			refuse(w, http.StatusUnauthorized, "the token is missing or wrong", "Send the server's JOBSIFT_TOKEN as Authorization: Bearer TOKEN.")
			return
		}
		next.ServeHTTP(w, r)
	})
}

// Health answers that the server is up. It tells nothing of the store, and so needs no token.
func Health(version string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]string{"status": "ok", "version": version})
	})
}

func refuse(w http.ResponseWriter, status int, message, hint string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]*job.Error{"error": {Code: job.PermissionDenied, Message: message, Hint: hint}})
}
