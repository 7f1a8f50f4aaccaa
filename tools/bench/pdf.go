package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jobsift/internal/app"
)

// firstPDF times reading a resume with an empty cache, against reading it once a screening has left compiled code there.
func (b bench) firstPDF() error {
	folder := filepath.Join(b.dir, "resumes")
	if err := errors.Join(os.RemoveAll(b.cache()), os.RemoveAll(folder), os.MkdirAll(folder, 0o700)); err != nil {
		return err
	}
	printed, err := once(b.jobsift, "--sample", "--json", "rank", "--top", "2")
	if err != nil {
		return err
	}
	var ranked app.RankOutput
	if err := json.Unmarshal(printed.output, &ranked); err != nil {
		return err
	}
	var path string
	for _, row := range ranked.Results {
		path = filepath.Join(folder, row.ID+".pdf")
		if _, err := once(b.jobsift, "--sample", "tailor", row.ID, "-o", path); err != nil {
			return err
		}
	}
	read := []string{"--db", filepath.Join(b.dir, "pdf.db"), "profile", "set", "--dry-run", path}
	first, err := once(b.jobsift, read...)
	if err != nil {
		return err
	}
	if _, err := once(b.jobsift, "--sample", "screen", ranked.Results[0].ID, "--resumes", folder); err != nil {
		return err
	}
	later, err := timed(b.jobsift, read...)
	fmt.Printf("the first PDF: %v; a later one %v; ratio %.1f\n", first, later, first.wall.Seconds()/later.wall.Seconds())
	return err
}

func (b bench) cache() string { return filepath.Join(b.dir, "cache") }
