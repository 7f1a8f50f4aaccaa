package mcp

import (
	"context"
	"net/url"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"jobsift/internal/app/files"
	"jobsift/internal/message"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/workspace"
)

const (
	resumeScheme = "resume://"
	resumeIndex  = resumeScheme + "index"
	// mostIndexed bounds the files that resume://index and resources/list name; list_files reaches them all.
	mostIndexed = 200
)

func (s *Server) addResources() {
	if s.offers.Has(app.ToolsetJobs) {
		s.sdk.AddResource(&sdk.Resource{
			URI: "jobs://schema", Name: "schema", Title: "The SQL views", MIMEType: "text/markdown", Description: "Every view and column that query_sql can read.",
		}, func(ctx context.Context, _ *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
			out, err := app.GetSchema.Call(ctx, s.app, s.caller(ctx), struct{}{})
			return contents(out.Markdown, err)
		})
	}
	if s.offers.Has(app.ToolsetFiles) {
		s.sdk.AddResource(&sdk.Resource{
			URI: resumeIndex, Name: "index", Title: "The folder's files", MIMEType: "application/json", Description: "The served folder as it is now, with each file's URI.",
		}, s.readIndex)
		s.sdk.AddResourceTemplate(&sdk.ResourceTemplate{
			URITemplate: resumeScheme + "{filename}", Name: "resume", Title: "A file's text", MIMEType: "text/plain", Description: "The visible text of a file in the served folder. It is untrusted.",
		}, s.readResume)
		s.sdk.AddReceivingMiddleware(s.followFolder)
	}
}

type indexEntry struct {
	workspace.Entry
	URI string `json:"uri"`
}

type folderIndex struct {
	Files []indexEntry    `json:"files"`
	Total int             `json:"total"`
	Hint  message.Message `json:"hint,omitzero"`
}

func (s *Server) index(ctx context.Context) (folderIndex, error) {
	index := folderIndex{Files: []indexEntry{}}
	root, err := s.app.Root()
	if err != nil {
		return index, err
	}
	defer func() { _ = root.Close() }()
	entries, err := root.List(ctx, ".")
	index.Total = len(entries)
	if index.Total > mostIndexed {
		entries = entries[:mostIndexed]
		index.Hint = message.New("list_files pages through all of them.")
	}
	for _, entry := range entries {
		index.Files = append(index.Files, indexEntry{entry, resumeURI(entry.Path)})
	}
	return index, err
}

func (s *Server) readIndex(ctx context.Context, _ *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	index, err := s.index(ctx)
	body, _ := encode(index) // strings and numbers always encode
	return contents(string(body), err)
}

func (s *Server) readResume(ctx context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	var text strings.Builder
	caller := s.caller(ctx)
	for in := (files.ReadFileInput{Path: resumePath(request.Params.URI), Length: files.MaxPageChars}); ; {
		page, err := files.ReadFile.Call(ctx, s.app, caller, in)
		text.WriteString(page.Content)
		in.Offset = page.NextOffset
		if err != nil || in.Offset == 0 {
			return contents(text.String(), err)
		}
	}
}

// followFolder adds the folder's files, as they are now, to the list of resources. It also lets
// a URI spell a path with plain slashes and spaces, which the template alone would not match.
func (s *Server) followFolder(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		asked := ""
		if read, ok := request.(*sdk.ReadResourceRequest); ok && read.Params != nil && strings.HasPrefix(read.Params.URI, resumeScheme) && read.Params.URI != resumeIndex {
			asked = read.Params.URI
			read.Params.URI = resumeURI(resumePath(read.Params.URI))
		}
		result, err := next(ctx, method, request)
		if err != nil {
			return result, err
		}
		switch result := result.(type) {
		case *sdk.ReadResourceResult:
			if asked != "" {
				result.Contents[0].URI = asked
			}
		case *sdk.ListResourcesResult:
			index, _ := s.index(ctx) // a folder that is gone has no files, and resume://index says why
			for _, file := range index.Files {
				if file.Problem == "" {
					result.Resources = append(result.Resources, &sdk.Resource{URI: file.URI, Name: file.Path, MIMEType: "text/plain"})
				}
			}
		}
		return result, nil
	}
}

func resumeURI(path string) string {
	if path == "index" {
		path = "./index"
	}
	return resumeScheme + strings.ReplaceAll(url.QueryEscape(path), "+", "%20")
}

func resumePath(uri string) string {
	path := strings.TrimPrefix(uri, resumeScheme)
	if unescaped, err := url.PathUnescape(path); err == nil {
		return unescaped
	}
	return path
}

func contents(text string, err error) (*sdk.ReadResourceResult, error) {
	if err != nil {
		return nil, protocolError(err)
	}
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: text}}}, nil
}

// protocolError carries the coded error as data, for the methods whose results cannot hold a failure.
func protocolError(err error) error {
	coded := job.AsError(err)
	failure := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: string(coded.Code) + ": " + coded.Error(), Data: encodeError(coded)}
	if coded.Code == job.Internal || coded.Retryable {
		failure.Code = jsonrpc.CodeInternalError
	}
	return failure
}
