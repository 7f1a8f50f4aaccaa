package e2e_test

import (
	"bytes"
	"cmp"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const (
	llamaKey     = "the-servers-own-key"
	llamaPosting = `{"id":"one","title":"Backend Engineer","company":"Northwind","description":"Requirements\n- Go and PostgreSQL"}`
	llamaResume  = "Sam Example\nBackend Engineer\n\nExperience\nBackend Engineer, Contoso, 2020 - 2026\n- Built services in Go and PostgreSQL\n"
)

// llamaServer starts the real llama-server on loopback, and gives its address.
func llamaServer(t *testing.T, h *home, model tinyModel, args ...string) string {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	_ = free.Close()
	var log bytes.Buffer
	usual := []string{"--model", h.write("tiny.gguf", string(model.gguf())), "--port", port, "--api-key", llamaKey, "--jinja", "--parallel", "1", "--threads", "1"}
	cmd := exec.CommandContext(t.Context(), "llama-server", append(usual, args...)...)
	cmd.Stdout = &log
	cmd.Stderr = &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait()
		if t.Failed() {
			t.Logf("llama-server said:\n%s", log.Bytes()[max(0, log.Len()-2500):])
		}
	})
	url := "http://127.0.0.1:" + port
	for deadline := time.Now().Add(30 * time.Second); request(http.DefaultClient, http.MethodGet, url+"/health", "") != nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("llama-server did not start")
		}
	}
	return url + "/v1"
}

// TestLlamaServer proves schemas, tool calls, limits and errors against a real server. It says nothing of any model's quality.
func TestLlamaServer(t *testing.T) {
	if _, err := exec.LookPath("llama-server"); err != nil {
		t.Skip("needs llama-server, of llama.cpp")
	}
	for name, c := range map[string]struct {
		server  []string
		key     string
		command string
		// want gives a pattern for each of some paths in the command's JSON.
		want map[string]string
	}{
		"staged ranking follows two schemas": {command: "rank --mode staged", want: map[string]string{
			"mode_used": "staged", "results.0.model.score": "^77$", "results.0.model.reasons.0.quote": "PostgreSQL", "stages.@reverse.0.token_source": "reported",
		}},
		"the agent calls a tool and reads its result": {command: "rank --mode agent", want: map[string]string{
			"mode_used": "agent", "results.0.model.score": "^77$", "stages.@reverse.0.requests": "^2$",
		}},
		"screening": {command: "screen one --resumes resumes --mode staged", want: map[string]string{"results.0": "Knows Go"}},
		"doctor":    {command: "doctor --model", want: map[string]string{`checks.#(name=="model").detail`: "answers in JSON"}},
		"embeddings, of texts longer than a batch": {
			server: []string{"--embeddings", "--pooling", "mean", "--ubatch-size", "128"}, command: "rank --semantic",
			want: map[string]string{"stages.@reverse.0.name": "semantic", "stages.@reverse.0.requests": "^[1-9]", "warnings": "^$"},
		},
		"a server without embeddings": {command: "rank --semantic", want: map[string]string{"results.0.title": "Backend", "warnings": "embeddings"}},
		"a context that is too small": {server: []string{"--ctx-size", "256"}, command: "rank --mode staged", want: map[string]string{
			"mode_used": "deterministic", "fallback_reason": "context", "results.0.title": "Backend",
		}},
		"a wrong key": {key: "another", command: "rank --mode agent", want: map[string]string{"mode_used": "deterministic", "fallback_reason": "401"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.run("import", h.write("jobs.jsonl", llamaPosting))
			h.run("profile", "set", h.write("me.json", `{"target_titles":["Backend Engineer"],"skills":["Go"]}`))
			if err := os.Mkdir(filepath.Join(h.dir, "resumes"), 0o700); err != nil {
				t.Fatal(err)
			}
			h.write(filepath.Join("resumes", "sam.txt"), llamaResume)
			id := h.query("SELECT id FROM jobs")
			judgement := `{"id":"` + id + `","score":77,"reasons":[{"text":"Fits","quote":"Go and PostgreSQL"}],"concerns":[]}`
			model := tinyModel{
				answers: []string{
					toolCall("rank_jobs", `{"limit": 1}`), `{"sum":5}`, `{"strong":["` + id + `"],"possible":[],"no":[]}`, judgement,
					`{"score":66,"reason":"Knows Go"}`,
				},
				afterTool: toolCall("submit_rankings", `{"rankings":[`+judgement+`]}`),
			}
			h.env = append(h.env, "OPENAI_BASE_URL="+llamaServer(t, h, model, c.server...), "OPENAI_API_KEY="+cmp.Or(c.key, llamaKey),
				"JOBSIFT_MODEL=tiny")
			if strings.Contains(c.command, "--semantic") {
				h.env = append(h.env, "JOBSIFT_EMBEDDING_MODEL=tiny")
			}
			printed := h.run(strings.Fields(c.command + " --json")...)
			for path, pattern := range c.want {
				if got := gjson.Get(printed, path).String(); !regexp.MustCompile(pattern).MatchString(got) {
					t.Errorf("%s is %q, want %s\n%s", path, got, pattern, gjson.Get(printed, "[fallback_reason,warnings]"))
				}
			}
		})
	}
}
