package source

import (
	"bytes"
	"encoding/json"

	"jobsift/internal/job"
)

// decodeAfter reads the JSON value that follows a marker in a page's script. It reports whether the page has the marker.
func decodeAfter[T any](page []byte, marker string, into *T) (found bool, err error) {
	_, rest, found := bytes.Cut(page, []byte(marker))
	if !found {
		return false, nil
	}
	var value json.RawMessage
	if err := json.NewDecoder(bytes.NewReader(bytes.TrimLeft(rest, " ="))).Decode(&value); err != nil {
		return true, err
	}
	return true, decodeLoosely(value, into)
}

// parseJobPage reads the JobPosting data of one job's page, for a board whose list lacks the text.
func parseJobPage(body []byte, _ string) (job.Record, error) {
	page := scanPage(body)
	if len(page.postings) == 0 {
		return job.Record{}, jobIsGone()
	}
	record := page.postings[0].record()
	record.URL = "" // the list's link stands
	return record, nil
}

// jobIsGone is the answer of a board that gives status 200 for a job that it has taken down.
func jobIsGone() error {
	return job.Errorf(job.NotFound, "the job is no longer on the board").WithHint("The next sync closes it.")
}

// quotedJSON writes text as a JSON string, for the body of a request.
func quotedJSON(text string) []byte {
	quoted, _ := json.Marshal(text) // a string always encodes
	return quoted
}
