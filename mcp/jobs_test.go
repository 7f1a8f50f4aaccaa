package mcp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"jobsift/internal/app"
)

// reply holds what the tests read of any tool of the jobs toolset.
type reply struct {
	Results    []struct{ ID string }
	Content    string
	NextCursor string `json:"next_cursor"`
}

// read fails on an error, and on a reply that is well over the 10 KB that hosts pass on.
func (c client) read(tool, arguments string) (out reply) {
	c.t.Helper()
	text := c.call(tool, arguments)
	if strings.HasPrefix(text, `{"error"`) || len(text) > 12_000 {
		c.t.Fatalf("%s %s gives %d bytes: %.300s", tool, arguments, len(text), text)
	}
	_ = json.Unmarshal([]byte(text), &out)
	return out
}

func TestJobTools(t *testing.T) {
	a := newApp(t)
	check(t, a.LoadSample(t.Context()))
	c := connect(t, a, app.ToolsetJobs)
	var ids []string
	for cursor := ""; len(ids) < app.MaxRows; {
		page := c.read("list_jobs", fmt.Sprintf(`{"limit":%d,"cursor":%q}`, app.MaxRows-len(ids), cursor))
		for _, row := range page.Results {
			ids = append(ids, row.ID)
		}
		cursor = page.NextCursor
	}
	list, _ := json.Marshal(ids)

	t.Run("the largest requests stay near 10 KB", func(*testing.T) {
		for tool, arguments := range map[string]string{
			"search_jobs": `{"query":"the","text":true,"limit":25}`, "rank_jobs": `{"limit":25,"dropped":true}`, "export_shortlist": `{"limit":25,"format":"json"}`,
			"get_job_details": `{"job_ids":` + string(list) + `}`, "query_sql": `{"sql":"SELECT * FROM job_texts JOIN jobs ON id = job_id"}`,
			"get_insights": `{}`, "corpus_stats": `{}`, "get_schema": `{}`,
		} {
			c.read(tool, arguments)
		}
	})
	t.Run("a list carries no description", func(t *testing.T) {
		if text := c.call("list_jobs", `{}`); strings.Contains(text, `"description"`) {
			t.Error(text)
		}
	})
	t.Run("an export by id reaches every job once, also those that a gate drops", func(t *testing.T) {
		for _, limit := range []int{25, 7} {
			exported := ""
			for page, first := (reply{}), true; first || page.NextCursor != ""; first = false {
				page = c.read("export_shortlist", fmt.Sprintf(`{"job_ids":%s,"format":"json","limit":%d,"cursor":%q}`, list, limit, page.NextCursor))
				exported += page.Content
			}
			for _, id := range ids {
				if times := strings.Count(exported, `"`+id+`"`); times != 1 {
					t.Errorf("in pages of %d, %s is exported %d times", limit, id, times)
				}
			}
		}
	})
	t.Run("and each copy of a role that a gate drops", func(t *testing.T) {
		records := `[{"title":"Zookeeper","company":"Ark","location":"Lima, Peru"},{"title":"Zookeeper","company":"Ark","location":"Quito, Ecuador"}]`
		_, err := app.Import.Call(t.Context(), a, app.Caller{Surface: "cli", Owner: true}, app.ImportInput{Uploads: []app.Upload{{Name: "zoo.json", Body: strings.NewReader(records)}}})
		check(t, err)
		found := c.read("search_jobs", `{"query":"zookeeper"}`).Results
		exported := c.read("export_shortlist", fmt.Sprintf(`{"job_ids":[%q,%q],"format":"json"}`, found[0].ID, found[1].ID)).Content
		if !strings.Contains(exported, found[0].ID) || !strings.Contains(exported, found[1].ID) {
			t.Error(exported)
		}
	})
	t.Run("a whole number may be written with a point", func(t *testing.T) {
		if page := c.read("rank_jobs", `{"limit":2.0,"profile":{"skills":["Go"],"max_age_days":1e4}}`); len(page.Results) != 2 {
			t.Errorf("%d rows", len(page.Results))
		}
		c.expect("rank_jobs", `{"limit":2.5}`, "must be a whole number")
	})
}

func TestEightLongJobsTakeTwoCalls(t *testing.T) {
	a := newApp(t)
	var records []map[string]string
	var ids []string
	for i := range 8 {
		ids = append(ids, fmt.Sprint("job-", i))
		story := strings.Repeat(fmt.Sprintf("We have made thing %d since long ago, and we are proud of it. ", i), 200)
		text := "About us\n" + story + "\n\nResponsibilities\n- Weld frames\n\nRequirements\n- Three years of MIG welding\n\nBenefits\n- The last line"
		records = append(records, map[string]string{"id": ids[i], "title": "Welder", "company": fmt.Sprint("Works ", i), "description": text})
	}
	body, _ := json.Marshal(records)
	_, err := app.Import.Call(t.Context(), a, app.Caller{Owner: true}, app.ImportInput{Uploads: []app.Upload{{Name: "w.json", Body: bytes.NewReader(body)}}})
	check(t, err)
	c := connect(t, a, app.ToolsetJobs)
	details := func(ids []string, offset int) (out app.DetailsOutput) {
		arguments, _ := json.Marshal(app.DetailsInput{JobIDs: ids, Offset: offset})
		c.read("get_job_details", string(arguments))
		check(t, json.Unmarshal([]byte(c.call("get_job_details", string(arguments))), &out))
		return out
	}

	first := details(append([]string{"nonesuch"}, ids...), 0)
	if len(first.Failed) != 1 || first.Failed[0].ID != "nonesuch" {
		t.Errorf("the bad id should fail alone: %+v", first.Failed)
	}
	jobs := first.Jobs
	if len(first.Remaining) > 0 {
		jobs = append(jobs, details(first.Remaining, 0).Jobs...)
	}
	for _, j := range jobs {
		if !j.Truncated || !strings.Contains(j.Description, "MIG welding") || !strings.Contains(j.Description, "Weld frames") {
			t.Errorf("%s is cut to %q", j.Company, j.Description)
		}
	}
	if len(jobs) != len(ids) {
		t.Errorf("two calls gave %d jobs", len(jobs))
	}

	start := details(ids[:1], 0).Jobs[0]
	rest := details(ids[:1], start.NextOffset).Jobs[0]
	if whole := start.Description + rest.Description; rest.NextOffset != 0 || strings.Count(whole, "proud") != 200 || !strings.HasSuffix(whole, "The last line") {
		t.Errorf("reading on gives %d bytes", len(whole))
	}
}

func TestGetRunKnowsEveryListedRun(t *testing.T) {
	a := newApp(t)
	check(t, a.LoadSample(t.Context()))
	c := connect(t, a, app.ToolsetJobs, app.ToolsetModel)
	best := c.read("rank_jobs", `{"profile":{"remote_required":true},"limit":1}`).Results[0].ID
	c.expect("explain_match", `{"job_id":"`+best+`"}`, "your line of work", "remote")
	var listed app.RunsOutput
	check(t, json.Unmarshal([]byte(c.call("list_runs", `{}`)), &listed))
	for _, run := range listed.Runs {
		c.expect("get_run", `{"run_id":"`+run.ID+`"}`, `"status":"done"`, run.Kind)
	}
	c.expect("get_run", `{"run_id":"`+listed.Runs[0].ID+`"}`, best)
}
