package rank

import (
	"strconv"
	"strings"
)

// Prefilter is how a ranking chose its candidates: by queries on the index, or as a list of jobs.
type Prefilter struct {
	queries []string
	only    []int64
}

// SQL gives one statement that selects the same candidates in stock sqlite3.
func (p Prefilter) SQL() string {
	const head = "SELECT j.id, j.title, j.company, j.location\nFROM job_tokens t JOIN jobs j ON j.id = t.job_id\n"
	if len(p.queries) == 0 {
		numbers := make([]string, len(p.only))
		for i, n := range p.only {
			numbers[i] = strconv.FormatInt(n, 10)
		}
		return head + "WHERE t.n IN (" + strings.Join(numbers, ", ") + ");\n"
	}
	selects := make([]string, len(p.queries))
	for i, query := range p.queries {
		selects[i] = "  SELECT rowid FROM job_gate WHERE job_gate MATCH '" + strings.ReplaceAll(query, "'", "''") + "'\n"
	}
	return head + "WHERE t.n IN (\n" + strings.Join(selects, "  UNION\n") + ");\n"
}
