package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"jobsift/internal/app/catalog"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/sync/errgroup"

	"jobsift/internal/app"
)

const engineer = `{"target_titles": ["Software Engineer", "Data Engineer"], "skills": ["Go", "Python", "SQL"]}`

// serve starts `jobsift serve` on a free port. stop ends it as Ctrl-C would, and gives its log.
func (h *home) serve(args ...string) (url string, stop func() string) {
	cmd := h.command(append([]string{"serve", "--addr", "127.0.0.1:0", "--json"}, args...)...)
	cmd.Env = append(cmd.Env, "JOBSIFT_TOKEN=sesame")
	return h.start(cmd)
}

func (h *home) start(cmd *exec.Cmd) (url string, stop func() string) {
	var log bytes.Buffer
	cmd.Stderr = &log
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	stop = sync.OnceValue(func() string {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		if err := cmd.Wait(); err != nil && runtime.GOOS != "windows" {
			h.t.Errorf("serve: %v\n%s", err, &log)
		}
		return log.String()
	})
	h.t.Cleanup(func() { stop() })
	var first struct{ URL string }
	if err := json.NewDecoder(stdout).Decode(&first); err != nil || first.URL == "" {
		h.t.Fatalf("serve did not start: %v\n%s", err, stop())
	}
	return first.URL, stop
}

// request fails unless the answer is 200.
func request(client *http.Client, method, url, body string) error {
	r, _ := http.NewRequest(method, url, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer sesame")
	response, err := client.Do(r)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	reply, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s: %s", method, url, response.Status, reply)
	}
	return err
}

func TestTheCommandLineAnMCPServerAndServeWriteAtOnce(t *testing.T) {
	t.Parallel()
	const each = 12
	h := newHome(t)
	h.run("import", h.postings("first.jsonl", 0, 200))
	h.run("profile", "set", h.write("me.json", engineer))
	ids := strings.Fields(h.query("SELECT group_concat(id, ' ') FROM jobs"))
	url, stop := h.serve("--toolsets", "track,setup")
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).
		Connect(t.Context(), &sdk.CommandTransport{Command: h.command("mcp", "--toolsets", "track,setup")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = session.Close() }()
	command := func(args ...string) error {
		if out, err := h.command(args...).CombinedOutput(); err != nil {
			return fmt.Errorf("jobsift %s: %w: %s", args[0], err, out)
		}
		return nil
	}
	tools := map[string]func(name, arguments string) error{
		"rest": func(name, arguments string) error {
			return request(http.DefaultClient, http.MethodPost, url+"/tools/"+name, arguments)
		},
		"mcp": func(name, arguments string) error {
			result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
			if err == nil && result.IsError {
				err = fmt.Errorf("%s over MCP: %s", name, result.Content[0].(*sdk.TextContent).Text)
			}
			return err
		},
	}

	var writers errgroup.Group
	more := h.postings("more.jsonl", 200, 2000)
	writers.Go(func() error { return command("import", more) })
	write := func(step func(id string) error) {
		own := ids[:each]
		ids = ids[each:]
		writers.Go(func() (err error) {
			for i := 0; err == nil && i < each; i++ {
				err = step(own[i])
			}
			return err
		})
	}
	write(func(id string) error { return command("label", id, "yes") })
	for surface, call := range tools {
		write(func(id string) error { return call("label_job", `{"job_id": "`+id+`", "grade": "yes"}`) })
		write(func(id string) error { return call("track_job", `{"job_id": "`+id+`", "stage": "applied"}`) })
		write(func(id string) error {
			return call("add_posting", `{"title": "Cook", "company": "Diner `+surface+id+`", "text": "We need a cook at `+id+`."}`)
		})
	}
	if err := writers.Wait(); err != nil {
		t.Fatal(err)
	}
	stop()
	got := h.query("SELECT json_array((SELECT count(*) FROM labels), (SELECT count(*) FROM applications), (SELECT count(*) FROM postings))")
	if want := fmt.Sprintf("[%d,%d,%d]", 3*each, 2*each, 2000+2*each); got != want {
		t.Errorf("labels, applications and postings are %s, want %s", got, want)
	}
	h.run("doctor")
}

func TestTheTypeScriptClientListsAndCallsTheTools(t *testing.T) {
	t.Parallel()
	folder, _ := filepath.Abs(filepath.Join("..", "..", "..", "tools", "tsclient"))
	node, missing := exec.LookPath("node")
	if _, err := os.Stat(filepath.Join(folder, "node_modules", "@modelcontextprotocol", "sdk")); err != nil || missing != nil {
		t.Skip("needs Node.js and the official client: run `npm ci` in tools/tsclient")
	}
	h := newHome(t, "JOBSIFT_TOKEN=sesame")
	h.run("import", h.postings("jobs.jsonl", 0, 200))
	h.run("profile", "set", h.write("me.json", engineer))
	url, _ := h.serve()
	var want strings.Builder
	for _, op := range catalog.Offered(app.Caller{Toolsets: []app.Toolset{app.ToolsetJobs}}) {
		want.WriteString(op.Name + "\n")
	}
	for _, transport := range [][]string{{"stdio", binary, "mcp"}, {"http", url + "/mcp"}} {
		var stderr bytes.Buffer
		cmd := exec.Command(node, append([]string{filepath.Join(folder, "client.js")}, transport...)...)
		cmd.Env, cmd.Stderr = h.env, &stderr
		if called, err := cmd.Output(); err != nil || string(called) != want.String() {
			t.Errorf("over %s: %v\n%s%s", transport[0], err, called, &stderr)
		}
	}
}

// The suite's other scenarios need its own sample tools, or capabilities that jobsift does not claim.
func TestTheOfficialConformanceSuite(t *testing.T) {
	t.Parallel()
	suite, _ := filepath.Abs(filepath.Join("..", "..", "..", "tools", "tsclient", "node_modules", ".bin", "conformance"))
	if _, err := os.Stat(suite); err != nil {
		t.Skip("needs Node.js and the suite: run `npm ci` in tools/tsclient")
	}
	h := newHome(t)
	cmd := h.command("--sample", "serve", "--addr", "127.0.0.1:0", "--json")
	url, _ := h.start(cmd)
	for _, scenario := range []string{
		"server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "server-sse-multiple-streams", "dns-rebinding-protection",
	} {
		run := exec.Command(suite, "server", "--url", url+"/mcp", "--scenario", scenario)
		run.Dir = h.dir
		if out, err := run.CombinedOutput(); err != nil || !bytes.Contains(out, []byte(" 0 failed")) {
			t.Errorf("%s: %v\n%s", scenario, err, out)
		}
	}
}
