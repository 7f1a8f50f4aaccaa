package track_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	ics "github.com/arran4/golang-ical"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/track"
)

// describe writes an application without its entries' numbers.
func describe(a *job.Application) string {
	parts := []string{a.Title, a.Company}
	if a.URL != "" {
		parts = append(parts, a.URL)
	}
	for _, change := range a.History {
		parts = append(parts, strings.TrimSpace(string(change.Stage)+" "+change.On))
	}
	for _, note := range a.Notes {
		parts = append(parts, note.On+":"+note.Text)
	}
	for _, c := range a.Contacts {
		parts = append(parts, strings.Join([]string{c.Name, c.Role, c.Email, c.Phone}, ","))
	}
	for _, interview := range a.Interviews {
		parts = append(parts, fmt.Sprint(interview.At, interview.Minutes, interview.With, interview.Where))
	}
	return strings.Join(parts, "|")
}

func TestRead(t *testing.T) {
	for _, c := range []struct {
		name, text string
		mapping    map[string]string
		want       []string
		skipped    []int
	}{
		{
			name: "LinkedIn's export puts the month first",
			text: "Application Date,Contact Email,Company Name,Job Title,Job Url\n" +
				"\"3/9/25, 11:07\u202fPM\",me@example.com,Crumb,Cook,http://www.linkedin.com/jobs/view/1\n\"3/9/25, 4:07 PM\",,Crumb,,\n",
			want: []string{"Cook|Crumb|https://www.linkedin.com/jobs/view/1|applied 2025-03-09"}, skipped: []int{3},
		},
		{
			name: "a career-ops tracker",
			text: "# Applications\n\n| # | Date | Company | Role | Score | Status | Notes |\n|---|---|---|---|---|---|---|\n" +
				"| 1 | 2026-05-02 | Crumb | Cook | 4.2/5 | **Interview** | Asked for \"Sam\" |\n" +
				"| 2 | 2026-05-03 | Crumb | Baker | 2/5 | SKIP | — |\n| 3 | 2026-05-04 | Loaf | Baker | 4/5 | Evaluada | — |\n" +
				"| 4 | 2026-05-04 | Loaf | Cook | 4/5 | Pondering | — |\n",
			want: []string{`Cook|Crumb|interviewing 2026-05-02|:Asked for "Sam"`, "Baker|Loaf|saved 2026-05-04"}, skipped: []int{6, 8},
		},
		{
			name: "a later row proves the order of dates",
			text: "Firma;Stelle;Beworben am;Status\nCrumb;Koch;01/02/2026;Absage\nLoaf;Koch;25/02/2026;\na;b;c;d;e\n",
			want: []string{"Koch|Crumb|applied 2026-02-01|rejected", "Koch|Loaf|applied 2026-02-25"}, skipped: []int{4},
		},
		{
			name: "a column of yes and no says whether it was sent",
			text: "Role,Company,Applied?\nCook,Crumb,Yes\nBaker,Loaf,No\n",
			want: []string{"Cook|Crumb|applied", "Baker|Loaf|saved"},
		},
		{
			name: "a note keeps its lines",
			text: "title,company,status,notes\nCook,Crumb,sent,\"Ask about:\n- hours\"\n",
			want: []string{"Cook|Crumb|applied|:Ask about:\n- hours"},
		},
		{
			name:    "columns and statuses are mapped",
			text:    "What,Who,Role,How far\nCook,Crumb,lead,Coffee chat\nBaker,Loaf,,Maybe\n",
			mapping: map[string]string{"what": "title", "Who": "company", "How far": "status", "coffee chat": "screening", "Maybe": "ignore"},
			want:    []string{"Cook|Crumb|screening"}, skipped: []int{3},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			list, err := track.Read(strings.NewReader(c.text), track.ReadOptions{Map: c.mapping, Now: now})
			if err != nil {
				t.Fatal(err)
			}
			var rows []string
			var skipped []int
			for _, a := range list.Applications {
				rows = append(rows, describe(a))
			}
			for _, problem := range list.Skipped {
				skipped = append(skipped, problem.Line)
			}
			if !slices.Equal(rows, c.want) || !slices.Equal(skipped, c.skipped) {
				t.Errorf("got %q, skipped %v", rows, skipped)
			}
		})
	}
}

func TestReadSaysWhatItLeftOut(t *testing.T) {
	list, err := track.Read(strings.NewReader("title,company,date applied,salary\nCook,Crumb,last spring,900\n"), track.ReadOptions{Now: now})
	if err != nil || len(list.Applications) != 1 {
		t.Fatalf("got %+v, %v", list, err)
	}
	if len(list.Partial) != 1 || !slices.Equal(list.UnusedColumns, []string{"salary"}) {
		t.Errorf("got %+v", list)
	}
}

func TestReadRefuses(t *testing.T) {
	for _, c := range []struct {
		text    string
		mapping map[string]string
		want    string
	}{
		{"title,company,date applied\nCook,Crumb,01/02/2026\n", nil, "line 2"},
		{"title,company,location\nCook,Crumb,Lyon\n", nil, "not a list of applications"},
		{"title,company,status\n", map[string]string{"Thoughts": "notes"}, "no column"},
		{"title,company,status\n", map[string]string{"status": "mood"}, "neither a field nor a stage"},
	} {
		_, err := track.Read(strings.NewReader(c.text), track.ReadOptions{Map: c.mapping, Now: now})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v", c.text, err)
		}
	}
}

func fullApplication(followUp string) *job.Application {
	a := &job.Application{ID: "a1", Title: "=Cook; nights", Company: "N/A", URL: "https://example.com/1"}
	track.Merge(a, &job.Application{
		History: changes("saved, applied 06-01, rejected 06-03, interviewing 06-05, interviewing 06-10"),
		Notes: []job.Note{
			{Text: "-5% pay"}, {Text: "two\nlines"}, {On: "2026-06-05", Text: "Ask:\n\n  - parking?\n2026-06-06: not a new note"},
		},
		Contacts:   []job.Contact{{Name: `Sam "S" | Lee`, Phone: "+44 20"}, {Name: "Recruiting"}},
		Interviews: []job.Interview{{At: "2026-06-22T16:30:00Z", Minutes: 45, With: "Sam, Kim", Where: "Room 1"}},
	}, now)
	track.SetFollowUp(a, followUp, now)
	return a
}

func TestAnExportIsSafeInASpreadsheetAndReadsBack(t *testing.T) {
	for _, followUp := range []string{"2026-07-01", "2026-06-29", track.NoFollowUp, track.UsualFollowUp} {
		want := fullApplication(followUp)
		var file bytes.Buffer
		if err := track.WriteCSV(&file, []*job.Application{want}); err != nil || !strings.Contains(file.String(), "\n'=Cook") {
			t.Fatalf("got %s, %v", &file, err)
		}
		list, err := track.Read(&file, track.ReadOptions{Now: now})
		if err != nil {
			t.Fatal(err)
		}
		row := list.Applications[0]
		got := &job.Application{Title: row.Title, Company: row.Company, URL: row.URL}
		if !track.Merge(got, row, now) || track.Merge(got, row, now) {
			t.Error("only the first reading is news")
		}
		if describe(got) != describe(want) {
			t.Errorf("got  %q\nwant %q", describe(got), describe(want))
		}
		if got.FollowUp != want.FollowUp || got.FollowUpChosen != want.FollowUpChosen {
			t.Errorf("the follow-up %s came back as %q, chosen %v", followUp, got.FollowUp, got.FollowUpChosen)
		}
	}
}

func TestTheCalendarHoldsInterviewsAndFollowUps(t *testing.T) {
	var file bytes.Buffer
	if events, err := track.WriteCalendar(&file, []*job.Application{fullApplication("2026-07-01")}, now); events != 2 || err != nil {
		t.Fatalf("got %d events, %v", events, err)
	}
	for _, line := range []string{
		"DTSTART:20260622T163000Z", "DTEND:20260622T171500Z", `SUMMARY:Interview: =Cook\; nights\, N/A`, "UID:a1-follow-up@jobsift",
		"DTSTART;VALUE=DATE:20260701", "DTEND;VALUE=DATE:20260702",
	} {
		if !strings.Contains(file.String(), "\r\n"+line+"\r\n") {
			t.Errorf("it lacks %s:\n%s", line, &file)
		}
	}
	if _, err := ics.ParseCalendar(&file); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title,company,status,history,notes,date\nCook,Crumb,offer,applied 2026-01-01; offer,2026-01-01: hi,1/13/26\n")
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := track.Read(strings.NewReader(text), track.ReadOptions{Dates: spreadsheet.DayFirst, Now: now})
		for _, row := range list.Applications {
			var a job.Application
			track.Merge(&a, row, now)
			if !slices.Contains(job.ApplicationStages, a.Stage) || track.Merge(&a, row, now) {
				t.Fatalf("%+v has no stage, or changes when it is read again", a)
			}
		}
	})
}
