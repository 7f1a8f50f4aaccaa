package files

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
	"jobsift/internal/workspace"
)

// WatchDirectoryInput names a watch, and at its first call the folder to follow.
type WatchDirectoryInput struct {
	WatchID string `json:"watch_id,omitempty" jsonschema:"A name of your choice, up to 100 bytes; one is made unless given"`
	Path    string `json:"path,omitempty" jsonschema:"The folder to follow; the root unless given at the first call"`
	Reset   bool   `json:"reset,omitempty" jsonschema:"Start again from a new baseline"`
}

// DirectoryChanges is what happened in a folder since its watch last reported.
type DirectoryChanges struct {
	WatchID  string          `json:"watch_id"`
	Path     string          `json:"path"`
	Baseline bool            `json:"baseline" jsonschema:"This call only recorded the folder as it is"`
	Files    int             `json:"files" jsonschema:"How many the folder holds now"`
	New      []string        `json:"new"`
	Modified []string        `json:"modified"`
	Deleted  []string        `json:"deleted"`
	Pending  int             `json:"pending" jsonschema:"Changes that did not fit: call again for them"`
	Hint     message.Message `json:"hint,omitzero"`
}

// fileChange is a file that differs from the cursor; list is where the reply names it.
type fileChange struct {
	store.WatchedFile
	list *[]string
}

// WatchDirectory reports each change in a folder once. The cursor moves only past what a reply names.
var WatchDirectory = app.Define(app.Spec{
	Name: "watch_directory", Title: "See what changed in a folder", Toolsets: []app.Toolset{app.ToolsetFiles}, Writes: true,
	Description: "The first call with a watch_id records the folder as a baseline. Each later call with that id answers at once with the files that are new, " +
		"modified or deleted since the call before, also after a restart. At most 25 changes a call: call again while pending is above 0. It changes no file.",
}, inRoot(func(a *app.App, ctx context.Context, root *workspace.Folder, in WatchDirectoryInput) (out DirectoryChanges, err error) {
	out.WatchID = cmp.Or(in.WatchID, app.NewID())
	if len(out.WatchID) > 100 {
		return out, job.Errorf(job.TooLarge, "watch_id has %d bytes; the most is 100", len(out.WatchID)).WithHint("Choose a shorter name.")
	}
	// The listing is taken inside the transaction, or a slower call could move the cursor backwards.
	err = a.Store.Write(ctx, func(tx *store.Tx) error {
		followed, err := tx.DirectoryWatchPath(ctx, root.Location(), out.WatchID)
		if err != nil {
			return err
		}
		if out.Path, err = root.Clean(cmp.Or(in.Path, followed)); err != nil {
			return err
		}
		out.Baseline = followed == "" || in.Reset
		if !out.Baseline && out.Path != followed {
			return job.Errorf(job.InvalidArgument, "this watch follows %q", followed).WithHint("Leave path out, choose another watch_id, or pass reset.")
		}
		files, err := root.List(ctx, out.Path)
		if err != nil && (out.Baseline || !job.HasCode(err, job.NotFound)) {
			return err
		}
		watch, known, err := tx.PutDirectoryWatch(ctx, root.Location(), out.WatchID, out.Path, a.Now())
		if err != nil {
			return err
		}
		out.Files = len(files)
		return out.advance(ctx, tx, watch, out.compare(known, files))
	})
	if out.Baseline || len(out.New)+len(out.Modified)+len(out.Deleted) == 0 {
		out.Hint = message.New("Call again with this %s to see what changes from now on.", message.Argument("watch_id", ""))
	}
	return out, err
}))

func (out *DirectoryChanges) compare(known []store.WatchedFile, files []workspace.Entry) (changes []fileChange) {
	before := make(map[string]store.WatchedFile, len(known))
	for _, file := range known {
		before[file.Path] = file
	}
	for _, entry := range files {
		file := store.WatchedFile{Path: entry.Path, Size: entry.Size, ModifiedAt: entry.ModifiedAt}
		if old, seen := before[file.Path]; !seen {
			changes = append(changes, fileChange{file, &out.New})
		} else if old != file {
			changes = append(changes, fileChange{file, &out.Modified})
		}
		delete(before, file.Path)
	}
	for _, file := range before {
		changes = append(changes, fileChange{file, &out.Deleted})
	}
	slices.SortFunc(changes, func(a, b fileChange) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

func (out *DirectoryChanges) advance(ctx context.Context, tx *store.Tx, watch int64, changes []fileChange) (err error) {
	if !out.Baseline {
		reported := app.CutToReply(ctx, changes[:min(app.RowLimit(ctx), len(changes))])
		out.Pending = len(changes) - len(reported)
		changes = reported
	}
	for _, change := range changes {
		if change.list == &out.Deleted {
			err = tx.DeleteWatchedFile(ctx, watch, change.Path)
		} else {
			err = tx.PutWatchedFile(ctx, watch, change.WatchedFile)
		}
		if err != nil {
			return err
		}
		if !out.Baseline {
			*change.list = append(*change.list, change.Path)
		}
	}
	return nil
}
