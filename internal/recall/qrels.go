package recall

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// Judgement is one line of qrels: a profile's grade of a posting.
type Judgement struct {
	Profile string
	Grade   job.Grade
	// Document is zero, and Problem says why, when the line names no one posting of the store.
	store.Document
	Problem string
}

// QrelsLine writes one label as TREC qrels do.
func QrelsLine(profile, id string, grade job.Grade) string {
	return fmt.Sprintf("%s\t0\t%s\t%d\n", strings.ReplaceAll(profile, " ", "%20"), id, grade)
}

// ReadQrels reads lines of query, iteration, document and grade, and finds each document in the store.
// Lines of another shape come back in skipped; a text with no good line is an error.
func ReadQrels(ctx context.Context, st *store.Reader, text string) (judgements []Judgement, skipped []string, err error) {
	var documents []string
	var lines []int
	text, _ = document.Decode([]byte(text))
	for i, line := range strings.Split(text, "\n") {
		fields := qrelsFields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		grade, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		if len(fields) != 4 || fields[0] == "" || err != nil || grade != 0 && grade != 1 && grade != 2 {
			skipped = append(skipped, fmt.Sprintf("line %d: not PROFILE 0 JOB GRADE with a grade of 0, 1 or 2", i+1))
			continue
		}
		if name, err := url.PathUnescape(fields[0]); err == nil {
			fields[0] = name
		}
		judgements, documents, lines = append(judgements, Judgement{Profile: fields[0], Grade: job.Grade(grade)}), append(documents, fields[2]), append(lines, i+1)
	}
	if len(judgements) == 0 {
		return nil, skipped, job.Errorf(job.UnsupportedFormat, "the file holds no qrels line").
			WithHint("Each line is PROFILE 0 JOB GRADE, where GRADE is 2 (would apply), 1 (worth a look) or 0.")
	}
	found, err := st.Documents(ctx, documents)
	for i, id := range documents {
		// Postings that share an id and a job are one document.
		switch matches := slices.CompactFunc(slices.Clone(found[id]), func(a, b store.Document) bool { return a.JobN == b.JobN }); len(matches) {
		case 1:
			judgements[i].Document = matches[0]
		case 0:
			judgements[i].Problem = fmt.Sprintf("line %d: no posting has the id %q", lines[i], words.Clip(id, 80))
		default:
			judgements[i].Problem = fmt.Sprintf("line %d: %d sources use the id %q; give jobsift's own id", lines[i], len(matches), words.Clip(id, 80))
		}
	}
	return judgements, skipped, err
}

// qrelsFields splits on white space as TREC does, or on the separator that a spreadsheet saved.
func qrelsFields(line string) []string {
	fields := strings.Fields(line)
	for _, separator := range []string{"\t", ",", ";", "|"} {
		if parts := strings.Split(strings.TrimRight(line, separator+" "), separator); len(parts) == 4 {
			fields = parts
			break
		}
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, "\" \u00a0")
	}
	return fields
}
