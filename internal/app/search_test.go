package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
)

func mixedShelf(t *testing.T) *testApp {
	old := listing("Junior Baker", "Crumb", "München", "This is a part-time job. Pay: €15 per hour.")
	old.PostedAt = time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC)
	s := newTestApp(t, old,
		listing("Senior C++ Developer", "O'Reilly", "São Paulo, Brazil", "Requirements: Kubernetes. We work a four-day week."),
		listing("C# Developer", "Northwind", "Remote - Europe", "The salary is €70,000 - €90,000 a year."),
		listing("C Developer", "Gone", "Augsburg", ""))
	s.takeDown("Gone")
	return s
}

func TestAnyTextIsAQueryAndFiltersKeepKnownMatches(t *testing.T) {
	s := mixedShelf(t)
	for arguments, want := range map[string]string{
		`"query": "c++"`: "O'Reilly", `"query": "c#"`: "Northwind", `"query": "o'reilly"`: "O'Reilly", `"query": "sao paulo"`: "O'Reilly",
		`"query": "k8s"`: "O'Reilly", `"query": "bakers"`: "Crumb", `"query": "four-day"`: "", `"query": "\"four day week\"", "text": true`: "O'Reilly",
		`"query": "developer NOT senior"`: "", `"query": "title:* ^(\""`: "", `"query": "- \u0000"`: "",
		`"query": ""`:                                  "Northwind O'Reilly Crumb",
		`"query": "", "include_closed": true`:          "Gone Northwind O'Reilly Crumb",
		`"query": "", "place": "Munich"`:               "Crumb",
		`"query": "", "place": "Lyon", "remote": true`: "Northwind",
		`"query": "", "place": "South America"`:        "O'Reilly",
		`"query": "developer", "seniority": "Senior"`:  "O'Reilly",
		`"query": "", "employment_type": "part-time"`:  "Crumb",
		`"query": "", "company": "northwind"`:          "Northwind",
		`"query": "", "min_salary": 80000`:             "Northwind",
		`"query": "", "currency": "eur"`:               "Northwind Crumb",
		`"query": "", "since": "4w"`:                   "",
		`"query": "baker", "since": "2026-01-05"`:      "Crumb",
	} {
		var in SearchInput
		if err := decode([]byte("{"+arguments+"}"), SearchJobs.InputSchema(), &in); err != nil {
			t.Fatal(err)
		}
		if list := got(s, overMCP, SearchJobs, in); employersListed(list) != want || want == "" && list.Hint.IsZero() {
			t.Errorf("%s: got %q, want %q", arguments, employersListed(list), want)
		}
	}
}

func TestCursorsWalkEveryRowOnceWithinTheSizeOfAReply(t *testing.T) {
	var records []job.Record
	for i := range 60 {
		records = append(records, listing("Cook", fmt.Sprint("Kitchen", i), "Leeds, UK", strings.Repeat("We cook well. ", 200)))
	}
	s := newTestApp(t, records...)
	s.seek(job.Profile{TargetTitles: []string{"Cook"}})
	for name, next := range map[string]func(Page) (string, string){
		"list": func(p Page) (string, string) {
			out := got(s, overMCP, ListJobs, ListInput{Page: p})
			return employersListed(out), out.NextCursor
		},
		"search": func(p Page) (string, string) {
			out := got(s, overMCP, SearchJobs, SearchInput{Query: "cook", ListInput: ListInput{Page: p}})
			return employersListed(out), out.NextCursor
		},
		"rank": func(p Page) (string, string) {
			out := got(s, overMCP, RankJobs, RankInput{Page: p})
			return employersRanked(out), out.NextCursor
		},
	} {
		var all []string
		for rows, cursor := next(Page{Limit: 25}); ; rows, cursor = next(Page{25, cursor}) {
			if all = append(all, strings.Fields(rows)...); cursor == "" {
				break
			}
		}
		if slices.Sort(all); len(all) != 60 || len(slices.Compact(all)) != 60 {
			t.Errorf("%s gave %d rows", name, len(all))
		}
	}
	ids := []string{"Kitchen0", "Kitchen1", "Kitchen2", "Kitchen3", "Kitchen4"}
	if out := got(s, overMCP, GetJobDetails, DetailsInput{JobIDs: ids}); len(out.Remaining) == 0 || !slices.Equal(out.Remaining, ids[len(out.Jobs):]) {
		t.Errorf("%d jobs, remaining %v", len(out.Jobs), out.Remaining)
	}
}

func TestAWatchShowsWhatIsNewUntilItsCursorIsMoved(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Crumb", "Leeds, UK", "Pay: £25,000 a year."))
	s.seek(job.Profile{TargetTitles: []string{"Cook"}})
	look := func(want string) Watch {
		t.Helper()
		ranked, listed := got(s, overMCP, RankJobs, RankInput{New: "daily"}), got(s, overMCP, ListJobs, ListInput{New: "daily"})
		found := got(s, overMCP, SearchJobs, SearchInput{Query: "cook", ListInput: ListInput{New: "daily"}})
		if employersRanked(ranked) != want || employersListed(listed) != want || employersListed(found) != want || want == "" && !strings.Contains(ranked.Hint.String(), "Nothing is new") {
			t.Fatalf("ranked %q, listed %q, found %q; want %q", employersRanked(ranked), employersListed(listed), employersListed(found), want)
		}
		return *ranked.Watch
	}
	look("Crumb")
	first := look("Crumb")
	s.put(listing("Cook", "Ladle", "Leeds, UK", ""))
	got(s, overMCP, MoveCursor, first)
	got(s, overMCP, MoveCursor, look("Ladle"))
	if back := got(s, overMCP, MoveCursor, first); back.Position == first.Position {
		t.Error("the cursor moved back")
	}
	look("")
	s.put(listing("Cook", "Crumb", "Leeds, UK", "Pay: £29,000 a year."))
	look("Crumb")
}

func TestSearchPutsTheClosestTitlesFirst(t *testing.T) {
	s := newTestApp(t,
		listing("Cook", "Neither", "Leeds, UK", "You know Python and SQL."),
		listing("Python Teacher", "One", "Leeds, UK", "You know SQL."),
		listing("Python and SQL Developer, Night Shift", "Long", "Leeds, UK", ""),
		listing("SQL Python Developer", "Short", "Leeds, UK", ""))
	if order := employersListed(got(s, atTerminal, SearchJobs, SearchInput{Query: "python sql"})); order != "Short Long One Neither" {
		t.Error(order)
	}
}
