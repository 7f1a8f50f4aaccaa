package place

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jobsift/internal/job"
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
	//go:embed data/aliases.tsv
	aliasRows string
	//go:embed data/words.tsv
	wordRows string
)

type country struct {
	name, currency string
	areas          []string
}

// name is one meaning of a key, other than a city by a name of the gazetteer.
type name struct {
	// target is written as in aliases.tsv.
	target string
	// code marks a name that counts only in capitals.
	code, alias bool
}

// tables holds everything but the cities, which are searched in place.
type tables struct {
	countries  map[string]*country
	currencies map[string]bool
	// regions gives a region's name by COUNTRY/CODE.
	regions map[string]string
	names   map[string][]name
	parts   map[string]part
	// met remembers the meanings of the names that were looked up.
	met      sync.Map
	metCount atomic.Int64
}

var atlas = sync.OnceValue(func() *tables {
	t := &tables{
		countries: map[string]*country{}, currencies: map[string]bool{}, regions: map[string]string{},
		names: make(map[string][]name, 4096), parts: map[string]part{},
	}
	groups := map[string][]string{}
	for row := range rows(countryRows) {
		code := row[0]
		t.countries[code], t.currencies[row[2]] = &country{name: row[4], currency: row[2]}, row[2] != ""
		groups[row[3]], groups["*"] = append(groups[row[3]], code), append(groups["*"], code)
		t.add(code+"|"+row[1], code, false)
		for key := range strings.SplitSeq(row[5], "|") {
			t.names[key] = append(t.names[key], name{target: code})
		}
	}
	for row := range rows(regionRows) {
		t.regions[row[0]+"/"+row[1]] = row[2]
		t.add(strings.Join(row[2:], "|"), row[0]+"/"+row[1], false)
	}
	for row := range rows(areaRows) {
		area := strings.ReplaceAll(row[0], "-", " ")
		groups[row[0]] = members(row[1], groups)
		for _, code := range groups[row[0]] {
			t.countries[code].areas = append(t.countries[code].areas, area)
		}
		t.add(strings.Join(append(row[2:], strings.ToLower(area)), "|"), area, true)
	}
	for row := range rows(aliasRows) {
		t.add(row[1], row[0], true)
	}
	for row := range rows(wordRows) {
		for word := range strings.SplitSeq(row[1], "|") {
			t.parts[gazetteer.Key(word)] = part(row[0])
		}
	}
	return t
})

func (t *tables) add(names, target string, alias bool) {
	for text := range strings.SplitSeq(names, "|") {
		key := gazetteer.Key(text)
		t.names[key] = append(t.names[key], name{target: target, alias: alias, code: isCapitals(text)})
	}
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

// places gives what a target of aliases.tsv stands for.
func (t *tables) places(target string) []job.Place {
	var places []job.Place
	for one := range strings.SplitSeq(target, " + ") {
		code, rest, _ := strings.Cut(one, "/")
		admin, city, _ := strings.Cut(rest, "/")
		switch {
		case t.countries[code] == nil:
			places = append(places, job.Place{Area: one})
		case city == "":
			places = append(places, job.Place{Country: code, Region: t.regions[one]})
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

func (t *tables) city(c gazetteer.City) job.Place {
	return job.Place{City: c.Name, Region: t.regions[c.Country+"/"+c.Admin], Country: c.Country, Lat: c.Lat, Lon: c.Lon}
}

func rows(table string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(table) {
			if line = strings.TrimRight(line, "\r\n"); line != "" && line[0] != '#' && !yield(strings.Split(line, "\t")) {
				return
			}
		}
	}
}

func isCapitals(text string) bool {
	return strings.ToUpper(text) == text && strings.ToLower(text) != text
}
