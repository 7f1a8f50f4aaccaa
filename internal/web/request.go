package web

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/httpserver"
	"jobsift/internal/job"
	"jobsift/internal/rank"
	"jobsift/internal/words"
)

// record gives each request its id and its line in the log. The line leaves out the query, which holds what a person searches for.
func (s *Server) record(next http.Handler) http.Handler {
	return http.HandlerFunc(func(plain http.ResponseWriter, r *http.Request) {
		id := app.NewID()
		started := time.Now()
		w := &recorder{ResponseWriter: plain}
		w.Header().Set(httpserver.RequestIDHeader, id)
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Referrer-Policy", "same-origin")
		if !strings.HasPrefix(r.URL.Path, home+"static/") {
			w.Header().Set("Cache-Control", "no-store")
		}
		defer func() {
			cause := recover()
			if cause != nil && cause != any(http.ErrAbortHandler) {
				s.Log.Error("panic", "request_id", id, "cause", cause, "stack", string(debug.Stack()))
			}
			cut := cause != nil && w.status != 0
			if cause != nil && !cut {
				fail(w, job.Errorf(job.Internal, "the request failed unexpectedly").WithHint("This is a fault in jobsift; its error output has the details."))
			}
			status := cmp.Or(w.status, http.StatusOK)
			s.Log.Log(r.Context(), levelOf(r, status), "request", "request_id", id, "method", words.Clip(r.Method, 20), "path", words.Clip(r.URL.Path, 200),
				"status", status, "ms", rank.Millis(time.Since(started)))
			if cut {
				panic(http.ErrAbortHandler) // half a reply must not pass for a whole one
			}
		}()
		next.ServeHTTP(w, r)
	})
}

func levelOf(r *http.Request, status int) slog.Level {
	switch {
	case status >= http.StatusInternalServerError:
		return slog.LevelError
	case status < http.StatusBadRequest && (r.URL.Path == "/health" || strings.HasPrefix(r.URL.Path, home+"static/")):
		return slog.LevelDebug
	}
	return slog.LevelInfo
}

// recorder notes a reply's status.
type recorder struct {
	http.ResponseWriter
	status int
}

func (w *recorder) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *recorder) Write(body []byte) (int, error) {
	w.status = cmp.Or(w.status, http.StatusOK)
	return w.ResponseWriter.Write(body)
}

func (w *recorder) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() }

func (w *recorder) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// limit bounds a request's body, and its time from the end of its headers to the end of the reply.
type limit struct {
	bytes int64
	time  time.Duration
}

var (
	// callLimit leaves room around the dispatcher's own deadline, whose error says more.
	callLimit   = limit{4 << 20, time.Minute}
	loginLimit  = limit{8 << 10, time.Minute}
	streamLimit = limit{callLimit.bytes, time.Hour}
	// pageLimit fits a few hundred resumes or a large export, and a sync that is watched to its end.
	pageLimit = limit{1 << 30, time.Hour}
)

func (l limit) on(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > l.bytes {
			fail(w, bodyError(&http.MaxBytesError{Limit: l.bytes}))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), l.time)
		defer cancel()
		// The connection outlasts the work, so that a timeout can still be reported.
		connection := http.NewResponseController(w)
		end := time.Now().Add(l.time)
		_ = connection.SetReadDeadline(end)
		_ = connection.SetWriteDeadline(end.Add(5 * time.Second))
		r = r.WithContext(ctx)
		r.Body = http.MaxBytesReader(w, r.Body, l.bytes)
		// The server removes an upload's temporary files only from the request that it made itself.
		defer func() {
			if r.MultipartForm != nil {
				_ = r.MultipartForm.RemoveAll()
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// bodyError codes a failure to read a request's body.
func bodyError(err error) error {
	var large *http.MaxBytesError
	switch {
	case errors.As(err, &large):
		return job.Errorf(job.TooLarge, "the request's body is over %s bytes", job.Amount(float64(large.Limit))).
			WithHint("Send less at a time; `jobsift import` reads files of any size.")
	case errors.Is(err, os.ErrDeadlineExceeded):
		return job.Errorf(job.Timeout, "the request's body did not arrive in time").WithHint("Send it again.")
	}
	return job.Errorf(job.InvalidArgument, "the request's body cannot be read: %w", err).WithHint("Send it again.")
}
