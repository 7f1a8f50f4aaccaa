package job

import (
	"testing"
	"time"
)

func TestDayIsThePersonsOwn(t *testing.T) {
	losAngeles := time.FixedZone("PST", -8*60*60)
	tokyo := time.FixedZone("JST", 9*60*60)
	for _, c := range []struct {
		name, stamp string
		zone        *time.Location
		want        string
	}{
		{"an evening in Los Angeles", "2026-01-06T03:00:00Z", losAngeles, "2026-01-05"},
		{"a morning in Tokyo", "2026-01-05T22:00:00Z", tokyo, "2026-01-06"},
		{"a date without a time", "2026-01-06T00:00:00Z", losAngeles, "2026-01-06"},
		{"no date", "", tokyo, ""},
	} {
		if got := DayIn(Unstamp(c.stamp), c.zone); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
