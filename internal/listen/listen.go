// Package listen holds what every HTTP server of jobsift needs: a bind that is loopback unless there
// is a token, the Host, Origin and token checks, and a clean stop.
package listen

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/job"
)

// Listener is a bound address and the token that its clients must show.
type Listener struct {
	net.Listener
	token    string
	loopback bool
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
	if !isLoopback(host) && token == "" {
		return nil, job.Errorf(job.PermissionDenied, "%s can be reached from other machines, and no token is set", addr).
			WithHint("Set JOBSIFT_TOKEN to a long random secret, or listen on 127.0.0.1:%s.", port)
	}
	if strings.EqualFold(host, "localhost") {
		addr = "127.0.0.1:" + port // a resolver could say otherwise
	}
	bound, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, job.Errorf(job.Busy, "cannot listen on %s: %w", addr, errors.Unwrap(err)).WithHint("Stop the program that uses the port, or choose another; port 0 takes any free one.")
	}
	return &Listener{bound, token, isLoopback(host)}, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// URL is the server's address for a client on this machine, without a final slash.
func (l *Listener) URL() string {
	if address, ok := l.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return "http://127.0.0.1:" + strconv.Itoa(address.Port)
	}
	return "http://" + l.Addr().String()
}

// Serve answers requests behind the Host and Origin checks until ctx ends, which also ends the requests' contexts.
// It asks for no token: wrap the routes that need one in RequireToken.
func (l *Listener) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler: l.Guard(handler), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close()
	}
	return nil
}
