package source

import (
	"bytes"

	"jobsift/internal/job"
)

// Reply reads a saved reply of a built-in board or feed, by the parser that sync uses.
// It reports false for anything else. name is the file's, for replies that do not name their board.
func Reply(body []byte, name string) ([]job.Record, bool) {
	if !bytes.Contains(body, []byte(`"apiVersion"`)) {
		return nil, false
	}
	records, err := parseAshby(body)
	return records, err == nil
}
