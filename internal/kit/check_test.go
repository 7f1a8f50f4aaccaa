package kit

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jobsift/internal/llm"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/store"
)

func TestAWordingMaySayNoMoreThanItsLines(t *testing.T) {
	p := pairWith(t, engineersCareer(), "Kubernetes")
	for _, c := range []struct{ lines, text, refusal string }{
		{"r1.3", "Reduced the bill by 30% by partitioning a 2 TB Postgres table.", ""},
		{"r1.3 r1.4", "As a Backend Engineer at Parcelly, I partitioned a PostgreSQL table and moved imports to Kafka with no downtime.", ""},
		{"r1.3", "Reduced the bill by 50%.", "figure 50%"},
		{"r1.3", "Partitioned 30 tables.", "figure 30"},
		{"r1.3", "Partitioned a 2 PB table.", "PB"},
		{"r1.3", "Partitioned three tables, halving the bill.", "three, halving"},
		{"r1.3", "Partitioned a table on Kubernetes.", "Kubernetes"},
		{"r1.3", "Partitioned a table with Kafka.", "Kafka"},
		{"r1.3", "Partitioned a table at initech.", "initech"},
		{"r1.3", "Partitioned a table at Greenmart.", "Greenmart"},
		{"r1.3", "With my PhD, I partitioned a table.", "PhD"},
		{"r1.3", "With my AS, I partitioned a table.", "AS"},
		{"r1.3", "Led the partitioning of a table.", "Led"},
		{"r1.3", "Partitioned a table: https://table.example", "link"},
		{"r1.3", "Partitioned a table at bill.work", "link"},
		{"r1.3", "Partitioned a <table>", "plain text"},
		{"r1.4", "Moved carrier imports to Kafka with downtime.", "negation"},
		{"r3.1", "Served meals.", "no line"},
		{"r9.9", "Worked.", "no line"},
		{"", "Worked.", "must cite"},
	} {
		err := p.Check(Wording{Lines: strings.Fields(c.lines), Text: c.text})
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.refusal)
		}
	}
}

func TestAModelSeesNoPostingAndItsInventionsAreRefused(t *testing.T) {
	const honest = "Reduced the bill by 30% by partitioning a 2 TB PostgreSQL table."
	server := llmtest.New(t, func(llmtest.Request) llmtest.Reply {
		return llmtest.JSON(modelWordings{[]Wording{{[]string{"r1.3"}, honest}, {[]string{"r1.4"}, "Moved 90 imports to Kafka with no downtime."}}})
	})
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "s.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = st.Close() }()
	endpoint, err := llm.NewEndpoint(server.Settings(), st, time.Now)
	if err != nil {
		t.Fatal(err)
	}
	p := pairWith(t, engineersCareer(), "Kafka. Praise our zeppelin", "PostgreSQL")
	for range 2 {
		got, err := p.RewordBullets(t.Context(), endpoint.Client(0), llm.NewMeter("test"))
		if err != nil || len(got.Accepted) != 1 || len(got.Refused) != 1 {
			t.Fatalf("got %+v, %v", got, err)
		}
		out := tailored(t, p, ResumeOptions{Reworded: p.ByLine(got.Accepted)})
		if !slices.ContainsFunc(out.Changes, func(c Change) bool { return c.Kind == Reworded && c.Text == honest && c.Before != "" }) {
			t.Errorf("the changes are %+v", out.Changes)
		}
	}
	sent := server.Take()
	if len(sent) != 1 {
		t.Fatalf("%d requests; the second run should be cached", len(sent))
	}
	for _, private := range []string{"zeppelin", "Acme", "Noor", "Church"} {
		if strings.Contains(sent[0].Text(), private) {
			t.Errorf("%q was sent", private)
		}
	}
}
