package app

import (
	"context"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/store"
)

const longestCursorName = 200

// Watch says what a cursor has seen once a reply has reached its reader. Reading never moves it.
type Watch struct {
	Name     string `json:"name"`
	Position int64  `json:"position" jsonschema:"From the reply that the person has now seen"`
	// JobIDs are the jobs that were shown. Without any, every job up to Position counts as seen.
	JobIDs []string `json:"job_ids,omitempty" jsonschema:"The jobs that were shown; without it, all up to position"`
}

// seenJobs are those that are not new to a cursor: all up to a revision, and some later ones.
type seenJobs struct {
	upTo  int64
	shown map[int64]bool
}

func (s seenJobs) has(j *job.Job) bool { return j.Revision <= s.upTo || s.shown[j.N] }

// openWatch gives the jobs that a cursor has seen. Without a name there is no watch, and all are new.
func openWatch(ctx context.Context, st *store.Reader, name string) (watch *Watch, seen seenJobs, err error) {
	if name == "" {
		return nil, seen, nil
	}
	if err := checkCursorName(name); err != nil {
		return nil, seen, err
	}
	latest, err := st.LastRevision(ctx)
	if err != nil {
		return nil, seen, err
	}
	if seen.upTo, err = st.WatchPosition(ctx, name); err != nil {
		return nil, seen, err
	}
	seen.shown, err = st.WatchShown(ctx, name)
	// Pruning can remove the latest arrival.
	return &Watch{Name: name, Position: max(latest, seen.upTo)}, seen, err
}

// showing narrows a watch to the jobs of one reply. If it has none, moving the cursor changes nothing.
func (w *Watch) showing(ids []string, seen seenJobs) {
	w.JobIDs = ids
	if len(ids) == 0 {
		w.Position = seen.upTo
	}
}

func checkCursorName(name string) error {
	if name == "" || len(name) > longestCursorName || sanitize.Printable(name) != name {
		return job.Errorf(job.InvalidArgument, "a cursor's name is 1 to %d bytes of plain text", longestCursorName).
			WithHint("Choose a short one, such as daily.")
	}
	return nil
}

func nothingNewHint() message.Message {
	return message.New("Nothing is new since the cursor last moved. Fetch the latest postings with %s.", message.Do("sync_sources"))
}

// MoveCursor marks what a reply showed as seen.
var MoveCursor = Define(Spec{
	Name: "move_cursor", Title: "Mark new jobs as seen", Toolsets: []Toolset{ToolsetTrack}, Writes: true,
	Description: "Marks jobs as seen, so that they are no longer new to a watch cursor. Pass the watch object of a rank_jobs, search_jobs " +
		"or list_jobs reply that was asked with new, unchanged, once the person has seen it. A cursor never moves back.",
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
			return job.Errorf(job.InvalidArgument, "position %d is not one that this store gave", in.Position).
				WithHint("Pass the watch object of a reply unchanged.")
		}
		if len(in.JobIDs) > 0 {
			in.Position, err = tx.MarkShown(ctx, in.Name, in.JobIDs, in.Position, a.Now())
		} else {
			in.Position, err = tx.MoveWatchCursor(ctx, in.Name, in.Position, a.Now())
		}
		return err
	})
	return in, err
})
