package fetch

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

const (
	defaultTimeout  = 30 * time.Second
	defaultMaxBytes = 64 << 20
	defaultBackoff  = 500 * time.Millisecond
	attempts        = 3
	// longestWait is the longest pause that is sat out; a host that wants more is left for a later sync.
	longestWait = 30 * time.Second
)

// Request is one call to a source.
type Request struct {
	URL string
	// Body, if set, is posted: as JSON, unless Header names another type.
	Body   string
	Header http.Header
	// Endpoint, if set, replaces the URL's scheme and host, and may be private.
	Endpoint *url.URL
	// Stay follows no redirect: some boards answer an unknown name with one, and a key must not travel.
	Stay bool
	// Robots asks the site's robots.txt first, and that of every site that it redirects to.
	Robots bool
	// Requests of one Server start at least Gap apart, and share what Retry-After says.
	Server string
	Gap    time.Duration
	// ETag and LastModified make the request conditional.
	ETag, LastModified string
}

// Reply is a successful answer.
type Reply struct {
	Body []byte
	// URL is where the redirects ended, as the source would spell it without an endpoint.
	URL                string
	NotModified        bool
	ETag, LastModified string
}

// Fetcher makes polite requests. The zero value is ready, and it is safe for concurrent use.
type Fetcher struct {
	Network Network
	// Timeout bounds one attempt, MaxBytes its body after decompression; Backoff is the first pause before another.
	Timeout  time.Duration
	MaxBytes int64
	Backoff  time.Duration

	// robots holds a *siteRules for each site.
	robots sync.Map

	mu       sync.Mutex
	clients  map[string]*http.Client
	limiters map[string]*rateLimiter
}

// Close releases idle connections.
func (f *Fetcher) Close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, client := range f.clients {
		client.CloseIdleConnections()
	}
}

// Do makes the request, and makes it again after a failure that may pass. Its error is a *Failure, or the context's.
func (f *Fetcher) Do(ctx context.Context, r Request) (Reply, error) {
	target, err := url.Parse(r.URL)
	if err != nil || target.Host == "" {
		return Reply{}, &Failure{Cause: job.Errorf(job.InvalidArgument, "the source's address is not a URL").WithHint("Remove the source and add it again.")}
	}
	origin := *target
	if r.Endpoint != nil {
		target.Scheme = r.Endpoint.Scheme
		target.Host = r.Endpoint.Host
		if isLoopback(r.Endpoint) {
			r.Gap = 0 // the owner's own machine needs no sparing
		}
	}
	client, limiter := f.route(r.Endpoint, cmp.Or(r.Server, origin.Host))
	if r.Robots {
		rules, failure := f.rulesFor(ctx, client, target)
		if ctx.Err() != nil {
			return Reply{}, ctx.Err()
		}
		if failure != nil {
			limiter.hold(failure.RetryAfter)
			return Reply{}, failure
		}
		r.Gap = max(r.Gap, min(rules.CrawlDelay, longestWait))
	}
	pause := cmp.Or(f.Backoff, defaultBackoff)
	for attempt := 1; ; attempt++ {
		if err := limiter.wait(ctx, r.Gap, target.Hostname()); err != nil {
			return Reply{}, err
		}
		reply, failure := f.attempt(ctx, client, r, target)
		switch {
		case ctx.Err() != nil:
			return Reply{}, ctx.Err()
		case failure == nil:
			reply.URL = restore(reply.URL, target, &origin)
			return reply, nil
		}
		limiter.hold(failure.RetryAfter)
		slowAgain := failure.Cause.Code == job.Timeout && attempt > 1
		if !failure.Cause.Retryable || failure.Unreachable || slowAgain || attempt == attempts || max(r.Gap, failure.RetryAfter) > longestWait {
			return Reply{}, failure
		}
		if err := sleep(ctx, max(pause, failure.RetryAfter)); err != nil {
			return Reply{}, err
		}
		pause *= 3
	}
}

// restore undoes an endpoint's replacement of scheme and host.
func restore(final string, target, origin *url.URL) string {
	if path, ok := strings.CutPrefix(final, target.Scheme+"://"+target.Host); ok && (path == "" || path[0] == '/' || path[0] == '?') {
		return origin.Scheme + "://" + origin.Host + path
	}
	return final
}

// route gives the client that trusts just this endpoint, and the rate limiter.
func (f *Fetcher) route(endpoint *url.URL, name string) (*http.Client, *rateLimiter) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.clients == nil {
		f.clients = map[string]*http.Client{}
		f.limiters = map[string]*rateLimiter{}
	}
	var trusted []*url.URL
	var key string
	if endpoint != nil {
		trusted = []*url.URL{endpoint}
		key = endpoint.String()
	}
	if f.clients[key] == nil {
		f.clients[key] = f.Network.Client(trusted...)
	}
	name += " " + key
	if f.limiters[name] == nil {
		f.limiters[name] = &rateLimiter{}
	}
	return f.clients[key], f.limiters[name]
}

func (f *Fetcher) attempt(ctx context.Context, client *http.Client, r Request, target *url.URL) (Reply, *Failure) {
	host := target.Hostname()
	limit := cmp.Or(f.MaxBytes, defaultMaxBytes)
	var mayFollow redirectCheck = func(next *url.URL) error {
		if r.Stay {
			return http.ErrUseLastResponse
		}
		if !r.Robots {
			return nil
		}
		if _, failure := f.rulesFor(ctx, client, next); failure != nil {
			return failure
		}
		return nil
	}
	attemptCtx, cancel := context.WithTimeout(context.WithValue(ctx, redirectKey{}, mayFollow), cmp.Or(f.Timeout, defaultTimeout))
	defer cancel()
	request, err := r.build(attemptCtx, target)
	if err != nil {
		return Reply{}, Explain(host, err)
	}
	response, err := client.Do(request)
	if err != nil {
		return Reply{}, Explain(host, err)
	}
	defer func() { _ = response.Body.Close() }()
	reply := Reply{URL: response.Request.URL.String(), ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	if response.StatusCode == http.StatusNotModified && r.ETag+r.LastModified != "" {
		return Reply{URL: reply.URL, NotModified: true, ETag: r.ETag, LastModified: r.LastModified}, nil
	}
	if !slices.Contains([]int{http.StatusOK, http.StatusNoContent, http.StatusPartialContent}, response.StatusCode) {
		return Reply{}, refusal(host, response)
	}
	var body bytes.Buffer
	body.Grow(int(min(max(response.ContentLength, 0), 4<<20)) + bytes.MinRead)
	// The transport has already undone gzip, so the limit holds for what a small reply expands to.
	if _, err := body.ReadFrom(io.LimitReader(response.Body, limit+1)); err != nil {
		return Reply{}, Explain(host, err)
	}
	if int64(body.Len()) > limit {
		return Reply{}, &Failure{Cause: job.Errorf(job.TooLarge, "the reply from %s is over %s bytes", host, job.Amount(float64(limit))).
			WithHint("If the board really is that large, raise %s.", message.Setting("sources.max_reply_mb", ""))}
	}
	reply.Body = body.Bytes()
	return reply, nil
}

func (r Request) build(ctx context.Context, target *url.URL) (*http.Request, error) {
	method := http.MethodGet
	if r.Body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), strings.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", UserAgent)
	request.Header.Set("Accept", "application/json, application/xml;q=0.9, */*;q=0.8")
	if r.Body != "" {
		request.Header.Set("Content-Type", "application/json")
	}
	if r.ETag != "" {
		request.Header.Set("If-None-Match", r.ETag)
	}
	if r.LastModified != "" {
		request.Header.Set("If-Modified-Since", r.LastModified)
	}
	maps.Copy(request.Header, r.Header)
	return request, nil
}
