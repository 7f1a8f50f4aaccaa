package cli_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rogpeppe/go-internal/testscript"

	"jobsift/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"jobsift": func() { os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

var commands = map[string]func(*testscript.TestScript, bool, []string){
	// "save NAME FIELD" sets a variable to a field of the JSON that was last printed.
	"save": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv(args[0], gjson.Get(ts.ReadFile("stdout"), args[1]).String())
	},
}

// TestScripts runs testdata/*.txtar, each with a home folder and a store of its own.
func TestScripts(t *testing.T) {
	// No script can reach a real source: every request goes to this server, which knows none.
	nowhere := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nowhere.Close)
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: commands, Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
		env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, "config"))
		env.Setenv("JOBSIFT_DB", filepath.Join(env.WorkDir, "store.db"))
		env.Setenv("JOBSIFT_SOURCES_ENDPOINT", nowhere.URL)
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}
