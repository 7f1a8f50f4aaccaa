// Package files holds the operations on the files under one root folder.
package files

import (
	"cmp"
	"context"
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// inRoot gives a handler the open root for the length of its call.
func inRoot[I, O any](handler func(*app.App, context.Context, *workspace.Folder, I) (O, error)) func(*app.App, context.Context, I) (O, error) {
	return func(a *app.App, ctx context.Context, in I) (out O, err error) {
		root, err := a.Root()
		if err != nil {
			return out, err
		}
		defer func() { _ = root.Close() }()
		return handler(a, ctx, root, in)
	}
}

// ListFilesInput asks for the files in and below a folder.
type ListFilesInput struct {
	Path    string `json:"path,omitempty" jsonschema:"A folder below the root; the root unless given"`
	Pattern string `json:"pattern,omitempty" jsonschema:"Only names that match, such as *.pdf; case is ignored"`
	app.Page
}

// FileList is a page of files, by path.
type FileList struct {
	Path  string            `json:"path"`
	Files []workspace.Entry `json:"files"`
	Total int               `json:"total"`
	app.More
}

// ListFiles pages through the root. Its cursor is the last path given, so that no file is missed or repeated when others come and go.
var ListFiles = app.Define(app.Spec{
	Name: "list_files", Title: "List files", Toolsets: []app.Toolset{app.ToolsetFiles},
	Description: "Lists the files in the served folder and its subfolders, with size and modification time. Paths are relative to that folder, " +
		"and nothing outside it or hidden can be reached. At most 25 a call; follow next_cursor for more.",
}, inRoot(func(_ *app.App, ctx context.Context, root *workspace.Folder, in ListFilesInput) (out FileList, err error) {
	_, limit, err := app.Page{Limit: in.Limit}.Bounds(ctx, app.MaxRows)
	if err != nil {
		return out, err
	}
	after, err := base64.RawURLEncoding.DecodeString(in.Cursor)
	if err != nil {
		return out, job.Errorf(job.InvalidArgument, "the cursor is not one that jobsift gave").WithHint("Pass next_cursor unchanged, or leave it out to start again.")
	}
	pattern := strings.ToLower(cmp.Or(in.Pattern, "*"))
	if _, err := path.Match(pattern, ""); err != nil || strings.Contains(pattern, "/") {
		return out, job.Errorf(job.InvalidArgument, "%q is not a pattern for a file's name", words.Clip(in.Pattern, 60)).WithHint("Write it like *.pdf, and name the folder in path.")
	}
	if out.Path, err = root.Clean(in.Path); err != nil {
		return out, err
	}
	files, err := root.List(ctx, out.Path)
	if err != nil {
		return out, err
	}
	files = slices.DeleteFunc(files, func(file workspace.Entry) bool {
		matches, _ := path.Match(pattern, strings.ToLower(path.Base(file.Path)))
		return !matches
	})
	out.Total = len(files)
	files = slices.DeleteFunc(files, func(file workspace.Entry) bool { return file.Path <= string(after) })
	out.Files = app.CutToReply(ctx, files[:min(limit, len(files))])
	if len(out.Files) < len(files) {
		out.NextCursor = base64.RawURLEncoding.EncodeToString([]byte(out.Files[len(out.Files)-1].Path))
	}
	if out.Total == 0 {
		out.Hint = message.New("No file matches. Leave out the arguments for all of them, or learn when some arrive with %s.", message.Do("watch_directory"))
	}
	return out, nil
}))

// WriteFileInput is a file's whole new content.
type WriteFileInput struct {
	Path     string   `json:"path" jsonschema:"Relative to the root; missing folders are made"`
	Content  string   `json:"content"`
	Encoding Encoding `json:"encoding,omitempty" jsonschema:"How content is written; text unless given"`
}

// WriteFileOutput confirms a write.
type WriteFileOutput struct {
	Path         string `json:"path"`
	BytesWritten int    `json:"bytes_written"`
}

// WriteFile makes or replaces a file.
var WriteFile = app.Define(app.Spec{
	Name: "write_file", Title: "Write a file", Toolsets: []app.Toolset{app.ToolsetWrite}, Writes: true, Destructive: true,
	Choices:     app.ChoicesOf(encodings),
	Description: "Makes or replaces one file in the served folder, whole or not at all; at most 2 MB. Hidden files, databases and jobsift's settings are refused.",
}, inRoot(func(_ *app.App, ctx context.Context, root *workspace.Folder, in WriteFileInput) (out WriteFileOutput, err error) {
	if in.Encoding, err = app.OneOf("encoding", in.Encoding, encodings); err != nil {
		return out, err
	}
	data := []byte(in.Content)
	if in.Encoding == EncodingBase64 {
		if data, err = base64.StdEncoding.DecodeString(in.Content); err != nil {
			return out, job.Errorf(job.InvalidArgument, "content is not base64: %w", err).WithHint("Leave encoding out to write text.")
		}
	}
	if out.Path, err = root.Clean(in.Path); err != nil {
		return out, err
	}
	out.BytesWritten = len(data)
	return out, root.Write(ctx, out.Path, data)
}))
