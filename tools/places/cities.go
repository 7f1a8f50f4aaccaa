package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"jobsift/internal/normalize/place/gazetteer"
)

// The populations from which a place is kept, and from which its other names are, in Latin and in any script.
const (
	keptFrom       = 1_000
	otherNamesFrom = 20_000
	anyScriptFrom  = 300_000
	// municipality is the population taken for a town that has none, but gives its name to a district.
	municipality = 15_000
)

// The columns of a GeoNames dump.
const (
	colName, colOtherNames, colLat, colLon     = 1, 3, 4, 5
	colKind, colCountry, colAdmin, colDistrict = 7, 8, 10, 11
	colPopulation                              = 14
)

// town is a populated place with all its names.
type town struct {
	gazetteer.City
	otherNames []string
	// formerName is the name that the dump gives it.
	formerName string
	people     float64
	kept       bool
}

func readDump(dump string) ([]*town, error) {
	var towns []*town
	for n, line := range strings.Split(strings.TrimSpace(dump), "\n") {
		row := strings.Split(line, "\t")
		if len(row) <= colPopulation {
			return nil, fmt.Errorf("line %d is not a row of a GeoNames dump", n+1)
		}
		lat, latErr := strconv.ParseFloat(row[colLat], 64)
		lon, lonErr := strconv.ParseFloat(row[colLon], 64)
		people, peopleErr := strconv.ParseFloat(row[colPopulation], 64)
		if err := errors.Join(latErr, lonErr, peopleErr); err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
		t := &town{otherNames: strings.Split(row[colOtherNames], ","), people: people}
		t.City = gazetteer.City{
			Name: row[colName], Country: row[colCountry], Admin: row[colAdmin], District: row[colDistrict], Lat: lat, Lon: lon,
		}
		// France's postings name the commune, however small.
		t.kept = people >= keptFrom || t.Country == "FR" || slices.Contains([]string{"PPLC", "PPLA", "PPLA2"}, row[colKind])
		if row[colKind] == "PPLC" {
			t.Kind = gazetteer.Capital
		}
		towns = append(towns, t)
	}
	return towns, nil
}

// recentTown is an entry of cities.json.
type recentTown struct {
	Name, Country, Admin1, Admin2 string
	Lat                           float64 `json:",string"`
	Lng                           float64 `json:",string"`
}

// update gives the dump's towns their present names and regions, and adds those that it lacks.
func update(towns []*town, recent []recentTown, districts []division) []*town {
	byName := map[string][]*town{}
	for _, t := range towns {
		for _, name := range append([]string{t.Name}, t.otherNames...) {
			key := t.Country + gazetteer.Key(name)
			byName[key] = append(byName[key], t)
		}
	}
	districtNames := map[string]string{}
	for _, d := range districts {
		districtNames[d.Code] = gazetteer.Key(d.Name)
	}
	listed := map[string]bool{}
	for _, r := range recent {
		listed[r.Country+r.Admin1+r.Name] = true
	}
	for _, r := range recent {
		key := gazetteer.Key(r.Name)
		t := sameTown(r, byName[r.Country+key], listed)
		if t == nil {
			t = &town{City: gazetteer.City{Name: r.Name, Country: r.Country, Lat: r.Lat, Lon: r.Lng}}
			towns = append(towns, t)
		}
		if t.people == 0 && districtNames[r.Country+"."+r.Admin1+"."+r.Admin2] == key {
			t.people = municipality
		}
		t.formerName = t.Name
		t.Name = r.Name
		t.Admin = r.Admin1
		t.District = r.Admin2
		t.kept = true
	}
	return towns
}

// sameTown finds a recent town among the dump's that have its name. One that is still listed under another name is a neighbour.
func sameTown(r recentTown, named []*town, listed map[string]bool) *town {
	const sameSpotDegrees = 0.15
	distance := func(t *town) float64 { return math.Hypot(t.Lat-r.Lat, t.Lon-r.Lng) }
	slices.SortStableFunc(named, func(a, b *town) int { return cmp.Compare(distance(a), distance(b)) })
	var renamed *town
	for _, t := range named {
		switch {
		case distance(t) > sameSpotDegrees:
		case gazetteer.Key(t.Name) == gazetteer.Key(r.Name):
			return t
		case !listed[t.Country+t.Admin+t.Name]:
			renamed = t
		}
	}
	return renamed
}

func townEntries(towns []*town) []gazetteer.Entry {
	var entries []gazetteer.Entry
	for _, t := range towns {
		if !t.kept {
			continue
		}
		entry := gazetteer.Entry{City: t.City, Keys: keysOf(t.names())}
		entry.Name = macrons.Replace(t.Name)
		entry.Size = math.Log2(max(t.people, keptFrom))
		if !slices.Contains(withDistricts, t.Country) {
			entry.District = ""
		}
		entries = append(entries, entry)
	}
	return entries
}

// joiners start the part of a name that people leave out, as in Frankfurt am Main.
var joiners = []string{" (", " am ", " an der ", " im ", " in der ", " bei ", " upon ", "-upon-", "-on-", " aan den ", " aan de ", "/"}

// macrons belong to GeoNames' transliterations, not to a name as people write it.
var macrons = strings.NewReplacer("ā", "a", "ī", "i", "ū", "u", "ō", "o", "Ā", "A", "Ō", "O")

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")

// ownScript are the countries whose postings name even small towns in another script than Latin.
var ownScript = []string{"JP", "CN", "TW", "HK", "KR"}

func (t *town) names() []string {
	names := []string{t.Name, umlauts.Replace(t.Name), t.formerName}
	for _, joiner := range joiners {
		if short, _, ok := strings.Cut(t.Name, joiner); ok {
			names = append(names, short)
		}
	}
	// France's employment service leaves out the article: "Teil" for Le Teil.
	if article, rest, _ := strings.Cut(t.Name, " "); t.Country == "FR" && slices.Contains([]string{"Le", "La", "Les"}, article) {
		names = append(names, rest)
	}
	if t.people < otherNamesFrom {
		return names
	}
	for _, name := range t.otherNames {
		first, _ := utf8.DecodeRuneInString(name)
		switch {
		case unicode.Is(unicode.Latin, first):
			// Names in capitals are airport codes, and those in lower case are machine transliterations.
			if unicode.IsUpper(first) && name != strings.ToUpper(name) && len(name) > 3 {
				names = append(names, name)
			}
		case !unicode.IsLetter(first) || utf8.RuneCountInString(name) < 2:
		case t.people >= anyScriptFrom:
			names = append(names, name)
		case slices.Contains(ownScript, t.Country) && unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Hangul):
			names = append(names, name)
		}
	}
	return names
}

func keysOf(names []string) []string {
	var keys []string
	for _, name := range names {
		if key := gazetteer.Key(name); key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
