package gazetteer

import (
	"flag"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestKey(t *testing.T) {
	for name, want := range map[string]string{"St. John's": "saint john s", "U.S.A.": "usa", "Washington, D.C.": "washington dc", "São Paulo": "sao paulo", "MT": "mt"} {
		if got := Key(name); got != want {
			t.Errorf("Key(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestEveryCityIsFoundByEachOfItsKeys(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entries := make([]Entry, rapid.IntRange(0, 20).Draw(t, "count"))
		for i := range entries {
			n := strconv.Itoa(i)
			entries[i] = Entry{Keys: []string{"own " + n, "other " + n}, City: City{
				Name: "Town " + n, Country: "NZ", Admin: n, Size: 12.5,
				Lat: rapid.Float64Range(-90, 90).Draw(t, "lat"), Lon: rapid.Float64Range(-180, 180).Draw(t, "lon"),
			}}
		}
		table, err := Build(entries)
		if err != nil || table.Find("nowhere") != nil {
			t.Fatalf("Build: %v, or an unknown key finds a city", err)
		}
		for _, e := range entries {
			for i, key := range e.Keys {
				got := table.Find(key)
				if len(got) != 1 || got[0].Name != e.Name || got[0].Admin != e.Admin || got[0].Size != e.Size || got[0].Other != (i > 0) ||
					math.Abs(got[0].Lat-e.Lat) > 0.004 || math.Abs(got[0].Lon-e.Lon) > 0.004 {
					t.Fatalf("Find(%q) = %+v, want %+v", key, got, e.City)
				}
			}
		}
	})
}
