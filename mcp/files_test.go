package mcp_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
)

func TestFileTools(t *testing.T) {
	a := newApp(t)
	put(t, a.Config.Files.Root, "sub/josé a.txt", "Café São Paulo\nKnows C++ and c++ tools")
	put(t, a.Config.Files.Root, "long.txt", strings.Repeat("some words ", 1000))
	put(t, a.Config.Files.Root, "photo.png", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x02")
	c := connect(t, a, app.ToolsetFiles, app.ToolsetWrite)
	for _, step := range [][]string{
		{"list_files", `{"pattern":"*.TXT","limit":1}`, `"total":2`, `"next_cursor"`},
		{"list_files", `{"pattern":"["}`, `invalid_argument`},
		{"list_files", `{"path":".."}`, `permission_denied`},
		{"search_in_file", `{"path":"sub/josé a.txt","query":"c++"}`, `"offset":21,"length":3,"line":2`, `"total":2`},
		{"search_in_file", `{"path":"sub/josé a.txt","query":"c++","case_sensitive":true}`, `"total":1`},
		{"search_in_file", `{"path":"long.txt","query":" "}`, `invalid_argument`},
		{"read_file", `{"path":"sub/josé a.txt","offset":21,"length":3}`, `"content":"C++"`, `"next_offset":24`},
		{"read_file", `{"path":"long.txt"}`, `"next_offset":8000`},
		{"read_file", `{"path":"long.txt","offset":99999}`, `invalid_argument`},
		{"read_file", `{"path":"long.txt","length":99999}`, `too_large`},
		{"read_file", `{"path":"photo.png"}`, `unsupported_format`},
		{"read_file", `{"path":"gone.txt"}`, `not_found`},
		{"batch_process", `{"operation":"search","query":"paulo","paths":["../x","sub/josé a.txt","long.txt"]}`, `permission_denied`, `"total_matches":0`, `"succeeded":2,"failed":1`},
		{"batch_process", `{"operation":"metadata","paths":["photo.png"]}`, `"size":26`, `"succeeded":1`},
		{"batch_process", `{"operation":"read","paths":["long.txt","long.txt"]}`, `"next_offset":4000`},
		{"batch_process", `{"operation":"read","paths":[]}`, `invalid_argument`},
		{"write_file", `{"path":"out/é.txt","content":"é"}`, `"bytes_written":2`},
		{"write_file", `{"path":"b","content":"!","encoding":"base64"}`, `invalid_argument`},
	} {
		c.expect(step[0], step[1], step[2:]...)
	}
	for uri, want := range map[string]string{
		"resume://index": `"uri":"resume://out%2F%C3%A9.txt"`, "resume://out%2F%C3%A9.txt": "é", "resume://sub/josé a.txt": "São Paulo",
		"resume://gone.txt": "not_found", "resume://..%2Fx": "permission_denied",
	} {
		result, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: uri})
		got := fmt.Sprint(err)
		if err == nil {
			got = result.Contents[0].Text
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s", uri, got)
		}
	}
	listed, err := c.ListResources(t.Context(), nil)
	if check(t, err); len(listed.Resources) != 5 {
		t.Errorf("%d resources, want the index and four files", len(listed.Resources))
	}
}

func TestWatchReportsEachChangeOnceAcrossRestarts(t *testing.T) {
	a := newApp(t)
	root := a.Config.Files.Root
	put(t, root, "in/changed.txt", "a")
	put(t, root, "in/gone.txt", "a")
	connect(t, a, app.ToolsetFiles).expect("watch_directory", `{"watch_id":"w","path":"in"}`, `"baseline":true,"files":2,"new":[]`)
	put(t, root, "in/changed.txt", "ab")
	check(t, os.Remove(filepath.Join(root, "in", "gone.txt")))
	for i := range 24 {
		put(t, root, fmt.Sprintf("in/new%02d.txt", i), "a")
	}
	restarted, err := app.Open(t.Context(), a.Config)
	check(t, err)
	t.Cleanup(func() { _ = restarted.Close() })
	c := connect(t, restarted, app.ToolsetFiles)
	c.expect("watch_directory", `{"watch_id":"w"}`, `"modified":["in/changed.txt"],"deleted":["in/gone.txt"],"pending":1`)
	c.expect("watch_directory", `{"watch_id":"w"}`, `"new":["in/new23.txt"],"modified":[],"deleted":[],"pending":0`)
	c.expect("watch_directory", `{"watch_id":"w","path":"."}`, `invalid_argument`)
	c.expect("watch_directory", `{"watch_id":"w","path":".","reset":true}`, `"baseline":true`)
}

func jobsift(t *testing.T, args ...string) *exec.Cmd {
	program, err := os.Executable()
	check(t, err)
	home := t.TempDir()
	cmd := exec.Command(program, append(args, "--db", filepath.Join(home, "store.db"))...)
	cmd.Env = append(os.Environ(), asJobsift+"=1", "JOBSIFT_TOKEN=secret", "XDG_CONFIG_HOME="+home)
	return cmd
}

func TestServerProcessOverHTTP(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "resumes")
	put(t, root, "other.txt", "not a resume")
	for i := range 30 {
		put(t, dir, fmt.Sprintf("sub/%d.txt", i), strings.Repeat("Python backend engineer. ", i))
	}
	server := jobsift(t, "mcp", "--http", "--toolsets", "files", "--allow-write")
	server.Env = append(server.Env, "JOBSIFT_ROOT="+root, "JOBSIFT_MCP_ADDR=127.0.0.1:0")
	notes, err := server.StderrPipe()
	check(t, err)
	check(t, server.Start())
	stop := func() { _, _ = server.Process.Kill(), server.Wait() }
	t.Cleanup(stop)
	line, err := bufio.NewReader(notes).ReadString('\n')
	check(t, err)
	url := strings.TrimSpace(strings.TrimPrefix(line, "Serving MCP at "))

	for _, version := range []string{"2025-03-26", "2025-06-18", "2025-11-25"} {
		request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(
			`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"`+version+`","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`))
		request.Header = http.Header{"Authorization": {"Bearer secret"}, "Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		body, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); !strings.Contains(string(body), `"protocolVersion":"`+version) {
			t.Errorf("protocol %s: %s", version, body)
		}
	}
	health, err := http.Get(strings.TrimSuffix(url, "mcp") + "health")
	check(t, err)
	if _ = health.Body.Close(); health.StatusCode != http.StatusOK {
		t.Errorf("/health answers %d", health.StatusCode)
	}

	screen := func(want string, succeeds bool, flags ...string) {
		t.Helper()
		out, err := jobsift(t, append([]string{"screen", "python backend engineer", "--resumes", dir, "--json", "--mcp-url", url}, flags...)...).CombinedOutput()
		if succeeds != (err == nil) || !strings.Contains(string(out), want) {
			t.Errorf("screen %v: %v: %.600s", flags, err, out)
		}
	}
	screen(`"file": "sub/`, true, "--require-mcp")
	store := filepath.Join(t.TempDir(), "store.db")
	for _, args := range [][]string{{"screen", "python", "--resumes", "resumes"}, {"review", "done", "--resumes", "resumes"}} {
		step := jobsift(t, args...)
		step.Args[len(step.Args)-1], step.Env = store, append(step.Env, "JOBSIFT_MCP_URL="+url)
		if out, err := step.CombinedOutput(); err != nil {
			t.Fatalf("%v, by a name that only the server knows: %v: %.600s", args, err, out)
		}
	}
	if logs, _ := filepath.Glob(filepath.Join(dir, "review-log-*.json")); len(logs) != 1 {
		t.Errorf("the server wrote the decision logs %v", logs)
	}
	stop()
	screen("using the local folder", true)
	screen("jobsift mcp --http", false, "--require-mcp")
	if out, err := jobsift(t, "screen", "python", "--resumes", dir, "--mcp-url", url, "--local-fs").CombinedOutput(); err != nil || strings.Contains(string(out), "unavailable") {
		t.Errorf("--local-fs tried the server: %v: %.600s", err, out)
	}
}
