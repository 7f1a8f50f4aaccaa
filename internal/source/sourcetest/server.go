// Package sourcetest serves invented jobs on loopback, in the shape of every kind of source, for tests.
package sourcetest

import (
	"cmp"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed replies.txtar
var replies []byte

// Names gives, for each kind, a source that the server answers for.
var Names = map[string]string{
	"greenhouse": "greenhouse:northwind", "lever": "lever:northwind", "ashby": "ashby:northwind", "workable": "workable:northwind",
	"smartrecruiters": "smartrecruiters:northwind", "recruitee": "recruitee:northwind", "personio": "personio:northwind", "teamtailor": "teamtailor:northwind",
	"bamboohr": "bamboohr:northwind", "workday": "workday:northwind.wd3/External", "remotive": "remotive", "remoteok": "remoteok", "arbeitnow": "arbeitnow",
	"himalayas": "himalayas", "jobicy": "jobicy", "weworkremotely": "weworkremotely", "gupy": "gupy", "hackernews": "hackernews", "adzuna": "adzuna:gb",
	"oracle": "oracle:northwind.fa.em2.oraclecloud.com/CX_1", "ukg": "ukg:recruiting.ultipro.com/northwind/b0a2d", "neogov": "neogov:northwind",
	"jibe": "jibe:northwind", "successfactors": "successfactors:jobs.northwind.example", "adp": "adp:c1d/19000101_000001",
	"phenom": "phenom:careers.northwind.example/gb/en", "paylocity": "paylocity:b0a2d", "pinpoint": "pinpoint:northwind", "breezy": "breezy:northwind",
	"hireology": "hireology:northwind", "dvinci": "dvinci:northwind",
	"workable-search": "workable-search", "nhs": "nhs", "teaching-vacancies": "teaching-vacancies", "jobtech": "jobtech", "jobbank": "jobbank",
	"mycareersfuture": "mycareersfuture", "arbeitsagentur": "arbeitsagentur", "francetravail": "francetravail", "reed": "reed",
	"usajobs": "usajobs", "rss": "rss:https://care.example/jobs.xml", "page": "page:https://care.example/vacancies",
}

// Paged lists the kinds whose lists the server cuts into pages of PageSize.
var Paged = []string{
	"smartrecruiters", "teamtailor", "workday", "arbeitnow", "himalayas", "gupy", "adzuna", "usajobs",
	"oracle", "ukg", "jibe", "adp", "phenom", "hireology",
	"workable-search", "nhs", "teaching-vacancies", "jobtech", "mycareersfuture", "arbeitsagentur", "reed",
}

// fullPages gives the size of a page for the kinds that tell only by a full one that another follows.
var fullPages = map[string]int{"jobbank": 100, "francetravail": 150}

// Keys are made-up keys for every kind that needs some.
var Keys = map[string]string{
	"adzuna_app_id": "my-app-id", "adzuna_app_key": "my-key", "usajobs_key": "my-key", "usajobs_email": "me@example.org",
	"francetravail_id": "my-app-id", "francetravail_key": "my-key", "reed_key": "my-key",
}

// PageSize is the rows on a page.
const PageSize = 20

// Job is one vacancy. Its texts need no escaping in JSON or XML, and {board} in them stands for the board's name.
type Job struct {
	ID          int
	Title, Text string
}

// Jobs makes n nursing jobs, numbered from 1.
func Jobs(n int) []Job {
	jobs := make([]Job, n)
	for i := range jobs {
		jobs[i] = Job{i + 1, fmt.Sprintf("Nurse, Ward %d", i+1), fmt.Sprintf("You care for the patients of ward %d.", i+1)}
	}
	return jobs
}

// Server lists the same jobs on every board and feed, and answers conditional requests.
type Server struct {
	*httptest.Server
	mux       *http.ServeMux
	mu        sync.Mutex
	jobs      []Job
	intercept func(http.ResponseWriter, *http.Request) bool
	requests  []*http.Request
}

// New starts a server that stops with the test.
func New(tb testing.TB, jobs ...Job) *Server {
	s := &Server{mux: http.NewServeMux(), jobs: jobs}
	for _, file := range txtar.Parse(replies).Files {
		parts := strings.Split(string(file.Data), "\n==\n")
		handler := s.route(file.Name, parts[1], strings.TrimSpace(parts[2]))
		s.mux.Handle(parts[0], handler)
		if bare, ok := strings.CutSuffix(parts[0], "/"); ok {
			s.mux.Handle(bare, handler)
		}
	}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Clone(r.Context()))
		intercept := s.intercept
		s.mu.Unlock()
		if intercept == nil || !intercept(w, r) {
			s.mux.ServeHTTP(w, r)
		}
	}))
	tb.Cleanup(s.Close)
	return s
}

// List replaces the jobs.
func (s *Server) List(jobs ...Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs = jobs
}

// Intercept lets a function answer first; it reports whether it did. nil ends that.
func (s *Server) Intercept(answer func(http.ResponseWriter, *http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = answer
}

// Usual gives the reply that the request would get if it were not intercepted.
func (s *Server) Usual(r *http.Request) []byte {
	recorder := httptest.NewRecorder()
	r.Header.Del("If-None-Match")
	s.mux.ServeHTTP(recorder, r)
	return recorder.Body.Bytes()
}

// Requests gives those that arrived since it was last called.
func (s *Server) Requests() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

func (s *Server) route(kind, reply, row string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		jobs := slices.Clone(s.jobs)
		s.mu.Unlock()
		total := len(jobs)
		from := 0
		next := "null"
		cursor := "null"
		id := jobAskedFor(r)
		if decoded, err := base64.StdEncoding.DecodeString(id); err == nil && kind == "_arbeitsagentur" {
			id = string(decoded)
		}
		if id != "" {
			jobs = slices.DeleteFunc(jobs, func(j Job) bool { return strconv.Itoa(j.ID) != id })
			if len(jobs) == 0 {
				http.NotFound(w, r)
				return
			}
		} else if slices.Contains(Paged, kind) || fullPages[kind] > 0 {
			size := cmp.Or(fullPages[kind], PageSize)
			from = min(offset(r, kind, size), total)
			if from+size < total {
				next = `"https://next.example/"`
				cursor = strconv.Quote(strconv.Itoa(from + size))
			}
			jobs = jobs[from:min(from+size, total)]
		}
		rows := make([]string, len(jobs))
		separator := ","
		for i, j := range jobs {
			rows[i] = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(row, "{id}", strconv.Itoa(j.ID)), "{title}", j.Title), "{text}", j.Text)
		}
		if strings.HasPrefix(row, "<") {
			separator = "\n"
		}
		firstTotal := total
		if from > 0 {
			firstTotal = 0
		}
		body := strings.NewReplacer("{rows}", strings.Join(rows, separator), "{comma}", strings.Repeat(",", min(len(rows), 1)),
			"{total}", strconv.Itoa(total), "{first_total}", strconv.Itoa(firstTotal), "{next}", next, "{cursor}", cursor).Replace(reply)
		body = strings.ReplaceAll(body, "{board}", r.PathValue("board"))
		tag := fmt.Sprintf(`"%x"`, xxhash.Sum64String(body))
		w.Header().Set("ETag", tag)
		if r.Header.Get("If-None-Match") == tag {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		_, _ = w.Write([]byte(body))
	}
}

// jobAskedFor gives the id of the one job that a request is about, in any vendor's way.
func jobAskedFor(r *http.Request) string {
	if found := oracleID.FindStringSubmatch(r.FormValue("finder")); found != nil {
		return found[1]
	}
	return cmp.Or(strings.TrimPrefix(r.PathValue("id"), "Job_"), r.FormValue("opportunityId"))
}

var (
	oracleID     = regexp.MustCompile(`Id="(\d+)"`)
	oracleOffset = regexp.MustCompile(`offset=(\d+)`)
)

// offset reads where a page starts, in any vendor's way.
func offset(r *http.Request, kind string, size int) int {
	var posted struct {
		Offset, From      int
		OpportunitySearch struct{ Skip int }
	}
	_ = json.NewDecoder(r.Body).Decode(&posted)
	start, _, _ := strings.Cut(r.FormValue("range"), "-")
	stated, _ := strconv.Atoi(cmp.Or(r.FormValue("offset"), r.FormValue("resultsToSkip"), r.FormValue("pageToken"), start))
	if found := oracleOffset.FindStringSubmatch(r.FormValue("finder")); found != nil {
		stated, _ = strconv.Atoi(found[1])
	}
	first, _ := strconv.Atoi(cmp.Or(r.FormValue("$skip"), "1"))
	page, _ := strconv.Atoi(cmp.Or(r.FormValue("page"), r.FormValue("Page"), r.PathValue("page"), "1"))
	if kind == "mycareersfuture" {
		page++
	}
	return posted.Offset + posted.From + posted.OpportunitySearch.Skip + stated + first - 1 + (page-1)*size
}
