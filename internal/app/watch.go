package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/store"
)

const longestCursorName = 200

// Watch says where a cursor should stand once a reply has reached its reader. Reading never moves it.
type Watch struct {
	Name     string `json:"name"`
	Position int64  `json:"position" jsonschema:"From the reply that the person has now seen"`
}

// openWatch gives the revision after which jobs are new to a cursor. Without a name there is no watch, and all are.
func openWatch(ctx context.Context, st *store.Reader, name string) (watch *Watch, after int64, err error) {
	if name == "" {
		return nil, 0, nil
	}
	if err := checkCursorName(name); err != nil {
		return nil, 0, err
	}
	watch = &Watch{Name: name}
	if watch.Position, err = st.LastRevision(ctx); err == nil {
		after, err = st.WatchPosition(ctx, name)
	}
	// Pruning can remove the latest arrival.
	watch.Position = max(watch.Position, after)
	return watch, after, err
}

func checkCursorName(name string) error {
	if name == "" || len(name) > longestCursorName || sanitize.Printable(name) != name {
		return job.Errorf(job.InvalidArgument, "a cursor's name is 1 to %d bytes of plain text", longestCursorName).WithHint("Choose a short one, such as daily.")
	}
	return nil
}

func nothingNewHint() message.Message {
	return message.New("Nothing is new since the cursor last moved. Fetch the latest postings with %s.", message.Do("sync_sources"))
}

// MoveCursor marks what a reply showed as seen.
var MoveCursor = Define(Spec{
	Name: "move_cursor", Title: "Mark new jobs as seen", Toolsets: []Toolset{ToolsetTrack}, Writes: true,
	Description: "Moves a watch cursor, so that the jobs up to it are no longer new. Pass the watch object of a rank_jobs, search_jobs or " +
		"list_jobs reply that was asked with new, once the person has seen it. A cursor never moves back.",
}, func(a *App, ctx context.Context, in Watch) (Watch, error) {
	if err := checkCursorName(in.Name); err != nil {
		return Watch{}, err
	}
	err := a.Store.Write(ctx, func(tx *store.Tx) error {
		latest, _, err := openWatch(ctx, &tx.Reader, in.Name)
		if err != nil {
			return err
		}
		if in.Position < 0 || in.Position > latest.Position {
			return job.Errorf(job.InvalidArgument, "position %d is not one that this store gave", in.Position).WithHint("Pass the watch object of a reply unchanged.")
		}
		in.Position, err = tx.MoveWatchCursor(ctx, in.Name, in.Position, a.Now())
		return err
	})
	return in, err
})
