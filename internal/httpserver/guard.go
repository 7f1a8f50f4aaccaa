package httpserver

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/wording"
)

// Guard refuses what another site's page could make a browser send: a foreign Host (DNS rebinding),
// a foreign Origin with any method, which covers WebSocket handshakes, and a GET other than a followed link.
func (l *Listener) Guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		switch {
		case !l.answersTo((&url.URL{Host: r.Host}).Hostname()):
			Fail(w, http.StatusForbidden, job.Errorf(job.PermissionDenied, "the Host header does not name this machine").
				WithHint("Use localhost or the server's IP address in the URL. The owner can add a name with %s.", message.Setting("allow_host", "NAME")).
				For(wording.CommandLine))
		case foreignOrigin(r) || foreignFetch(r):
			Fail(w, http.StatusForbidden, job.Errorf(job.PermissionDenied, "the request comes from another site's page").
				WithHint("Call from a program, or from a page of this server."))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// AnswerTo adds names by which clients reach the server, such as a proxy's.
func (l *Listener) AnswerTo(names ...string) error {
	if len(names) > 0 && l.token == "" {
		return job.Errorf(job.PermissionDenied, "the name %s lets other machines in, and no token is set", names[0]).
			WithHint("Set %s to a long random secret.", message.Setting("token", ""))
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
	if IsLoopback(host) || slices.ContainsFunc(l.names, func(name string) bool { return strings.EqualFold(name, host) }) {
		return true
	}
	// Rebinding needs a name, so an address is safe.
	_, notAddress := netip.ParseAddr(host)
	return !l.loopback && notAddress == nil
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
