package spreadsheet_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2025-03-24T00:00:00Z": {
			"2025-03-24", "2025/3/24", "20250324", "24.03.2025", "24/03/25", "3/24/2025", "24-Mar-25", "March 24th, 2025", "24. März 2025",
			"24 de março de 2025", "24 mars 2025", "24 mrt. 2025", "2025 Mar 24", "2025年3月24日", "45740", "1742774400", "1742774400000",
		},
		"2025-03-24T16:07:00Z": {
			"2025-03-24T17:07:00+01:00", "2025-03-24 16:07:00.123 UTC", "2025-03-24T16:07Z", "Mon, 24 Mar 2025 11:07:00 -0500",
		},
		job.Stamp(time.Date(2025, 3, 25, 16, 7, 0, 0, time.Local)): {"2025-03-25T16:07", "3/25/25, 4:07\u202fPM", "45741,671527778"},
		"2025-02-01T00:00:00Z": {"01.02.2025"},
		"":                     {"01/02/2025", "3 days ago", "31/02/2025", "2025", "12", "March 2025", "soon"},
	} {
		for _, spelling := range spellings {
			if got := job.Stamp(spreadsheet.ParseDate(spelling, false).In("")); got != want {
				t.Errorf("%q: got %q, want %q", spelling, got, want)
			}
		}
	}
	if got := spreadsheet.ParseDate("44278", true).In("").Format(time.DateOnly); got != "2025-03-24" {
		t.Errorf("counted from 1904: got %s", got)
	}
}

func TestAStatedOrderHoldsForDotsToo(t *testing.T) {
	for order, want := range map[spreadsheet.DateOrder]string{"": "2026-01-12", spreadsheet.DayFirst: "2026-01-12", spreadsheet.MonthFirst: "2026-12-01"} {
		if got := spreadsheet.ParseDate("12.01.2026", false).Day(order, time.UTC); got != want {
			t.Errorf("%q: got %s, want %s", order, got, want)
		}
	}
}

func TestADayIsTheWritersOwn(t *testing.T) {
	losAngeles := time.FixedZone("", -8*60*60)
	for _, cell := range []string{"2026-01-05", "2026-01-05T19:00-08:00", "2026-01-05T03:00:00+09:00", "2026-01-06T03:00:00Z", "1767668400", "5 Jan 2026"} {
		if got := spreadsheet.ParseDate(cell, false).Day("", losAngeles); got != "2026-01-05" {
			t.Errorf("%q: got %s", cell, got)
		}
	}
}

func TestEveryDayIsReadInEitherOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day := time.Date(2000, 1, rapid.IntRange(1, 20_000).Draw(t, "day"), 0, 0, 0, 0, time.UTC)
		for order, layout := range map[spreadsheet.DateOrder]string{spreadsheet.DayFirst: "02/01/2006", spreadsheet.MonthFirst: "1/2/06"} {
			date := spreadsheet.ParseDate(day.Format(layout), false)
			if proof := date.Proves(); !date.In(order).Equal(day) || proof != "" && proof != order {
				t.Fatalf("%s as %s: got %s, proving %q", day, order, date.In(order), proof)
			}
		}
	})
}

func TestAmounts(t *testing.T) {
	for want, spellings := range map[float64][]string{
		52000:     {"52000", "52000.0", "52,000", "52.000", "52 000", "52\u202f000,00", "52'000", "5.2E4", "５２０００"},
		1234567.5: {"1,234,567.50", "1.234.567,5", "12,34,567.5"},
		35.5:      {"35,5", "35.50"},
		1500.125:  {"1500.125", "1,500.125", "1 500,125"},
	} {
		for _, spelling := range spellings {
			if got, ok := spreadsheet.Amount(spelling); !ok || got != want {
				t.Errorf("%q: got %v, want %v", spelling, got, want)
			}
		}
	}
	for _, spelling := range []string{"", "50k", "$5", "-3", "inf", "NaN", "40-50"} {
		if got, ok := spreadsheet.Amount(spelling); ok {
			t.Errorf("%q: got %v", spelling, got)
		}
	}
}

func TestWords(t *testing.T) {
	for cell, want := range map[string]bool{"N/A": true, "#VALUE!": true, "—": true, "[]": true, "#1 Sales": false, "0": false} {
		if spreadsheet.Missing(cell) != want {
			t.Errorf("Missing(%q) is not %v", cell, want)
		}
	}
	for cell, want := range map[string][2]bool{"WAHR": {true, true}, "Não": {false, true}, "✓": {true, true}, "hybrid": {}} {
		if value, ok := spreadsheet.Bool(cell); [2]bool{value, ok} != want {
			t.Errorf("Bool(%q) = %v, %v", cell, value, ok)
		}
	}
	for cell, want := range map[string]job.Period{"YEARLY": job.Year, "pro Monat": job.Month, "may": ""} {
		if got := spreadsheet.Period(cell); got != want {
			t.Errorf("Period(%q) = %q", cell, got)
		}
	}
	for _, cell := range []string{"www.example.com/1", "[ad](https://www.example.com/1)", `=HYPERLINK("https://www.example.com/1","ad")`} {
		if got := spreadsheet.Link(cell); got != "https://www.example.com/1" {
			t.Errorf("Link(%q) = %q", cell, got)
		}
	}
}

func FuzzValues(f *testing.F) {
	for _, seed := range []string{"1.234,5", "24 Mar 2025 4:07 pm +01", "1e400", "99/99/99 99:99"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		if amount, ok := spreadsheet.Amount(cell); ok && (amount < 0 || strings.Contains(job.Amount(amount), "N")) {
			t.Fatalf("amount %v", amount)
		}
		if day := spreadsheet.ParseDate(cell, false).In(spreadsheet.DayFirst); !day.IsZero() && (day.Year() < 1950 || day.Year() > 2200) {
			t.Fatalf("date %s", day)
		}
	})
}
