package sqlsandbox

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/db"
	"jobsift/internal/job"
)

const endless = `WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c) `

// newStore is a migrated store with a table and a full-text index that no list names.
func newStore(t *testing.T, extra string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a store #1.db")
	handle, err := db.Open(t.Context(), path)
	if err == nil {
		t.Cleanup(func() { _ = handle.Close() })
		_, err = handle.Exec("SELECT 1;" + extra)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// served answers as the child does, but in this process.
func served(t *testing.T, q Query) answer {
	t.Helper()
	request, _ := json.Marshal(q)
	var out bytes.Buffer
	var reply answer
	serve(bytes.NewReader(request), &out, func() {})
	if err := json.Unmarshal(out.Bytes(), &reply); err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestStatements(t *testing.T) {
	store := newStore(t, `CREATE TABLE later (note TEXT); INSERT INTO later VALUES ('private'); CREATE VIRTUAL TABLE later_fts USING fts5(note)`)
	copyPath := filepath.Join(t.TempDir(), "copy.db")
	const denied, invalid = string(job.PermissionDenied), string(job.InvalidArgument)
	for _, c := range []struct{ name, sql, agent, owner string }{
		{"values keep their types", `SELECT 9007199254740993, 1.5, NULL, '<a>', x'01', 9e999`, `[[9007199254740993 1.5 null "<a>" "x'01'" "+Inf"]]`, ""},
		{"a semicolon in a quotation or comment ends nothing", "; /* ; */ SELECT ';' AS [;]; -- ;", `[[";"]]`, ""},
		{"a WITH clause can be counted", `WITH c AS MATERIALIZED (SELECT 1) SELECT count(*) FROM c`, `[[1]]`, ""},
		{"full-text search joins the views", `SELECT count(*) FROM jobs_fts f JOIN job_skills USING (job_id) WHERE jobs_fts MATCH 'go'`, `[[0]]`, ""},
		{"an unlisted table is the owner's", `SELECT note FROM later`, denied, `[["private"]]`},
		{"also when only counted", `SELECT count(*) FROM LATER`, denied, `[[1]]`},
		{"also under a view's name", `WITH jobs AS (SELECT note FROM later) SELECT * FROM jobs`, denied, `[["private"]]`},
		{"also through USING", `SELECT 1 FROM (SELECT 'private' AS note) JOIN later USING (note)`, denied, `[[1]]`},
		{"an unlisted index too", `SELECT 1 FROM (SELECT 'x' AS note) NATURAL JOIN later_fts`, denied, `[]`},
		{"source records are private", `SELECT * FROM posting_record`, denied, `[]`},
		{"resumes are private", `SELECT * FROM resume_text`, denied, `[]`},
		{"notes are private", `SELECT * FROM application_note`, denied, `[]`},
		{"the model cache is private", `SELECT * FROM llm_cache`, denied, `[]`},
		{"the owner has pragmas that read", `PRAGMA quick_check`, denied, `[["ok"]]`},
		{"no delete", `DELETE FROM later`, denied, ""},
		{"no update of a view", `UPDATE jobs SET title = ''`, denied, ""},
		{"no temporary table", `CREATE TEMP TABLE t (a)`, denied, ""},
		{"no setting", `PRAGMA query_only = 0`, denied, ""},
		{"no attach", `ATTACH '` + copyPath + `' AS o`, denied, ""},
		{"no copy", `VACUUM INTO '` + copyPath + `'`, denied, ""},
		{"one statement only", `SELECT 1; SELECT 2`, invalid, ""},
		{"a comment is no statement", `-- nothing`, invalid, ""},
		{"a mistyped view", `SELECT * FROM jbos`, invalid, ""},
		{"bad syntax", `SELEC 1`, invalid, ""},
		{"a huge value", `SELECT length(randomblob(2000000))`, "too_large", `[[2000000]]`},
		{"a huge statement", `SELECT 1` + strings.Repeat(" ", 20_000), "too_large", `[[1]]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			for owner, want := range map[bool]string{false: c.agent, true: c.owner} {
				if want == "" {
					want = c.agent
				}
				reply := served(t, Query{Store: store, SQL: c.sql, Limit: 5, Owner: owner})
				got := fmt.Sprint(reply.Rows)
				if reply.Error != nil {
					got = string(reply.Error.Code)
				}
				if got != want {
					t.Errorf("owner %v: got %s (%v), want %s", owner, got, reply.Error, want)
				}
			}
		})
	}
	if _, err := os.Stat(copyPath); err == nil {
		t.Error("a query made a file")
	}
	for _, view := range ViewNames(true) {
		reply := served(t, Query{Store: store, SQL: "SELECT * FROM " + view, Limit: 1})
		if open := slices.Contains(ViewNames(false), view); open != (reply.Error == nil) {
			t.Errorf("%s has agents = %v, but an agent gets the error %v", view, open, reply.Error)
		}
	}
	if reply := served(t, Query{Store: store, SQL: `SELECT hex(zeroblob(50000))`, Limit: 1}); !reply.Clipped || len(reply.Rows[0][0]) > rowBytes+10 {
		t.Error("a long value reached an agent whole")
	}
}

func TestProcess(t *testing.T) {
	store := newStore(t, "")
	page, err := Run(t.Context(), Query{Store: store, SQL: endless + `SELECT x FROM c`, Offset: 2, Limit: 2})
	if err != nil || fmt.Sprint(page.Rows) != "[[3] [4]]" || !page.More {
		t.Errorf("a page of an endless result: %v, %v", page, err)
	}
	if _, err := Run(t.Context(), Query{Store: store, SQL: endless + `SELECT x FROM c WHERE x = 1 OR x < 0`, Limit: 5, Timeout: 300 * time.Millisecond}); !job.HasCode(err, job.Timeout) {
		t.Errorf("a query that hangs after its first row: %v", err)
	}
	if _, err := Run(t.Context(), Query{Store: store, SQL: endless + `SELECT zeroblob(500000) FROM (SELECT x FROM c LIMIT 600) ORDER BY -x`, Limit: 1}); !job.HasCode(err, job.TooLarge) {
		t.Errorf("a sort of 300 MB: %v", err)
	}
}

func TestEveryViewAndColumnIsDescribed(t *testing.T) {
	store := newStore(t, "")
	for _, row := range served(t, Query{Store: store, Owner: true, Limit: 1000, SQL: `SELECT name FROM sqlite_master WHERE type = 'view'`}).Rows {
		if name, _ := row[0].Text(); !slices.Contains(ViewNames(true), name) && !slices.Contains(catalog().AgentTables, name) {
			t.Errorf("describe the view %s in views.toml", name)
		}
	}
	views, err := Views(t.Context(), store, true)
	if err != nil || len(views) != len(ViewNames(true)) {
		t.Fatalf("the store has %d of the %d described views: %v", len(views), len(ViewNames(true)), err)
	}
	for line := range strings.Lines(Page(views)) {
		if strings.HasSuffix(line, "|  |\n") {
			t.Errorf("describe this column in views.toml: %s", line)
		}
	}
}

func TestRowsAreStreamedInSmallBatches(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.db")
	handle, err := db.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = handle.Close() }()
	// The query has no end, so only a stream can answer it.
	const endless = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT hex(zeroblob(5000)) FROM n`
	enough := errors.New("enough")
	batches := 0
	_, err = Run(t.Context(), Query{Store: path, SQL: endless, Owner: true, Limit: math.MaxInt, Each: func(_ []string, rows [][]Value) error {
		if size := len(rows) * len(rows[0][0]); size > 2*batchBytes {
			t.Errorf("a batch has %d bytes", size)
		}
		batches++
		if batches == 3 {
			return enough
		}
		return nil
	}})
	if !errors.Is(err, enough) {
		t.Errorf("got %v", err)
	}
}
