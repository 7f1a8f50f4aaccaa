package app

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

const (
	// MaxRows is the most rows or ids in one MCP or REST call.
	MaxRows = 25
	// MaxOwnerRows is the most on the command line.
	MaxOwnerRows = 10_000
	// ReplyBytes is the size of reply that every host passes on whole.
	ReplyBytes = 10_000
)

// Page asks for part of a list.
type Page struct {
	Limit  int    `json:"limit,omitempty" jsonschema:"Most rows to return, 1 to 25"`
	Cursor string `json:"cursor,omitempty" jsonschema:"next_cursor of the previous reply"`
}

// More ends a list: how to get the rest, and what to do when it is empty.
type More struct {
	NextCursor string          `json:"next_cursor,omitempty"`
	Hint       message.Message `json:"hint,omitzero"`
}

// RowLimit is the most rows that the caller may ask for.
func RowLimit(ctx context.Context) int {
	if CallerOf(ctx).Owner {
		return MaxOwnerRows
	}
	return MaxRows
}

// Bounds checks the page and gives its first row and its size.
func (p Page) Bounds(ctx context.Context, usual int) (offset, limit int, err error) {
	switch most := RowLimit(ctx); {
	case p.Limit < 0:
		return 0, 0, job.Errorf(job.InvalidArgument, "the number of rows cannot be %d", p.Limit).WithHint("Ask for 1 to %d.", most)
	case p.Limit > most:
		return 0, 0, job.Errorf(job.TooLarge, "%d rows were asked for; the most is %d", p.Limit, most).
			WithHint("Ask for fewer at a time, or use %s.", message.Do("query_sql"))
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

// CutPage cuts rows, which start at offset, to the limit and to the size of a reply. The cursor is empty when none was cut.
func CutPage[T any](ctx context.Context, rows []T, offset, limit int) (kept []T, cursor string) {
	kept = CutToReply(ctx, rows[:min(limit, len(rows))])
	if len(kept) < len(rows) {
		cursor = strconv.Itoa(offset + len(kept))
	}
	return kept, cursor
}

// CutToReply keeps the leading rows that fit an MCP reply, and always the first.
func CutToReply[T any](ctx context.Context, rows []T) []T { return CutToBytes(ctx, rows, ReplyBytes) }

// CutToBytes is CutToReply for a part of a reply.
func CutToBytes[T any](ctx context.Context, rows []T, bytes int) []T {
	caller := CallerOf(ctx)
	if !caller.Brief {
		return rows
	}
	size := 0
	for i := range rows {
		if caller.TrimRow != nil {
			caller.TrimRow(&rows[i])
		}
		encoded, _ := json.Marshal(rows[i])
		size += len(encoded)
		if size > bytes && i > 0 {
			return rows[:i]
		}
	}
	return rows
}

// CheckIDs refuses an empty, excessive or repetitive list of ids.
func CheckIDs(ctx context.Context, field string, ids []string) error {
	if most := RowLimit(ctx); len(ids) > most {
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
