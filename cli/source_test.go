package cli_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"jobsift/cli"
	"jobsift/internal/source/sourcetest"
)

// TestSourceScripts runs testdata/sources/*.txtar, each with a server at $BOARDS that stands in for every source.
// "boards N" makes it list N jobs, "boards fail" answer 404, and "boards off" stop.
func TestSourceScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/sources",
		Setup: func(env *testscript.Env) error {
			server := sourcetest.New(t, sourcetest.Jobs(3)...)
			env.Values["boards"] = server
			env.Setenv("BOARDS", server.URL)
			env.Setenv("JOBSIFT_SOURCES_ENDPOINT", server.URL)
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
			env.Setenv("JOBSIFT_DB", filepath.Join(env.WorkDir, "store.db"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"boards": func(ts *testscript.TestScript, _ bool, args []string) {
			switch server := ts.Value("boards").(*sourcetest.Server); args[0] {
			case "off":
				server.Close()
			case "fail":
				server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
					http.NotFound(w, r)
					return true
				})
			default:
				n, err := strconv.Atoi(args[0])
				ts.Check(err)
				server.Intercept(nil)
				server.List(sourcetest.Jobs(n)...)
			}
		}},
	})
}

func TestSyncEveryOutlastsAFailureAndEndsWellWhenStopped(t *testing.T) {
	server := sourcetest.New(t, sourcetest.Jobs(1)...)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("JOBSIFT_DB", filepath.Join(t.TempDir(), "store.db"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	asked := make(chan struct{}, 2)
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if asked <- (struct{}{}); len(asked) == cap(asked) {
			stop()
		}
		http.NotFound(w, r)
		return true
	})
	var said bytes.Buffer
	cli.Main(ctx, []string{"source", "add", "ashby:northwind", "--endpoint", server.URL}, nil, io.Discard, io.Discard)
	if status := cli.Main(ctx, []string{"sync", "--every", "1s"}, nil, io.Discard, &said); status != 0 || len(asked) != 2 || !strings.Contains(said.String(), "The next sync is at") {
		t.Errorf("status %d after %d syncs: %s", status, len(asked), &said)
	}
}
