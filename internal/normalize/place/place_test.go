package place

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/normalize/place/gazetteer"
)

// brief writes each place as its narrowest name and its country; a star marks where a remote worker may live.
func brief(l Location) string {
	var all []string
	for _, p := range l.Places {
		all = append(all, strings.TrimSpace(cmp.Or(p.City, p.Region, p.Area)+" "+p.Country)+map[bool]string{true: "*"}[p.Remote])
	}
	for _, country := range l.Excluded {
		all = append(all, "-"+country)
	}
	for _, p := range l.ExcludedRegions {
		all = append(all, "-"+p.Region)
	}
	return strings.Join(all, "; ")
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"other names", "München; Bangalore; NYC; Den Haag; 東京", "Munich DE; Bengaluru IN; New York City US; The Hague NL; Tokyo JP"},
		{"a bracket in a name", "Frankfurt (Oder); Paris (Texas)", "Frankfurt (Oder) DE; Paris US"},
		{"a slash in a name", "Frankfurt/Oder; Leeds/York", "Frankfurt (Oder) DE; Leeds GB; York GB"},
		{"an overseas département", "Saint-Denis (974)", "Saint-Denis RE"},
		{"a bygone name does not win", "Waterloo", "Waterloo CA"},
		{"abbreviations", "St Louis, MO; Washington, D.C.", "St. Louis US; Washington US"},
		{"a state code", "Paris, TX", "Paris US"},
		{"CA after a province", "London, ON, CA", "London CA"},
		{"codes that two countries share", "Perth, WA; Recife, PE; Darmstadt, DE", "Perth AU; Recife BR; Darmstadt DE"},
		{"lower case", "portland, or", "Portland US"},
		{"widest first", "US-CA-San Francisco", "San Francisco US"},
		{"a street address", "2800 Dallas Parkway, Plano, TX 75093", "Plano US"},
		{"a suite, and a street with no word for one", "841 Bishop St Ste 1614, Honolulu, HI; 12 Madrid, Houston, TX; 10115 Berlin", "Honolulu US; Houston US; Berlin DE"},
		{"a small town that shares a name", "Bolton, ON, CA; 1027 45th Street NE, Washington, DC", "Bolton CA; Washington US"},
		{"a street before its name", "Rua Belém, Curitiba", "Curitiba BR"},
		{"a province that no table has", "Milano, MI", "Milan IT"},
		{"a county", "Maidstone, Kent; Suffolk County, New York", "Maidstone GB; Suffolk County US"},
		{"a town too small for the table", "Presidio, CA; Tinyplace, NY", "California US; New York US"},
		{"a city before the region of its name", "São Paulo; Geneva; Quebec", "São Paulo BR; Geneva CH; Quebec CA"},
		{"a list of cities", "New York, San Francisco, or Seattle", "New York City US; San Francisco US; Seattle US"},
		{"a list of states", "Delaware, Ohio, Texas", "Delaware US; Ohio US; Texas US"},
		{"a list of countries", "Colombia, Mexico; Armenia, Georgia, Serbia", "CO; MX; AM; GE; RS"},
		{"countries in other languages", "Allemagne; Estados Unidos; Verenigd Koninkrijk", "DE; US; GB"},
		{"a metropolitan area", "Bay Area", "San Francisco US; San Jose US"},
		{"areas", "Remote (EU/LATAM)", "EU*; LatAm*"},
		{"remote beside an office", "Remote - US; Boston", "US*; Boston US"},
		{"a remote country is no address", "Chicago, London, US-Remote", "Chicago US; London GB; US*"},
		{"remote in a city", "Remote (Denver, CO)", "Denver US*"},
		{"remote in a state", "Remote - New York; Remote - US - Texas", "New York US*; Texas US*"},
		{"an exclusion", "Remote (non-U.S.)", "-US"},
		{"time zones", "UTC+8; UTC-5; GMT+1", "APAC; Americas; EMEA"},
		{"a time zone yields to a place", "Spain (CET)", "ES"},
		{"a broken word holds no code", "MÃ¼nchen", ""},
		{"states ruled out", "Remote - US (except CA, NY and Washington)", "US*; -California; -New York; -Washington"},
		{"placeholders", "4 Locations; HQ; Data Center; N/A; Eaton Centre", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := brief(Read(c.text, nil)); got != c.want {
				t.Errorf("Read(%q) = %q, want %q", c.text, got, c.want)
			}
		})
	}
	if got := brief(Read("London", Parse("Ontario, Canada"))); got != "London CA" {
		t.Errorf("London near Ontario = %q", got)
	}
}

func TestOpening(t *testing.T) {
	for prose, want := range map[string]string{
		"the US or Canada and enjoy Paris": "US; CA", "Spain. Portugal is next": "ES", "nice weather in Spain": "",
		"global teams": "", "the world": "Worldwide", "EST hours": "NAMER", "TS/SCI": "",
	} {
		if got := brief(Opening(prose, nil)); got != want {
			t.Errorf("Opening(%q) = %q, want %q", prose, got, want)
		}
	}
}

func TestCountries(t *testing.T) {
	if CountryName("PE") != "Peru" || CountryName("??") != "??" || Currency("PE") != "PEN" || Currency("??") != "" || !IsCurrency("EUR") || IsCurrency("") {
		t.Error("a country's name or money is wrong")
	}
	if got := AreasOf("PE"); !slices.Equal(got, []string{job.Worldwide, "South America", "LatAm", "Americas"}) {
		t.Errorf("AreasOf(PE) = %q", got)
	}
	lyon, paris := Parse("Lyon")[0], Parse("Paris")[0]
	if !Holds(Parse("EMEA")[0], lyon) || !Holds(Parse("France")[0], lyon) || Holds(paris, lyon) || math.Abs(Km(lyon, paris)-393) > 3 {
		t.Errorf("Lyon is %v, %.0f km from Paris", lyon, Km(lyon, paris))
	}
}

func TestEveryAliasAndRegionResolves(t *testing.T) {
	for _, entry := range gazetteer.Topic.Entries(language.Any) {
		if entry.Kind != "name" && entry.Kind != "hint" {
			continue
		}
		for _, p := range atlas().places(entry.Value) {
			if p.Country == "" && atlas().names[strings.ToLower(p.Area)] == nil || strings.Contains(entry.Value, "/") && p.Region+p.City == "" {
				t.Errorf("%s is no place", entry.Value)
			}
		}
	}
	for row := range rows(postcodeRows) {
		if p := atlas().places(row[0] + "/" + row[1])[0]; p.Region == "" {
			t.Errorf("the postcodes %s lie nowhere", row[2])
		}
	}
	for row := range rows(regionRows) {
		text := row[2] + ", " + CountryName(row[0])
		if got := Parse(text); len(got) != 1 || got[0].Country != row[0] {
			t.Errorf("Parse(%q) = %v", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Remote - U.S. (non-CA), St. John's / UTC+8 or Rua X")
	f.Fuzz(func(t *testing.T, text string) {
		for _, p := range slices.Concat(Parse(text), Opening(text, nil).Places) {
			if (p.Country == "") == (p.Area == "") || p.City != "" && p.Lat == 0 && p.Lon == 0 {
				t.Errorf("%q gave %+v", text, p)
			}
		}
	})
}
