package main

import (
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/normalize/place/gazetteer"
)

// division is an entry of admin1.json or admin2.json. Its code is COUNTRY.REGION or COUNTRY.REGION.DISTRICT.
type division struct{ Code, Name string }

// withDistricts are the countries whose addresses name a county, council, province or département.
var withDistricts = []string{"US", "GB", "IE", "IT", "ES", "FR", "BE"}

// GeoNames puts the kind of a division before or after its name.
var (
	kindBefore = regexp.MustCompile(`(?i)^(?:(?:royal |metropolitan )?borough of|city and borough of|city and county of|city of|county of|county|` +
		`district of|region of|prov[ií]ncia (?:di|de|da|dell')|province (?:of|de|du)|provincie|città metropolitana di|` +
		`département (?:de la|de l'|des|du|de|d')) ?`)
	kindAfter = regexp.MustCompile(`(?i) (?:county borough|council|county|region|province|department|district|voivodeship|governorate|` +
		`state|prefecture|oblast|municipality|division)$`)
)

func divisionEntries(divisions []division, towns []gazetteer.Entry) []gazetteer.Entry {
	largest := map[string]gazetteer.City{}
	for _, t := range towns {
		if code := t.Country + "." + t.Admin + "." + t.District; t.Size > largest[code].Size {
			largest[code] = t.City
		}
	}
	var entries []gazetteer.Entry
	for _, d := range divisions {
		codes := strings.Split(d.Code, ".")
		name := macrons.Replace(kindAfter.ReplaceAllString(kindBefore.ReplaceAllString(d.Name, ""), ""))
		entry := gazetteer.Entry{City: gazetteer.City{Name: name, Country: codes[0], Admin: codes[1], Kind: gazetteer.Region}}
		entry.Keys = keysOf([]string{name, d.Name})
		if len(codes) == 2 {
			entry.Keys = append(entry.Keys, gazetteer.RegionKey(entry.Country, entry.Admin))
			entries = append(entries, entry)
			continue
		}
		entry.Kind = gazetteer.District
		entry.District = codes[2]
		switch entry.Country {
		case "US":
			// Nobody names an American county without the word. It is small enough to commute to, so it gets a position.
			entry.Name = d.Name
			entry.Lat = largest[d.Code].Lat
			entry.Lon = largest[d.Code].Lon
			entry.Keys = keysOf([]string{d.Name})
		case "FR":
			entry.Keys = append(entry.Keys, gazetteer.DistrictKey(entry.Country, entry.District))
		case "IT":
			// Italian addresses end in the province's code, as "Como (CO)" does.
			entry.Keys = keysOf([]string{name, d.Name, entry.District})
		}
		if slices.Contains(withDistricts, entry.Country) {
			entries = append(entries, entry)
		}
	}
	return entries
}
