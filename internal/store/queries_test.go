package store

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"jobsift/internal/store/gen"
)

func openStore(t *testing.T) *Store {
	t.Helper()
	s, err := Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// argument makes a value that suits any parameter: "1" is a word, a number and JSON.
func argument(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.String:
		v.SetString("1")
	case reflect.Int64:
		v.SetInt(1)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, 1, 1))
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				field.Set(argument(field.Type()))
			}
		}
	default:
	}
	return v
}

func TestEveryGeneratedQueryExecutes(t *testing.T) {
	s := openStore(t)
	for method := range reflect.TypeFor[*gen.Queries]().Methods() {
		if method.Name == "WithTx" {
			continue
		}
		tx, err := s.handle.Begin()
		if err != nil {
			t.Fatal(err)
		}
		args := []reflect.Value{reflect.ValueOf(gen.New(tx)), reflect.ValueOf(t.Context())}
		for i := len(args); i < method.Type.NumIn(); i++ {
			args = append(args, argument(method.Type.In(i)))
		}
		results := method.Func.Call(args)
		// A broken constraint shows that the statement ran, on values that make no sense.
		if err, _ := results[len(results)-1].Interface().(error); err != nil && !errors.Is(err, sql.ErrNoRows) && !strings.Contains(err.Error(), "constraint failed") {
			t.Errorf("%s: %v", method.Name, err)
		}
		_ = tx.Rollback()
	}
}

// generatedSQL gives each query's text as sqlc wrote it.
func generatedSQL(t *testing.T) map[string]string {
	t.Helper()
	queries := map[string]string{}
	paths, _ := filepath.Glob("gen/*.sql.go")
	for _, path := range paths {
		body, _ := os.ReadFile(path)
		for _, found := range regexp.MustCompile("(?s)`-- name: (\\w+) :\\w+\r?\n(.*?)`").FindAllStringSubmatch(string(body), -1) {
			queries[found[1]] = found[2]
		}
	}
	if len(queries) == 0 {
		t.Fatal("no generated query was found")
	}
	return queries
}

func TestQueriesAvoidWhatSqlcGetsWrongInSilence(t *testing.T) {
	paths, _ := filepath.Glob("../../queries/*.sql")
	for _, path := range paths {
		if body, _ := os.ReadFile(path); regexp.MustCompile(`[^\x00-\x7f]|sqlc\.slice`).Match(body) {
			t.Errorf("%s: sqlc cuts queries after non-ASCII text, and misnumbers parameters after a slice", path)
		}
	}
	for name, query := range generatedSQL(t) {
		mixed := regexp.MustCompile(`\?\d`).MatchString(query) && regexp.MustCompile(`\?\D`).MatchString(query)
		if mixed || strings.Contains(query, "sqlc.") {
			t.Errorf("%s has a parameter that is misnumbered or not bound:\n%s", name, query)
		}
	}
}

// TestHotQueriesUseTheirIndexes pins the plans that keep work from growing with the store.
func TestHotQueriesUseTheirIndexes(t *testing.T) {
	s, queries := openStore(t), generatedSQL(t)
	for name, want := range map[string]string{
		"Cards":                "SEARCH job_card USING INTEGER PRIMARY KEY",
		"JobsByN":              "SEARCH p USING INDEX posting_by_job",
		"JobsByIDPrefix":       "SEARCH posting USING INDEX sqlite_autoindex_posting_1",
		"PostingsByID":         "SEARCH posting USING INDEX sqlite_autoindex_posting_1",
		"PostingsOfJob":        "SEARCH posting USING INDEX posting_by_job",
		"OpenPostingsOfSource": "SEARCH posting USING INDEX posting_by_source",
		"EventsOfJob":          "SEARCH e USING INDEX job_event_by_posting",
		"JobsOfRole":           "SEARCH job USING COVERING INDEX job_by_role",
		"JobsRevisedAfter":     "SEARCH job USING COVERING INDEX job_by_revision",
		"LastRevision":         "SEARCH job USING COVERING INDEX job_by_revision",
		"CountClosedJobs":      "SEARCH job USING COVERING INDEX job_closed",
		"GatedJobs":            "SCAN job_gate VIRTUAL TABLE INDEX 0:M",
		"SearchJobs":           "SCAN jobs_fts VIRTUAL TABLE INDEX 192:M",
		"SearchJobTexts":       "SCAN job_texts_fts VIRTUAL TABLE INDEX 192:M",
		"IndexJobTexts":        "SEARCH t USING INTEGER PRIMARY KEY",
	} {
		rows, err := s.handle.Query("EXPLAIN QUERY PLAN " + regexp.MustCompile(`\?\d*`).ReplaceAllString(queries[name], "'1'"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		plan := ""
		for rows.Next() {
			var id, parent, unused int
			var step string
			_ = rows.Scan(&id, &parent, &unused, &step)
			if plan += step + "\n"; strings.HasPrefix(step, "SCAN") && !strings.Contains(step, "VIRTUAL TABLE") {
				t.Errorf("%s scans a table: %s", name, step)
			}
		}
		if _ = rows.Close(); !strings.Contains(plan, want) {
			t.Errorf("%s: want %q in\n%s", name, want, plan)
		}
	}
}
