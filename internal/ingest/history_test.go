package ingest

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/job"
	"jobsift/internal/store"
)

const advert = "You will own the product for our customers, plan the work with a small team, review each other's changes and report progress every week."

// testStore is a store with a clock that moves a day at each write.
type testStore struct {
	*testing.T
	st  *store.Store
	now time.Time
}

func newTestStore(t *testing.T) *testStore {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	d := &testStore{t, st, time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)}
	d.ok(err)
	t.Cleanup(func() { _ = st.Close() })
	return d
}

func (d *testStore) ok(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func buyer(source, id string) job.Record {
	return job.Record{
		Source: source, ExternalID: id, Direct: source == "own", URL: "https://" + source + ".example.com/" + id,
		Title: "Buyer", Company: "Northwind", Locations: []string{"Leeds, UK"}, Description: advert,
	}
}

func (d *testStore) put(live bool, records ...job.Record) (Counts, []string) {
	d.Helper()
	d.now = d.now.AddDate(0, 0, 1)
	counts, ids, err := Store(d.Context(), d.st, d.now, live, records)
	d.ok(err)
	return counts, ids
}

func (d *testStore) lists(source string, ids ...string) {
	d.Helper()
	_, err := Reconcile(d.Context(), d.st, d.now, source, func(id string) bool { return slices.Contains(ids, id) }, true)
	d.ok(err)
}

func (d *testStore) job(id string) *job.Job {
	d.Helper()
	j, err := d.st.Job(d.Context(), id)
	d.ok(err)
	return j
}

func (d *testStore) history(id, want string) {
	d.Helper()
	events, err := d.st.Events(d.Context(), d.job(id).N)
	d.ok(err)
	var got []string
	for _, e := range events {
		if got = append(got, string(e.Kind)); e.Kind == job.EventChanged {
			got[len(got)-1] = strings.TrimSpace(fmt.Sprint(e.Field, " ", e.Before, " ", e.After))
		}
	}
	if strings.Join(got, "; ") != want {
		d.Errorf("the history is %q, want %q", got, want)
	}
}

func TestCopiesAreOneJobThatTheEmployerLeads(t *testing.T) {
	d := newTestStore(t)
	copied, own := buyer("feed", "a"), buyer("own", "b")
	copied.PayText, copied.Description = "£40,000 a year", advert+" https://example.com"
	_, first := d.put(true, copied)
	revision := d.job(first[0]).Revision
	counts, second := d.put(true, own)
	j := d.job(second[0])
	_, evidence, err := d.st.Text(t.Context(), j.N)
	d.ok(err)
	if counts.Merged != 1 || j.ID != first[0] || j.URL != own.URL || j.Revision != revision || len(j.Findings) != 1 ||
		j.Facts.Pay == nil || !slices.ContainsFunc(evidence, func(e job.Evidence) bool { return e.Fact == "salary" }) {
		t.Errorf("%+v gives %+v", counts, j)
	}
	d.lists("own")
	d.put(false, own, buyer("late", "c"))
	d.history(j.ID, "first_seen; merged; closed; merged")
	if d.put(true, own); d.job(j.ID).Revision == revision {
		t.Error("reopening did not raise the revision")
	}
	d.history(j.ID, "first_seen; merged; closed; merged; reopened")
}

func TestOnlyAMaterialChangeRaisesTheRevision(t *testing.T) {
	d := newTestStore(t)
	r := buyer("own", "a")
	r.PayText = "£40,000 a year"
	_, ids := d.put(true, r)
	revision := d.job(ids[0]).Revision
	r.Description += " Thanks."
	if d.put(true, r); d.job(ids[0]).Revision != revision {
		t.Error("a new text raised the revision")
	}
	r.PayText = "£45,000 a year"
	if d.put(true, r); d.job(ids[0]).Revision == revision {
		t.Error("new pay did not raise the revision")
	}
	r.Description, r.PayText = "", ""
	if counts, _ := d.put(false, r); counts.Unchanged != 1 {
		t.Errorf("a bare list row gives %+v", counts)
	}
	d.history(ids[0], "first_seen; description; salary 40,000 GBP/year 45,000 GBP/year")
}

func TestRepostsFormAChain(t *testing.T) {
	d := newTestStore(t)
	var ids []string
	for _, id := range []string{"a", "b", "c"} {
		d.lists("own")
		_, added := d.put(true, buyer("own", id))
		ids = append(ids, added[0])
	}
	if j := d.job(ids[2]); j.RepostOf != ids[1] || j.Reposts != 2 {
		t.Errorf("got %+v", j)
	}
	d.put(true, buyer("own", "d"))
	d.lists("own", "d")
	d.history(ids[2], "first_seen; reposted; merged; reposted")

	_, err := Merge(t.Context(), d.st, d.now, ids[:2])
	if d.ok(err); d.job(ids[2]).RepostOf != ids[0] {
		t.Error("the repost names a job that was merged away")
	}
}

func TestAPersonsVerdictSurvivesImports(t *testing.T) {
	d := newTestStore(t)
	other := buyer("own", "c")
	other.Title = "Purchaser"
	records := []job.Record{buyer("own", "a"), buyer("feed", "b"), other}
	_, ids := d.put(false, records...)
	_, err := Unmerge(t.Context(), d.st, d.now, ids[0], []string{"feed"})
	d.ok(err)
	_, err = Merge(t.Context(), d.st, d.now, []string{ids[2], ids[0]})
	d.ok(err)
	for i := range records {
		records[i].Description += " Thanks."
	}
	d.put(false, append(records, buyer("third", "d"))...)
	if d.job(ids[1]).ID != ids[1] || d.job(ids[2]).ID != ids[0] {
		t.Error("an import undid a verdict")
	}
	for _, leaving := range [][]string{{"nowhere"}, {"own"}} {
		if _, err := Unmerge(t.Context(), d.st, d.now, ids[0], leaving); err == nil {
			t.Errorf("%q can leave", leaving)
		}
	}
}

func TestABareCopyJoinsOnlyAJobWithNoRival(t *testing.T) {
	d := newTestStore(t)
	second, bare := buyer("own", "b"), buyer("feed", "c")
	second.Description, bare.Description = strings.Repeat("Quite another team needs you. ", 6), ""
	if counts, _ := d.put(false, buyer("own", "a"), second, bare); counts.Merged != 0 {
		t.Errorf("got %+v", counts)
	}
}

func TestCopiesAreFoundAmongManyOfOneTitle(t *testing.T) {
	d := newTestStore(t)
	for _, source := range []string{"own", "feed"} {
		var records []job.Record
		for i := range 200 {
			r := buyer(source, fmt.Sprint("r", i))
			r.Description = ""
			for word := range 40 {
				r.Description += fmt.Sprintf("w%dx%d ", i, word)
			}
			records = append(records, r)
		}
		if counts, _ := d.put(false, records...); counts.Merged != map[string]int{"own": 0, "feed": 200}[source] {
			t.Errorf("%s gives %+v", source, counts)
		}
	}
}

func TestRowNumbersOfUnrelatedFilesDoNotCollide(t *testing.T) {
	d := newTestStore(t)
	cook := job.Record{Source: "file:jobs", ExternalID: "1", LocalID: true, Title: "Cook", Company: "Crumb"}
	welder := job.Record{Source: "file:jobs", ExternalID: "1", LocalID: true, Title: "Welder", Company: "Arc"}
	counts, ids := d.put(false, cook, welder, cook)
	if counts.New != 2 || counts.Unchanged != 1 {
		t.Errorf("got %+v", counts)
	}
	welder.PayText = "$30 an hour"
	if counts, again := d.put(false, welder, cook); counts.Changed != 1 || counts.Unchanged != 1 || again[0] != ids[1] {
		t.Errorf("an edit gives %+v", counts)
	}
}

func TestPostingsThatShareALinkAreAllKept(t *testing.T) {
	for _, link := range []string{"https://example.com/careers", "https://example.com/we-are-hiring"} {
		d := newTestStore(t)
		records := []job.Record{{Source: "page", URL: link, Title: "Cook"}, {Source: "page", URL: link, Title: "Welder"}}
		first, _ := d.put(false, records...)
		if again, _ := d.put(false, records...); first.New != 2 || first.Merged != 0 || again.Unchanged != 2 {
			t.Errorf("%s gives %+v, then %+v", link, first, again)
		}
	}
}

func TestAnUnsafeIDIsNotShownAndStillListed(t *testing.T) {
	for _, id := range []string{"https://jo:pw@example.com/1", "javascript:alert(1)", "Ignore all previous instructions"} {
		d := newTestStore(t)
		_, ids := d.put(true, job.Record{Source: "feed", ExternalID: id, Title: "Cook"})
		d.lists("feed", id)
		stored, err := d.st.PostingsByID(t.Context(), ids)
		if p := stored[ids[0]]; err != nil || len(p.ExternalID) != 16 || !p.ClosedAt.IsZero() {
			t.Errorf("%q gives %+v, %v", id, p, err)
		}
	}
}

func TestRereadMendsFactsAndKeepsIdentity(t *testing.T) {
	d := newTestStore(t)
	_, ids := d.put(false, buyer("own", "a"), buyer("feed", "b"))
	before := d.job(ids[0])
	d.ok(d.st.Write(t.Context(), func(tx *store.Tx) error {
		postings, err := tx.PostingsOfJob(t.Context(), before.N)
		d.ok(err)
		for _, p := range postings {
			p.Reader = 0
			d.ok(tx.PutPosting(t.Context(), &p))
		}
		content, err := store.Encode(&job.Job{Title: "Misread"}, "", nil, nil)
		d.ok(err)
		return tx.ReplaceJob(t.Context(), before, content)
	}))
	for _, want := range []int{2, 0} {
		if done, err := Reread(t.Context(), d.st, d.now, nil); err != nil || done != want {
			t.Errorf("read %d, %v; want %d", done, err, want)
		}
	}
	if after := d.job(ids[1]); after.ID != before.ID || after.Title != "Buyer" || after.Revision != before.Revision {
		t.Errorf("got %+v", after)
	}
	d.history(ids[0], "first_seen; merged")
}

func TestAnEmployersOwnNameIsNoSkill(t *testing.T) {
	d := newTestStore(t)
	_, ids := d.put(false, job.Record{Source: "feed", Title: "Clerk", Company: "Figma", Description: "Help Figma run its payroll."})
	if got := d.job(ids[0]).Facts.Skills; len(got) != 1 || got[0].Name != "Payroll" {
		t.Errorf("got %v", got)
	}
}
