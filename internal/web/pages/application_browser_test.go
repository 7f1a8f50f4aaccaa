package pages

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/web/pages/browsertest"
)

// do calls an operation as another tab or the command line would.
func do[I, O any](c *client, op app.Operation[I, O], in I) O {
	c.t.Helper()
	out, err := op.Call(c.t.Context(), c.app, app.Caller{Owner: true}, in)
	if err != nil {
		c.t.Fatal(err)
	}
	return out
}

func (c *client) track(title string, stage job.ApplicationStage) job.Application {
	c.t.Helper()
	return do(c, app.TrackJob, app.TrackInput{Title: title, Company: "Crumb", Stage: stage}).Application
}

func (c *client) application(id string) job.Application {
	c.t.Helper()
	return do(c, app.ListApplications, app.ApplicationsInput{JobID: id}).Applications[0]
}

func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func valueOf(b *browsertest.Browser, selector string) string {
	b.Wait(selector)
	return browsertest.Eval[string](b, fmt.Sprintf("document.querySelector(%q).value", selector))
}

func TestBrowserRemovesOnlyTheOldJobsThatItNamed(t *testing.T) {
	c := newClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/applications")
	b.Fill("#elsewhere [name=title]", "Cook")
	b.Fill("#elsewhere [name=company]", "Crumb")
	b.Click("#elsewhere button")
	b.See("Applied 1")
	closed := func(days int) { c.app.Now = func() time.Time { return time.Now().AddDate(0, 0, -days) } }
	closed(400)
	c.closeJobs("Cook", "Porter")
	closed(200)
	c.closeJobs("Waiter")
	closed(0)

	b.Open("/app/data")
	b.Fill("[name=older_than]", "1y")
	b.See("Remove 1 job for good")
	if named := b.Text(".agenda"); !strings.Contains(named, "Porter") || valueOf(b, "[name=older_than]") != "1y" {
		t.Errorf("it names %q", named)
	}
	b.Screenshot("prune")
	b.Click("#remove .danger")
	b.See("Removed 1 closed job.")
	c.get("/app/search?include_closed=1").says(200, "Cook", "Waiter").lacks("Porter")
	b.Open("/app/applications")
	b.Click(".card h3 a")
	b.See("The job's page")
}

func TestBrowserChangesOnlyWhatWasChanged(t *testing.T) {
	c := newClient(t)
	id := c.track("Baker", job.StageApplied).ID
	b := browsertest.New(t, c.handler)
	save := func(fields ...string) job.Application {
		t.Helper()
		for i := 0; i < len(fields); i += 2 {
			b.Fill("#news [name="+fields[i]+"]", fields[i+1])
		}
		b.Submit("#news button")
		return c.application(id)
	}
	b.Open(applicationPath(id))
	before := c.application(id)
	if a := save("note", "Called", "on", "2020-02-03"); len(a.History) != 1 || a.FollowUp != before.FollowUp || a.Notes[0].On != "2020-02-03" {
		t.Errorf("a note of another day gives %+v", a)
	}
	save("follow_up", "2099-05-01")
	if a := save("stage", "interviewing", "on", "2099-01-01"); a.FollowUp != "2099-05-01" {
		t.Errorf("a new stage moved the chosen follow-up to %s", a.FollowUp)
	}
	if a := save("stage", "screening"); a.Stage != job.StageScreening {
		t.Errorf("after a stage in the future, it stays at %s", a.Stage)
	}

	c.track("Baker", job.StageOffer)
	if a := save("note", "From the older tab"); a.Stage != job.StageOffer || len(a.Notes) != 2 {
		t.Errorf("a note from an older tab gives %+v", a)
	}
	b.Open("/app/applications")
	b.Fill("#elsewhere [name=title]", "baker")
	b.Fill("#elsewhere [name=company]", "Crumb")
	b.Submit("#elsewhere button")
	b.See("Baker is already at “Offer”")
}

func TestBrowserStaysWithThePagesProfile(t *testing.T) {
	c := sampleClient(t)
	b := browsertest.New(t, c.handler)
	inAnotherTab := func(profile string) {
		browsertest.Eval[bool](b, fmt.Sprintf(`(window.switched = false, fetch("/app/profile/use", {method: "POST",
			body: new URLSearchParams({profile: %q})}).then(() => window.switched = true), true)`, profile))
		b.Until("window.switched")
	}
	do(c, app.SaveProfile, app.SaveProfileInput{Name: "bees", Profile: &job.Profile{TargetTitles: []string{"Beekeeper"}}})
	b.Open("/app/shortlist")
	inAnotherTab("bees")
	b.Click("[data-more]")
	b.Until(fmt.Sprintf(`document.querySelectorAll(".job").length > %d`, shortlistRows))
	c.post("/app/profile/use", "profile", "bees")
	export := c.get(browsertest.Eval[string](b, `document.querySelector("a[download]").getAttribute("href")`)).says(200, "Kestrel Health")
	if name := export.header.Get("Content-Disposition"); !strings.Contains(name, "shortlist-default.csv") {
		t.Errorf("the export is %s", name)
	}

	b.Click(".page-head p a")
	b.Fill("[name=skills]", "Go")
	c.post("/app/profile", profileField, "default", "summary", "Written since.")
	b.Submit("#profile .primary")
	if all := c.profiles(); len(all["bees"].Skills) > 0 || len(all["default"].Skills) != 1 || all["default"].Summary != "Written since." {
		t.Errorf("the profiles are %+v", all)
	}
}

func TestBrowserMovesOneCardOnADoubleClickAndUndoesIt(t *testing.T) {
	c := newClient(t)
	c.track("Baker", job.StageSaved)
	c.track("Cook", job.StageSaved)
	b := browsertest.New(t, c.handler)
	b.Open("/app/applications")
	b.DoubleClick("#saved button", "Applied 1")
	b.Click("#undo button")
	b.See("Baker is back at “Saved”.")
	c.get("/app/applications").says(200, "Saved 2", "Applied 0")
}

func TestBrowserExportsAndImportsApplicationsWhole(t *testing.T) {
	from := newClient(t)
	do(from, app.TrackJob, app.TrackInput{Title: "Baker", Company: "N/A", Stage: job.StageApplied})
	b := browsertest.New(t, from.handler)
	b.Open("/app/applications")
	b.Click(".card h3 a")
	b.Fill("#news [name=follow_up]", "")
	b.Fill("#news [name=note]", "Ask:\n- hours")
	b.Submit("#news button")
	file := tempFile(t, "applications.csv", from.get("/app/applications/export").body)
	from.post(applicationPath(do(from, app.ListApplications, app.ApplicationsInput{}).Applications[0].ID) + "/forget")

	b.Open("/app/applications")
	b.Upload("#import [name=file]", file)
	b.Submit("#import button")
	b.See("1 new")
	if a := do(from, app.ListApplications, app.ApplicationsInput{}).Applications[0]; a.FollowUp != "" || a.Company != "N/A" || a.Notes[0].Text != "Ask:\n- hours" {
		t.Errorf("got %+v", a)
	}
}

func TestBrowserKeepsTypedText(t *testing.T) {
	c, model := modelClient(t)
	id := c.track("Baker", job.StageApplied).ID
	b := browsertest.New(t, c.handler)
	expect := func(selector, want string) {
		t.Helper()
		if got := valueOf(b, selector); !strings.Contains(got, want) {
			t.Errorf("%s holds %.60q, without %.60q", selector, got, want)
		}
	}
	b.Open(applicationPath(id))
	long := strings.Repeat("A </textarea> & more. ", 1000)
	b.Fill("#news [name=note]", long)
	b.Fill("#news [name=stage]", "offer")
	b.Fill("#new-contact [name=name]", "Sam")
	b.Submit("#news button")
	b.See("The note is longer than")
	expect("#news [name=note]", long)
	expect("#news [name=stage]", "offer")
	expect("#new-contact [name=name]", "Sam")

	b.Open("/app/profile")
	b.Fill("[name=amount]", "12345")
	b.Fill("[name=skills]", "Juggling")
	b.Upload("[name=resume]", tempFile(t, "cv.txt", nurseResume))
	b.See("This is what the resume says")
	expect("[name=amount]", "12345")
	expect("[name=skills]", "Juggling, ")
	expect("[name=target_titles]", "Backend Engineer")
	b.See("where the resume suggests")
	b.Submit("#profile .primary")
	b.Back()
	b.See("Fill it in from a resume")
	expect("[name=amount]", "12345")

	model.Misbehave(llmtest.Unauthorized)
	b.Open("/app/shortlist/model")
	b.Fill("[name=question]", "Which pay best?")
	b.Click("#ask button")
	b.Wait(".notice.bad")
	expect("[name=question]", "Which pay best?")
}

func TestBrowserKeepsInterviewsContactsAndDocuments(t *testing.T) {
	c := sampleClient(t)
	id := do(c, app.TrackJob, app.TrackInput{JobID: c.get("/app/shortlist").firstJob(), Stage: job.StageApplied, Note: "Refered by Sam"}).Application.ID
	b := browsertest.New(t, c.handler)
	b.Open(applicationPath(id))
	b.Click("#interviews .adder summary")
	b.Fill("#new-interview [name=at]", "2099-03-05T14:30")
	b.Fill("#new-interview [name=where]", "https://meet.example.com/1")
	b.Submit("#new-interview button")
	b.See("Thu 5 Mar, 14:30")
	b.Click("#contacts .adder summary")
	b.Fill("#new-contact [name=name]", "Sam Lee")
	b.Fill("#new-contact [name=email]", "sam@example.com")
	b.Submit("#new-contact button")
	b.Click("#documents .adder summary")
	b.Upload("#new-document [name=file]", tempFile(t, "letter.html", "<script>ran</script>"))
	b.Submit("#new-document button")
	b.Click("#notes .edit")
	b.Fill("#notes [name=note]", "Referred by Sam")
	b.Submit("#notes button")
	b.See("Referred by Sam")
	b.Screenshot("application")
	b.Click("#history .entry:last-child .edit")
	b.Submit("#history .entry:last-child .danger")

	a := c.application(id)
	if a.Stage != job.StageApplied || len(a.Contacts) != 1 || len(a.Documents) != 2 {
		t.Fatalf("got %+v", a)
	}
	letter := c.get(fmt.Sprintf("%s/documents/%d", applicationPath(id), a.Documents[1].Entry)).says(200, "<script>ran</script>")
	if !strings.HasPrefix(letter.header.Get("Content-Disposition"), "attachment") {
		t.Error("a document opens as a page")
	}
	c.get("/app/applications/export?format=ics").says(200, "BEGIN:VEVENT")
	b.Click("#documents a")
	b.See("Later changes to the job leave this copy alone.")
}
