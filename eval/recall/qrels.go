package recall

import (
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/plaintext"
	"jobsift/internal/store"
	"jobsift/internal/words"
)

// highestGrade keeps the exponential gain finite.
const highestGrade = 100

// Judgement is one line of qrels: a profile's grade of a posting.
type Judgement struct {
	Profile string
	// Name is the document's id as the line gives it.
	Name  string
	Grade int
	Line  int
	// Document is zero, and Problem says why, when the line names no one posting of the store.
	store.Document
	Problem message.Message
}

// ReadQrels reads lines of query, iteration, document and grade, and finds each document in the store.
// Lines of another shape come back in skipped; a text with no good line is an error.
func ReadQrels(ctx context.Context, st *store.Reader, text string) (judgements []Judgement, skipped []message.Message, err error) {
	for i, line := range strings.Split(plaintext.Decode([]byte(text)), "\n") {
		fields := qrelsFields(line)
		if strings.Join(fields, "") == "" || strings.HasPrefix(fields[0], "#") {
			continue
		}
		grade, err := strconv.ParseFloat(fields[len(fields)-1], 64)
		if len(fields) != 4 || fields[0] == "" || err != nil || grade != math.Trunc(grade) || math.Abs(grade) > highestGrade {
			skipped = append(skipped, message.New("line %d: not PROFILE 0 JOB GRADE with a whole grade up to %d", i+1, highestGrade))
			continue
		}
		if name, err := url.PathUnescape(fields[0]); err == nil {
			fields[0] = name
		}
		judgements = append(judgements, Judgement{Profile: fields[0], Name: fields[2], Grade: int(grade), Line: i + 1})
	}
	if len(judgements) == 0 {
		return nil, skipped, job.Errorf(job.UnsupportedFormat, "the file holds no qrels line").
			WithHint("Each line is PROFILE 0 JOB GRADE, where GRADE is, for example, 2 (would apply), 1 (worth a look) or 0.")
	}
	return judgements, skipped, findDocuments(ctx, st, judgements)
}

// qrelsFields splits on white space as TREC does, or on the separator that a spreadsheet saved.
func qrelsFields(line string) []string {
	fields := strings.Fields(line)
	for _, separator := range []string{"\t", ",", ";", "|"} {
		parts := strings.Split(strings.TrimRight(line, separator+" \r"), separator)
		if len(parts) == 4 || len(parts) == 1 && parts[0] == "" {
			fields = parts
			break
		}
	}
	for i, field := range fields {
		fields[i] = strings.Trim(field, "\" \u00a0")
	}
	return fields
}

func findDocuments(ctx context.Context, st *store.Reader, judgements []Judgement) error {
	names := make([]string, len(judgements))
	for i, j := range judgements {
		names[i] = j.Name
	}
	found, err := st.Documents(ctx, names)
	for i := range judgements {
		j := &judgements[i]
		// Postings that share an id and a job are one document.
		matches := slices.CompactFunc(slices.Clone(found[j.Name]), func(a, b store.Document) bool { return a.JobN == b.JobN })
		switch len(matches) {
		case 1:
			j.Document = matches[0]
		case 0:
			j.Problem = message.New("line %d: no posting has the id %q", j.Line, words.Clip(j.Name, 80))
		default:
			j.Problem = message.New("line %d: %d sources use the id %q; give jobsift's own id", j.Line, len(matches), words.Clip(j.Name, 80))
		}
	}
	return err
}

// StoredJudgements gives a profile's labels, oldest first. A job's grade holds for each of its postings.
func StoredJudgements(ctx context.Context, st *store.Reader, profile string) ([]Judgement, error) {
	labels, err := st.Labels(ctx, profile)
	if err != nil {
		return nil, err
	}
	var jobs []int64
	grades := map[int64]job.Grade{}
	for _, label := range labels {
		if _, seen := grades[label.JobN]; !seen {
			jobs = append(jobs, label.JobN)
		}
		grades[label.JobN] = label.Grade
	}
	postings, err := st.PostingIDs(ctx, jobs)
	if err != nil {
		return nil, err
	}
	var judgements []Judgement
	var ids []string
	for _, n := range jobs {
		for _, id := range postings[n] {
			judgements = append(judgements, Judgement{Profile: profile, Grade: int(grades[n]), Document: store.Document{JobN: n, PostingID: id}})
			ids = append(ids, id)
		}
	}
	names, err := documentNames(ctx, st, ids)
	for i := range judgements {
		judgements[i].Name = names[judgements[i].PostingID]
	}
	return judgements, err
}

// documentNames gives the id by which TREC files name each posting. The source's id means the same in any tool,
// so it is used where it names one posting and fits a column.
func documentNames(ctx context.Context, st *store.Reader, ids []string) (map[string]string, error) {
	postings, err := st.PostingsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	var external []string
	for _, p := range postings {
		external = append(external, p.ExternalID)
	}
	users, err := st.Documents(ctx, external)
	names := map[string]string{}
	for id, p := range postings {
		names[id] = id
		if len(users[p.ExternalID]) == 1 && !strings.ContainsAny(p.ExternalID, " \t\u00a0,;|\"") {
			names[id] = p.ExternalID
		}
	}
	return names, err
}

// Qrels writes judgements as TREC qrels.
func Qrels(judgements []Judgement) string {
	var text strings.Builder
	for _, j := range judgements {
		fmt.Fprintf(&text, "%s\t0\t%s\t%d\n", queryID(j.Profile), j.Name, j.Grade)
	}
	return text.String()
}

func queryID(profile string) string {
	return strings.NewReplacer("%", "%25", " ", "%20").Replace(profile)
}

// RunFile writes the reports' rankings as a TREC run, naming each posting as the judgements do.
// trec_eval orders by score and ignores the rank, so each score is the distance from the end of the list.
func RunFile(ctx context.Context, st *store.Reader, reports []Report, judgements []Judgement) (string, error) {
	var text strings.Builder
	for _, report := range reports {
		names, err := documentNames(ctx, st, report.order)
		if err != nil {
			return "", err
		}
		for _, j := range judgements {
			if j.Profile == report.Profile {
				names[j.PostingID] = j.Name
			}
		}
		for i, id := range report.order {
			fmt.Fprintf(&text, "%s Q0 %s %d %d jobsift\n", queryID(report.Profile), names[id], i+1, len(report.order)-i)
		}
	}
	return text.String(), nil
}
