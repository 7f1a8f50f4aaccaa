package main

import (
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
)

// The columns of a GeoNames dump.
const (
	colName, colOtherNames, colLat, colLon = 1, 3, 4, 5
	colKind, colCountry, colAdmin          = 7, 8, 10
	colPopulation                          = 14
)

func readCities(dump string) ([]gazetteer.Entry, error) {
	var entries []gazetteer.Entry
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
		if seat := slices.Contains([]string{"PPLC", "PPLA", "PPLA2"}, row[colKind]); people < keptFrom && !seat {
			continue
		}
		entries = append(entries, gazetteer.Entry{Keys: keys(row, people), City: gazetteer.City{
			Name: macrons.Replace(row[colName]), Country: row[colCountry], Admin: row[colAdmin], Lat: lat, Lon: lon, Size: math.Log2(max(people, keptFrom)),
		}})
	}
	return entries, nil
}

// joiners start the part of a name that people leave out, as in Frankfurt am Main.
var joiners = []string{" (", " am ", " an der ", " im ", " in der ", " bei ", " upon ", "-upon-", "-on-", " aan den ", " aan de ", "/"}

// macrons belong to GeoNames' transliterations, not to a name as people write it.
var macrons = strings.NewReplacer("ā", "a", "ī", "i", "ū", "u", "ō", "o", "Ā", "A", "Ō", "O")

var umlauts = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue")

func keys(row []string, people float64) []string {
	names := []string{row[colName], umlauts.Replace(row[colName])}
	for _, joiner := range joiners {
		if short, _, ok := strings.Cut(row[colName], joiner); ok {
			names = append(names, short)
		}
	}
	for name := range strings.SplitSeq(row[colOtherNames], ",") {
		first, _ := utf8.DecodeRuneInString(name)
		// Names in capitals are airport codes, and those in lower case are machine transliterations.
		latin := unicode.Is(unicode.Latin, first)
		if latin && people >= otherNamesFrom && unicode.IsUpper(first) && name != strings.ToUpper(name) && len(name) > 3 ||
			!latin && people >= anyScriptFrom && unicode.IsLetter(first) {
			names = append(names, name)
		}
	}
	var keys []string
	for _, name := range names {
		if key := gazetteer.Key(name); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}
