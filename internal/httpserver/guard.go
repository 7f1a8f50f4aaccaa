package httpserver

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Guard refuses what another site's page could make a browser send: a foreign Host (DNS rebinding),
// a foreign Origin with any method, which covers WebSocket handshakes, and a GET other than a followed link.
func (l *Listener) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		switch {
		case !l.answersTo((&url.URL{Host: r.Host}).Hostname()):
			refuse(w, http.StatusForbidden, "the Host header does not name this machine",
				"Use localhost or the server's IP address in the URL; `jobsift serve --allow-host NAME` adds a name.")
		case foreignOrigin(r) || foreignFetch(r):
			refuse(w, http.StatusForbidden, "the request comes from another site's page", "Call from a program, or from a page of this server.")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// AnswerTo adds names by which clients reach the server, such as a proxy's; beyond loopback, the machine's own come too.
// Until it is called, a listener beyond loopback answers to any name, and rests on its token.
func (l *Listener) AnswerTo(names ...string) error {
	if len(names) > 0 && l.token == "" {
		return job.Errorf(job.PermissionDenied, "the name %s lets other machines in, and no token is set", names[0]).WithHint("Set JOBSIFT_TOKEN to a long random secret.")
	}
	l.named = true
	if machine, _ := os.Hostname(); machine != "" && !l.loopback {
		l.names = append(l.names, machine, machine+".local")
	}
	for _, name := range names {
		host := (&url.URL{Host: name}).Hostname()
		if host == "" || strings.ContainsAny(name, "/* ") {
			return job.Errorf(job.InvalidArgument, "%q is not a host name", name).WithHint("Write the name alone, such as jobs.example.org.")
		}
		l.names = append(l.names, host)
	}
	return nil
}

func (l *Listener) answersTo(host string) bool {
	if isLoopback(host) || slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, host) }) {
		return true
	}
	// Rebinding needs a name, so an address is safe.
	_, notAddress := netip.ParseAddr(host)
	return !l.loopback && (!l.named || notAddress == nil)
}

// foreignFetch catches images, scripts and frames, for which browsers send no Origin.
func foreignFetch(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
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

// Admits reports whether a request holds the token, if there is one, as "Authorization: Bearer TOKEN".
func (l *Listener) Admits(r *http.Request) bool {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		secret = ""
	}
	return l.Accepts(strings.TrimSpace(secret))
}

// RequireToken refuses a request that Admits does not.
func (l *Listener) RequireToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !l.Admits(r) {
			w.Header().Set("WWW-Authenticate", `Bearer realm="jobsift"`)
			refuse(w, http.StatusUnauthorized, "the token is missing or wrong", "Send the server's JOBSIFT_TOKEN as Authorization: Bearer TOKEN.")
			return
		}
		next.ServeHTTP(w, r)
	})
}

func refuse(w http.ResponseWriter, status int, cause, hint string) {
	Fail(w, status, &job.Error{Code: job.PermissionDenied, Message: message.Text(cause), Hint: message.Text(hint)})
}
