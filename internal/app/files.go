package app

import (
	"cmp"
	"context"
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/words"
	"jobsift/internal/workspace"
)

// OpenFolder confines a workspace to dir, with the store and the settings out of its reach. The caller closes it.
func (a *App) OpenFolder(dir string) (*workspace.Folder, error) {
	return workspace.Open(dir, a.Store.Path(), config.Path())
}

// Root gives the folder of the files toolset, which Config.Files.Root names. The caller closes it.
// It is opened for each call, so that a folder that was replaced meanwhile is followed.
func (a *App) Root() (*workspace.Folder, error) {
	if a.Config.Files.Root == "" {
		return nil, job.Errorf(job.InvalidArgument, "no folder is set for the file tools").WithHint("The owner can start the server with --root DIR.")
	}
	return a.OpenFolder(a.Config.Files.Root)
}

// inRoot gives a handler the open root for the length of its call.
func inRoot[I, O any](handler func(*App, context.Context, *workspace.Folder, I) (O, error)) func(*App, context.Context, I) (O, error) {
	return func(a *App, ctx context.Context, in I) (out O, err error) {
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
	Page
}

// FileList is a page of files, by path.
type FileList struct {
	Path  string            `json:"path"`
	Files []workspace.Entry `json:"files"`
	Total int               `json:"total"`
	More
}

// ListFiles pages through the root. Its cursor is the last path given, so that no file is missed or repeated when others come and go.
var ListFiles = define(Spec{
	Name: "list_files", Title: "List files", Toolsets: []Toolset{ToolsetFiles},
	Description: "Lists the files in the served folder and its subfolders, with size and modification time. Paths are relative to that folder, " +
		"and nothing outside it or hidden can be reached. At most 25 a call; follow next_cursor for more.",
}, inRoot(func(_ *App, ctx context.Context, root *workspace.Folder, in ListFilesInput) (out FileList, err error) {
	_, limit, err := Page{Limit: in.Limit}.bounds(ctx, MaxRows)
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
	if out.Files = fit(ctx, files[:min(limit, len(files))]); len(out.Files) < len(files) {
		out.NextCursor = base64.RawURLEncoding.EncodeToString([]byte(out.Files[len(out.Files)-1].Path))
	}
	if out.Total == 0 {
		out.Hint = "No file matches. Call list_files without arguments for all of them, or watch_directory to learn when some arrive."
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
var WriteFile = define(Spec{
	Name: "write_file", Title: "Write a file", Toolsets: []Toolset{ToolsetWrite}, Writes: true, Destructive: true,
	Description: "Makes or replaces one file in the served folder, whole or not at all; at most 2 MB. Hidden files, databases and jobsift's settings are refused.",
}, inRoot(func(_ *App, ctx context.Context, root *workspace.Folder, in WriteFileInput) (out WriteFileOutput, err error) {
	if in.Encoding, err = OneOf("encoding", in.Encoding, encodings); err != nil {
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
