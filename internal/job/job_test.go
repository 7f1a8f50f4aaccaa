package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"testing"
	"time"
)

func TestPayReadsAsStated(t *testing.T) {
	for want, pay := range map[string]Pay{
		"118,000–1,142,000 USD/year": {118000, 1142000, "USD", Year},
		"21.50 EUR/hour":             {21.5, 21.5, "EUR", Hour},
		"from 900 GBP/week":          {900, 0, "GBP", Week},
		"up to 70,000":               {0, 70000, "", ""},
	} {
		if got := pay.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryPeriodConvertsToAFullTimeYear(t *testing.T) {
	for period, want := range map[Period]float64{Year: 10, Month: 120, Week: 520, Day: 2600, Hour: 20800, "": 0} {
		if low, _ := (Pay{Min: 10, Period: period}).Yearly(); low != want {
			t.Errorf("%q: %g", period, low)
		}
	}
}

func TestStaffAndManagerAreOneHeight(t *testing.T) {
	if Staff.Step() != Manager.Step() || Director.Step() != Manager.Step()+1 || Level("").Step() != -1 {
		t.Error("the steps are off")
	}
}

func TestAJobAgesIntoUnconfirmedUnlessClosed(t *testing.T) {
	seen := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	open, closed := Job{LastSeenAt: seen}, Job{LastSeenAt: seen, ClosedAt: seen}
	late := seen.Add(UnconfirmedAfter + time.Hour)
	if open.Status(seen) != Open || open.Status(late) != Unconfirmed || closed.Status(late) != Closed {
		t.Error("the statuses are off")
	}
}

func TestAnyErrorGetsACodeAndAHint(t *testing.T) {
	for want, err := range map[Code]error{
		Timeout: context.DeadlineExceeded, Canceled: context.Canceled, Internal: io.EOF,
		NotFound: fmt.Errorf("wrapped: %w", Errorf(NotFound, "gone").WithHint("Look again.")),
	} {
		if got := AsError(err); got.Code != want || got.Hint.IsZero() || want == Internal && !errors.Is(got, io.EOF) {
			t.Errorf("%v: %+v", err, got)
		}
	}
}
