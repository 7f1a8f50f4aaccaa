package httpserver

import (
	"crypto/sha256"
	"crypto/subtle"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/wording"
)

const (
	// An address may send freeGuesses wrong secrets, and after those one each guessInterval.
	freeGuesses   = 10
	guessInterval = 2 * time.Second
	// manyAddresses is the number of remembered addresses from which those that are in the clear again are forgotten.
	manyAddresses = 1024
)

// Outcome is what came of showing a secret.
type Outcome int

// The outcomes.
const (
	Wrong Outcome = iota
	Right
	// TooSoon says that the secret was not looked at, as its address has sent too many wrong ones.
	TooSoon
)

// guesses slows down each address that sends wrong secrets.
type guesses struct {
	mu        sync.Mutex
	byAddress map[string]*guesser
}

type guesser struct {
	allowance *rate.Limiter
	// lastWrong is not counted again: a client that retries with an old token must not lock out others on its machine.
	lastWrong [sha256.Size]byte
}

// Check compares the secret that a request gave with the wanted one, in constant time.
func (l *Listener) Check(r *http.Request, given, wanted string) Outcome {
	if given == "" {
		return Wrong
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr)
	givenHash := sha256.Sum256([]byte(given))
	wantedHash := sha256.Sum256([]byte(wanted))
	l.guesses.mu.Lock()
	defer l.guesses.mu.Unlock()
	known := l.guesses.byAddress[address]
	switch {
	case known != nil && known.allowance.Tokens() < 1:
		return TooSoon
	case subtle.ConstantTimeCompare(givenHash[:], wantedHash[:]) == 1:
		return Right
	case known == nil:
		known = l.guesses.remember(address)
	}
	if known.lastWrong != givenHash {
		known.lastWrong = givenHash
		known.allowance.Allow()
	}
	return Wrong
}

func (g *guesses) remember(address string) *guesser {
	if g.byAddress == nil {
		g.byAddress = map[string]*guesser{}
	}
	if len(g.byAddress) >= manyAddresses {
		maps.DeleteFunc(g.byAddress, func(_ string, known *guesser) bool { return known.allowance.Tokens() >= freeGuesses })
	}
	g.byAddress[address] = &guesser{allowance: rate.NewLimiter(rate.Every(guessInterval), freeGuesses)}
	return g.byAddress[address]
}

// RequireToken refuses a request that lacks the listener's token, if it has one, as "Authorization: Bearer TOKEN".
func (l *Listener) RequireToken(next http.Handler) http.Handler {
	if l.token == "" {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			given = ""
		}
		switch l.Check(r, strings.TrimSpace(given), l.token) {
		case Right:
			next.ServeHTTP(w, r)
		case TooSoon:
			RefuseTooSoon(w)
		case Wrong:
			w.Header().Set("WWW-Authenticate", `Bearer realm="jobsift"`)
			Fail(w, http.StatusUnauthorized, job.Errorf(job.PermissionDenied, "the token is missing or wrong").
				WithHint("Send it as Authorization: Bearer TOKEN. The owner gets it from %s.", message.Do("show_token")).For(wording.CommandLine))
		}
	})
}

// RefuseTooSoon answers a request whose outcome was TooSoon.
func RefuseTooSoon(w http.ResponseWriter) {
	w.Header().Set("Retry-After", "2")
	Fail(w, http.StatusTooManyRequests, job.Errorf(job.Busy, "too many wrong secrets came from this address").
		WithHint("Wait a few seconds, and try again."))
}
