package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"jobsift/internal/normalize/place/gazetteer"
)

var languages = []language.Tag{
	language.English, language.Portuguese, language.EuropeanPortuguese, language.Spanish, language.German, language.French, language.Dutch,
	language.Italian, language.Polish, language.Swedish, language.Japanese, language.SimplifiedChinese, language.Korean,
}

// subregions are those of the UN's M49 standard.
var subregions = strings.Fields("005 011 013 014 015 017 018 021 029 030 034 035 039 053 054 057 061 143 145 151 154 155")

// newerNames and newerCurrencies hold what has changed since the CLDR release in x/text.
var (
	newerNames      = map[string]string{"MK": "North Macedonia", "SZ": "Eswatini", "HK": "Hong Kong", "MO": "Macao", "MM": "Myanmar", "PS": "Palestine"}
	newerCurrencies = map[string]string{"HR": "EUR", "BG": "EUR", "VE": "VES", "MR": "MRU", "SL": "SLE"}
)

// countries lists the countries that have a city.
func countries(cities []gazetteer.Entry) string {
	codes := map[string]bool{}
	for _, city := range cities {
		codes[city.Country] = true
	}
	var b strings.Builder
	b.WriteString("# Written by tools/places from the Unicode CLDR; add names in a language's places.txt.\n# code, long code, currency, UN subregion, name, keys\n")
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		region, err := language.ParseRegion(code)
		if err != nil {
			continue
		}
		name := display.English.Regions().Name(region)
		money := ""
		subregion := ""
		if newer, ok := newerNames[code]; ok {
			name = newer
		}
		if unit, ok := currency.FromRegion(region); ok {
			money = unit.String()
		}
		if newer, ok := newerCurrencies[code]; ok {
			money = newer
		}
		for _, number := range subregions {
			if group := language.MustParseRegion(number); group.Contains(region) {
				subregion = strings.ReplaceAll(strings.ToLower(display.English.Regions().Name(group)), " ", "-")
			}
		}
		keys := []string{gazetteer.Key(name), gazetteer.Key(strings.ReplaceAll(name, "&", "and"))}
		for _, tag := range languages {
			keys = append(keys, gazetteer.Key(display.Regions(tag).Name(region)))
		}
		slices.Sort(keys)
		keys = slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == "" })
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\t%s\t%s\n", code, region.ISO3(), money, subregion, name, strings.Join(keys, "|"))
	}
	return b.String()
}
