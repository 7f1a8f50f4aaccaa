package track_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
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
		{"a day in the future does not lock the stage", "interviewing 07-30, applied 06-20", "", "interviewing 07-30, applied 06-20", job.StageApplied, "2026-06-27"},
		{"a reply ends no reply, even when backdated", "no_reply 06-15, screening 06-14", "", "no_reply 06-15, screening 06-14", job.StageScreening, "2026-06-21"},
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
				track.Merge(&a, &job.Application{History: changes(c.imported)}, now)
			}
			if a.Stage != c.stage || a.FollowUp != c.followUp || !sameHistory(a.History, changes(c.history)) {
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

func sameHistory(a, b []job.StageChange) bool {
	return slices.EqualFunc(a, b, func(x, y job.StageChange) bool { return x.Stage == y.Stage && x.On == y.On })
}

func TestFollowUps(t *testing.T) {
	var a job.Application
	expect := func(step, want string) {
		t.Helper()
		if a.FollowUp != want {
			t.Errorf("%s: the follow-up is %q, want %q", step, a.FollowUp, want)
		}
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	track.Reach(&a, job.StageApplied, "2026-06-10", now)
	track.SetFollowUp(&a, track.NoFollowUp, now)
	expect("cleared", "")
	track.Reach(&a, job.StageScreening, "2026-06-18", now)
	expect("the next stage raises its own", "2026-06-25")
	must(track.RemoveEntry(&a, a.LastEntry, now))
	expect("undoing the move keeps the first one cleared", "")
	track.SetFollowUp(&a, "2026-08-01", now)
	track.Reach(&a, job.StageInterviewing, "2026-06-19", now)
	expect("a chosen day stays", "2026-08-01")
	track.SetFollowUp(&a, track.UsualFollowUp, now)
	expect("back to the usual", "2026-06-26")
	must(track.AddInterview(&a, job.Interview{At: "2026-07-02T09:00:00Z"}, now))
	expect("nobody asks for news before the interview", "2026-07-09")
}

func TestParseTime(t *testing.T) {
	evening := now.In(time.FixedZone("PDT", -7*60*60))
	for typed, want := range map[string]string{
		"2026-06-22 18:30": "2026-06-23T01:30:00Z", "2026-06-22T09:05": "2026-06-22T16:05:00Z", "tomorrow 2pm": "2026-06-21T21:00:00Z",
		"22 June 2026, 12:15 AM": "2026-06-22T07:15:00Z", "2026-06-22T10:00+02:00": "2026-06-22T08:00:00Z", "amanhã 9h30": "2026-06-21T16:30:00Z",
		"2026-06-22": "", "tomorrow 25:00": "", "tomorrow 13pm": "", "01/02/2026 10:00": "",
	} {
		got, err := track.ParseTime(typed, evening)
		if got != want || want == "" && !job.HasCode(err, job.InvalidArgument) {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}

func TestStagesAsPeopleWriteThem(t *testing.T) {
	for want, statuses := range map[job.ApplicationStage][]string{
		job.StageSaved:        {"To Apply", "Not applied yet", "wishlist", "À postuler", "noch nicht beworben", "Evaluada"},
		job.StageApplied:      {"Applied 2026-05-01", "Application submitted", "Under Review", "No response yet", "Em análise", "Wysłane", "Sökt"},
		job.StageScreening:    {"Phone Screen", "phone interview", "Take-home assignment", "Telefoninterview", "Triagem"},
		job.StageInterviewing: {"Interview Scheduled", "2nd interview", "Accepted for interview", "Final round", "Vorstellungsgespräch", "Colloquio fissato"},
		job.StageOffer:        {"Offer received", "🎉 OFFER", "Zusage"},
		job.StageAccepted:     {"accepted", "Hired", "Offer accepted", "Aangenomen"},
		job.StageRejected:     {"Rejected after interview", "Not selected", "No offer", "Absage", "Non retenu", "Não fui aprovado"},
		job.StageWithdrawn:    {"Offer declined", "Withdrew", "Tackade nej"},
		job.StageNoReply:      {"no-reply", "no_reply", "Applied - no response", "Ghosted", "Keine Rückmeldung", "Sem retorno"},
		"":                    {"NO APPLY", "Not applied", "no interview", "unapplied", "never sent", "nicht eingeladen", "Pondering", ""},
	} {
		for _, status := range statuses {
			got, err := track.ParseStage(status)
			if got != want {
				t.Errorf("%q: got %q, want %q", status, got, want)
			}
			if err != nil && strings.Contains(job.AsError(err).Hint.String(), "Did you mean") {
				t.Errorf("%q gets a guess: %s", status, job.AsError(err).Hint)
			}
		}
	}
}
