package listen

import (
	"context"
	"net/http"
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
