// Package e2e_test drives the built binary as real processes: what it promises of crashes, full disks, concurrent writers and old files.
package e2e_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite"

	"jobsift/internal/testsupport/synthetic"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "jobsift-e2e-")
	if err == nil {
		binary = filepath.Join(dir, "jobsift.exe")
		// The binary is as it ships: under the race detector, the crashes would take ten times as long.
		build := exec.Command("go", "build", "-race=false", "-o", binary, "jobsift")
		build.Stderr = os.Stderr
		_ = os.Chmod(dir, 0o755)
		err = build.Run()
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// home is a folder with a store, and the environment that points at it and at nothing of the real user's.
type home struct {
	t       testing.TB
	dir, db string
	env     []string
}

func newHome(t testing.TB, env ...string) *home {
	dir := t.TempDir()
	h := &home{t: t, dir: dir, db: filepath.Join(dir, "store.db")}
	h.env = append([]string{"HOME=" + dir, "XDG_CONFIG_HOME=" + dir, "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "JOBSIFT_DB=" + h.db}, env...)
	return h
}

func (h *home) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = h.dir, h.env
	return cmd
}

func (h *home) run(args ...string) string {
	h.t.Helper()
	var stderr bytes.Buffer
	cmd := h.command(args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		h.t.Fatalf("jobsift %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

func (h *home) write(name, content string) string {
	h.t.Helper()
	path := filepath.Join(h.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		h.t.Fatal(err)
	}
	return path
}

// postings writes a file of generated postings with short texts, so that many fit in a quick test.
func (h *home) postings(name string, from, to int) string {
	var lines strings.Builder
	for n := from; n < to; n++ {
		p := synthetic.At(3, n)
		_, asks, _ := strings.Cut(p.Description, "Requirements")
		fmt.Fprintf(&lines, `{"id": "p%d", "title": %q, "company": %q, "location": %q, "salary": %q, "description": %q}`+"\n", n, p.Title, p.Company, p.Location, p.Salary, asks[:160])
	}
	return h.write(name, lines.String())
}

func (h *home) open() *sql.DB {
	handle, err := sql.Open("sqlite", "file:"+filepath.ToSlash(h.db)+"?_pragma=busy_timeout(30000)")
	if err != nil {
		h.t.Fatal(err)
	}
	return handle
}

func (h *home) query(query string) string {
	h.t.Helper()
	handle := h.open()
	defer func() { _ = handle.Close() }()
	var answer sql.NullString
	if err := handle.QueryRow(query).Scan(&answer); err != nil {
		h.t.Fatalf("%s: %v", query, err)
	}
	return answer.String
}

// state is what a user can see of the store, less the clock.
func (h *home) state() string {
	h.t.Helper()
	return h.query(`SELECT group_concat(line, char(10)) FROM (
		SELECT json_array(id, title, company, location, workplace, seniority, salary_min, closed_at IS NULL, repost_of) AS line FROM jobs
		UNION ALL SELECT json_array(job_id, source, external_id) FROM postings
		UNION ALL SELECT json_array(job_id, description) FROM job_texts
		UNION ALL SELECT json_array(job_id, kind, field) FROM job_events
		UNION ALL SELECT json_array(skill, jobs) FROM skill_count
		UNION ALL SELECT json_array(profile, job_id, grade) FROM labels
		UNION ALL SELECT json_array(name, health, open_postings) FROM sources
		UNION ALL SELECT json_array(subject, count(*)) FROM llm_entry GROUP BY subject
		ORDER BY 1)`)
}

// copyOf gives a home with a copy of this one's store, which must not be in use.
func (h *home) copyOf(t *testing.T) *home {
	copied := newHome(t, h.env[4:]...)
	if body, err := os.ReadFile(h.db); err == nil {
		copied.write("store.db", string(body))
	}
	return copied
}
