package llmtest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"jobsift/internal/llm"
)

var (
	listedJob = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(\w+)\|(.*)$`) })
	merit     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`merit (\d+)`) })
)

// JobIDs are the jobs in a prompt of the staged mode.
func (r Request) JobIDs() (ids []string) {
	for _, line := range listedJob().FindAllStringSubmatch(r.Text(), -1) {
		ids = append(ids, line[1])
	}
	return ids
}

// Triage reports whether the request asks for the staged mode's first sorting.
func (r Request) Triage() bool { return strings.Contains(r.Text(), `"strong":`) }

// Ranker is a model that a test steers through its postings. In the triage, a job whose metadata holds "Gem" is strong
// and one with "Dud" is a no; a description that holds "merit 70" scores 70, and others 50. As an agent it calls
// rank_jobs and submits the first two rows in reverse; asked a question, it calls corpus_stats and repeats the count.
func Ranker(r Request) Reply {
	if len(r.Tools) > 0 {
		return agent(r)
	}
	if r.Triage() {
		lists := map[string][]string{}
		for _, line := range listedJob().FindAllStringSubmatch(r.Text(), -1) {
			list := "possible"
			if strings.Contains(line[2], "Gem") {
				list = "strong"
			} else if strings.Contains(line[2], "Dud") {
				list = "no"
			}
			lists[list] = append([]string{line[1]}, lists[list]...) // reversed, as only the ids bind
		}
		return JSON(lists)
	}
	quote, score := "", "50"
	if found := merit().FindStringSubmatch(r.Last()); found != nil {
		quote, score = found[0], found[1]
	}
	return Reply{Content: fmt.Sprintf(`{"id":%q,"score":%s,"reasons":[{"text":"a fit","quote":%q}],"concerns":[{"text":"invented","quote":"free ponies"}]}`,
		r.JobIDs()[0], score, quote)}
}

func agent(r Request) Reply {
	var result struct {
		Jobs    int
		Results []struct{ ID string }
	}
	_ = json.Unmarshal([]byte(r.Last()), &result)
	ranking := strings.Contains(r.Body, "submit_rankings")
	first := r.Messages[len(r.Messages)-1].Role != llm.Result
	switch {
	case first && ranking:
		return Call("rank_jobs", `{"limit":2}`)
	case first:
		return Call("corpus_stats", `{}`)
	case !ranking:
		return Reply{Content: fmt.Sprintf("The store holds %d jobs.", result.Jobs)}
	}
	var ids []string
	for _, row := range result.Results {
		ids = append([]string{row.ID}, ids...)
	}
	return Submit(ids...)
}

// Submit is a Reply that ends an agent's ranking with these jobs, scored 90, 80 and so on.
func Submit(ids ...string) Reply {
	rows := make([]string, len(ids))
	for i, id := range ids {
		rows[i] = fmt.Sprintf(`{"id":%q,"score":%d,"reasons":[{"text":"a fit","quote":""}]}`, id, 90-10*i)
	}
	return Call("submit_rankings", `{"rankings":[`+strings.Join(rows, ",")+`]}`)
}
