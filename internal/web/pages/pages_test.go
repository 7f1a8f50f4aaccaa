package pages

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/message"
	"jobsift/internal/web/locale"
)

// everyPage gives, for each page, what it says while the store is empty.
var everyPage = map[string]string{
	"/app/": "Drop your resume here", "/app/start/jobs": "Add the feeds and fetch jobs", "/app/profile": "Save and continue",
	"/app/shortlist": "Start with your resume", "/app/shortlist?dropped=1": "Start with your resume", "/app/shortlist/labels": "Start with your resume",
	"/app/shortlist/model": "Start with your resume", "/app/insights": "Start with your resume", "/app/search": "Add jobs",
	"/app/applications": "Nothing is tracked yet", "/app/sources": "Pick a way to bring jobs in", "/app/sources/discover": "Look again after",
	"/app/runs": "Add jobs", "/app/data": "Download a backup", "/app/settings": "Save the model",
	"/app/sources/employers": "Start with your resume",
	"/app/today":             "Start with your resume", "/app/profile/resume": "Start with your resume", "/app/data/prune": "There is nothing to remove",
}

func TestEveryEmptyPageSaysWhatToDoNext(t *testing.T) {
	c := newClient(t)
	for path, next := range everyPage {
		c.get(path).says(200, next).lacks("`jobsift")
	}
	c.post("/app/profile", "target_titles", "Nurse").at("/app/start/jobs")
	for path, next := range map[string]string{
		"/app/shortlist": "There are no jobs to rank yet", "/app/shortlist?new=1": "Fetch what has been posted", "/app/shortlist/labels": "Say yes, maybe or no",
		"/app/shortlist/model": "Set up a model", "/app/insights": "Add sources", "/app/today": "Add a source of jobs",
		"/app/profile/resume": "Drop your resume here", "/app/sources/employers": "Download the directory",
	} {
		c.get(path).says(200, next)
	}
}

func TestPagesKeepToThePolicyAndLinkOnlyToPagesThatExist(t *testing.T) {
	c := sampleClient(t)
	inline, link := regexp.MustCompile(`<style| style=| on[a-z]+=|<script>|ZgotmplZ|src="http`), regexp.MustCompile(`(?:href|src)="(/app/[^"#?]*)`)
	seen := map[string]bool{"/app/screen": true, "/app/console": true}
	var visit func(path string)
	visit = func(path string) {
		page := c.get(path).says(200)
		if csp := page.header.Get("Content-Security-Policy"); !strings.HasPrefix(csp, "default-src 'none'") || strings.Contains(csp, "unsafe") {
			t.Errorf("%s has the policy %q", path, csp)
		}
		if found := inline.FindString(page.body); found != "" && !strings.HasSuffix(path, ".js") {
			t.Errorf("%s holds %q", path, found)
		}
		for _, match := range link.FindAllStringSubmatch(page.body, -1) {
			if !seen[match[1]] {
				seen[match[1]] = true
				visit(match[1])
			}
		}
	}
	for path := range everyPage {
		visit(path)
	}
}

func TestAssetsAreRevalidatedAndUnknownPagesAreNamed(t *testing.T) {
	c := newClient(t)
	asset := c.get("/app/static/app.js").says(200)
	again, recorder := httptest.NewRequest("GET", "/app/static/app.js", nil), httptest.NewRecorder()
	again.Header.Set("If-None-Match", asset.header.Get("ETag"))
	if c.handler.ServeHTTP(recorder, again); recorder.Code != 304 || !strings.HasPrefix(asset.header.Get("Content-Type"), "text/javascript") {
		t.Errorf("got %d and %v", recorder.Code, asset.header)
	}
	for _, path := range []string{"/app/nowhere", "/app/static/none.css", "/app/static/..%2Ftemplates%2Flayout.html", "/app/sources/sync"} {
		c.get(path).says(404, "There is no such page.")
	}
	c.get("/app/jobs/nothing").says(404, "That did not work")
	c.get("/app/tasks/nothing").says(404, "no longer remembers")
	c.post("/app/tasks/nothing/stop").says(404)
}

func TestUnreadableFormsAreRefused(t *testing.T) {
	c := newClient(t)
	c.send("POST", "/app/profile", "multipart/form-data; boundary=x", strings.NewReader("nonsense")).says(400, "The form cannot be read")
	request, recorder := httptest.NewRequest("POST", "/app/profile", strings.NewReader("summary=long")), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if http.MaxBytesHandler(c.handler, 4).ServeHTTP(recorder, request); recorder.Code != 413 {
		t.Errorf("got %d", recorder.Code)
	}
}

func TestLoginPostsThePassword(t *testing.T) {
	for _, failed := range []bool{false, true} {
		recorder := httptest.NewRecorder()
		Login(recorder, httptest.NewRequest("GET", "/login", nil), failed)
		body := recorder.Body.String()
		if recorder.Code != 401 || !strings.Contains(body, `method="post"`) || !strings.Contains(body, `name="password"`) || strings.Contains(body, "That is not") != failed {
			t.Errorf("failed %v: %d %s", failed, recorder.Code, body)
		}
	}
}

func TestANoticeIsShownOnceAndBackStaysInTheApp(t *testing.T) {
	c := sampleClient(t)
	for _, back := range []string{"//elsewhere.example/app/", "/app/../health", `/app/\x`} {
		c.post("/app/applications", "title", "Baker", "company", "Crumb", "back", back).at("/app/applications").says(200, "Baker: saved.")
	}
	c.get("/app/applications").lacks("Baker: saved.")
}

func TestFormats(t *testing.T) {
	for got, want := range map[string]string{
		sentence("jobs.csv is empty"): "jobs.csv is empty.", sentence("état?"): "État?", plural(1200, "job").String(): "1,200 jobs", plural(1, "job").String(): "1 job",
		percent(1, 3): "33.3%", percent(5, 2): "100%", percent(1, 0): "0%", english.day("2026-03-01T12:00:00Z", "2 Jan 2006"): "1 Mar 2026", english.day("soon", ""): "soon",
		duration(0.2): "<1 ms", duration(2500): "2.5 s",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAStepInAHintIsALink(t *testing.T) {
	hint := message.New("Fetch %s with %s.", "`jobsift rank`", message.Do("sync_sources"))
	want := []link{{Text: "Fetch `jobsift rank` with "}, {"Fetch new jobs", "/app/sources"}, {Text: "."}}
	if got := english.linked(hint); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADescriptionGetsItsShapeBack(t *testing.T) {
	got := blocksOf("Hello!\n\nWhat you bring\n- Go\n- SQL\nPay: fair\n* Lunch\nThe end")
	want := []block{{Text: "Hello!"}, {Heading: "What you bring"}, {Items: []string{"Go", "SQL"}}, {Text: "Pay: fair"}, {Items: []string{"Lunch"}}, {Text: "The end"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestASeekersPagesSpeakNoneOfTheProgramsLanguage(t *testing.T) {
	c := sampleClient(t)
	jargon := regexp.MustCompile("(?i)`|(^| )--[a-z]|[a-z]+_[a-z]+|\\b((?-i:stores?)|gates?|funnel|cursor|false|true)\\b")
	pages := []reply{
		c.get("/app/profile").submit("profile", "currency", "XYZ"), c.get("/app/profile").submit("profile", "years_experience", "900"),
		c.get("/app/profile").submit("profile", "exchange_rates", "USD = 0"),
	}
	for _, page := range pages {
		page.says(400)
	}
	posting := c.post("/app/sources/paste", "text", backendPosting+" We cannot sponsor visas.")
	pages = append(pages, posting, c.get("/app/data/check"), c.get("/app/search?min_salary=60000"))
	for path := range everyPage {
		pages = append(pages, c.get(path))
	}
	for _, page := range pages {
		text := strings.ReplaceAll(page.text(), filepath.Dir(c.app.Store.Path()), "")
		text = strings.ReplaceAll(text, filepath.Base(c.app.Store.Path()), "")
		for _, at := range jargon.FindAllStringIndex(text, -1) {
			t.Errorf("%s says %q", page.path, text[max(0, at[0]-40):min(len(text), at[1]+40)])
		}
	}
}

var english = voice{locale.English}
