package app

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jobsift/internal/directory"
	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

const maxDirectoryFile = 20 << 20

// DirectoryInput says where a directory of boards is.
type DirectoryInput struct {
	From string `json:"from,omitempty" jsonschema:"A folder or URL with SYSTEM/companies.yaml below it; the publisher's unless given"`
}

// DirectoryCounts says what loading a directory did.
type DirectoryCounts struct {
	Boards   int               `json:"boards"`
	Skipped  int               `json:"skipped" jsonschema:"Entries without a name or a board that can be asked"`
	Warnings []message.Message `json:"warnings"`
	Hint     message.Message   `json:"hint,omitzero"`
}

// AddDirectory loads a directory of employers' boards.
var AddDirectory = Define(Spec{
	Name: "add_directory_from", Title: "Load a directory of boards", Description: "Loads employers' boards from a folder or a URL.",
	Writes: true, OpenWorld: true, Long: true,
}, (*App).addDirectory)

// AddPublishedDirectory is AddDirectory for agents, who cannot choose where it comes from.
var AddPublishedDirectory = Define(Spec{
	Name: "add_directory", Title: "Load the directory of employers", Toolsets: []Toolset{ToolsetSetup}, Writes: true, OpenWorld: true, Long: true,
	Description: "Downloads an open directory of some 30,000 employers' boards, once. Call find_employers or suggest_employers next.",
}, func(a *App, ctx context.Context, _ struct{}) (DirectoryCounts, error) {
	return a.addDirectory(ctx, DirectoryInput{})
})

func (a *App) addDirectory(ctx context.Context, in DirectoryInput) (out DirectoryCounts, err error) {
	fetcher := a.fetcher()
	defer fetcher.Close()
	boards := map[string]job.Employer{}
	for i, system := range directory.Systems {
		CallerOf(ctx).Report.Send(job.Progress{Kind: "progress", Message: system.Folder, Done: int64(i), Total: int64(len(directory.Systems))})
		list, err := a.directoryFile(ctx, fetcher, in.From, system.File())
		if job.HasCode(err, job.NotFound) {
			continue
		}
		if err != nil {
			return out, err
		}
		employers, skipped, err := system.Read(list)
		if err != nil {
			out.Warnings = append(out.Warnings, job.AsError(err).WithItsHint())
		}
		out.Skipped += skipped
		for _, e := range employers {
			boards[e.Source] = e
		}
	}
	if len(boards) == 0 {
		return out, job.Errorf(job.NotFound, "%s holds no list of boards that can be read", cmp.Or(in.From, directory.Publisher)).
			WithHint("A directory has a folder for each system with a companies.yaml in it, such as workday/companies.yaml.")
	}
	out.Boards = len(boards)
	out.Hint = message.New("Find an employer with %s, or get suggestions with %s.", message.Do("find_employers"), message.Do("suggest_employers"))
	return out, a.Store.Write(ctx, func(tx *store.Tx) error {
		for _, e := range boards {
			if err := tx.PutEmployer(ctx, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// directoryFile reads one list. An address that the owner typed may be private, as an endpoint may.
func (a *App) directoryFile(ctx context.Context, fetcher *fetch.Fetcher, from, name string) (_ []byte, err error) {
	isURL := strings.HasPrefix(from, "http://") || strings.HasPrefix(from, "https://")
	if from != "" && !isURL {
		return localDirectoryFile(from, name)
	}
	request := fetch.Request{URL: strings.TrimRight(cmp.Or(from, directory.Publisher), "/") + "/" + name, Server: "directory", Gap: 250 * time.Millisecond}
	endpoint := a.Config.Sources.Endpoint
	if given, err := url.Parse(from); isURL && err == nil {
		endpoint = given.Scheme + "://" + given.Host
	}
	if request.Endpoint, err = fetch.ParseEndpoint(endpoint); err != nil {
		return nil, err
	}
	reply, err := fetcher.Do(ctx, request)
	return reply.Body, err
}

// localDirectoryFile also takes a clone of the publisher's repository.
func localDirectoryFile(folder, name string) ([]byte, error) {
	for _, path := range []string{filepath.Join(folder, name), filepath.Join(folder, "internal", "provider", name)} {
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrPermission):
			return nil, job.Errorf(job.PermissionDenied, "cannot read the directory: %w", err).WithHint("Check who may read it.")
		case err != nil:
			continue
		case info.Size() > maxDirectoryFile:
			return nil, job.Errorf(job.TooLarge, "%s is over %d MB", path, maxDirectoryFile>>20).WithHint("Split it over several directories.")
		}
		return os.ReadFile(path)
	}
	return nil, job.Errorf(job.NotFound, "the directory has no %s", name)
}

// RemoveDirectory forgets the directory. Sources that were added from it stay.
var RemoveDirectory = Define(Spec{
	Name: "remove_directory", Title: "Remove the directory", Description: "Removes the directory of boards; added sources stay.",
	Writes: true, Destructive: true,
}, func(a *App, ctx context.Context, _ struct{}) (out DirectoryCounts, err error) {
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		removed, err := tx.ClearDirectory(ctx)
		out.Boards = int(removed)
		return err
	})
	return out, err
})
