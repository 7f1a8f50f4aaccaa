package db_test

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jobsift/cli"
	"jobsift/db"
	"jobsift/internal/sqlsandbox"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// home gives the test an empty folder to work in, and the path of the store that its commands use.
func home(t *testing.T) string {
	dir := t.TempDir()
	store := filepath.Join(dir, "store.db")
	t.Chdir(dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("JOBSIFT_DB", store)
	return store
}

func jobsift(t *testing.T, stdin, line string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Main(t.Context(), strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr); status != 0 {
		t.Fatalf("jobsift %s: status %d\n%s%s", line, status, &stdout, &stderr)
	}
	return stdout.String()
}

// column answers a query of one column from the file as it is, without migrating it.
func column(t *testing.T, store, query string) (values []string) {
	t.Helper()
	handle, err := sql.Open("sqlite", store)
	check(t, err)
	defer func() { _ = handle.Close() }()
	var list string
	check(t, handle.QueryRow(`WITH q(v) AS (`+query+`) SELECT json_group_array(v || '') FROM q`).Scan(&list))
	check(t, json.Unmarshal([]byte(list), &values))
	return values
}

func checkNoTableIsEmpty(t *testing.T, store string) {
	t.Helper()
	for _, table := range column(t, store, `SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'`) {
		// Only a browser fills resume_upload and sign_in.
		if table != "resume_upload" && table != "sign_in" && len(column(t, store, `SELECT 1 FROM `+table+` LIMIT 1`)) == 0 {
			t.Errorf("the table %s has no row: add a step to makingSteps", table)
		}
	}
}

// viewQueries gives, for each documented view that the file has, the query for its rows in the columns that it has now.
func viewQueries(t *testing.T, store string) (queries []string) {
	for _, view := range sqlsandbox.ViewNames(true) {
		if columns := column(t, store, `SELECT '"' || name || '"' FROM pragma_table_info('`+view+`')`); len(columns) > 0 {
			queries = append(queries, `SELECT json_array(`+strings.Join(columns, ", ")+`) FROM `+view+` ORDER BY 1`)
		}
	}
	return queries
}

func unpack(t *testing.T, packed []byte, store string) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	body, err := io.ReadAll(reader)
	check(t, errors.Join(err, os.WriteFile(store, body, 0o600)))
}

// readingSteps are commands, each with patterns that it must print from any released store. Between them they decode every packed column.
var readingSteps = [][]string{
	{"doctor --json", `"they agree with the tables"`},
	{"profile show", "Backend Engineer", "Amsterdam"},
	{"rank --applied", "Senior Backend Engineer, Payments"},
	{"explain s001", "PostgreSQL"},
	{"search tolhuis", "Senior Backend Engineer, Payments"},
	{"search --text ledger", "Senior Backend Engineer, Payments"},
	{"show s001", "Tolhuis Pay", "98,000", "payout pipeline"},
	{"label export", "default\t0\ts001\t2"},
	{"track s001", "interviewing", "referred"},
	{"source list", "ashby:northwind"},
	{"taxonomy explain Zorbist Quibbler", `Quibbler +0\.[1-9]`},
	{"runs --json", `"staged"`},
	{"cache stats", "fake-chat"},
	{"review show --json", `"note": "worth a call"`},
	{"resumes show imke", "Valkenburg"},
	{"reread --json", `"postings": 0`},
	{"show s001", "Tolhuis Pay", "98,000", "payout pipeline"},
	{"import --json --source sample postings.jsonl", `"new": 0`},
	{"doctor --json", `"they agree with the tables"`},
}

func TestEveryReleasedStoreIsMigratedAndRead(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "format-*.db.gz"))
	if len(paths) == 0 {
		t.Fatal("testdata holds no released store")
	}
	for _, path := range paths {
		packed, err := os.ReadFile(path)
		check(t, err)
		t.Run(filepath.Base(path), func(t *testing.T) {
			store := home(t)
			unpack(t, packed, store)
			checkNoTableIsEmpty(t, store)
			before := map[string][]string{}
			for _, query := range viewQueries(t, store) {
				before[query] = column(t, store, query)
			}
			for _, file := range []string{store, "new.db"} {
				handle, err := db.Open(t.Context(), file)
				check(t, err)
				check(t, handle.Close())
			}
			const schema = `SELECT replace(sql, char(13), '') FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite%' AND name <> 'goose_db_version' ORDER BY name`
			if !slices.Equal(column(t, store, schema), column(t, "new.db", schema)) {
				t.Error("the migrated store's schema differs from a new one's: a released migration was edited")
			}
			for query, rows := range before {
				if !slices.Equal(rows, column(t, store, query)) {
					t.Errorf("migrating changed the answer to %s", query)
				}
			}
			writeInputs(t)
			// As after a better normaliser, the first command must decode every kept record.
			handle, err := db.Open(t.Context(), store)
			check(t, err)
			_, err = handle.Exec(`UPDATE posting SET reader = 0`)
			check(t, errors.Join(err, handle.Close()))
			for _, step := range readingSteps {
				printed := jobsift(t, "", step[0])
				for _, want := range step[1:] {
					if !regexp.MustCompile(want).MatchString(printed) {
						t.Errorf("jobsift %s lacks %q:\n%.1000s", step[0], want, printed)
					}
				}
			}
			if unread := column(t, store, `SELECT id FROM posting WHERE reader = 0`); len(unread) > 0 {
				t.Errorf("these postings were not read again: %v", unread)
			}
		})
	}
}
