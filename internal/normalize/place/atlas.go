package place

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place/gazetteer"
)

var (
	//go:embed data/cities.bin
	cities gazetteer.Table
	//go:embed data/countries.tsv
	countryRows string
	//go:embed data/regions.tsv
	regionRows string
	//go:embed data/areas.tsv
	areaRows string
)

type country struct {
	name, currency string
	areas          []string
	languages      []language.Code
	// hasRegionCodes says that regions.tsv lists its regions.
	hasRegionCodes bool
}

// name is one meaning of a key that the table of cities does not give.
type name struct {
	// target is written as in a language's places.txt.
	target string
	// code marks a name that counts only in capitals, and hint one that counts only where nothing else is named.
	code, alias, hint bool
}

// tables holds everything but the cities, which are searched in place.
type tables struct {
	countries  map[string]*country
	currencies map[string]bool
	// regions gives a region's name by COUNTRY/CODE.
	regions map[string]string
	names   map[string][]name
	roles   map[string]role
	// cache holds the meanings of the names that were looked up.
	cache     sync.Map
	cacheSize atomic.Int64
}

var atlas = sync.OnceValue(func() *tables {
	t := &tables{
		countries: map[string]*country{}, currencies: map[string]bool{}, regions: map[string]string{},
		names: make(map[string][]name, 6000), roles: map[string]role{},
	}
	t.readAreas(t.readCountries())
	for row := range rows(regionRows) {
		target := gazetteer.RegionKey(row[0], row[1])
		t.regions[target] = row[2]
		t.countries[row[0]].hasRegionCodes = true
		for text := range strings.SplitSeq(strings.Join(row[2:], "|"), "|") {
			t.add(text, name{target: target})
		}
	}
	t.readWords()
	return t
})

// readCountries gives the countries' codes by subregion, and all of them under "*".
func (t *tables) readCountries() map[string][]string {
	groups := map[string][]string{}
	for row := range rows(countryRows) {
		code := row[0]
		t.countries[code] = &country{name: row[4], currency: row[2]}
		t.currencies[row[2]] = row[2] != ""
		groups[row[3]] = append(groups[row[3]], code)
		groups["*"] = append(groups["*"], code)
		t.add(code, name{target: code})
		t.add(row[1], name{target: code})
		for key := range strings.SplitSeq(row[5], "|") {
			t.names[key] = append(t.names[key], name{target: code})
		}
	}
	return groups
}

func (t *tables) readAreas(groups map[string][]string) {
	for row := range rows(areaRows) {
		area := strings.ReplaceAll(row[0], "-", " ")
		groups[row[0]] = members(row[1], groups)
		for _, code := range groups[row[0]] {
			t.countries[code].areas = append(t.countries[code].areas, area)
		}
		t.add(strings.ToLower(area), name{target: area, alias: true})
	}
}

func (t *tables) readWords() {
	for _, entry := range gazetteer.Topic.Entries(language.Any) {
		switch entry.Kind {
		case "name", "hint":
			t.add(entry.Phrase, name{target: entry.Value, alias: true, hint: entry.Kind == "hint"})
		case "spoken":
			t.countries[entry.Phrase].languages = append(t.countries[entry.Phrase].languages, entry.Language)
		case "short", "part", "zone", "adjective":
		default:
			t.roles[gazetteer.Key(entry.Phrase)] = role(entry.Kind)
		}
	}
}

func (t *tables) add(text string, n name) {
	key := gazetteer.Key(text)
	n.code = isCapitals(text)
	t.names[key] = append(t.names[key], n)
}

func members(list string, groups map[string][]string) []string {
	var codes []string
	for member := range strings.FieldsSeq(list) {
		if group, ok := groups[member]; ok {
			codes = append(codes, group...)
		} else if out, ok := strings.CutPrefix(member, "-"); ok {
			codes = slices.DeleteFunc(codes, func(code string) bool { return code == out })
		} else {
			codes = append(codes, member)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// places gives what a target stands for.
func (t *tables) places(target string) []job.Place {
	var places []job.Place
	for one := range strings.SplitSeq(target, " + ") {
		code, rest, _ := strings.Cut(one, "/")
		admin, city, _ := strings.Cut(rest, "/")
		switch {
		case t.countries[code] == nil:
			places = append(places, job.Place{Area: one})
		case city == "":
			places = append(places, job.Place{Country: code, Region: t.region(code, admin)})
		default:
			var largest gazetteer.City
			for _, c := range cities.Find(gazetteer.Key(city)) {
				if c.Country == code && (admin == "" || c.Admin == admin) && c.Size > largest.Size {
					largest = c
				}
			}
			places = append(places, t.city(largest))
		}
	}
	return places
}

// region is the name of a region; "" for an unknown code.
func (t *tables) region(country, admin string) string {
	key := gazetteer.RegionKey(country, admin)
	if name, ok := t.regions[key]; ok {
		return name
	}
	if found := cities.Find(key); len(found) > 0 {
		return found[0].Name
	}
	return ""
}

func (t *tables) city(c gazetteer.City) job.Place {
	return job.Place{City: c.Name, Region: t.region(c.Country, c.Admin), Country: c.Country, Lat: c.Lat, Lon: c.Lon}
}

func rows(table string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(table) {
			line = strings.TrimRight(line, "\r\n")
			if line != "" && line[0] != '#' && !yield(strings.Split(line, "\t")) {
				return
			}
		}
	}
}

func isCapitals(text string) bool {
	return strings.ToUpper(text) == text && strings.ToLower(text) != text
}
