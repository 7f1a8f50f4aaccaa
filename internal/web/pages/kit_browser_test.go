package pages

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/web/pages/browsertest"
)

const engineerResume = `Imke de Boer
Backend Engineer · Amsterdam, Netherlands · imke@example.com

Experience
Senior Backend Engineer, Polder Pay, 2020 - present
- Organised the office's weekly lunch
- Built a payout service in Go and PostgreSQL that settles 2 million payments a day
- Moved twelve services to Kubernetes on AWS, and halved their cost
Backend Engineer, Dune Freight, 2016 - 2020
- Wrote REST APIs in Python for route planning

Education
BSc Computer Science, University of Twente, 2012 - 2016

Skills
Go, Python, PostgreSQL, Docker, Kubernetes, AWS
`

func TestBrowserGoesFromAResumeToFiveApplicationsWithKits(t *testing.T) {
	c := sampleClient(t)
	b := browsertest.New(t, c.handler)
	b.RefuseDownloads()
	b.Open("/app/profile/resume")
	b.Upload("[name=resume]", tempFile(t, "cv.txt", engineerResume))
	b.See("This is what the resume says")
	b.Submit("#profile .primary")
	download := func(jobPage string, copies int) {
		t.Helper()
		b.Click("#download .primary")
		b.Until(fmt.Sprintf(`(fetch(%q).then(r => r.text()).then(page => window.kept = page.match(/>(resume|letter)-[^<]*<\/a>/g)?.length), window.kept === %d)`,
			strings.Replace(jobPage, "/jobs/", "/applications/", 1), copies))
	}
	for _, jobPage := range browsertest.Eval[[]string](b, `[...document.querySelectorAll(".job h2 a")].slice(0, 5).map(a => a.pathname)`) {
		b.Open(jobPage)
		b.Submit(`.tabs [href*="/resume"]`)
		if first := b.Text(".paper .bullet"); strings.Contains(first, "lunch") {
			t.Errorf("the resume for %s opens with %q", jobPage, first)
		}
		b.Screenshot("kit-resume")
		download(jobPage, 1)
		b.Submit(`.tabs [href*="/letter"]`)
		b.Wait(".paper mark")
		b.Screenshot("kit-letter")
		download(jobPage, 2)
		b.Submit("#sent button")
	}
	b.Submit(`.tabs [href*="/interview"]`)
	b.Wait("#questions blockquote")
	b.Screenshot("kit-interview")

	sent := do(c, app.ListApplications, app.ApplicationsInput{Stage: job.StageApplied}).Applications
	if len(sent) != 5 {
		t.Fatalf("%d applications were sent", len(sent))
	}
	at := slices.IndexFunc(sent[0].Documents, func(d job.Attachment) bool { return strings.HasSuffix(d.Name, ".pdf") })
	c.get(fmt.Sprintf("%s/documents/%d", applicationPath(sent[0].ID), sent[0].Documents[at].Entry)).says(200, "%PDF-")
	c.get("/app/jobs/"+sent[0].JobID+"/interview?download=1").says(200, "## What to ask them")
}

func TestALinkToTheKitKeepsNothingAndSpendsNothing(t *testing.T) {
	c := sampleClient(t)
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{Content: "{}"} })
	c.app.Config.Model = model.Settings()
	do(c, app.SaveProfile, app.SaveProfileInput{ResumeText: engineerResume})
	path := "/app/jobs/" + c.get("/app/shortlist").firstJob() + "/resume"
	page := c.get(path+"?format=pdf&reword=1").says(200, "Reword with the model")
	if sent := model.Take(); len(sent) > 0 || len(do(c, app.ListApplications, app.ApplicationsInput{}).Applications) > 0 {
		t.Errorf("a link sent %d requests, or tracked the job", len(sent))
	}
	page.submit("download", "reword", "1").finished().says(200, "Imke de Boer", `name="reworded"`)
	if len(model.Take()) == 0 {
		t.Error("the button asked no model")
	}
	c.get(path + "?pages=9").says(400)
}
