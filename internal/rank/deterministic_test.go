package rank

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/ingest"
	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/store"
	"jobsift/internal/testsupport/synthetic"
)

const generatedJobs = 500

var today = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)

var askedFor = []string{"", "- Expert in Ruby on Rails", "- 3+ years of Python\n- React or Vue", "- RN license", "- Experience with Salesforce"}

// postedOn holds no date, recent and stale ones, and some that cannot be true.
var postedOn = []time.Time{
	{}, today.AddDate(0, 0, -10), today.AddDate(0, 0, -179), today.AddDate(0, -7, 0), today.AddDate(0, -8, 0), today.AddDate(0, -9, 0),
	today.AddDate(-2, 0, 0), today.AddDate(-30, 0, 0), today.AddDate(0, 3, 0), today.AddDate(1, 0, 0), today.AddDate(36, 0, 0),
}

func generatedStore(t *testing.T) (*store.Reader, []*job.Job) {
	t.Helper()
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	records, ns := make([]job.Record, generatedJobs), make([]int64, generatedJobs)
	for i := range records {
		p := synthetic.At(7, i)
		text := p.Description[len(p.Description)-1800:] + "\nRequirements\n" + askedFor[i%len(askedFor)]
		records[i], ns[i] = job.Record{
			Source: fmt.Sprint("test:", i%50), ExternalID: p.ID, Title: p.Title, Company: p.Company, Locations: []string{p.Location}, Description: text, PayText: p.Salary,
			PostedAt: postedOn[i%len(postedOn)],
		}, int64(i+1)
	}
	if _, _, err := ingest.Store(t.Context(), st, today, true, records); err != nil {
		t.Fatal(err)
	}
	if _, err := ingest.Reconcile(t.Context(), st, today, "test:0", func(string) bool { return false }, true); err != nil {
		t.Fatal(err)
	}
	jobs, err := st.Jobs(t.Context(), ns)
	if err != nil {
		t.Fatal(err)
	}
	return &st.Reader, jobs
}

var variedProfiles = []job.Profile{
	{},
	{Skills: []string{"Salesforce", "closely develop"}, Locations: []string{"Europe"}},
	{TargetTitles: []string{"Software Engineer"}, Skills: []string{"Python", "React", "the team"}, YearsExperience: new(5.0), Locations: []string{"Oakland, CA"}},
	{TargetTitles: []string{"SRE", "Backend Developer"}, Seniority: job.Senior, Locations: []string{"Denver, CO"}, RemoteRequired: true, NeedsSponsorship: true},
	{TargetTitles: []string{"Software Engineer"}, Seniority: job.Junior, YearsExperience: new(0.0)},
	{Seniority: job.Manager},
	{TargetTitles: []string{"Software Engineer"}, Skills: []string{"Python"}, Avoid: []string{"React"}, YearsExperience: new(9.0), Career: &job.Career{
		Roles: []job.Role{{Title: "Teacher", Dates: job.Dates{Start: "2017-01", End: "2025-12"}, Bullets: []string{"Taught Python"}}},
	}},
	{TargetTitles: []string{"Nurse"}, Locations: []string{"United States"}, MinimumSalary: &job.MinimumSalary{Amount: 120000}},
	{TargetTitles: []string{"Account Executive"}, Locations: []string{"Paris, France"}, RadiusKm: new(400.0), ExcludeTitles: []string{"Junior"}},
}

// byHand judges every job in full, with no index, card or bound.
func byHand(t *testing.T, st *store.Reader, jobs []*job.Job, request Request) (ids []string, dropped map[match.Gate]int) {
	t.Helper()
	m, err := NewMatcher(t.Context(), st, request)
	if err != nil {
		t.Fatal(err)
	}
	var passed []candidate
	dropped = map[match.Gate]int{}
	for _, j := range jobs {
		texts, err := Texts(t.Context(), st, m, []int64{j.N})
		if err != nil {
			t.Fatal(err)
		}
		if score, gate := m.Score(j, texts[j.N]); gate != "" {
			dropped[gate]++
		} else {
			passed = append(passed, candidateOf(j, score))
		}
	}
	slices.SortFunc(passed, better)
	roles := map[uint64]bool{}
	for _, c := range passed {
		if !roles[c.role] && len(ids) < request.Top {
			ids, roles[c.role] = append(ids, string(c.id[:])), true
		}
	}
	return ids, dropped
}

func TestEveryWayOfScanningGivesTheShortlistOfJudgingEveryJob(t *testing.T) {
	st, jobs := generatedStore(t)
	for i, profile := range variedProfiles {
		for _, grades := range []map[int64]job.Grade{nil, {jobs[3].N: job.GradeYes, jobs[4].N: job.GradeNo, jobs[9].N: job.GradeYes}} {
			request := Request{Profile: profile, Top: 8, Grades: grades, NearMisses: 3 * (i % 2), Now: today}
			want, dropped := byHand(t, st, jobs, request)
			exact, err := deterministic(t.Context(), st, request, math.MaxInt)
			if err != nil {
				t.Fatal(err)
			}
			pruned, err := deterministic(t.Context(), st, request, 0)
			if err != nil {
				t.Fatal(err)
			}
			if len(want) == 0 || !slices.Equal(idsOfRows(exact.Results), want) || !reflect.DeepEqual(exact.Results, pruned.Results) {
				t.Errorf("profile %d: want %v, exact %v, pruned %v", i, want, idsOfRows(exact.Results), idsOfRows(pruned.Results))
			}
			// A store this small is sampled whole, so the estimate must be exact too.
			funnel := funnelOf(len(jobs), dropped)
			funnel.Candidates = exact.Stages[0].Out
			if !reflect.DeepEqual(exact.Funnel, funnel) || !reflect.DeepEqual(pruned.Funnel.Gates, funnel.Gates) {
				t.Errorf("profile %d: funnel %v, exact %v, pruned %v", i, funnel, exact.Funnel, pruned.Funnel)
			}
			if !slices.IsSortedFunc(exact.Results, func(a, b Result) int { return cmp.Compare(b.Score, a.Score) }) {
				t.Errorf("profile %d: the scores do not descend", i)
			}
		}
	}
}

func TestNearMissesComeFromTheGateAskedAbout(t *testing.T) {
	st, _ := generatedStore(t)
	for _, gate := range []match.Gate{match.GateClosed, match.GateLineOfWork, match.GatePlace, match.GateSeniority} {
		ranking, err := Deterministic(t.Context(), st, Request{Profile: variedProfiles[2], Top: 1, NearMisses: 3, Gate: gate})
		if err != nil || len(ranking.Dropped) != 3 {
			t.Fatalf("%s: %v, %v", gate, ranking, err)
		}
		for _, row := range ranking.Dropped {
			if row.DroppedBy.Gate != gate || row.DroppedBy.Why.IsZero() {
				t.Errorf("%s: %+v", gate, row.DroppedBy)
			}
		}
	}
}

func idsOfRows(rows []Result) (ids []string) {
	for _, row := range rows {
		ids = append(ids, row.ID)
	}
	return ids
}

func TestStaleJobsAreNotReadWhenRecentOnesFillTheShortlist(t *testing.T) {
	st, _ := generatedStore(t)
	request := Request{Profile: job.Profile{Locations: []string{"United States"}}, Top: 3, Now: today}
	pruned, err := deterministic(t.Context(), st, request, 0)
	if err != nil {
		t.Fatal(err)
	}
	read := pruned.Prefilter.queries
	if len(pruned.Results) != 3 || slices.ContainsFunc(read, func(query string) bool { return !strings.Contains(query, "d_") }) {
		t.Errorf("%d rows, from the queries %q", len(pruned.Results), read)
	}
}

func TestAClockThatIsBehindLosesNoJob(t *testing.T) {
	st, jobs := generatedStore(t)
	for _, years := range []int{-1, -12, 3} {
		request := Request{Profile: job.Profile{Locations: []string{"United States"}}, Top: 20, Now: today.AddDate(years, 0, 0)}
		want, _ := byHand(t, st, jobs, request)
		pruned, err := deterministic(t.Context(), st, request, 0)
		if err != nil || !slices.Equal(idsOfRows(pruned.Results), want) {
			t.Errorf("%+d years: want %v, got %v, %v", years, want, pruned, err)
		}
	}
}
