// Package fetch makes jobsift's requests to job boards and webhooks: it refuses private addresses,
// keeps to each host's pace, and turns every failure into a coded error that holds no URL.
package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/version"
)

// UserAgent says who is calling.
var UserAgent = "jobsift/" + version.Number + " (a personal job search tool)"

const (
	dialTimeout  = 10 * time.Second
	maxRedirects = 5
)

// errPrivate is the cause of a refused connection.
var errPrivate = errors.New("the address is private")

// Network is the way out. The zero value is the machine's own, with the proxy that the environment names.
type Network struct {
	Resolve func(ctx context.Context, host string) ([]netip.Addr, error)
	Dial    func(ctx context.Context, network, address string) (net.Conn, error)
	Proxy   func(*http.Request) (*url.URL, error)
}

// Client gives an HTTP client that connects only to public addresses, after redirects too, and to
// the hosts of the trusted URLs, which the owner chose. It sets no deadline: give each request one.
func (n Network) Client(trusted ...*url.URL) *http.Client {
	if n.Resolve == nil && n.Dial == nil && n.Proxy == nil {
		n.Proxy = http.ProxyFromEnvironment
	}
	if n.Resolve == nil {
		n.Resolve = func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		}
	}
	if n.Dial == nil {
		n.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	g := &gate{Network: n}
	for _, u := range trusted {
		g.trusted = append(g.trusted, hostPort(u))
	}
	return &http.Client{
		Transport: &http.Transport{
			Proxy: g.proxy, DialContext: g.dial, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 8,
			TLSHandshakeTimeout: dialTimeout, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: 1 << 20,
		},
		CheckRedirect: func(r *http.Request, earlier []*http.Request) error {
			if len(earlier) > maxRedirects {
				return http.ErrUseLastResponse
			}
			r.Header.Del("Referer") // the first URL may hold a secret
			if mayFollow, ok := r.Context().Value(redirectKey{}).(redirectCheck); ok {
				return mayFollow(r.URL)
			}
			return nil
		},
	}
}

// redirectCheck, in a request's context under redirectKey, gives an error for a redirect that is not to be followed.
type (
	redirectCheck func(next *url.URL) error
	redirectKey   struct{}
)

type gate struct {
	Network
	trusted []string
	// proxies holds the addresses that Proxy has named, which are the owner's choice too.
	proxies sync.Map
}

// dial connects to the very address that it checked, so that a second answer from DNS changes nothing.
func (g *gate) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if _, proxy := g.proxies.Load(strings.ToLower(address)); proxy || slices.Contains(g.trusted, strings.ToLower(address)) {
		return g.Dial(ctx, network, address)
	}
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	addresses, err := g.public(ctx, host)
	for _, ip := range addresses {
		var conn net.Conn
		if conn, err = g.Dial(ctx, network, net.JoinHostPort(ip.String(), port)); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

// proxy checks the target of a request that a proxy will dial. A name that only the proxy can resolve passes.
func (g *gate) proxy(r *http.Request) (*url.URL, error) {
	if g.Proxy == nil {
		return nil, nil
	}
	through, err := g.Proxy(r)
	if err != nil {
		return nil, err
	}
	if through != nil {
		g.proxies.Store(hostPort(through), true)
	}
	target := hostPort(r.URL)
	if _, isProxy := g.proxies.Load(target); (through != nil || isProxy) && !slices.Contains(g.trusted, target) {
		if _, err := g.public(r.Context(), r.URL.Hostname()); errors.Is(err, errPrivate) {
			return nil, err
		}
	}
	return through, nil
}

// public gives a host's addresses, IPv4 first, unless one of them is private.
func (g *gate) public(ctx context.Context, host string) ([]netip.Addr, error) {
	literal, err := netip.ParseAddr(host)
	addresses := []netip.Addr{literal}
	if err != nil {
		if addresses, err = g.Resolve(ctx, host); err != nil {
			return nil, err
		}
	}
	if len(addresses) == 0 {
		return nil, &net.DNSError{Err: "no address", Name: host, IsNotFound: true}
	}
	checked := make([]netip.Addr, len(addresses))
	for i, ip := range addresses {
		checked[i] = ip.Unmap()
		if !sanitize.PublicAddress(checked[i]) {
			return nil, errPrivate
		}
	}
	slices.SortStableFunc(checked, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return checked, nil
}

func hostPort(u *url.URL) string {
	port := u.Port()
	if port == "" {
		port = map[string]string{"http": "80", "https": "443", "socks5": "1080", "socks5h": "1080"}[u.Scheme]
	}
	return net.JoinHostPort(strings.ToLower(u.Hostname()), port)
}

// ParseEndpoint checks an address that is to replace the scheme and host of a source's URLs. Empty gives nil.
func ParseEndpoint(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || strings.Trim(u.Path, "/") != "" {
		return nil, job.Errorf(job.InvalidArgument, "an endpoint is a scheme and a host, with no path, query or password").WithHint("Write it like http://127.0.0.1:8080.")
	}
	return &url.URL{Scheme: u.Scheme, Host: u.Host}, nil
}

func isLoopback(u *url.URL) bool {
	ip, _ := netip.ParseAddr(u.Hostname())
	return ip.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
}
