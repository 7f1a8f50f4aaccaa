package cli_test

import (
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"jobsift/internal/llm/llmtest"
)

// TestModelScripts runs testdata/model/*.txtar, each against a fake endpoint of its own.
// "requests N" checks how many it got since the last check; "misbehave QUIRK" breaks it.
func TestModelScripts(t *testing.T) {
	server := func(ts *testscript.TestScript) *llmtest.Server { return ts.Value("server").(*llmtest.Server) }
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "model"),
		Setup: func(env *testscript.Env) error {
			endpoint := llmtest.New(t, llmtest.Ranker)
			env.Values["server"] = endpoint
			env.Vars = append(env.Vars, "HOME="+env.WorkDir, "XDG_CONFIG_HOME="+env.WorkDir, "JOBSIFT_DB="+filepath.Join(env.WorkDir, "store.db"),
				"GORACE=atexit_sleep_ms=0", "OPENAI_BASE_URL="+endpoint.URL, "OPENAI_API_KEY="+llmtest.Key, "JOBSIFT_MODEL=fake-chat", "JOBSIFT_EMBEDDING_MODEL=fake-embedding")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"requests": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(len(server(ts).Take())); got != args[0] {
					ts.Fatalf("the endpoint got %s requests", got)
				}
			},
			"misbehave": func(ts *testscript.TestScript, _ bool, args []string) { server(ts).Misbehave(llmtest.Quirk(args[0])) },
		},
	})
}
