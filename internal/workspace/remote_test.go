package workspace_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/workspace"
	"jobsift/mcp"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func codeOf(err error) job.Code {
	if err == nil {
		return ""
	}
	return job.AsError(err).Code
}

// serve puts a handler on loopback, behind the token "secret".
func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer secret" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestARemoteFolderAnswersAsTheLocalOne(t *testing.T) {
	ctx, root := t.Context(), t.TempDir()
	a, err := app.Open(ctx, config.Config{DB: filepath.Join(t.TempDir(), "store.db"), Files: config.Files{Root: root}})
	check(t, err)
	t.Cleanup(func() { _ = a.Close() })
	url := serve(t, mcp.NewServer(a, []app.Toolset{app.ToolsetFiles, app.ToolsetWrite}, "test").Handler())
	whole, err := workspace.Dial(ctx, url, "secret", "")
	check(t, err)
	check(t, whole.Write(ctx, "other.txt", []byte("not a resume")))
	check(t, whole.Write(ctx, "resumes/big.bin", []byte(strings.Repeat("\x00\xff", workspace.MaxChunk*3/4))))
	for i := range 30 {
		check(t, whole.Write(ctx, fmt.Sprintf("resumes/sub/%d.txt", i), []byte(strings.Repeat("é", i))))
	}
	check(t, whole.Close())

	local, err := workspace.Open(filepath.Join(root, "resumes"))
	check(t, err)
	t.Cleanup(func() { _ = local.Close() })
	remote, err := workspace.Dial(ctx, url, "secret", local.Location())
	check(t, err)
	t.Cleanup(func() { _ = remote.Close() })
	if remote.Location() != url+"/mcp#resumes" {
		t.Errorf("the location is %s", remote.Location())
	}
	for dir, files := range map[string]int{".": 31, "sub/1.txt": 1, "gone": 0, "..": 0} {
		near, nearErr := local.List(ctx, dir)
		if far, farErr := remote.List(ctx, dir); !slices.Equal(near, far) || len(far) != files || codeOf(nearErr) != codeOf(farErr) {
			t.Errorf("listing %s: %v and %v here, %v and %v there", dir, near, nearErr, far, farErr)
		}
	}
	for _, name := range []string{"big.bin", "sub/0.txt", "sub/1.txt", "sub", "gone", ".env", "../other.txt"} {
		near, nearErr := local.Read(ctx, name)
		if far, farErr := remote.Read(ctx, name); !slices.Equal(near, far) || codeOf(nearErr) != codeOf(farErr) {
			t.Errorf("reading %s: %d bytes and %v here, %d and %v there", name, len(near), nearErr, len(far), farErr)
		}
		if nearErr, farErr := local.Write(ctx, name, near), remote.Write(ctx, name, near); codeOf(nearErr) != codeOf(farErr) {
			t.Errorf("writing %s: %v here, %v there", name, nearErr, farErr)
		}
	}
	for _, c := range []struct {
		name, url, token, dir string
		want                  job.Code
	}{
		{"a name below the server's root", url, "secret", "resumes", ""},
		{"a wrong token", url, "wrong", root, job.PermissionDenied},
		{"a folder that is not served", url, "secret", t.TempDir(), job.PermissionDenied},
		{"no URL", "localhost", "secret", root, job.InvalidArgument},
		{"a server of something else", serve(t, http.NotFoundHandler()), "secret", root, job.SourceUnavailable},
		{"a redirect, which would carry the token", serve(t, http.RedirectHandler(url, http.StatusTemporaryRedirect)), "secret", root, job.SourceUnavailable},
	} {
		other, err := workspace.Dial(ctx, c.url, c.token, c.dir)
		if codeOf(err) != c.want {
			t.Errorf("%s: %v", c.name, err)
		} else if err == nil {
			check(t, other.Close())
		}
	}
}

func TestAServerThatAnswersBadlyGivesCodedErrors(t *testing.T) {
	server, size := sdk.NewServer(&sdk.Implementation{Name: "other"}, nil), 0
	for tool, answer := range map[string]func() string{
		"list_files": func() string { return `{"path":"."}` },
		"read_file":  func() string { size++; return fmt.Sprintf(`{"size":%d,"content":"YQ==","next_offset":1}`, size) },
		"write_file": func() string { return "no JSON" },
	} {
		server.AddTool(&sdk.Tool{Name: tool, InputSchema: map[string]string{"type": "object"}}, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: answer()}}}, nil
		})
	}
	remote, err := workspace.Dial(t.Context(), serve(t, sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil)), "secret", "")
	check(t, err)
	t.Cleanup(func() { _ = remote.Close() })
	if _, err := remote.Read(t.Context(), "growing.txt"); codeOf(err) != job.Busy {
		t.Errorf("a file that changes between its parts: %v", err)
	}
	if err := remote.Write(t.Context(), "a.txt", nil); codeOf(err) != job.SourceUnavailable || !strings.Contains(err.Error(), "no JSON") {
		t.Errorf("an answer of another shape: %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := remote.List(stopped, "."); codeOf(err) != job.Canceled {
		t.Errorf("a caller who has left: %v", err)
	}
}
