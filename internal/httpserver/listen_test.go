package httpserver

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestGuards(t *testing.T) {
	l, err := On("localhost:0", "secret")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- l.Serve(ctx, l.RequireToken(Health("1"))) }()
	for _, c := range []struct {
		name, host, origin, authorization string
		status                            int
	}{
		{"a program with the token", "", "", "bearer secret", 200},
		{"the server's own page", "", l.URL(), "Bearer secret", 200},
		{"no token", "", "", "", 401},
		{"a wrong token", "", "", "Bearer other", 401},
		{"a foreign Host", "site.example", "", "Bearer secret", 403},
		{"a foreign Origin", "", "https://site.example", "Bearer secret", 403},
		{"an opaque Origin", "", "null", "Bearer secret", 403},
	} {
		request, _ := http.NewRequest(http.MethodGet, l.URL(), nil)
		request.Host, request.Header = c.host, http.Header{"Origin": {c.origin}, "Authorization": {c.authorization}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != c.status {
			t.Errorf("%s: status %d, want %d", c.name, response.StatusCode, c.status)
		}
	}
	for addr, code := range map[string]job.Code{":0": job.PermissionDenied, "0.0.0.0:0": job.PermissionDenied, "nonsense": job.InvalidArgument, l.Addr().String(): job.Busy} {
		if _, err := On(addr, ""); !job.HasCode(err, code) {
			t.Errorf("%s: %v, want %s", addr, err, code)
		}
	}
	if stop(); <-stopped != nil {
		t.Error("the stop was not clean")
	}
}

func TestWhichHostsAreAnswered(t *testing.T) {
	for _, c := range []struct {
		name              string
		loopback          bool
		answered, refused []string
	}{
		{"on loopback", true, []string{"localhost", "::1", "Jobs.Example"}, []string{"site.example", "192.0.2.7", ""}},
		{"beyond it", false, []string{"localhost", "192.0.2.7", "2001:db8::7", "jobs.example"}, []string{"site.example", "jobs.example.site.example", ""}},
	} {
		l := &Listener{token: "secret", loopback: c.loopback}
		if err := l.AnswerTo("jobs.example:8443"); err != nil {
			t.Fatal(err)
		}
		for _, host := range slices.Concat(c.answered, c.refused) {
			if got := l.answersTo(host); got != slices.Contains(c.answered, host) {
				t.Errorf("%s, %q: answered is %t", c.name, host, got)
			}
		}
	}
	if err := (&Listener{loopback: true}).AnswerTo("jobs.example"); !job.HasCode(err, job.PermissionDenied) {
		t.Errorf("a name without a token: %v", err)
	}
	if err := (&Listener{token: "secret"}).AnswerTo("https://jobs.example"); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("a URL for a name: %v", err)
	}
}

func TestAReplyBeginsWithItsRequestID(t *testing.T) {
	for want, object := range map[string]map[string]float64{
		`{"request_id":"r1"}`: {}, `{"request_id":"r1","a<":1}`: {"a<": 1}, `{"request_id":"r1","error":{"code":"internal"`: {"a": math.NaN()},
	} {
		w := httptest.NewRecorder()
		w.Header().Set(RequestIDHeader, "r1")
		if Reply(w, http.StatusOK, object); !strings.HasPrefix(w.Body.String(), want) {
			t.Errorf("%s, want %s", w.Body, want)
		}
	}
}

func TestTLS(t *testing.T) {
	// This server lends its certificate, and a client that trusts it.
	lender := httptest.NewUnstartedServer(nil)
	lender.EnableHTTP2 = true
	lender.StartTLS()
	defer lender.Close()
	pair, file := lender.TLS.Certificates[0], filepath.Join(t.TempDir(), "pair.pem")
	key, _ := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	both := slices.Concat(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	l, err := On("0", "")
	if err != nil || !l.Loopback() {
		t.Fatal(err)
	}
	if err := l.UseTLS(file, file); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("a missing file: %v", err)
	}
	if err := errors.Join(os.WriteFile(file, both, 0o600), l.UseTLS(file, file)); err != nil {
		t.Fatal(err)
	}
	go func() { _ = l.Serve(t.Context(), Health("1")) }()
	response, err := lender.Client().Get(l.URL())
	if err != nil {
		t.Fatal(err)
	}
	if _ = response.Body.Close(); response.TLS == nil || response.StatusCode != http.StatusOK {
		t.Errorf("%s answered %s", l.URL(), response.Status)
	}
}

func TestWrongSecretsAreSlowedDown(t *testing.T) {
	l := new(Listener)
	guesser := &http.Request{RemoteAddr: "192.0.2.1:1000"}
	for range 3 * freeGuesses {
		l.Check(guesser, "stale", "secret")
	}
	if got := l.Check(guesser, "secret", "secret"); got != Right {
		t.Errorf("one wrong token, repeated, shut out the right one: %v", got)
	}
	for n := range 3 * freeGuesses {
		l.Check(guesser, strconv.Itoa(n), "secret")
	}
	if got := l.Check(guesser, "secret", "secret"); got != TooSoon {
		t.Errorf("after many guesses: %v", got)
	}
	if got := l.Check(&http.Request{RemoteAddr: "192.0.2.2:1000"}, "secret", "secret"); got != Right {
		t.Errorf("another address: %v", got)
	}
}
