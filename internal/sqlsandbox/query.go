// Package sqlsandbox answers SQL that cannot change the store, and describes the views that it may read.
//
// Each query runs in a process of its own: SQLite's heap limit is process-wide, and some functions
// ignore an interrupt, so only a process can be held to a deadline.
package sqlsandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Query asks for some rows of one statement.
type Query struct {
	Store, SQL    string
	Offset, Limit int
	// Owner may read every table, with more memory. Anyone else reads the allowed views, and gets long values cut.
	Owner bool
	// Timeout is the time allowed; with none, the context alone ends the query.
	Timeout time.Duration
	// Each, if set, gets the rows in batches as they are found, and at least one batch. The Result then holds none.
	Each func(columns []string, rows [][]Value) error `json:"-"`
}

// Result is a page of rows.
type Result struct {
	Columns []string
	Rows    [][]Value
	// More says that rows follow; Clipped, that a value was cut.
	More, Clipped bool
}

// request is what the child is sent.
type request struct {
	Query
	Streams bool
}

// answer is what the child sends: any number of batches, and then the end or the error.
type answer struct {
	Result
	IsBatch bool
	Error   *job.Error
	// Hint is the error's, encoded so that its steps stay data.
	Hint string
}

// childVariable turns any program that links this package into the process that runs one query.
const childVariable = "JOBSIFT_SQL_PROCESS"

// slots bounds the processes, and so the memory, that many clients can ask for at once.
var slots = make(chan struct{}, 4)

// Run answers a query in a copy of the running program.
func Run(ctx context.Context, q Query) (Result, error) {
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
	timed, cancel := context.WithCancel(ctx)
	defer cancel()
	if q.Timeout > 0 {
		defer time.AfterFunc(q.Timeout, cancel).Stop()
	}
	reply, err := ask(timed, q)
	switch {
	case err == nil && reply.Error != nil:
		return Result{}, reply.Error
	case err == nil:
		return reply.Result, nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case timed.Err() != nil:
		return Result{}, job.Errorf(job.Timeout, "the query was stopped after %s", q.Timeout).
			WithHint("Narrow it with WHERE, join on job_id, and search text through jobs_fts or job_texts_fts rather than LIKE.")
	}
	return Result{}, job.Errorf(job.Internal, "the process that runs the query failed: %w", err).
		WithHint("If jobsift was moved or upgraded while it ran, start it again.")
}

func ask(ctx context.Context, q Query) (reply answer, err error) {
	program, err := os.Executable()
	if err != nil {
		return reply, err
	}
	var complaint bytes.Buffer
	child := exec.CommandContext(ctx, program)
	child.Env = append(os.Environ(), childVariable+"=1")
	child.Stderr = &complaint
	// The child's input stays open: its end tells the child that nobody waits any more.
	input, inErr := child.StdinPipe()
	output, outErr := child.StdoutPipe()
	if err := errors.Join(inErr, outErr, child.Start()); err != nil {
		return reply, err
	}
	if err = json.NewEncoder(input).Encode(request{q, q.Each != nil}); err == nil {
		reply, err = readAnswers(output, q)
	}
	_ = child.Process.Kill()
	_ = child.Wait()
	if reply.Error != nil && reply.Hint != "" {
		reply.Error.Hint = message.Decode(reply.Hint)
	}
	if first, _, _ := strings.Cut(complaint.String(), "\n"); err != nil && first != "" {
		err = errors.New(words.Clip(first, 200))
	}
	return reply, err
}

// readAnswers hands on the batches, and gives the last answer.
func readAnswers(output io.Reader, q Query) (answer, error) {
	answers := json.NewDecoder(output)
	for {
		var reply answer
		if err := answers.Decode(&reply); err != nil || q.Each == nil || reply.Error != nil {
			return reply, err
		}
		if err := q.Each(reply.Columns, reply.Rows); err != nil {
			return answer{Error: job.AsError(err)}, nil
		}
		if !reply.IsBatch {
			reply.Rows = nil
			return reply, nil
		}
	}
}
