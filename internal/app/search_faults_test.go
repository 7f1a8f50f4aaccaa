package app

import (
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestASkillsOtherNameFindsTheSkillAndNotTheWord(t *testing.T) {
	s := newTestApp(t,
		listing("Go To Market Lead", "Sales", "Leeds, UK", "You go to market with us."),
		listing("Go-to-Market Engineer", "Mixed", "Leeds, UK", "Requirements: experience with Golang and SQL."),
		listing("Backend Engineer", "Text", "Leeds, UK", "Requirements: Python, Go and SQL."),
		listing("Senior Go Developer", "Title", "Leeds, UK", ""))
	if order := employersListed(got(s, atTerminal, SearchJobs, SearchInput{Query: "golang"})); order != "Title Text Mixed" {
		t.Errorf("golang finds %s", order)
	}
	if found := employersListed(got(s, atTerminal, SearchJobs, SearchInput{Query: "golang", Text: true})); strings.Contains(found, "Sales") {
		t.Errorf("golang in descriptions finds %s", found)
	}
	if found := employersListed(got(s, atTerminal, SearchJobs, SearchInput{Query: "go to market"})); !strings.Contains(found, "Sales") {
		t.Errorf("go to market finds %s", found)
	}
}

func TestTheDayOfImportIsNoPostingDate(t *testing.T) {
	s := newTestApp(t, listing("Cook", "Undated", "Leeds, UK", ""))
	dated := listing("Cook", "Dated", "Leeds, UK", "")
	dated.PostedAt = s.now
	s.put(dated)
	if found := employersListed(got(s, atTerminal, ListJobs, ListInput{Filters: Filters{Since: "1d"}})); found != "Dated" {
		t.Errorf("posted within a day: %s", found)
	}
}

func TestALeastPayCountsInOneCurrency(t *testing.T) {
	paying := func(company, location, currency string) job.Record {
		record := listing("Engineer", company, location, "")
		record.Pay = &job.Pay{Min: 200_000, Max: 500_000, Currency: currency, Period: job.Year}
		return record
	}
	s := newTestApp(t, paying("Rupees", "Pune, India", "INR"), paying("Dollars", "Austin, TX", "USD"))
	if _, err := s.tool(overMCP, "list_jobs", `{"min_salary": 300000}`); err == nil || !strings.Contains(err.Error(), "INR, USD") {
		t.Errorf("with nothing to tell the currency: %v", err)
	}
	if _, err := s.tool(overMCP, "list_jobs", `{"currency": "XYZ"}`); err == nil || err.Code != job.InvalidArgument {
		t.Errorf("an unknown currency gives %v", err)
	}
	lists := func(filters Filters, want, note string) {
		t.Helper()
		filters.MinSalary = 300_000
		out := got(s, atTerminal, ListJobs, ListInput{Filters: filters})
		if employersListed(out) != want || !strings.Contains(out.Hint.String(), note) {
			t.Errorf("%+v finds %q, with the note %q", filters, employersListed(out), out.Hint)
		}
	}
	lists(Filters{Currency: "inr"}, "Rupees", "")
	lists(Filters{Place: "India"}, "Rupees", "300,000 INR")
	s.put(paying("More", "Boston, MA", "USD"))
	lists(Filters{}, "More Dollars", "300,000 USD")
	s.seek(job.Profile{Locations: []string{"Mumbai"}})
	lists(Filters{}, "Rupees", "300,000 INR")
}
