package ingest_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/source/sourcetest"
	"jobsift/internal/store"
)

// reply answers the requests for which body gives something.
func (r *syncRig) reply(body func(request *http.Request, posted string) string) {
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		posted, _ := io.ReadAll(request.Body)
		request.Body = io.NopCloser(strings.NewReader(string(posted)))
		answer := body(request, string(posted))
		if answer != "" {
			_, _ = io.WriteString(w, answer)
		}
		return answer != ""
	})
}

func (r *syncRig) job(source, id string) *job.Job {
	j, err := r.Store.Job(r.tb.Context(), ingest.PostingID(source, id))
	if err != nil {
		r.tb.Fatal(err)
	}
	return j
}

const workdayBoard = "workday:northwind.wd3/External"

func workdayRows(ids ...string) string {
	var rows []string
	for _, id := range ids {
		rows = append(rows, fmt.Sprintf(`{"title":"Nurse %[1]s","externalPath":"/job/Leeds/Job_%[1]s"}`, id))
	}
	return strings.Join(rows, ",")
}

func TestWorkdayStubsKeepNoJobOpen(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 2, workdayBoard)
	r.run()
	r.reply(func(request *http.Request, posted string) string {
		switch {
		case strings.Contains(posted, `"offset":0`):
			return `{"total":3,"jobPostings":[` + workdayRows("1") + `,{"bulletFields":["R8"]}]}`
		case request.Method == http.MethodPost:
			return `{"total":0,"jobPostings":[{"bulletFields":["R9"]}]}`
		}
		return ""
	})
	r.expect("synced new=0 changed=0 closed=1 requests=3")
}

func TestARetitledWorkdayPostingKeepsItsID(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 0, workdayBoard)
	for i, id := range []string{"R167982", "R167982-1", "R167982-2"} {
		r.reply(func(_ *http.Request, posted string) string {
			if posted == "" {
				return `{"jobPostingInfo":{"title":"Nurse ` + id + `","jobDescription":"Care."}}`
			}
			return `{"total":1,"jobPostings":[` + workdayRows(id) + `]}`
		})
		r.expect(fmt.Sprintf("synced new=%d changed=%d closed=0 requests=2", 1-min(i, 1), min(i, 1)))
	}
}

func TestAWorkdayTenantWithAHyphenIsAskedWithAnUnderscore(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "workday:north-wind.wd3/External")
	r.answer(http.StatusUnprocessableEntity, func(request *http.Request) bool { return strings.Contains(request.URL.Path, "north-wind") })
	r.expect("synced new=1 changed=0 closed=0 requests=3")
}

func TestALargeBoardIsReadWholeForThePeoplesPlaces(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 3, workdayBoard)
	r.Profiles = []job.Profile{{TargetTitles: []string{"Nurse"}, Locations: []string{"Leeds, UK"}}}
	r.run()
	nearby := []string{"1", "2"}
	r.reply(func(_ *http.Request, posted string) string {
		switch {
		case strings.Contains(posted, `"appliedFacets":{}`):
			return `{"total":2000,"jobPostings":[` + workdayRows("77") + `],"facets":[{"facetParameter":"locationMainGroup","values":[
				{"facetParameter":"locationCountry","values":[{"id":"uk","descriptor":"United Kingdom"}]},
				{"facetParameter":"locations","values":[{"id":"a","descriptor":"Leeds, UK"},{"id":"b","descriptor":"Bradford, UK"},{"id":"c","descriptor":"Bristol, UK"}]}]}]}`
		case strings.Contains(posted, `"appliedFacets":{"locations":["a","b"]}`):
			return fmt.Sprintf(`{"total":%d,"jobPostings":[%s]}`, len(nearby), workdayRows(nearby...))
		}
		return ""
	})
	r.expect("synced new=0 changed=0 closed=0 requests=4")
	nearby = nearby[:1]
	// Job 2 has left the list. Job 3 was never on it, so nothing is known of it.
	r.expect("synced new=0 changed=0 closed=1 requests=2")
}

func TestTeamtailorGetsItsWorkplaceAndClosesNothingOnShiftedPages(t *testing.T) {
	t.Parallel()
	const name = "teamtailor:northwind"
	r := newSyncRig(t, 22, name)
	r.run()
	if facts := r.job(name+".teamtailor.com", "1").Facts; facts.Workplace != job.Hybrid || facts.Pay == nil {
		t.Errorf("got %+v", facts)
	}
	r.List(append(sourcetest.Jobs(20), sourcetest.Jobs(22)[19], sourcetest.Jobs(22)[21])...)
	if got := r.expect("synced new=0 changed=0 closed=0 requests=3"); !strings.Contains(got.Note, "repeated") {
		t.Errorf("got %+v", got)
	}
}

func TestSourcesThatStateNoTrueTotalArePagedWhileAPageIsFull(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 151, "jobbank", "francetravail")
	for _, got := range r.run() {
		if got.New != 151 {
			t.Errorf("got %+v", got)
		}
	}
	r = newSyncRig(t, 0, "gupy")
	r.reply(func(request *http.Request, _ string) string {
		var rows []string
		for i := range map[string]int{"0": 100, "100": 1}[request.FormValue("offset")] {
			rows = append(rows, fmt.Sprintf(`{"id":"%s-%d","name":"Cozinheiro"}`, request.FormValue("offset"), i))
		}
		return `{"pagination":{"total":100},"data":[` + strings.Join(rows, ",") + `]}`
	})
	r.expect("synced new=101 changed=0 closed=0 requests=2")
}

func TestSearchesCarryTitlePlaceAndRadiusInEachSourcesTerms(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ source, home, want string }{
		{"adzuna", "Portland, OR", "distance=40 title_only=Registered+Nurse where=Portland%2C+Oregon"},
		{"usajobs", "Dayton, OH", "LocationName=Dayton%2C+Ohio PositionTitle=Registered+Nurse Radius=25"},
		{"reed", "Leeds, UK", "distanceFromLocation=25 keywords=Registered+Nurse locationName=Leeds"},
		{"workable-search", "Houston, TX", "location=Houston%2C+Texas%2C+United+States query=Registered+Nurse"},
		{"himalayas", "Berlin", "country=DE q=Registered+Nurse"},
		{"arbeitsagentur", "Bielefeld", "umkreis=40 was=Pflegefachkraft wo=Bielefeld"},
		{"francetravail", "Lyon", "motsCles=Infirmier region=84"},
		{"jobtech", "Uppsala", "q=Sjuksk%C3%B6terska+Uppsala"},
		{"jobbank", "Montréal", "fprov=QC searchstring=Registered+Nurse"},
		{"gupy", "Recife", "jobName=Enfermeiro"},
	} {
		t.Run(c.source, func(t *testing.T) {
			r := newSyncRig(t, 0, c.source)
			r.Profiles = []job.Profile{{TargetTitles: []string{"Registered Nurse"}, Locations: []string{c.home}, RadiusKm: new(40.0)}}
			r.run()
			requests := slices.DeleteFunc(r.Requests(), func(request *http.Request) bool {
				return request.URL.Path == "/robots.txt" || request.Method == http.MethodPost
			})
			for part := range strings.FieldsSeq(c.want) {
				if !slices.Contains(strings.Split(requests[0].URL.RawQuery, "&"), part) {
					t.Errorf("%s lacks %s", requests[0].URL, part)
				}
			}
		})
	}
}

func TestFranceTravailIsAskedWithItsTokenAndMayFindNothing(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "francetravail")
	r.answer(http.StatusNoContent, func(request *http.Request) bool { return request.Header.Get("Authorization") == "Bearer my-token" })
	r.expect("synced new=0 changed=0 closed=0 requests=2")
}

func TestAdzunasLinksAreKeptAndItsSourcesShareOneBudget(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "adzuna:gb")
	r.run()
	r.reply(func(request *http.Request, _ string) string {
		return strings.ReplaceAll(string(r.Usual(request)), "se=x", "se=y")
	})
	r.expect("synced new=0 changed=0 closed=0 requests=1")
	if link := r.job("adzuna", "1").URL; !strings.Contains(link, "/land/ad/1?se=x") {
		t.Errorf("the link is %s", link)
	}
	r.List(sourcetest.Jobs(9 * sourcetest.PageSize)...)
	r.add("adzuna:us", store.Source{})
	if got := r.run()[0]; got.Requests != 7 || !got.Cut {
		t.Errorf("got %+v", got)
	}
}

func TestRobotsTxtDecidesOnPagesAndFeedsButNotOnDocumentedAPIs(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "lever:northwind", sourcetest.Names["page"], "rss:https://care.example/moved", sourcetest.Names["rss"])
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		switch request.URL.Path {
		case "/robots.txt":
			_, _ = io.WriteString(w, "User-agent: *\nDisallow: /\n\nUser-agent: jobsift\nDisallow: /vacancies\nDisallow: /v0\n")
		case "/moved":
			http.Redirect(w, request, "/vacancies", http.StatusFound)
		default:
			return false
		}
		return true
	})
	for _, got := range r.run() {
		forbidden := got.Error != nil && strings.Contains(got.Error.Error(), "robots.txt")
		allowed := got.Source == "lever:northwind" || strings.HasSuffix(got.Source, "jobs.xml")
		if forbidden == allowed || allowed != (got.New == 1) {
			t.Errorf("got %+v, %v", got, got.Error)
		}
	}
	if slices.ContainsFunc(r.Requests(), func(request *http.Request) bool { return request.URL.Path == "/vacancies" }) {
		t.Error("the forbidden page was fetched")
	}
}

func TestSourcesAreChosenByCountryAndLineOfWork(t *testing.T) {
	t.Parallel()
	const remote = "remotive remoteok himalayas jobicy weworkremotely hackernews"
	for _, c := range []struct{ title, home, want string }{
		{"Staff Nurse", "Leeds, UK", "workable-search nhs adzuna reed"},
		{"Maths Teacher", "York, UK", "workable-search teaching-vacancies adzuna reed"},
		{"Professora", "São Paulo", "workable-search gupy adzuna"},
		{"Welder", "Oslo", "workable-search"},
		{"Accountant", "Houston, TX", "workable-search " + remote + " adzuna usajobs"},
		{"", "", remote},
	} {
		var profiles []job.Profile
		if c.title != "" {
			profiles = []job.Profile{{TargetTitles: []string{c.title}, Locations: []string{c.home}}}
		}
		var names []string
		for _, kind := range ingest.KindsFor(profiles) {
			names = append(names, kind.Name)
		}
		if got := strings.Join(names, " "); got != c.want {
			t.Errorf("%s in %s gets %s", c.title, c.home, got)
		}
	}
}
