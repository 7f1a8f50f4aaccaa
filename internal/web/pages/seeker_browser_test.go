package pages

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/web/pages/browsertest"
)

func TestBrowserOpensOnTodaysWork(t *testing.T) {
	c := sampleClient(t)
	closes := time.Now().AddDate(0, 0, 3).Format(time.DateOnly)
	c.upload("/app/sources/import", "files", "jobs.csv", "id,title,company,closing date\nsoon,Porter,Inn,"+closes+"\n").finished()
	do(c, app.TrackJob, app.TrackInput{JobID: c.get("/app/search?q=Porter").firstJob()})
	do(c, app.TrackJob, app.TrackInput{Title: "Baker", Company: "Crumb", Stage: job.StageApplied, On: "-9d"})
	do(c, app.TrackJob, app.TrackInput{Title: "Cook", Company: "Loaf", Interview: &app.InterviewInput{At: "tomorrow 14:30", With: "Sam Lee"}})
	b := browsertest.New(t, c.handler)
	b.Open("/app/")
	for selector, want := range map[string]string{"#new .job": "Strong fit", "#due": "Baker", "#interviews": "14:30", "#deadlines": "Porter"} {
		if got := b.Text(selector); !strings.Contains(got, want) {
			t.Errorf("%s shows %q", selector, got)
		}
	}
	b.Screenshot("today")
	b.Submit("#due button")
	b.Until(`location.pathname === "/app/today" && !document.querySelector("#due")`)
}

func TestBrowserShowsCorrectsAndForgetsTheResume(t *testing.T) {
	c := newClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/")
	b.Upload("[name=resume]", tempFile(t, "cv.txt", nurseResume))
	b.See("This is what the resume says")
	b.Submit("#profile .primary")
	b.Fill("#paste [name=text]", "Staff Nurse\nLeeds General\nLeeds, UK\n\nRequirements:\n- Wound care\n- Phlebotomy")
	b.Submit("#paste button")
	jobPage := browsertest.Eval[string](b, "location.pathname")
	if met := b.Text(".fit .met"); !strings.Contains(met, "wound care on a surgical ward") {
		t.Errorf("the proof is %q", met)
	}
	b.See("You show 1 of 2 requirements")

	b.Open("/app/profile/resume")
	b.Click("#roles .edit")
	b.Fill("#roles .entry [name=bullets]", "Triage and wound care on a surgical ward\nTaught phlebotomy to students")
	b.Fill("#roles .entry [name=dates]", "a while")
	b.Submit("#roles .entry .primary")
	b.See("cannot be read")
	b.Screenshot("resume")
	b.Fill("#roles .entry [name=dates]", "2017 - present")
	b.Submit("#roles .entry .primary")
	b.Open(jobPage)
	b.See("You show 2 of 2 requirements")
	c.get("/app/profile/resume/export").says(200, "Jane Doe", "Taught phlebotomy", "2017")

	b.Open("/app/profile/resume")
	browsertest.Eval[bool](b, "Boolean(window.confirm = () => true)")
	b.Click("#forget button")
	b.See("No resume is kept with this profile")
}

func TestBrowserGoesBackToThePlaceInALongList(t *testing.T) {
	c := sampleClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/shortlist")
	b.Click("[data-more]")
	b.Until(fmt.Sprintf(`document.querySelectorAll(".job").length > %d`, shortlistRows+2))
	row := browsertest.Eval[string](b, fmt.Sprintf(`document.querySelectorAll(".job")[%d].id`, shortlistRows+1))
	b.Submit("#" + row + " h2 a")
	b.Back()
	b.Until(fmt.Sprintf(`document.activeElement.closest(".job")?.id === %q`, row))
	if top := browsertest.Eval[float64](b, "document.activeElement.getBoundingClientRect().top"); math.Abs(top-450) > 100 {
		t.Errorf("the job was in the middle of the window, and is at %.0f", top)
	}
}

func TestBrowserLeadsFromInsightsToTheJobsThatWereCounted(t *testing.T) {
	c := sampleClient(t)
	do(c, app.TrackJob, app.TrackInput{JobID: c.get("/app/shortlist").firstJob(), Stage: job.StageInterviewing})
	b := browsertest.New(t, c.handler)
	for _, link := range []string{`a[href*="skill="]`, `a[href*="employer="]`} {
		b.Open("/app/insights")
		b.See("led to an interview")
		counted := b.Text(".bars > div:has(" + link + ") .number")
		b.Submit(link)
		if listed := browsertest.Eval[string](b, `String(document.querySelectorAll("[data-row]").length)`); listed != counted {
			t.Errorf("%s counted %s jobs, and leads to %s", link, counted, listed)
		}
	}
}

func TestBrowserSaysWhatBecameOfEachSource(t *testing.T) {
	c := newClient(t)
	c.post("/app/profile", "target_titles", "Nurse")
	c.boards.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.URL.Path, "gone") {
			w.WriteHeader(http.StatusNotFound)
			return true
		}
		return false
	})
	b := browsertest.New(t, c.handler)
	b.Open("/app/sources")
	b.Fill("#add [name=sources]", "greenhouse:gone")
	b.Click("#add button")
	b.See("1 failing")
	for !strings.Contains(c.get("/app/sources").text(), "Paused until") {
		c.post("/app/sources/sync", "source", "greenhouse:gone").finished().lacks("notice good")
	}
	b.Submit(".page-head .primary")
	b.See("1 source paused after failures")

	b.Fill("#add [name=sources]", "greenhouse:northwind, levver:acme")
	b.Click("#add button")
	b.See("Read 1 source")
	b.See("Left out levver:acme")
	b.Screenshot("sources")
}

func TestBrowserTakesAFirstVisitThroughTheOpenFeeds(t *testing.T) {
	c := newClient(t)
	b := browsertest.New(t, c.handler)
	b.Open("/app/")
	b.Submit(`main a[href="/app/profile"]`)
	b.Fill("[name=target_titles]", "Nurse")
	b.Submit("#profile .primary")
	b.Click("#feeds button")
	b.Wait(".job")
	b.See("new postings")
}

func TestBrowserRestoresABackup(t *testing.T) {
	c := sampleClient(t)
	c.track("Baker", job.StageApplied)
	backup := tempFile(t, "backup.db", c.post("/app/data/backup").body)
	c.track("Cook", job.StageApplied)
	b := browsertest.New(t, c.handler)
	restore := func(file, outcome string) {
		t.Helper()
		b.Open("/app/data")
		browsertest.Eval[bool](b, "Boolean(window.confirm = () => true)")
		b.Upload("#restore [name=file]", file)
		b.Click("#restore button")
		b.See(outcome)
	}
	restore(tempFile(t, "notes.db", "not a backup"), "notes.db is not a backup of jobsift")
	c.get("/app/applications").says(200, "Baker", "Cook")
	restore(backup, "The backup is restored.")
	c.get("/app/applications").says(200, "Baker").lacks("Cook")
	c.get("/app/search?q=backend").says(200, "Kestrel Health")

	_, previous, _ := strings.Cut(b.Text(".notice"), "kept in ")
	previous, _, _ = strings.Cut(previous, "; ")
	restore(previous, "The backup is restored.")
	c.get("/app/applications").says(200, "Baker", "Cook")
}

func TestBrowserSetsPricesAndAddsJobTitles(t *testing.T) {
	c, _ := modelClient(t)
	c.app.Config.File = tempFile(t, "config.toml", fmt.Sprintf("[model]\nname = %q\nbase_url = %q\n", c.app.Config.Model.Name, c.app.Config.Model.BaseURL))
	b := browsertest.New(t, c.handler)
	b.Open("/app/settings")
	b.Fill(`[name="model.input_price"]`, "2,5")
	b.Fill(`[name="model.price_currency"]`, "dollars")
	b.Submit("#prices button")
	b.See(`"dollars" is not a currency`)
	b.Fill(`[name="model.price_currency"]`, "eur")
	b.Submit("#prices button")
	c.get("/app/shortlist/model").says(200, "EUR estimated cost")

	b.Upload("#titles [name=files]", tempFile(t, "Occupation Data.txt", "O*NET-SOC Code\tTitle\tDescription\n11-1011.00\tQuibblers\tQuibble.\n"))
	b.Click("#titles button")
	b.See("1 occupation")
	b.Screenshot("settings")
	browsertest.Eval[bool](b, "Boolean(window.confirm = () => true)")
	b.Click("#titles .danger")
	b.See("is removed")
}

func TestQuitIsOfferedOnlyWhereThereMayBeNoTerminal(t *testing.T) {
	c := newClient(t)
	c.get("/app/data").lacks("Quit jobsift")
	c.post("/app/quit").says(404)
	stopped := make(chan struct{})
	b := browsertest.New(t, New(Options{App: c.app, Quit: func() { close(stopped) }}))
	b.Open("/app/data")
	b.Submit(`.side [action="/app/quit"] button`)
	b.See("jobsift has stopped")
	<-stopped
}

func TestBrowserAddsAnEmployerByName(t *testing.T) {
	c := sampleClient(t)
	folder := t.TempDir()
	list := filepath.Join(folder, "greenhouse", "companies.yaml")
	err := cmp.Or(os.Mkdir(filepath.Dir(list), 0o700), os.WriteFile(list, []byte("- company: Northwind Traders\n  board_token: northwind\n"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	do(c, app.AddDirectory, app.DirectoryInput{From: folder})
	b := browsertest.New(t, c.handler)
	b.Open("/app/sources/employers")
	b.Fill("[name=q]", "north")
	b.Submit("[role=search] button")
	b.See("Northwind Traders")
	b.Click("[name=board]")
	b.Click("#employers .primary")
	b.See("Read 1 source")
	c.get("/app/sources/employers?q=north").says(200, "Added")
}

func TestBrowserSavesAJobFromAnotherSiteOnlyOnceItIsConfirmed(t *testing.T) {
	c := sampleClient(t)
	foreign := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><script type="application/ld+json">{"@type": "JobPosting", "title": "Backend Enginer",
			"hiringOrganization": {"name": "Tulip Systems"}, "jobLocation": {"address": {"addressLocality": "Amsterdam", "addressCountry": "NL"}},
			"baseSalary": {"currency": "EUR", "value": {"minValue": 80000, "maxValue": 95000, "unitText": "YEAR"}}, "employmentType": "FULL_TIME",
			"validThrough": "2099-03-01", "description": "<h3>Requirements</h3><ul><li>Go</li></ul>"}</script>
			<p id="other">Cook<br>Crumb<br>Lyon, France</p>`)
	}))
	defer foreign.Close()
	b := browsertest.New(t, c.handler)
	b.Open("/app/sources")
	bookmark := browsertest.Eval[string](b, `decodeURIComponent(document.querySelector("#bookmark a").href.slice("javascript:".length))`)
	press := func(before string) {
		t.Helper()
		browsertest.Eval[bool](b, fmt.Sprintf("(location.href = %q, true)", foreign.URL))
		b.Wait("#other")
		browsertest.Eval[bool](b, "(window.open = (address) => { location.href = address }, "+before+", "+bookmark+", true)")
		b.See("This is what the page says")
	}
	press(`getSelection().selectAllChildren(document.getElementById("other"))`)
	if title, company := valueOf(b, "[name=title]"), valueOf(b, "[name=company]"); title != "Cook" || company != "Crumb" {
		t.Errorf("the selection is read as %q at %q", title, company)
	}
	press("0")
	c.get("/app/search?q=Tulip").says(200, "No job matches")
	b.Screenshot("bookmark")
	b.Fill("[name=title]", "Backend Engineer")
	b.Submit("#paste .primary")
	for _, text := range []string{"How it suits you", "Tulip Systems", "Amsterdam", "80,000–95,000 EUR/year", "closes 1 Mar 2099", "Full-time", "You show 1 of 1"} {
		b.See(text)
	}
}
