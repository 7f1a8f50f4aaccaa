package db_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"jobsift/internal/sqlsandbox"
)

// TestStockSQLiteReadsTheViewsAndRunsTheRecipes holds the file to what another build of SQLite, without our functions, can read.
func TestStockSQLiteReadsTheViewsAndRunsTheRecipes(t *testing.T) {
	if _, err := exec.LookPath("sqlite3"); err != nil {
		t.Skip("sqlite3 is not on the PATH: install SQLite's shell, 3.40 or later, to check that it reads a store")
	}
	pages, _ := filepath.Glob(filepath.Join("..", "docs", "*.md"))
	var queries []string
	for _, path := range pages {
		page, err := os.ReadFile(path)
		check(t, err)
		for _, recipe := range regexp.MustCompile("(?s)```sql(.*?)```").FindAllStringSubmatch(string(page), -1) {
			queries = append(queries, recipe[1])
		}
	}
	if len(queries) == 0 {
		t.Fatal("the docs have no SQL recipe")
	}
	for _, view := range sqlsandbox.ViewNames(true) {
		queries = append(queries, "SELECT * FROM "+view)
	}
	store := fullStore(t)
	for _, query := range append(queries, "SELECT 1 FROM pragma_integrity_check WHERE integrity_check = 'ok'") {
		out, err := exec.Command("sqlite3", "-init", os.DevNull, "-bail", "-readonly", store, query).CombinedOutput()
		if err != nil || strings.TrimSpace(string(out)) == "" {
			t.Errorf("sqlite3 gives no row for %s: %v %s", query, err, out)
		}
	}
}
