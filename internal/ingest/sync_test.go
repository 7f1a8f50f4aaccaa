package ingest_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/source"
	"jobsift/internal/source/sourcetest"
	"jobsift/internal/store"
)

// syncRig is a store whose sources are all on one loopback server.
type syncRig struct {
	ingest.Sync
	*sourcetest.Server
	tb      testing.TB
	timeout time.Duration
}

func newSyncRig(tb testing.TB, jobs int, names ...string) *syncRig {
	st, err := store.Open(tb.Context(), filepath.Join(tb.TempDir(), "store.db"))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = st.Close() })
	r := &syncRig{tb: tb, Server: sourcetest.New(tb, sourcetest.Jobs(jobs)...)}
	r.Sync = ingest.Sync{Store: st, Now: time.Date(2026, 3, 3, 0, 0, 0, 0, time.UTC), Force: true, Keys: sourcetest.Keys}
	r.Fallback, _ = fetch.ParseEndpoint(r.URL)
	for _, name := range names {
		r.add(name, store.Source{})
	}
	return r
}

func (r *syncRig) add(name string, s store.Source) {
	ref, _, err := source.Resolve(name)
	if err != nil {
		r.tb.Fatal(err)
	}
	s.Name, s.Kind, s.Board, s.PostingSource = ref.Name(), ref.Kind.Name, ref.Board, ref.PostingSource()
	if err := r.Store.Write(r.tb.Context(), func(tx *store.Tx) error { return tx.PutSource(r.tb.Context(), &s) }); err != nil {
		r.tb.Fatal(err)
	}
}

func everyKind() (names []string) {
	for _, kind := range source.Kinds {
		names = append(names, sourcetest.Names[kind.Name])
	}
	return names
}

// runWith starts afresh, as a new process would: only the store carries over.
func (r *syncRig) runWith(ctx context.Context) ([]ingest.SourceResult, bool, error) {
	sources, err := r.Store.Sources(ctx)
	if err != nil {
		r.tb.Fatal(err)
	}
	r.Fetcher = &fetch.Fetcher{Backoff: time.Millisecond, Timeout: r.timeout}
	defer r.Fetcher.Close()
	return r.Run(ctx, sources)
}

func (r *syncRig) run() []ingest.SourceResult {
	r.tb.Helper()
	results, _, err := r.runWith(r.tb.Context())
	if err != nil {
		r.tb.Fatal(err)
	}
	return results
}

// expect syncs, and checks the first source's result.
func (r *syncRig) expect(want string) ingest.SourceResult {
	r.tb.Helper()
	got := r.run()[0]
	if line := fmt.Sprintf("%s new=%d changed=%d closed=%d requests=%d", got.Status, got.New, got.Changed+got.Reopened, got.Closed, got.Requests); line != want {
		r.tb.Fatalf("got %s (%s, %v), want %s", line, got.Note, got.Error, want)
	}
	return got
}

func (r *syncRig) answer(status int, when func(*http.Request) bool) {
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		if when != nil && !when(request) {
			return false
		}
		w.WriteHeader(status)
		return true
	})
}

func classOf(name string) source.Class {
	kind, _, _ := strings.Cut(name, ":")
	return source.KindNamed(kind).Class
}

func TestEveryKindIsPagedKeptAndClosedOnlyByItsOwnBoard(t *testing.T) {
	t.Parallel()
	const jobs = sourcetest.PageSize + 1
	r := newSyncRig(t, jobs, everyKind()...)
	for _, got := range r.run() {
		if got.Status != ingest.Synced || got.New != jobs || got.Cut || got.Note != "" {
			t.Errorf("first: %+v %v", got, got.Error)
		}
	}
	for _, request := range r.Requests() {
		if keyed := request.URL.Path == "/api/Search"; keyed != (request.Header.Get("Authorization-Key") == "my-key") || keyed == (request.UserAgent() == fetch.UserAgent) {
			t.Errorf("%s has the headers %v", request.URL.Path, request.Header)
		}
	}
	for _, got := range r.run() {
		if got.Unchanged != jobs || got.New+got.Changed+got.Closed > 0 || got.Requests > 3 {
			t.Errorf("second: %+v", got)
		}
	}
	r.List(sourcetest.Jobs(jobs)[1:]...)
	for _, got := range r.run() {
		if (got.Closed == 1) != (classOf(got.Source) == source.ClassEmployer) || got.Closed > 1 {
			t.Errorf("without one job: %+v", got)
		}
	}
	r.List(sourcetest.Jobs(jobs)...)
	for _, got := range r.run() {
		if (got.Reopened == 1) != (classOf(got.Source) == source.ClassEmployer) || got.New > 0 {
			t.Errorf("with it again: %+v", got)
		}
	}
}

func TestNoFailureOfAnyKindClosesAJob(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, everyKind()...)
	r.run()
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	for _, c := range []struct {
		name    string
		handler http.HandlerFunc
		code    job.Code
	}{
		{"an unknown board", status(404), job.NotFound},
		{"429", status(429), job.SourceUnavailable},
		{"5xx", status(502), job.SourceUnavailable},
		{"a connection that breaks", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "99") }, job.SourceUnavailable},
		{"half a reply", func(w http.ResponseWriter, request *http.Request) {
			body := r.Usual(request)
			_, _ = w.Write(body[:len(body)/2])
		}, job.SourceUnavailable},
		{"a sign-in page", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>Sign in</html>")) }, job.SourceUnavailable},
		{"an error with status 200", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"ok":false}`)) }, job.SourceUnavailable},
		{"a slow reply", func(w http.ResponseWriter, request *http.Request) {
			r.Usual(request) // the server notices a caller's leaving only once the body is read
			<-request.Context().Done()
		}, job.Timeout},
	} {
		r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
			c.handler(w, request)
			return true
		})
		if c.code == job.Timeout {
			r.timeout = 50 * time.Millisecond
		}
		for _, got := range r.run() {
			// A page has no shape but its postings, so one without them is not found.
			pageless := strings.HasPrefix(got.Source, "page:") && got.Error != nil && got.Error.Code == job.NotFound
			if got.Status != ingest.Failed || got.Closed > 0 || !pageless && (got.Error.Code != c.code || got.Error.Retryable == (c.code == job.NotFound)) {
				t.Errorf("%s: %+v %+v", c.name, got, got.Error)
			}
		}
	}
}

func TestABoardThatRedirectsIsUnknown(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "personio:nobody", "bamboohr:nobody", "weworkremotely:nothing")
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		http.Redirect(w, request, "/marketing", http.StatusTemporaryRedirect)
		return true
	})
	for _, got := range r.run() {
		if got.Error == nil || got.Error.Code != job.NotFound {
			t.Errorf("got %+v", got)
		}
	}
	if requests := r.Requests(); len(requests) != 3 {
		t.Errorf("%d requests were made", len(requests))
	}
}

func TestAnEmptyListClosesOnlyTheSecondTime(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 2, "ashby:northwind", "smartrecruiters:northwind")
	r.run()
	r.List()
	r.expect("synced new=0 changed=0 closed=0 requests=1")
	if got := r.run(); got[0].Closed != 2 || got[1].Closed != 0 || !strings.Contains(got[1].Note, "wrong name") {
		t.Errorf("got %+v", got)
	}
}

func TestACutListIsReportedAndClosesNothing(t *testing.T) {
	t.Parallel()
	const name = "teamtailor:northwind"
	r := newSyncRig(t, 23, name)
	r.expect("synced new=23 changed=0 closed=0 requests=3")
	r.List(append(sourcetest.Jobs(24)[23:], sourcetest.Jobs(23)[1:]...)...)
	r.answer(500, func(request *http.Request) bool { return request.FormValue("page") == "2" })
	r.expect("failed new=1 changed=0 closed=0 requests=3")
	r.Intercept(nil)
	r.add(name, store.Source{Pages: 1})
	if got := r.expect("synced new=0 changed=0 closed=0 requests=2"); !got.Cut || !strings.Contains(got.Note, "nothing is closed") {
		t.Errorf("got %+v", got)
	}
	r.add(name, store.Source{})
	r.expect("synced new=0 changed=0 closed=1 requests=3")
}

func TestOddListsCloseNothing(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 2, "greenhouse:northwind")
	r.run()
	for name, body := range map[string]string{
		"fewer rows than the stated total": `{"jobs":[{"id":1,"title":"Nurse"}],"meta":{"total":2}}`,
		"a row that has lost its title":    `{"jobs":[{"id":1,"title":"Nurse"},{"id":2}]}`,
		"a row that has lost its id":       `{"jobs":[{"id":1,"title":"Nurse"},{"title":"Nurse"}]}`,
	} {
		r.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			_, _ = w.Write([]byte(body))
			return true
		})
		if got := r.run()[0]; got.Status != ingest.Synced || got.Closed > 0 || got.Skipped == 0 && !got.Cut {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestDetailsAreFetchedOnlyForNewOrChangedPostings(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 0, "bamboohr:northwind")
	jobs := sourcetest.Jobs(5)
	jobs[4].Title = "Midwife"
	r.List(jobs...)
	r.Profiles, r.MaxDetails = []job.Profile{{TargetTitles: []string{"midwife"}}}, 1
	if got := r.expect("synced new=5 changed=0 closed=0 requests=2"); !strings.Contains(got.Note, "4 descriptions") || r.Requests()[1].URL.Path != "/careers/5/detail" {
		t.Errorf("the budget did not go to the wanted title: %+v", got)
	}
	r.MaxDetails = 0
	r.answer(503, func(request *http.Request) bool { return strings.HasSuffix(request.URL.Path, "detail") })
	r.expect("failed new=0 changed=0 closed=0 requests=4")
	r.answer(404, func(request *http.Request) bool { return request.URL.Path == "/careers/1/detail" })
	r.expect("synced new=0 changed=3 closed=0 requests=5")
	r.Intercept(nil)
	r.expect("synced new=0 changed=1 closed=0 requests=2")
	r.expect("unchanged new=0 changed=0 closed=0 requests=1")
	r.List(append(slices.Clone(jobs[1:]), sourcetest.Job{ID: 1, Title: "Charge Nurse"})...)
	r.expect("synced new=0 changed=1 closed=0 requests=2")
}

func TestPersonioFallsBackToTheEmployersLanguage(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "personio:northwind")
	r.run()
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		if request.FormValue("language") == "en" {
			_, _ = w.Write([]byte("<workzag-jobs><position><id>1</id><name>Nurse</name></position></workzag-jobs>"))
		}
		return request.FormValue("language") == "en"
	})
	r.expect("synced new=0 changed=0 closed=0 requests=2")
}

func TestAnUnchangedListStillConfirmsItsPostings(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "lever:northwind")
	r.run()
	r.Requests()
	r.Now = r.Now.AddDate(0, 0, 2)
	r.expect("unchanged new=0 changed=0 closed=0 requests=1")
	open, _ := r.Store.OpenPostingsOfSource(t.Context(), "lever:northwind")
	if r.Requests()[0].Header.Get("If-None-Match") == "" || !open[0].LastSeenAt.Equal(r.Now) {
		t.Errorf("last seen at %v", open[0].LastSeenAt)
	}
	// A server that knows no conditional requests is recognised by its reply.
	r.Intercept(func(w http.ResponseWriter, request *http.Request) bool {
		_, _ = w.Write(r.Usual(request))
		return true
	})
	r.expect("unchanged new=0 changed=0 closed=0 requests=1")
	r.Now = r.Now.AddDate(0, 0, 8)
	r.expect("synced new=0 changed=0 closed=0 requests=1")
}

func TestIntervalsAndTheBreakerHoldAcrossRuns(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "ashby:northwind", "lever:northwind")
	r.Force = false
	r.answer(500, func(request *http.Request) bool { return strings.HasPrefix(request.URL.Path, "/posting-api") })
	if got := r.run(); got[0].Status != ingest.Failed || got[1].New != 1 {
		t.Fatalf("one failure stopped the other source: %+v", got)
	}
	r.run()
	if got := r.run(); got[0].NextAt == "" || got[1].Status != ingest.NotDue {
		t.Fatalf("got %+v", got)
	}
	r.expect("paused new=0 changed=0 closed=0 requests=0")
	r.Now = r.Now.Add(90 * time.Minute)
	r.expect("failed new=0 changed=0 closed=0 requests=1")
	r.Now = r.Now.Add(90 * time.Minute)
	r.expect("paused new=0 changed=0 closed=0 requests=0")
	r.Intercept(nil)
	r.Force = true
	r.expect("synced new=1 changed=0 closed=0 requests=1")
	r.Force = false
	r.expect("not_due new=0 changed=0 closed=0 requests=0")
}

func TestRetryAfterPausesEveryBoardOfTheHost(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "workable:one", "workable:two")
	r.Force = false
	r.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "7200")
		w.WriteHeader(http.StatusTooManyRequests)
		return true
	})
	r.run()
	r.Now = r.Now.Add(time.Hour)
	if got := r.run(); got[0].Status != ingest.Paused || got[1].Status != ingest.Paused || len(r.Requests()) != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestBeingOfflineOpensNoBreaker(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 1, "ashby:northwind", "remotive")
	r.Force = false
	r.Close()
	for range 4 {
		if got, offline, _ := r.runWith(t.Context()); !offline || got[0].Status != ingest.Failed {
			t.Fatalf("got %+v, offline %v", got, offline)
		}
	}
}

func TestAnInterruptedSyncKeepsWhatItStoredAndResumes(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 22, "smartrecruiters:northwind")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	r.answer(500, func(request *http.Request) bool {
		if strings.HasSuffix(request.URL.Path, "/21") {
			cancel()
		}
		return ctx.Err() != nil
	})
	if got, _, err := r.runWith(ctx); !errors.Is(err, context.Canceled) || got[0].Status != ingest.Stopped || got[0].New != 20 {
		t.Fatalf("got %+v, %v", got, err)
	}
	r.Intercept(nil)
	r.Force = false
	r.expect("synced new=2 changed=0 closed=0 requests=4")
}

func TestSearchesFollowTheProfilesUnderABudget(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 21)
	asked := func(want string) {
		t.Helper()
		var got []string
		for _, request := range r.Requests() {
			got = append(got, request.FormValue("title_only")+"@"+request.FormValue("where")+"#"+filepath.Base(request.URL.Path))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("asked %v, want %s", got, want)
		}
	}
	r.Force = false
	r.add("adzuna", store.Source{Pages: 4})
	if got := r.expect("failed new=0 changed=0 closed=0 requests=0"); !strings.Contains(got.Error.Hint.String(), "adzuna:gb") {
		t.Errorf("with no country: %v", got.Error)
	}
	r.Profiles = []job.Profile{
		{TargetTitles: []string{"Nurse", "Midwife"}, Locations: []string{"Leeds, UK"}},
		{TargetTitles: []string{"Cook"}, Locations: []string{"York, UK", "Tokyo, Japan"}, RemoteRequired: true},
	}
	if got := r.expect("synced new=21 changed=0 closed=0 requests=4"); !got.Cut || !strings.Contains(got.Note, "budget") {
		t.Errorf("got %+v", got)
	}
	asked("Nurse@Leeds#1 Cook@#1 Midwife@Leeds#1 Nurse@Leeds#2")
	r.add("adzuna", store.Source{Titles: []string{"Baker"}, Places: []string{"Hull, UK"}, Pages: 1})
	r.run()
	if got := r.Requests(); len(got) != 1 || got[0].FormValue("title_only") != "Baker" {
		t.Errorf("a source's own search, which is due at once, gave %v", got)
	}
}

func TestABoardTooLargeToListIsSearched(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 2, "workday:northwind.wd3/External")
	r.Profiles = []job.Profile{{TargetTitles: []string{"Nurse"}}}
	r.expect("synced new=2 changed=0 closed=0 requests=3")
	r.List(sourcetest.Jobs(1)...)
	var answered atomic.Bool
	r.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		first := !answered.Swap(true)
		if first {
			_, _ = w.Write([]byte(`{"total":2000,"jobPostings":[{"title":"Nurse, Ward 1","externalPath":"/job/Leeds/Job_1"}]}`))
		}
		return first
	})
	if got := r.expect("synced new=0 changed=0 closed=0 requests=2"); !strings.Contains(got.Note, "searched") {
		t.Errorf("got %+v", got)
	}
}

func TestDiscoverReadsLinksAndDescriptions(t *testing.T) {
	t.Parallel()
	r := newSyncRig(t, 2, "himalayas", "hackernews", "recruitee:northwind", "remotive")
	r.run()
	boards, err := ingest.Discover(t.Context(), r.Store)
	if got := fmt.Sprint(boards); err != nil || got != "[{ashby:northwind North Wind 2} {lever:northwind North Wind 2} {recruitee:northwind North Wind 2}]" {
		t.Errorf("got %s, %v", got, err)
	}
}

// BenchmarkSecondSync syncs 300 boards of 20 jobs twice, from a server that does and one that does not answer 304.
func BenchmarkSecondSync(b *testing.B) {
	for _, conditional := range []bool{true, false} {
		b.Run(fmt.Sprint("conditional=", conditional), func(b *testing.B) {
			var first, second time.Duration
			for b.Loop() {
				r := newSyncRig(b, 0)
				jobs := sourcetest.Jobs(20)
				for i := range jobs {
					jobs[i].Title += " at {board}"
					jobs[i].Text += strings.Repeat(" You assess, plan and record care with the team at {board}, and have 3 years of experience.", 40)
				}
				r.List(jobs...)
				for i := range 300 {
					r.add(fmt.Sprintf("%s:board%d", []string{"greenhouse", "lever", "ashby"}[i%3], i), store.Source{})
				}
				if !conditional {
					r.Intercept(func(_ http.ResponseWriter, request *http.Request) bool {
						request.Header.Del("If-None-Match")
						return false
					})
				}
				start := time.Now()
				r.run()
				first, start, r.Now = first+time.Since(start), time.Now(), r.Now.Add(6*time.Hour)
				results := r.run()
				second += time.Since(start)
				for _, got := range results {
					if got.Status != ingest.Unchanged || got.Counts != (ingest.Counts{Unchanged: len(jobs)}) {
						b.Fatalf("the second sync wrote: %+v", got)
					}
				}
			}
			b.ReportMetric(first.Seconds()/float64(b.N), "s/first")
			b.ReportMetric(second.Seconds()/float64(b.N), "s/second")
			b.ReportMetric(float64(second)/float64(first), "second/first")
		})
	}
}
