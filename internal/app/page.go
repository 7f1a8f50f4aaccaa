package app

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

const (
	// MaxRows is the most rows or ids in one MCP or REST call.
	MaxRows = 25
	// MaxOwnerRows is the most on the command line.
	MaxOwnerRows = 10_000
	// replyBytes is the size of reply that every host passes on whole.
	replyBytes = 10_000
)

// Page asks for part of a list.
type Page struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"Most rows to return, 1 to 25"`
	Cursor string `json:"cursor,omitempty" jsonschema:"next_cursor of the previous reply"`
}

// More ends a list: how to get the rest, and what to do when it is empty.
type More struct {
	NextCursor string `json:"next_cursor,omitempty"`
	Hint       string `json:"hint,omitempty"`
}

func rowLimit(ctx context.Context) int {
	if callerOf(ctx).Owner() {
		return MaxOwnerRows
	}
	return MaxRows
}

// bounds checks the page and gives its first row and its size.
func (p Page) bounds(ctx context.Context, usual int) (offset, limit int, err error) {
	switch most := rowLimit(ctx); {
	case p.Limit < 0:
		return 0, 0, job.Errorf(job.InvalidArgument, "the number of rows cannot be %d", p.Limit).WithHint("Ask for 1 to %d.", most)
	case p.Limit > most:
		return 0, 0, job.Errorf(job.TooLarge, "%d rows were asked for; the most is %d", p.Limit, most).
			WithHint("%s", next(ctx, "Ask for fewer, or use `jobsift sql`.", "Ask for fewer, and follow next_cursor for the rest."))
	case p.Limit > 0:
		usual = p.Limit
	}
	if p.Cursor != "" {
		if offset, err = strconv.Atoi(p.Cursor); err != nil || offset < 0 || offset > 1<<30 {
			return 0, 0, job.Errorf(job.InvalidArgument, "the cursor is not one that jobsift gave").WithHint("Pass next_cursor unchanged, or leave it out to start again.")
		}
	}
	return offset, usual, nil
}

// page cuts rows, which start at offset, to the limit and to the size of a reply. The cursor is empty when none was cut.
func page[T any](ctx context.Context, rows []T, offset, limit int) (kept []T, cursor string) {
	kept = fit(ctx, rows[:min(limit, len(rows))])
	if len(kept) < len(rows) {
		cursor = strconv.Itoa(offset + len(kept))
	}
	return kept, cursor
}

// fit keeps the leading rows that fit an MCP reply, and always the first.
func fit[T any](ctx context.Context, rows []T) []T { return fitWithin(ctx, rows, replyBytes) }

func fitWithin[T any](ctx context.Context, rows []T, bytes int) []T {
	if callerOf(ctx).Surface != SurfaceMCP {
		return rows
	}
	size := 0
	for i, row := range rows {
		encoded, _ := json.Marshal(row)
		if size += len(encoded); size > bytes && i > 0 {
			return rows[:i]
		}
	}
	return rows
}

// checkIDs refuses an empty, excessive or repetitive list of ids.
func checkIDs(ctx context.Context, field string, ids []string) error {
	if most := rowLimit(ctx); len(ids) > most {
		return job.Errorf(job.TooLarge, "%s holds %d ids; the most is %d", field, len(ids), most).WithHint("Split them over several calls.")
	}
	if len(ids) == 0 {
		return job.Errorf(job.InvalidArgument, "%s is empty", field).WithHint("Take ids from a search or a ranking.")
	}
	for i, id := range ids {
		if slices.Contains(ids[:i], id) {
			return job.Errorf(job.InvalidArgument, "%s holds %q twice", field, words.Clip(id, 60)).WithHint("Give each id once.")
		}
	}
	return nil
}
