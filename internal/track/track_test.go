package track_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/track"
)

var now = time.Date(2026, 6, 20, 12, 0, 0, 0, time.UTC)

// changes reads "applied 06-01, offer" as a history in 2026.
func changes(text string) (history []job.StageChange) {
	for change := range strings.SplitSeq(text, ", ") {
		stage, on, dated := strings.Cut(change, " ")
		if dated {
			on = "2026-" + on
		}
		history = append(history, job.StageChange{Stage: job.ApplicationStage(stage), On: on})
	}
	return history
}

func TestStagesMove(t *testing.T) {
	for _, c := range []struct {
		name, typed, imported, history string
		stage                          job.ApplicationStage
		followUp                       string
	}{
		{"applying sets a follow-up", "saved 06-01, applied 06-02", "", "saved 06-01, applied 06-02", job.StageApplied, "2026-06-09"},
		{"a rejection clears it", "applied 06-02, rejected 06-05", "", "applied 06-02, rejected 06-05", job.StageRejected, ""},
		{"an old application raises none", "applied 01-02", "", "applied 01-02", job.StageApplied, ""},
		{"a second interview moves it", "interviewing 06-02, interviewing 06-10", "", "interviewing 06-02, interviewing 06-10", job.StageInterviewing, "2026-06-17"},
		{"the same news twice is one line", "applied 06-02, applied 06-02", "", "applied 06-02", job.StageApplied, "2026-06-09"},
		{"filling in the past keeps the stage", "interviewing 06-10, applied 06-01", "", "applied 06-01, interviewing 06-10", job.StageInterviewing, "2026-06-17"},
		{"a later stage counts even when backdated", "saved 06-10, applied 06-09", "", "saved 06-10, applied 06-09", job.StageApplied, "2026-06-16"},
		{"a slip can be taken back", "applied 06-10, rejected 06-10, applied 06-10", "", "applied 06-10, rejected 06-10, applied 06-10", job.StageApplied, "2026-06-17"},
		{"an import moves forward", "applied 06-02", "offer 06-02", "applied 06-02, offer 06-02", job.StageOffer, "2026-06-09"},
		{"an import never moves back", "rejected 06-02", "applied 06-02", "applied 06-02, rejected 06-02", job.StageRejected, ""},
		{"an import without a date repeats nothing", "applied 06-02, offer 06-03", "applied", "applied 06-02, offer 06-03", job.StageOffer, "2026-06-10"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var a job.Application
			for _, change := range changes(c.typed) {
				track.Reach(&a, change.Stage, change.On, now)
			}
			if c.imported != "" {
				track.Absorb(&a, &job.Application{History: changes(c.imported)}, now)
			}
			if a.Stage != c.stage || a.FollowUp != c.followUp || !slices.Equal(a.History, changes(c.history)) {
				t.Errorf("got %+v", a)
			}
		})
	}
}

func TestParseDay(t *testing.T) {
	for typed, want := range map[string]string{
		"Yesterday": "2026-06-19", "10d": "2026-06-30", "-2w": "2026-06-06", "3 June 2026": "2026-06-03", "01/02/2026": "", "soon": "", "99999d": "",
	} {
		if got, err := track.ParseDay("on", typed, now); got != want || want == "" && !job.HasCode(err, job.InvalidArgument) {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestSame(t *testing.T) {
	index := track.NewIndex([]*job.Application{
		{ID: "lyon", JobN: 1, Title: "Cook", Company: "Crumb"},
		{ID: "link", Title: "Baker", Company: "Crumb", URL: "https://example.com/1"},
	})
	for _, c := range []struct {
		name   string
		wanted job.Application
		want   string
	}{
		{"by its job, whatever the title has become", job.Application{JobN: 1, Title: "Chef"}, "lyon"},
		{"by title and company in any spelling", job.Application{Title: "COOK", Company: "crumb GmbH"}, "lyon"},
		{"the same role in another city is another application", job.Application{JobN: 2, JobID: "b", Title: "Cook", Company: "Crumb"}, ""},
		{"another link is another application", job.Application{Title: "Baker", Company: "Crumb", URL: "https://example.com/2"}, ""},
		{"a job that arrives later takes it over", job.Application{JobN: 3, JobID: "c", Title: "Baker", Company: "Crumb", URL: "https://example.org/9"}, "link"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := index.Same(&c.wanted); got == nil && c.want != "" || got != nil && got.ID != c.want {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func readList(text string, order spreadsheet.DateOrder) (rows []string, skipped []int, err error) {
	read, err := track.Read(strings.NewReader(text), order, func(line int, _ string) { skipped = append(skipped, line) })
	for _, a := range read {
		rows = append(rows, fmt.Sprint(a.Title, "|", a.Company, "|", a.URL, a.History, a.Notes))
	}
	return rows, skipped, err
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
		skipped    []int
	}{
		{
			"LinkedIn's export puts the month first",
			"Application Date,Contact Email,Company Name,Job Title,Job Url\n\"3/9/25, 4:07\u202fPM\",me@example.com,Crumb,Cook,http://www.linkedin.com/jobs/view/1\n\"3/9/25, 4:07 PM\",,Crumb,,\n",
			[]string{"Cook|Crumb|https://www.linkedin.com/jobs/view/1[{applied 2025-03-09}] []"}, []int{3},
		},
		{
			"a career-ops tracker",
			"# Applications\n\n| # | Date | Company | Role | Score | Status | PDF | Report | Notes |\n|---|---|---|---|---|---|---|---|---|\n" +
				"| 1 | 2026-05-02 | Crumb | Cook | 4.2/5 | **Interview** | ✅ | [1](reports/1.md) | Asked for \"Sam\" |\n" +
				"| 2 | 2026-05-03 | Crumb | Baker | 2/5 | SKIP | ❌ | — | — |\n| 3 | 2026-05-04 | Loaf | Baker | 4/5 | Evaluada | — | — | — |\n" +
				"| 4 | 2026-05-04 | Loaf | Cook | 4/5 | Pondering | — | — | — |\n",
			[]string{`Cook|Crumb|[{interviewing 2026-05-02}] [{ Asked for "Sam"}]`, "Baker|Loaf|[{saved 2026-05-04}] []"}, []int{6, 8},
		},
		{
			"an own list whose later row proves the order of dates",
			"Firma;Stelle;Beworben am;Status\nCrumb;Koch;01/02/2026;Absage\nLoaf;Koch;25/02/2026;\na;b;c;d;e\n",
			[]string{"Koch|Crumb|[{applied 2026-02-01} {rejected }] []", "Koch|Loaf|[{applied 2026-02-25}] []"}, []int{4},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if rows, skipped, err := readList(c.text, ""); err != nil || !slices.Equal(rows, c.want) || !slices.Equal(skipped, c.skipped) {
				t.Errorf("got %q, skipped %v, %v", rows, skipped, err)
			}
		})
	}
}

func TestReadRefuses(t *testing.T) {
	if _, _, err := readList("title,company,date applied\nCook,Crumb,01/02/2026\n", ""); !job.HasCode(err, job.InvalidArgument) || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("an ambiguous date gives %v", err)
	}
	if _, _, err := readList("title,company,location\nCook,Crumb,Lyon\n", ""); !job.HasCode(err, job.UnsupportedFormat) {
		t.Errorf("a list of postings gives %v", err)
	}
}

func TestAnExportIsSafeInASpreadsheetAndReadsBack(t *testing.T) {
	want := job.Application{
		Title: "=Cook", Company: "Crumb", URL: "https://example.com/1", Stage: job.StageInterviewing, Since: "2026-06-10", FollowUp: "2026-07-01",
		History: changes("saved, applied 06-01, interviewing 06-05, interviewing 06-10"), Notes: []job.Note{{Text: "-5% pay"}, {On: "2026-06-05", Text: "Ask: parking?"}},
	}
	var file bytes.Buffer
	if err := track.WriteCSV(&file, []*job.Application{&want}); err != nil || !strings.Contains(file.String(), "\n'=Cook,") {
		t.Fatalf("got %s, %v", &file, err)
	}
	rows, err := track.Read(&file, "", nil)
	if err != nil {
		t.Fatal(err)
	}
	got := job.Application{Title: rows[0].Title, Company: rows[0].Company, URL: rows[0].URL}
	if first, again := track.Absorb(&got, rows[0], now), track.Absorb(&got, rows[0], now); !first || again || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v; news at first %v, and again %v", got, first, again)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title,company,status,history,notes,date\nCook,Crumb,offer,applied 2026-01-01; offer,2026-01-01: hi,1/13/26\n")
	f.Fuzz(func(t *testing.T, text string) {
		rows, _ := track.Read(strings.NewReader(text), spreadsheet.DayFirst, func(int, string) {})
		for _, row := range rows {
			var a job.Application
			if track.Absorb(&a, row, now); !slices.Contains(job.ApplicationStages, a.Stage) || track.Absorb(&a, row, now) {
				t.Fatalf("%+v has no stage, or changes when it is read again", a)
			}
		}
	})
}
