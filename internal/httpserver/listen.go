// Package httpserver holds what every HTTP server of jobsift needs: a bind that is loopback unless there
// is a token, the Host, Origin and token checks, and a clean stop.
package httpserver

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// grace is how long a stopping server waits for requests to finish, and then again for them to give up.
const grace = 3 * time.Second

// Listener is a bound address and the token that its clients must show.
type Listener struct {
	net.Listener
	// Around, if set, wraps the Host and Origin checks, and so sees the requests that they refuse.
	Around func(http.Handler) http.Handler

	token    string
	guesses  guesses
	loopback bool
	names    []string
	tls      *tls.Config
}

// On binds HOST:PORT; a bare port means loopback. Without a token it refuses any address that other machines could reach.
func On(addr, token string) (*Listener, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "127.0.0.1:" + addr
	}
	host, port, err := net.SplitHostPort(addr)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return nil, job.Errorf(job.InvalidArgument, "%q is not an address to listen on", addr).WithHint("Write it as HOST:PORT, such as 127.0.0.1:8765.")
	}
	if !IsLoopback(host) && token == "" {
		return nil, job.Errorf(job.PermissionDenied, "%s can be reached from other machines, and no token is set", addr).
			WithHint("Set %s to a long random secret, or listen on 127.0.0.1:%s.", message.Setting("token", ""), port)
	}
	if strings.EqualFold(host, "localhost") {
		addr = "127.0.0.1:" + port // a resolver could say otherwise
	}
	bound, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, job.Errorf(job.Busy, "cannot listen on %s: %w", addr, errors.Unwrap(err)).WithHint("Stop the program that uses the port, or choose another; port 0 takes any free one.")
	}
	l := &Listener{Listener: bound, token: token, loopback: IsLoopback(host)}
	if host != "" {
		l.names = []string{host}
	}
	if machine, _ := os.Hostname(); machine != "" && !l.loopback {
		l.names = append(l.names, machine, machine+".local")
	}
	return l, nil
}

// IsLoopback reports whether a host is this machine's own.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// Loopback reports whether only this machine can connect.
func (l *Listener) Loopback() bool { return l.loopback }

// UseTLS makes the server speak HTTPS, with a certificate chain and its key from PEM files.
func (l *Listener) UseTLS(certFile, keyFile string) error {
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return job.Errorf(job.InvalidArgument, "cannot use the TLS certificate: %w", err).WithHint("Give a PEM certificate and the PEM key that belongs to it.")
	}
	l.tls = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	return nil
}

// URL is the server's address for a client on this machine, without a final slash.
func (l *Listener) URL() string {
	scheme := "http://"
	if l.tls != nil {
		scheme = "https://"
	}
	if address, ok := l.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return scheme + "127.0.0.1:" + strconv.Itoa(address.Port)
	}
	return scheme + l.Addr().String()
}

// Serve answers requests behind the Host and Origin checks until ctx ends. Requests that are under way then get
// a few seconds to finish before their contexts end too. It asks for no token: wrap the routes that need one in RequireToken.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	handler = l.Guard(handler)
	if l.Around != nil {
		handler = l.Around(handler)
	}
	requests, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	// Server.Shutdown loses sight of WebSockets, and waits for connections that a browser opened and never used.
	var running atomic.Int64
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			running.Add(1)
			defer running.Add(-1)
			handler.ServeHTTP(w, r)
		}),
		TLSConfig: l.tls, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		BaseContext: func(net.Listener) context.Context { return requests },
	}
	failed := make(chan error, 1)
	go func() {
		if l.tls != nil {
			failed <- server.ServeTLS(l, "", "")
		} else {
			failed <- server.Serve(l)
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	go func() { _ = server.Shutdown(requests) }()
	drain(&running)
	cancel()
	drain(&running)
	_ = server.Close()
	return nil
}

// drain waits until no request runs, or the grace is over. The pause after the last one lets its reply leave the buffer.
func drain(running *atomic.Int64) {
	end := time.Now().Add(grace)
	for time.Now().Before(end) {
		idle := running.Load() == 0
		time.Sleep(20 * time.Millisecond)
		if idle {
			return
		}
	}
}
