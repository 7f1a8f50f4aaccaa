package sqlsandbox

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/libc"
	"modernc.org/sqlite"

	"jobsift/internal/message"

	lib "modernc.org/sqlite/lib"

	"jobsift/db"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// init takes over before main or a test's TestMain, so that neither needs to know of the child.
func init() {
	if os.Getenv(childVariable) == "" {
		return
	}
	// The driver is built without memory statistics, and the heap limit does nothing until they are on.
	if lib.Xsqlite3_config(libc.NewTLS(), lib.SQLITE_CONFIG_MEMSTATUS, libc.NewVaList(int32(1))) != lib.SQLITE_OK {
		fmt.Fprintln(os.Stderr, "SQLite's memory cannot be limited")
		os.Exit(1)
	}
	go serve(os.Stdin, os.Stdout, func() { os.Exit(0) })
	select {}
}

// serve answers one query, and calls leave once its input ends, even if the query is still running.
func serve(in io.Reader, out io.Writer, leave func()) {
	var asked request
	err := json.NewDecoder(in).Decode(&asked)
	q := asked.Query
	answers := json.NewEncoder(out)
	if asked.Streams {
		q.Each = func(columns []string, rows [][]Value) error {
			return answers.Encode(answer{Result: Result{Columns: columns, Rows: rows}, IsBatch: true})
		}
	}
	go func() {
		_, _ = io.Copy(io.Discard, in)
		leave()
	}()
	var reply answer
	if err == nil {
		err = registerPercentiles()
	}
	if err == nil {
		reply.Result, err = execute(context.Background(), q)
	}
	if err != nil {
		failure := job.AsError(err)
		reply = answer{Error: failure, Hint: failure.Hint.Encode()}
	}
	_ = answers.Encode(reply)
}

// batchBytes is about the size of the rows that a streamed query holds at once.
const batchBytes = 1 << 20

// limits are the bytes that SQLite's heap, one value, the statement and the result may take.
type limits struct{ heap, value, statement, result, columns int }

func limitsOf(q Query) limits {
	if q.Owner {
		return limits{heap: 1 << 30, value: 256 << 20, statement: 1 << 20, result: 32 << 20, columns: 2000}
	}
	return limits{heap: 128 << 20, value: 1 << 20, statement: 20_000, result: 1 << 20, columns: 100}
}

func execute(ctx context.Context, q Query) (Result, error) {
	most := limitsOf(q)
	statement, err := single(q.SQL, most.statement)
	if err != nil {
		return Result{}, err
	}
	handle, err := sql.Open("sqlite", dsn(q, most))
	if err != nil {
		return Result{}, err
	}
	defer func() { _ = handle.Close() }()
	conn, err := handle.Conn(ctx)
	if err != nil {
		return Result{}, db.Explain(q.Store, err)
	}
	defer func() { _ = conn.Close() }()
	rules, err := confine(ctx, conn, q.Owner, most)
	if err != nil {
		return Result{}, db.Explain(q.Store, err)
	}
	var result Result
	if err = rules.checkProgram(ctx, conn, statement); err == nil {
		result, err = collect(ctx, conn, statement, q)
	}
	return result, rules.explain(q.Store, err)
}

// dsn is a file: URI, without which SQLite ignores mode=ro.
func dsn(q Query, most limits) string {
	path, _ := filepath.Abs(q.Store)
	options := fmt.Sprintf("mode=ro&_defensive=1&_pragma=query_only(1)&_pragma=busy_timeout(5000)&_pragma=hard_heap_limit(%d)", most.heap)
	if !q.Owner {
		options += "&_pragma=temp_store(MEMORY)" // a sort counts against the heap instead of filling the disk
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}).String()
}

func collect(ctx context.Context, conn *sql.Conn, statement string, q Query) (result Result, err error) {
	rows, err := conn.QueryContext(ctx, statement)
	if err != nil {
		return result, err
	}
	defer func() { _ = rows.Close() }()
	if result.Columns, err = rows.Columns(); err != nil {
		return result, err
	}
	cells := make([]any, len(result.Columns))
	targets := make([]any, len(result.Columns))
	for i, name := range result.Columns {
		targets[i] = &cells[i]
		result.Columns[i] = words.Clip(name, shortValue)
	}
	heldBytes := 0
	for n := 0; rows.Next(); n++ {
		if n < q.Offset {
			continue
		}
		if q.Each != nil && heldBytes > batchBytes {
			if err := q.Each(result.Columns, result.Rows); err != nil {
				return result, err
			}
			result.Rows = nil
			heldBytes = 0
		}
		if n-q.Offset == q.Limit || heldBytes > limitsOf(q).result {
			result.More = true
			break
		}
		if err := rows.Scan(targets...); err != nil {
			return result, err
		}
		row, clipped := rowOf(cells, !q.Owner)
		for _, value := range row {
			heldBytes += len(value)
		}
		result.Rows = append(result.Rows, row)
		result.Clipped = result.Clipped || clipped
	}
	return result, rows.Err()
}

// explain codes a failure of the statement itself.
func (p *policy) explain(store string, err error) error {
	var coded *job.Error
	if err == nil || errors.As(err, &coded) {
		return err
	}
	if p.refusal != nil {
		return p.refusal
	}
	code := lib.SQLITE_ERROR
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff
	}
	said := strings.TrimSuffix(strings.TrimPrefix(err.Error(), "SQL logic error: "), " (1)")
	switch {
	case code == lib.SQLITE_NOMEM || code == lib.SQLITE_TOOBIG:
		return job.Errorf(job.TooLarge, "the query needs more memory than it may have").WithHint("Sort, group and concatenate fewer or shorter values.")
	case code == lib.SQLITE_READONLY || code == lib.SQLITE_AUTH || strings.HasPrefix(said, "cannot modify") || strings.HasPrefix(said, "cannot VACUUM"):
		return notReadOnly()
	case code != lib.SQLITE_ERROR && code != lib.SQLITE_MISMATCH && code != lib.SQLITE_RANGE:
		return db.Explain(store, err)
	}
	invalid := job.Errorf(job.InvalidArgument, "%s", words.Clip(said, 300))
	page := message.New("See the views and their columns with %s.", message.Do("get_schema"))
	if name, ok := strings.CutPrefix(said, "no such table: "); ok {
		return invalid.WithHint("Did you mean %q? %s", words.Nearest(words.Clip(name, 60), ViewNames(p.owner)), page)
	}
	return invalid.WithHint("The dialect is SQLite's. %s", page)
}
