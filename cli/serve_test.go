package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/cli"
	"jobsift/internal/config"
	"jobsift/internal/job"
)

// isolate gives the test a store and settings of its own, and the folder that holds them.
func isolate(t *testing.T, token string) string {
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("JOBSIFT_DB", filepath.Join(dir, "store.db"))
	t.Setenv("JOBSIFT_TOKEN", token)
	t.Setenv("JOBSIFT_PASSWORD", "")
	return dir
}

// serving runs a command that serves until stop is called or the test ends, and gives its URL.
func serving(t *testing.T, args ...string) (url string, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() { status <- cli.Main(ctx, append(args, "--json"), strings.NewReader(""), stdout, io.Discard) }()
	stop = sync.OnceFunc(func() {
		if cancel(); <-status != 0 {
			t.Error("the server did not stop cleanly")
		}
	})
	t.Cleanup(stop)
	var first struct {
		URL   string
		Error job.Error
	}
	if err := json.NewDecoder(printed).Decode(&first); err != nil || first.URL == "" {
		t.Fatal(err, first.Error)
	}
	return first.URL, stop
}

func printedJSON(t *testing.T, args ...string) (int, []byte) {
	var stdout bytes.Buffer
	status := cli.Main(t.Context(), append(args, "--json"), strings.NewReader(""), &stdout, io.Discard)
	return status, stdout.Bytes()
}

// fetch sends "METHOD URL" with headers as "Name: value".
func fetch(t *testing.T, client *http.Client, line, body string, headers ...string) (status int, reply []byte, requestID string) {
	t.Helper()
	method, url, _ := strings.Cut(line, " ")
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := client.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	reply, _ = io.ReadAll(response.Body)
	return response.StatusCode, reply, response.Header.Get("X-Request-Id")
}

func connectMCP(t *testing.T, url string) (*sdk.ClientSession, error) {
	return sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(),
		&sdk.StreamableClientTransport{Endpoint: url + "/mcp", HTTPClient: withMadeToken}, nil)
}

// withMadeToken is a client that sends the token which the server made.
var withMadeToken = &http.Client{Transport: madeToken{}}

type madeToken struct{}

func (madeToken) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+config.Token.Stored())
	return http.DefaultTransport.RoundTrip(request)
}

func TestEveryServerNeedsASecretButTheSamples(t *testing.T) {
	isolate(t, "")
	url, _ := serving(t, "serve", "--addr", "0")
	agents, _ := serving(t, "mcp", "--http", "127.0.0.1:0")
	sample, _ := serving(t, "--sample", "serve", "--addr", "0")
	for _, c := range []struct {
		client *http.Client
		line   string
		status int
	}{
		{http.DefaultClient, "GET " + url + "/stats", 401},
		{http.DefaultClient, "GET " + url + "/app/settings", 401},
		{http.DefaultClient, "POST " + agents, 401},
		{withMadeToken, "GET " + url + "/stats", 200},
		{withMadeToken, "GET " + url + "/app/settings", 401},
		{http.DefaultClient, "GET " + sample + "/stats", 200},
		{http.DefaultClient, "GET " + sample + "/app/settings", 200},
	} {
		if status, reply, _ := fetch(t, c.client, c.line, ""); status != c.status {
			t.Errorf("%s: status %d, want %d: %.200s", c.line, status, c.status, reply)
		}
	}
	if status, _, _ := fetch(t, withMadeToken, "POST "+agents, "", "Host: site.example"); status != 403 {
		t.Errorf("MCP answered a foreign Host with %d", status)
	}
	for _, secret := range []config.Secret{config.Token, config.Password} {
		first := secret.Stored()
		if info, err := os.Stat(secret.File()); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
			t.Errorf("the %s's file: %v, %v", secret, info, err)
		}
		if _, out := printedJSON(t, string(secret)); len(first) < 26 || !bytes.Contains(out, []byte(first)) {
			t.Errorf("the %s is %q, and is printed as %s", secret, first, out)
		}
		if _, out := printedJSON(t, string(secret), "--renew"); bytes.Contains(out, []byte(first)) {
			t.Errorf("the %s was not renewed", secret)
		}
	}
}

func TestServeRefusesWhatIsUnsafeOrIncomplete(t *testing.T) {
	isolate(t, "")
	for line, want := range map[string]struct {
		status int
		says   string
	}{
		"--sample --addr 0.0.0.0:0":                   {1, "JOBSIFT_TOKEN"},
		"--sample --addr :0":                          {1, "JOBSIFT_TOKEN"},
		"--sample --addr 0 --allow-host jobs.example": {1, "JOBSIFT_TOKEN"},
		"--addr nonsense":                             {1, "HOST:PORT"},
		"--addr 0 --tls-cert a.pem":                   {2, "tls-key"},
		"--addr 0 --tls-cert a.pem --tls-key b.pm":    {1, "TLS certificate"},
		"--addr 0 --toolsets jbos":                    {2, "Did you mean"},
	} {
		if status, out := printedJSON(t, strings.Fields("serve "+line)...); status != want.status || !bytes.Contains(out, []byte(want.says)) {
			t.Errorf("%s: status %d\n%s", line, status, out)
		}
	}
}

func TestServeSpeaksEachMCPRevisionUnderItsOwnRequestIDs(t *testing.T) {
	isolate(t, "sesame")
	url, stop := serving(t, "serve", "--addr", "0", "--allow-host", "jobs.example")
	headers := []string{"Host: jobs.example", "Authorization: Bearer sesame", "Content-Type: application/json", "Accept: application/json, text/event-stream"}
	var ids []string
	for _, revision := range []string{"2025-03-26", "2025-06-18", "2025-11-25"} {
		hello := `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"` + revision + `","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
		if _, reply, _ := fetch(t, http.DefaultClient, "POST "+url+"/mcp", hello, headers...); !bytes.Contains(reply, []byte(`"protocolVersion":"`+revision)) {
			t.Errorf("%s: %s", revision, reply)
		}
		_, reply, id := fetch(t, http.DefaultClient, "POST "+url+"/mcp", `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"corpus_stats"}}`,
			append(headers, "Mcp-Protocol-Version: "+revision)...)
		if ids = append(ids, id); !bytes.Contains(reply, []byte(`request_id":"`+id+`"`)) {
			t.Errorf("%s: request %s got %s", revision, id, reply)
		}
	}
	stop()
	if _, out := printedJSON(t, "sql", "SELECT 'found ' || count(*) FROM audit_log WHERE request_id IN ('"+strings.Join(ids, "','")+"')"); !bytes.Contains(out, []byte("found 3")) {
		t.Errorf("the audit log: %s", out)
	}
}

func TestServeTakesManyMCPClientsOfTheLatestRevision(t *testing.T) {
	isolate(t, "")
	url, _ := serving(t, "serve", "--addr", "0")
	var clients sync.WaitGroup
	for n := range 12 {
		clients.Go(func() {
			session, err := connectMCP(t, url)
			if err != nil {
				t.Error(err)
				return
			}
			defer func() { _ = session.Close() }()
			own := fmt.Sprintf("job%dx", n)
			result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: "explain_match", Arguments: map[string]string{"job_id": own}})
			if revision := session.InitializeResult().ProtocolVersion; err != nil || revision != "2026-07-28" || !strings.Contains(result.Content[0].(*sdk.TextContent).Text, own) {
				t.Errorf("client %d, revision %s: %+v, %v", n, revision, result, err)
			}
		})
	}
	clients.Wait()
}

func TestOpenFindsAPortAndLogsTheBrowserIn(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a browser is a shell script")
	}
	browser := filepath.Join(isolate(t, ""), "browser")
	if err := os.WriteFile(browser, []byte("#!/bin/sh\necho \"$1\" > \"$0.url\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("BROWSER", browser)
	if usual, err := net.Listen("tcp", "127.0.0.1:8766"); err == nil { // else it is taken already
		defer func() { _ = usual.Close() }()
	}
	url, _ := serving(t, "open")
	var opened []byte
	for ; len(opened) == 0; time.Sleep(5 * time.Millisecond) {
		opened, _ = os.ReadFile(browser + ".url")
	}
	if strings.HasSuffix(url, ":8766") || !bytes.HasPrefix(opened, []byte(url+"/")) || bytes.Contains(opened, []byte(config.Password.Stored())) {
		t.Fatalf("serving at %s, opened %s", url, opened)
	}
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar}
	if _, page, _ := fetch(t, client, "GET "+url, "", "Accept: text/html"); !bytes.Contains(page, []byte(`name="password"`)) {
		t.Errorf("before the login: %s", page)
	}
	fetch(t, client, "GET "+strings.TrimSpace(string(opened)), "")
	if status, reply, _ := fetch(t, client, "GET "+url+"/stats", ""); status != http.StatusOK {
		t.Errorf("after the login: %s", reply)
	}
}
