package workspace

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"time"

	"jobsift/internal/message"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	callWithin  = 30 * time.Second
	probeWithin = 10 * time.Second
)

// Remote is a folder that `jobsift mcp --http` serves.
type Remote struct {
	session  *sdk.ClientSession
	endpoint string
	// base is the folder's path below the server's root.
	base string
}

// Dial connects to an MCP server and finds dir on it: the same folder as here if the server's root
// holds that, else the folder of that name below its root.
func Dial(ctx context.Context, endpoint, token, dir string) (*Remote, error) {
	address, err := url.Parse(endpoint)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, job.Errorf(job.InvalidArgument, "the MCP server's URL is not an http or https address").WithHint("Write it like http://127.0.0.1:8765/mcp.")
	}
	if address.Path == "" || address.Path == "/" {
		address.Path = "/mcp"
	}
	r := &Remote{endpoint: address.Redacted()}
	client := &http.Client{
		Transport: bearer(token), Timeout: callWithin,
		// A redirect would carry the token to an address that the owner never named.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	probe, cancel := context.WithTimeout(ctx, probeWithin)
	defer cancel()
	r.session, err = sdk.NewClient(&sdk.Implementation{Name: "jobsift", Version: "1"}, &sdk.ClientOptions{Capabilities: &sdk.ClientCapabilities{}}).
		Connect(probe, &sdk.StreamableClientTransport{Endpoint: address.String(), HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}, nil)
	if err != nil {
		return nil, r.unavailable(ctx, err)
	}
	if err := r.locate(ctx, cmp.Or(dir, ".")); err != nil {
		_ = r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Remote) locate(ctx context.Context, dir string) error {
	var found listing
	err := r.call(ctx, "list_files", request{Path: spellings(dir)[len(spellings(dir))-1]}, &found)
	if err != nil && filepath.IsLocal(dir) {
		err = r.call(ctx, "list_files", request{Path: filepath.ToSlash(dir)}, &found)
	}
	if err != nil {
		return job.Errorf(job.AsError(err).Code, "%s does not serve %s: %w", r.endpoint, dir, err).
			WithHint("Start the server with %s and a %s that holds the folder.", message.Setting("toolsets", "files"), message.Setting("files.root", ""))
	}
	r.base = found.Path
	return nil
}

// Location is the server's URL, with the folder below its root as the fragment.
func (r *Remote) Location() string { return strings.TrimSuffix(r.endpoint+"#"+r.base, "#.") }

// Close ends the session.
func (r *Remote) Close() error { return r.session.Close() }

// request holds the arguments of the three tools that a Remote calls.
type request struct {
	Path     string  `json:"path"`
	Cursor   string  `json:"cursor,omitempty"`
	Encoding string  `json:"encoding,omitempty"`
	Offset   int     `json:"offset,omitempty"`
	Length   int     `json:"length,omitempty"`
	Content  *string `json:"content,omitempty"`
}

type listing struct {
	Path       string  `json:"path"`
	Files      []Entry `json:"files"`
	NextCursor string  `json:"next_cursor"`
}

// List implements Files.
func (r *Remote) List(ctx context.Context, dir string) ([]Entry, error) {
	dir, err := r.resolve(dir)
	if err != nil {
		return nil, err
	}
	entries := []Entry{}
	for cursor := ""; len(entries) <= MaxEntries; {
		var page listing
		if err := r.call(ctx, "list_files", request{Path: dir, Cursor: cursor}, &page); err != nil {
			return nil, err
		}
		for _, entry := range page.Files {
			entry.Path = strings.TrimPrefix(entry.Path, r.base+"/")
			entries = append(entries, entry)
		}
		cursor = page.NextCursor
		if cursor == "" || len(page.Files) == 0 {
			return entries, nil
		}
	}
	return nil, r.unavailable(ctx, errors.New("its listing has no end"))
}

// Read implements Files.
func (r *Remote) Read(ctx context.Context, name string) ([]byte, error) {
	name, err := r.resolve(name)
	if err != nil {
		return nil, err
	}
	var first Entry
	for data := []byte{}; len(data) <= MaxRead; {
		var part struct {
			Entry
			Content    []byte `json:"content"`
			NextOffset int    `json:"next_offset"`
		}
		if err := r.call(ctx, "read_file", request{Path: name, Encoding: "base64", Offset: len(data), Length: MaxChunk}, &part); err != nil {
			return nil, err
		}
		first = cmp.Or(first, part.Entry)
		if first != part.Entry {
			return nil, job.Errorf(job.Busy, "%s changed while it was read", quoted(name)).WithHint("Try again.")
		}
		data = append(data, part.Content...)
		if part.NextOffset == 0 || len(part.Content) == 0 {
			return data, nil
		}
	}
	return nil, r.unavailable(ctx, errors.New("its file has no end"))
}

// Write implements Files. The server must have been started with --allow-write.
func (r *Remote) Write(ctx context.Context, name string, data []byte) error {
	name, err := r.resolve(name)
	if err = cmp.Or(err, checkWriteSize(data)); err != nil {
		return err
	}
	content := base64.StdEncoding.EncodeToString(data)
	return r.call(ctx, "write_file", request{Path: name, Encoding: "base64", Content: &content}, &struct{}{})
}

// resolve keeps a path inside base, which the server does not know of.
func (r *Remote) resolve(name string) (string, error) {
	if !filepath.IsLocal(cmp.Or(name, ".")) {
		return "", escapeError(name)
	}
	return path.Join(r.base, filepath.ToSlash(name)), nil
}

func (r *Remote) call(ctx context.Context, tool string, arguments request, into any) error {
	timed, cancel := context.WithTimeout(ctx, callWithin)
	defer cancel()
	result, err := r.session.CallTool(timed, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		return r.unavailable(ctx, err)
	}
	var body []byte
	for _, content := range result.Content {
		if text, ok := content.(*sdk.TextContent); ok {
			body = append(body, text.Text...)
		}
	}
	var failure struct{ Error *job.Error }
	if result.IsError && json.Unmarshal(body, &failure) == nil && failure.Error != nil {
		return failure.Error
	}
	if result.IsError || json.Unmarshal(body, into) != nil {
		return r.unavailable(ctx, errors.New(tool+" answered "+sanitize.Printable(words.Clip(string(body), 200))))
	}
	return nil
}

func (r *Remote) unavailable(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	if errors.Is(err, errToken) {
		return job.Errorf(job.PermissionDenied, "the MCP server at %s %w", r.endpoint, errToken).
			WithHint("Set %s to the token that the server was started with.", message.Setting("token", ""))
	}
	code := job.SourceUnavailable
	if errors.Is(err, context.DeadlineExceeded) {
		code = job.Timeout
	}
	return job.Errorf(code, "the MCP server at %s is unavailable: %w", r.endpoint, err).
		WithHint("Start it with %s, or pass %s.", message.Do("serve_files"), message.Argument("local_fs", "")).WithRetry()
}

var errToken = errors.New("asks for another token")

// bearer adds the token, if there is one, to every request.
type bearer string

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	if b != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+string(b))
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && response.StatusCode == http.StatusUnauthorized {
		_ = response.Body.Close()
		return nil, errToken
	}
	return response, err
}
