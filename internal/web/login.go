package web

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/store"
)

const (
	signInLasts = 30 * 24 * time.Hour
	ticketLasts = 10 * time.Minute
)

// requireClient admits a program by its bearer token, and the owner's browser by its sign-in.
func (s *Server) requireClient(next http.Handler) http.Handler {
	bearer := s.listener.RequireToken(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.signedIn(r) {
			next.ServeHTTP(w, r)
		} else {
			bearer.ServeHTTP(w, r)
		}
	})
}

// requireOwner admits only a browser that has signed in. A client's token does not do: the pages can do everything.
func (s *Server) requireOwner(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.isOwner(r):
			next.ServeHTTP(w, r)
		case !strings.Contains(r.Header.Get("Accept"), "text/html"):
			httpserver.Fail(w, http.StatusUnauthorized, job.Errorf(job.PermissionDenied, "the web app needs its owner's sign-in").
				WithHint("Sign in at /login, in another tab if this one holds what you typed."))
		case r.Method == http.MethodGet && r.URL.RequestURI() != home:
			http.Redirect(w, r, "/login?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
		default:
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	})
}

func (s *Server) isOwner(r *http.Request) bool { return s.App.Config.Password == "" || s.signedIn(r) }

func (s *Server) showLogin(w http.ResponseWriter, r *http.Request) {
	switch {
	case s.tickets.redeem(r.URL.Query().Get("ticket"), s.App.Now()):
		s.signIn(w, r)
	case s.isOwner(r):
		http.Redirect(w, r, pageAskedFor(r), http.StatusSeeOther)
	default:
		s.Login(w, r, false)
	}
}

func (s *Server) checkLogin(w http.ResponseWriter, r *http.Request) {
	switch s.listener.Check(r, strings.TrimSpace(r.PostFormValue("password")), s.App.Config.Password) {
	case httpserver.Right:
		s.signIn(w, r)
	case httpserver.TooSoon:
		httpserver.RefuseTooSoon(w)
	case httpserver.Wrong:
		s.Login(w, r, true)
	}
}

// pageAskedFor is the page that sent the browser to sign in. Only one of the web app's own is taken.
func pageAskedFor(r *http.Request) string {
	next, err := url.Parse(r.URL.Query().Get("next"))
	if err != nil || strings.Contains(next.Path, `\`) || !strings.HasPrefix(path.Clean(next.Path)+"/", home) {
		return home
	}
	return (&url.URL{Path: path.Clean(next.Path), RawQuery: next.RawQuery}).String()
}

// signIn gives the browser a random cookie. The store knows it until it ends, the browser signs out or the password changes.
func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	value := rand.Text()
	now := s.App.Now()
	err := s.App.Store.Write(r.Context(), func(tx *store.Tx) error {
		return tx.AddSignIn(r.Context(), s.hash(value), now, now.Add(signInLasts))
	})
	if err != nil {
		fail(w, err)
		return
	}
	setCookie(w, r, value, int(signInLasts.Seconds()))
	http.Redirect(w, r, pageAskedFor(r), http.StatusSeeOther)
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) {
	if s.signedIn(r) {
		ctx := context.WithoutCancel(r.Context())
		err := s.App.Store.Write(ctx, func(tx *store.Tx) error { return tx.DeleteSignIn(ctx, s.hash(cookieValue(r))) })
		if err != nil {
			fail(w, err)
			return
		}
	}
	setCookie(w, r, "", -1)
	http.Redirect(w, r, "/login", http.StatusSeeOther)
}

func (s *Server) signedIn(r *http.Request) bool {
	value := cookieValue(r)
	if value == "" {
		return false
	}
	known, err := s.App.Store.SignedIn(r.Context(), s.hash(value), s.App.Now())
	return known && err == nil
}

func (s *Server) hash(cookie string) string {
	mac := hmac.New(sha256.New, []byte(s.App.Config.Password))
	mac.Write([]byte(cookie))
	return hex.EncodeToString(mac.Sum(nil))
}

func setCookie(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: value, Path: "/", MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteStrictMode,
		// The Origin tells of a proxy that ends TLS.
		Secure: r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}

func cookieValue(r *http.Request) string {
	cookie, err := r.Cookie(cookieName(r))
	if err != nil {
		return ""
	}
	return cookie.Value
}

// cookieName holds the port, as browsers share cookies between the servers of one host.
func cookieName(r *http.Request) string { return "jobsift" + (&url.URL{Host: r.Host}).Port() }

// EntryURL is the address at which a browser on this machine gets to the pages. It signs in once, within ten
// minutes: a browser's command line and history can be read, so the password itself stays out of it.
func (s *Server) EntryURL() string {
	if s.App.Config.Password == "" {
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
