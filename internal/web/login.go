package web

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	loginLasts  = 30 * 24 * time.Hour
	ticketLasts = 2 * time.Minute
)

// requireToken admits a program by its bearer token, and the pages' scripts by the login cookie.
func (s *Server) requireToken(next http.Handler) http.Handler {
	bearer := s.listener.RequireToken(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.loggedIn(r) {
			next.ServeHTTP(w, r)
		} else {
			bearer.ServeHTTP(w, r)
		}
	})
}

// requireLogin is requireToken, but sends a person to the login form.
func (s *Server) requireLogin(next http.Handler) http.Handler {
	guarded := s.requireToken(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.Header.Get("Accept"), "text/html") && !s.admits(r) {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		} else {
			guarded.ServeHTTP(w, r)
		}
	})
}

func (s *Server) admits(r *http.Request) bool { return s.listener.Admits(r) || s.loggedIn(r) }

func (s *Server) showLogin(w http.ResponseWriter, r *http.Request) {
	switch {
	case s.tickets.redeem(r.URL.Query().Get("ticket"), s.App.Now()):
		s.logIn(w, r)
	case s.admits(r):
		http.Redirect(w, r, home, http.StatusSeeOther)
	default:
		s.Login(w, r, false)
	}
}

func (s *Server) login(w http.ResponseWriter, r *http.Request) {
	if s.listener.Accepts(strings.TrimSpace(r.PostFormValue("token"))) {
		s.logIn(w, r)
	} else {
		s.Login(w, r, true)
	}
}

// logIn sets the cookie: a date signed with the token. It does not hold the token, outlives a restart, and ends when the token changes.
func (s *Server) logIn(w http.ResponseWriter, r *http.Request) {
	until := strconv.FormatInt(s.App.Now().Add(loginLasts).Unix(), 10)
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: until + "." + s.sign(until), Path: "/", MaxAge: int(loginLasts.Seconds()),
		// The Origin tells of a proxy that ends TLS. Strict keeps the login from links on other sites.
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
	http.Redirect(w, r, home, http.StatusSeeOther)
}

func (s *Server) loggedIn(r *http.Request) bool {
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return false
	}
	until, signature, _ := strings.Cut(cookie.Value, ".")
	end, err := strconv.ParseInt(until, 10, 64)
	return err == nil && hmac.Equal([]byte(signature), []byte(s.sign(until))) && s.App.Now().Unix() < end
}

func (s *Server) sign(until string) string {
	mac := hmac.New(sha256.New, []byte(s.App.Config.Token))
	mac.Write([]byte("jobsift login until " + until))
	return hex.EncodeToString(mac.Sum(nil))
}

// cookieName holds the port, as browsers share cookies between the servers of one host.
func cookieName(r *http.Request) string { return "jobsift" + (&url.URL{Host: r.Host}).Port() }

// EntryURL is the address at which a browser on this machine gets to the pages. With a token, it logs in once,
// within two minutes: a browser's command line and history can be read, so the token itself stays out of it.
func (s *Server) EntryURL() string {
	if s.App.Config.Token == "" {
		return s.listener.URL() + home
	}
	return s.listener.URL() + "/login?ticket=" + s.tickets.issue(s.App.Now())
}

// tickets holds the unused tickets by their hashes, so that the time of a look-up tells nothing.
type tickets struct{ ends sync.Map }

func (t *tickets) issue(now time.Time) string {
	ticket := rand.Text()
	t.ends.Store(sha256.Sum256([]byte(ticket)), now.Add(ticketLasts))
	return ticket
}

func (t *tickets) redeem(ticket string, now time.Time) bool {
	value, _ := t.ends.LoadAndDelete(sha256.Sum256([]byte(ticket)))
	end, issued := value.(time.Time)
	return issued && now.Before(end)
}
