package fetch

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jobsift/internal/job"
)

// serve gives a request, with a key in its URL, that goes to a loopback server.
func serve(t *testing.T, handler http.HandlerFunc) (Request, *atomic.Int32) {
	calls := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	endpoint, _ := ParseEndpoint(server.URL + "/")
	return Request{URL: "https://board.example/jobs?key=secret", Endpoint: endpoint}, calls
}

func status(code int, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if len(header) > 0 {
			w.Header().Set(header[0], header[1])
		}
		http.Error(w, "the key secret is wrong", code)
	}
}

func TestFailuresAreTypedAndRetriedWithinBounds(t *testing.T) {
	for _, c := range []struct {
		name      string
		handler   http.HandlerFunc
		code      job.Code
		retryable bool
		calls     int32
	}{
		{"404", status(404), job.NotFound, false, 1},
		{"403", status(403), job.PermissionDenied, false, 1},
		{"400", status(400), job.SourceUnavailable, false, 1},
		{"503", status(503), job.SourceUnavailable, true, 3},
		{"429", status(429), job.SourceUnavailable, true, 3},
		{"a long Retry-After is not sat out", status(429, "Retry-After", "7200"), job.SourceUnavailable, true, 1},
		{"nor is one that gives a date", status(503, "Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)), job.SourceUnavailable, true, 1},
		{"a redirect without end", status(302, "Location", "/jobs"), job.NotFound, false, 6},
		{"a reply that is cut short", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "100") }, job.SourceUnavailable, true, 3},
		{"a small reply that expands past the limit", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			z := gzip.NewWriter(w)
			_, _ = z.Write(make([]byte, 1<<16))
			_ = z.Close()
		}, job.TooLarge, false, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			request, calls := serve(t, c.handler)
			f := &Fetcher{Backoff: time.Millisecond, MaxBytes: 1000}
			defer f.Close()
			_, err := f.Do(t.Context(), request)
			if err == nil {
				t.Fatal("it succeeded")
			}
			if e := job.AsError(err); e.Code != c.code || e.Retryable != c.retryable || calls.Load() != c.calls || e.Hint.IsZero() || strings.Contains(e.Error()+e.Hint.String(), "secret") {
				t.Errorf("got %+v after %d calls", e, calls.Load())
			}
		})
	}
}

func TestARetryCanSucceedAndARequestIsHonestAndConditional(t *testing.T) {
	var failed atomic.Bool
	request, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); {
		case !failed.Swap(true):
			w.WriteHeader(http.StatusBadGateway)
		case r.Header.Get("If-None-Match") == "v1" && r.Header.Get("If-Modified-Since") == "then":
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("ETag", "v1")
			w.Header().Set("Last-Modified", "then")
			_, _ = io.WriteString(w, r.Method+" "+string(body)+" "+r.UserAgent())
		}
	})
	f := &Fetcher{Backoff: time.Millisecond}
	request.Body = "{}"
	reply, err := f.Do(t.Context(), request)
	if err != nil || string(reply.Body) != "POST {} "+UserAgent || reply.URL != request.URL {
		t.Fatalf("got %+v, %v", reply, err)
	}
	request.Body, request.ETag, request.LastModified = "", reply.ETag, reply.LastModified
	if reply, err = f.Do(t.Context(), request); err != nil || !reply.NotModified {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func TestASlowReplyTimesOut(t *testing.T) {
	request, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	_, err := (&Fetcher{Timeout: 50 * time.Millisecond, Backoff: time.Millisecond}).Do(t.Context(), request)
	if err == nil || !job.AsError(err).Retryable {
		t.Errorf("got %v", err)
	}
}

func TestRetryAfterHoldsTheWholeHost(t *testing.T) {
	request, calls := serve(t, status(429, "Retry-After", "7200"))
	var f Fetcher
	for range 2 {
		var failure *Failure
		if _, err := f.Do(t.Context(), request); !errors.As(err, &failure) || failure.RetryAfter < time.Hour {
			t.Errorf("got %v", err)
		}
	}
	if calls.Load() != 1 {
		t.Errorf("the host was asked %d times", calls.Load())
	}
}

func TestAHostKeepsItsGapAndSitsOutAShortHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var l rateLimiter
		start := time.Now()
		l.hold(5 * time.Second)
		for range 3 {
			if err := l.wait(t.Context(), time.Second, "board.example"); err != nil {
				t.Fatal(err)
			}
		}
		stopped, cancel := context.WithCancel(t.Context())
		cancel()
		if err := l.wait(stopped, time.Second, "board.example"); time.Since(start) != 7*time.Second || !errors.Is(err, context.Canceled) {
			t.Errorf("took %v, then %v", time.Since(start), err)
		}
	})
}

// invented resolves names to the given addresses, and connects every dial to the test's own server.
func invented(server *url.URL, dialled *atomic.Int32, names map[string]string) Network {
	return Network{
		Resolve: func(_ context.Context, host string) (addresses []netip.Addr, err error) {
			if names[host] == "" {
				return nil, &net.DNSError{Name: host, IsNotFound: true}
			}
			for text := range strings.FieldsSeq(names[host]) {
				addresses = append(addresses, netip.MustParseAddr(text))
			}
			return addresses, nil
		},
		Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			dialled.Add(1)
			return new(net.Dialer).DialContext(ctx, network, server.Host)
		},
	}
}

func TestPrivateAddressesAreRefusedWhenDialling(t *testing.T) {
	served, _ := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := r.FormValue("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
		} else if r.Referer() != "" {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	names := map[string]string{"public.example": "11.0.0.1", "inner.example": "10.0.0.1", "mixed.example": "11.0.0.1 192.168.0.1", "mapped.example": "::ffff:127.0.0.1"}
	for _, c := range []struct {
		name    string
		request Request
		proxied bool
		code    job.Code
		dials   bool
	}{
		{"a public host passes, and gets no Referer", Request{URL: "http://public.example/?to=/next"}, false, "", true},
		{"a name for a private address", Request{URL: "http://inner.example/"}, false, job.PermissionDenied, false},
		{"a name with one private address among others", Request{URL: "http://mixed.example/"}, false, job.PermissionDenied, false},
		{"IPv4 inside IPv6", Request{URL: "http://mapped.example/"}, false, job.PermissionDenied, false},
		{"loopback that the owner did not name", Request{URL: served.Endpoint.String()}, false, job.PermissionDenied, false},
		{"a redirect to a private address", Request{URL: "http://public.example/?to=http://inner.example/"}, false, job.PermissionDenied, true},
		{"an endpoint vouches for itself alone", Request{URL: "http://public.example/?to=http://inner.example/", Endpoint: served.Endpoint}, false, job.PermissionDenied, true},
		{"a request that must stay follows no redirect", Request{URL: "http://public.example/?to=/next", Stay: true}, false, job.NotFound, true},
		{"an unknown name", Request{URL: "http://unknown.example/"}, false, job.SourceUnavailable, false},
		{"no URL", Request{URL: "jobs"}, false, job.InvalidArgument, false},
		{"a private proxy carries a public request", Request{URL: "http://public.example/"}, true, "", true},
		{"a proxy is not asked for a private address", Request{URL: "http://inner.example/"}, true, job.PermissionDenied, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			var dials atomic.Int32
			f := &Fetcher{Network: invented(served.Endpoint, &dials, names)}
			defer f.Close()
			if c.proxied {
				f.Network.Proxy = http.ProxyURL(served.Endpoint)
			}
			var code job.Code
			if _, err := f.Do(t.Context(), c.request); err != nil {
				code = job.AsError(err).Code
			}
			if code != c.code || (dials.Load() > 0) != c.dials {
				t.Errorf("got %q after %d dials", code, dials.Load())
			}
		})
	}
}

func TestAnUntrustedCertificateIsNamed(t *testing.T) {
	server := httptest.NewUnstartedServer(status(200))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	endpoint, _ := ParseEndpoint(server.URL)
	if _, err := new(Fetcher).Do(t.Context(), Request{URL: "https://board.example/", Endpoint: endpoint}); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("got %v", err)
	}
}

func TestAnEndpointIsASchemeAndAHost(t *testing.T) {
	for _, text := range []string{"127.0.0.1:80", "ftp://mirror.example", "http://mirror.example/api", "http://me:pw@mirror.example", "http://"} {
		if _, err := ParseEndpoint(text); !job.HasCode(err, job.InvalidArgument) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
