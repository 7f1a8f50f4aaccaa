package web

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
)

const (
	form    = "Content-Type: application/x-www-form-urlencoded"
	browser = "Accept: text/html"
)

// everyRoute is a request for each route of the API, and for the pages.
func (s *site) everyRoute() []string {
	lines := []string{"GET /app/", "POST /app/profile", "POST /tools/nope", "GET /nope"}
	for _, route := range Routes(s.Toolsets) {
		lines = append(lines, route.Method+" "+route.Path)
	}
	return lines
}

func TestAnotherSiteCanNeitherReadNorWriteNorSpend(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs, app.ToolsetTrack, app.ToolsetModel)
	for _, line := range append(s.everyRoute(), "POST /login", "OPTIONS /rank") {
		for _, foreign := range []string{"Host: site.example", "Origin: https://site.example", "Origin: http://127.0.0.1", "Origin: null", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site"} {
			got := s.ask(line, "{"+cook+`, "use_llm": true}`, foreign)
			if got.status != 403 || got.Error.Code != job.PermissionDenied || got.RequestID == "" || got.header.Get("Access-Control-Allow-Origin") != "" {
				t.Errorf("%s with %s: %d %.100s", line, foreign, got.status, got.body)
			}
		}
	}
	if _, status := s.dial(http.Header{"Origin": {"https://site.example"}}); status != 403 {
		t.Errorf("a foreign page's socket got %d", status)
	}
	if _, status := s.dial(http.Header{"Origin": {s.url}}); status != 101 {
		t.Errorf("the server's own page's socket got %d", status)
	}
	link := []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"}
	if followed, posted := s.ask("GET /app/", "", link...), s.ask("POST /app/", "", link...); followed.status != 200 || posted.status != 403 || followed.header.Get("X-Frame-Options") != "DENY" {
		t.Errorf("a link got %d and a form %d", followed.status, posted.status)
	}
	if len(s.model.Take()) > 0 {
		t.Error("tokens were spent")
	}
}

func TestATokenGuardsAllButHealthAndAssets(t *testing.T) {
	s := newSite(t, "sesame", app.ToolsetJobs)
	for _, line := range s.everyRoute() {
		for _, wrong := range []string{"Accept: */*", "Authorization: Bearer sesam", "Authorization: Basic sesame", "Cookie: jobsift=sesame"} {
			if got := s.ask(line, "", wrong); (got.status == 401) == (line == "GET /health") {
				t.Errorf("%s with %s: %d", line, wrong, got.status)
			}
		}
		if got := s.ask(line, "", "Authorization: Bearer sesame"); (got.status == 401) != strings.Contains(line, "/app/") {
			t.Errorf("%s with the token: %s", line, got.body)
		}
	}
	if asset, climbed := s.ask("GET /app/static/app.css", ""), s.ask("GET /app/static/../jobs", ""); asset.status != 200 || strings.HasPrefix(climbed.body, "page") {
		t.Errorf("an asset got %d, and a path out of the assets %q", asset.status, climbed.body)
	}
}

// signInAs sends the form, and gives the cookie and where the browser is sent.
func (s *site) signInAs(address string) (cookie *http.Cookie, location string) {
	got := s.ask("POST "+address, "password=SESAME", form)
	cookie, err := http.ParseSetCookie(got.header.Get("Set-Cookie"))
	must(s.t, err)
	return cookie, got.header.Get("Location")
}

func TestOnlyThePasswordSignsIn(t *testing.T) {
	s := newSite(t, "sesame", app.ToolsetJobs)
	if got := s.ask("GET /app/", "", browser).header.Get("Location"); got != "/login" {
		t.Errorf("a browser is sent to %q", got)
	}
	if got := s.ask("POST /login", "password=sesame", form); got.body != "form, failed true" || got.header.Get("Set-Cookie") != "" {
		t.Errorf("the clients' token: %+v", got)
	}
	cookie, _ := s.signInAs("/login")
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Secure {
		t.Errorf("the cookie is %s", cookie)
	}
	with := "Cookie: " + cookie.Name + "=" + cookie.Value
	for line, status := range map[string]int{"GET /app/": 200, "GET /stats": 200, "GET /login": 303} {
		if got := s.ask(line, "", with, browser); got.status != status {
			t.Errorf("%s when signed in: %d", line, got.status)
		}
	}
	for n := range 30 {
		s.ask("POST /login", fmt.Sprint("password=", n), form)
	}
	if got := s.ask("POST /login", "password=SESAME", form); got.status != 429 || s.ask("GET /app/", "", with).status != 200 {
		t.Errorf("after many guesses, the form answers %d, or the owner is shut out", got.status)
	}
}

func TestWhatEndsASignIn(t *testing.T) {
	s := newSite(t, "sesame")
	cookie, _ := s.signInAs("/login")
	request := httptest.NewRequest(http.MethodGet, s.url, nil)
	request.AddCookie(cookie)
	holds := func(password string, after time.Duration) bool {
		restarted := &app.App{Store: s.App.Store, Now: func() time.Time { return time.Now().Add(after) }}
		restarted.Config.Password = password
		return (&Server{Options: Options{App: restarted}}).signedIn(request)
	}
	if !holds("SESAME", 0) {
		t.Error("it does not outlive a restart")
	}
	if holds("changed", 0) {
		t.Error("it outlives its password")
	}
	if holds("SESAME", signInLasts+time.Minute) {
		t.Error("it never ends")
	}
	s.ask("POST /logout", "", "Cookie: "+cookie.Name+"="+cookie.Value)
	if holds("SESAME", 0) {
		t.Error("a copy of the cookie outlives the sign-out")
	}
}

func TestSigningInReturnsToThePageAskedFor(t *testing.T) {
	s := newSite(t, "sesame")
	const page = "/app/jobs?query=a+b&top=5"
	if _, got := s.signInAs(s.ask("GET "+page, "", browser).header.Get("Location")); got != page {
		t.Errorf("got %q", got)
	}
	for _, next := range []string{"https://site.example/", "//site.example", "/app/../..//site.example", `/app/../\site.example`, "/stats"} {
		if _, got := s.signInAs("/login?next=" + url.QueryEscape(next)); got != home {
			t.Errorf("%s led to %q", next, got)
		}
	}
}

func TestTheEntryURLLogsInOnce(t *testing.T) {
	s := newSite(t, "sesame")
	entry := "GET " + strings.TrimPrefix(s.EntryURL(), s.url)
	if first, again := s.ask(entry, ""), s.ask(entry, ""); strings.Contains(entry, "SESAME") || first.header.Get("Set-Cookie") == "" || again.header.Get("Set-Cookie") != "" {
		t.Errorf("%s: %v, then %v", entry, first.header, again.header)
	}
	if stale := s.tickets.issue(time.Now().Add(-ticketLasts)); s.ask("GET /login?ticket="+stale, "").header.Get("Set-Cookie") != "" {
		t.Error("an old ticket was taken")
	}
	if open := newSite(t, ""); open.EntryURL() != open.url+"/app/" {
		t.Error(open.EntryURL())
	}
}

func TestOnlyThePagesTakeLargeBodies(t *testing.T) {
	s := newSite(t, "", app.ToolsetJobs)
	large := strings.Repeat(" ", int(callLimit.bytes)+1)
	for _, sent := range []string{"Expect: 100-continue", "Transfer-Encoding: chunked"} {
		if got := s.ask("POST /rank", large, sent); got.status != 413 || got.Error.Code != job.TooLarge {
			t.Errorf("%s: %d %s", sent, got.status, got.body)
		}
	}
	if got := s.ask("POST /app/upload", large); !strings.HasSuffix(got.body, fmt.Sprint(len(large), " bytes")) {
		t.Error(got.body)
	}
}

func TestABodyThatStallsTimesOut(t *testing.T) {
	server := httptest.NewServer(limit{100, 20 * time.Millisecond}.on(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := bodyOf(r)
		fail(w, err)
	})))
	defer server.Close()
	connection, err := net.Dial("tcp", server.Listener.Addr().String())
	must(t, err)
	defer func() { _ = connection.Close() }()
	_, err = io.WriteString(connection, "POST /rank HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{")
	must(t, err)
	if reply, _ := io.ReadAll(connection); !strings.Contains(string(reply), `"code":"timeout"`) {
		t.Errorf("%s", reply)
	}
}
