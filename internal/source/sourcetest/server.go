// Package sourcetest serves invented jobs on loopback, in the shape of every kind of source, for tests.
package sourcetest

import (
	"cmp"
	_ "embed"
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
	"usajobs": "usajobs", "rss": "rss:https://care.example/jobs.xml", "page": "page:https://care.example/vacancies",
}

// Paged lists the kinds whose lists the server cuts into pages of PageSize.
var Paged = []string{
	"smartrecruiters", "teamtailor", "workday", "arbeitnow", "himalayas", "gupy", "adzuna", "usajobs",
	"oracle", "ukg", "jibe", "adp", "phenom", "hireology",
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
		total, from, next := len(jobs), 0, "null"
		if id := jobAskedFor(r); id != "" {
			if jobs = slices.DeleteFunc(jobs, func(j Job) bool { return strconv.Itoa(j.ID) != id }); len(jobs) == 0 {
				http.NotFound(w, r)
				return
			}
		} else if slices.Contains(Paged, kind) {
			if from = min(offset(r), total); from+PageSize < total {
				next = `"https://next.example/"`
			}
			jobs = jobs[from:min(from+PageSize, total)]
		}
		rows, separator := make([]string, len(jobs)), ","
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
			"{total}", strconv.Itoa(total), "{first_total}", strconv.Itoa(firstTotal), "{next}", next).Replace(reply)
		body = strings.ReplaceAll(body, "{board}", r.PathValue("board"))
		tag := fmt.Sprintf(`"%x"`, xxhash.Sum64String(body))
		if w.Header().Set("ETag", tag); r.Header.Get("If-None-Match") == tag {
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
func offset(r *http.Request) int {
	var posted struct {
		Offset, From      int
		OpportunitySearch struct{ Skip int }
	}
	_ = json.NewDecoder(r.Body).Decode(&posted)
	stated, _ := strconv.Atoi(r.FormValue("offset"))
	if found := oracleOffset.FindStringSubmatch(r.FormValue("finder")); found != nil {
		stated, _ = strconv.Atoi(found[1])
	}
	first, _ := strconv.Atoi(cmp.Or(r.FormValue("$skip"), "1"))
	page, _ := strconv.Atoi(cmp.Or(r.FormValue("page"), r.FormValue("Page"), r.PathValue("page"), "1"))
	return posted.Offset + posted.From + posted.OpportunitySearch.Skip + stated + first - 1 + (page-1)*PageSize
}
