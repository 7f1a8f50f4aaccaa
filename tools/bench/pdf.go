package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"jobsift/internal/app"
)

// firstPDF times reading a resume with an empty cache of compiled code, against reading it again.
func (b bench) firstPDF() error {
	path := filepath.Join(b.dir, "resume.pdf")
	latest, err := once(b.jobsift, "--sample", "--json", "rank", "--top", "1")
	if err != nil {
		return err
	}
	var ranked app.RankOutput
	if err := json.Unmarshal(latest.output, &ranked); err != nil {
		return err
	}
	if _, err := once(b.jobsift, "--sample", "tailor", ranked.Results[0].ID, "-o", path, "--force"); err != nil {
		return err
	}
	if err := os.RemoveAll(b.cache()); err != nil {
		return err
	}
	read := []string{"--db", filepath.Join(b.dir, "pdf.db"), "profile", "set", "--dry-run", path}
	first, err := once(b.jobsift, read...)
	if err != nil {
		return err
	}
	later, err := timed(b.jobsift, read...)
	fmt.Printf("the first PDF: %v; a later one %v; ratio %.1f\n", first, later, first.wall.Seconds()/later.wall.Seconds())
	return err
}

func (b bench) cache() string { return filepath.Join(b.dir, "cache") }
