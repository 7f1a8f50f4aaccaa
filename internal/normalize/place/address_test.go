package place

import (
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func full(places []job.Place) string {
	var all []string
	for _, p := range places {
		all = append(all, p.String())
	}
	return strings.Join(all, "; ")
}

func TestAddresses(t *testing.T) {
	for kind, cases := range map[string]map[string]string{
		"an Italian province's code": {
			"Erba (CO)": "Erba, Lombardy, IT", "Monreale (PA)": "Monreale, Sicily, IT", "Rho (MI)": "Rho, Lombardy, IT",
			"Trecate (NO)": "Trecate, Piedmont, IT", "Olbia (SS)": "Olbia, Sardinia, IT", "Mestre (VE), Italia": "Mestre, Veneto, IT",
			"Boulder (CO)": "Boulder, Colorado, US",
		},
		"a Brazilian state's code": {
			"Serra/ES": "Serra, Espírito Santo, BR", "Itapoá - SC (3)": "Itapoá, Santa Catarina, BR", "Sinop - MT": "Sinop, Mato Grosso, BR",
			"Pinhais-PR": "Pinhais, Paraná, BR", "Marituba, PA": "Marituba, Pará, BR", "Vila Inventada/AL": "Alagoas, BR",
			"Cariacica": "Cariacica, Espírito Santo, BR", "Madrid/ES": "Madrid, ES; ES",
		},
		"a postcode": {
			"Perth PH1 5EJ": "Perth, Scotland, GB", "Boston PE21": "Boston, England, GB", "Windsor N9A 1J3": "Windsor, Ontario, CA",
			"Cambridge N1R": "Cambridge, Ontario, CA", "Portland 04101": "Portland, Maine, US", "EC2A 4NE": "London, England, GB",
			"Newcastle 2300": "Newcastle, New South Wales, AU", "Valence (26)": "Valence, Auvergne-Rhône-Alpes, FR",
			"Hoorn 1621 AB": "Hoorn, North Holland, NL", "Salem 636007": "Salem, Tamil Nadu, IN", "Paris 75008": "Paris, Île-de-France, FR",
		},
		"Chinese, Japanese and Korean": {
			"神奈川県横浜市西区": "Yokohama, Kanagawa, JP", "京都府京都市北区": "Kyoto, JP", "广东省深圳市南山区": "Shenzhen, Guangdong, CN",
			"서울특별시 강남구": "Seoul, KR", "愛知県": "Aichi, JP", "福岡市中央区": "Fukuoka, JP",
		},
		"a county or council": {
			"Washington, Tyne and Wear": "Washington, England, GB", "Newport, Isle of Wight": "Newport, England, GB",
			"Perth, Perth and Kinross": "Perth, Scotland, GB", "Alexandria, West Dunbartonshire": "Alexandria, Scotland, GB",
			"Bristol, Tennessee": "Bristol, Tennessee, US", "Carson City, Nevada": "Carson City, Nevada, US",
			"Hamilton, Waikato": "Hamilton, Waikato, NZ", "Springfield, Fairfax County": "Springfield, Virginia, US",
			"Kraków, małopolskie": "Kraków, Lesser Poland, PL", "Lund, Skåne län": "Lund, Skåne, SE",
		},
		"a state after a town that the table lacks": {
			"Halifax, NJ": "New Jersey, US", "Sheffield, RI": "Rhode Island, US", "Hamburg, TX": "Texas, US",
			"Liverpool, AZ": "Arizona, US", "Bristol, AB": "Alberta, CA", "Bogotá, DC": "Bogotá, Bogota D.C., CO",
		},
		"a quarter": {
			"Pune(Baner)": "Pune, Maharashtra, IN", "Chennai (Porur)": "Chennai, Tamil Nadu, IN; Porur, Tamil Nadu, IN",
			"London (Victoria)": "London, England, GB", "Panipat(Sami)": "Panipat, Haryana, IN", "Singapore (Woodlands)": "Woodlands, SG",
			"Alexandria, Sydney":    "Alexandria, New South Wales, AU; Sydney, New South Wales, AU",
			"Liverpool, Sydney NSW": "Liverpool, New South Wales, AU; Sydney, New South Wales, AU",
		},
	} {
		for text, want := range cases {
			if got := full(Parse(text)); got != want {
				t.Errorf("%s: Parse(%q) = %q, want %q", kind, text, got, want)
			}
		}
	}
}

func TestContextComesBeforePopulation(t *testing.T) {
	in := func(country string) []job.Place { return []job.Place{{Country: country}} }
	for _, c := range []struct {
		name, text string
		context    Context
		want       string
	}{
		{"the file's country", "Alexandria", Context{Nearby: in("AU")}, "Alexandria, New South Wales, AU"},
		{"a large town before a famous one", "London", Context{Nearby: in("CA")}, "London, Ontario, CA"},
		{"a famous city stays", "Paris", Context{Nearby: in("US"), Countries: []string{"US"}}, "Paris, Île-de-France, FR"},
		{"the employer's region", "Portland", Context{Nearby: []job.Place{{Country: "US", Region: "Maine"}}}, "Portland, Maine, US"},
		{"the language", "Valencia", Context{Language: "es", Currency: "EUR"}, "Valencia, ES"},
		{"Portuguese", "Santa Maria", Context{Language: "pt"}, "Santa Maria, Rio Grande do Sul, BR"},
		{"the currency", "Perth", Context{Currency: "GBP"}, "Perth, Scotland, GB"},
		{"a benefit", "Birmingham", Context{Countries: []string{"US"}}, "Birmingham, Alabama, US"},
		{"a code after an unknown town", "Sítio Inventado - SC", Context{Language: "pt"}, "Santa Catarina, BR"},
		{"an Italian one", "Borgo Inventato (CO)", Context{Language: "it", Currency: "EUR"}, "Lombardy, IT"},
		{"a département's number", "07 - Hameau Inventé", Context{Language: "fr"}, "Auvergne-Rhône-Alpes, FR"},
		{"a namesake in another département", "07 - Arras", Context{Language: "fr"}, "Auvergne-Rhône-Alpes, FR"},
		{"a store's number", "07 - Plano", Context{Language: "en"}, "Plano, Texas, US"},
		{"a named region beats all", "Hamilton, OH", Context{Nearby: in("NZ"), Currency: "NZD"}, "Hamilton, Ohio, US"},
	} {
		if got := full(c.context.Read(c.text).Places); got != c.want {
			t.Errorf("%s: %q = %q, want %q", c.name, c.text, got, c.want)
		}
	}
}

func TestAnAmbiguousNameKeepsItsOtherReadings(t *testing.T) {
	for text, want := range map[string]string{
		"Cambridge": "Cambridge, Massachusetts, US", "Portland": "Portland, Maine, US", "Springfield, US": "Springfield, Illinois, US",
		"Hyderabad": "Hyderabad, Sindh, PK", "Georgia": "GE", "Washington": "Washington, District of Columbia, US",
		"Cambridge, MA": "", "Berlin": "", "Dublin": "", "NYC": "",
	} {
		got := Read(text, nil).Possible
		if want == "" && len(got) > 0 || want != "" && !slices.ContainsFunc(got, func(p job.Place) bool { return p.String() == want }) {
			t.Errorf("%q may also be %q, want %q", text, full(got), want)
		}
	}
}

func TestNeighbours(t *testing.T) {
	var n Neighbours
	posting := func(company, location string) *job.Record {
		return &job.Record{Company: company, Locations: []string{location}}
	}
	for _, location := range []string{"Parramatta NSW", "Geelong VIC", "Wagga Wagga", "Liverpool"} {
		n.Add(posting("Wombat", location))
	}
	n.Add(posting("Kiwi", "Auckland, New Zealand"))
	for _, c := range []struct {
		record *job.Record
		want   string
	}{
		{posting("Wombat", "Liverpool"), "New South Wales, AU; Victoria, AU"},
		{posting("Kiwi", "Hamilton"), "Auckland, NZ"},
		{posting("Stranger", "Liverpool"), "AU"},
		{posting("Wombat", "Liverpool, UK"), ""},
	} {
		if got := full(n.Of(c.record)); got != c.want {
			t.Errorf("near %v: %q, want %q", c.record.Locations, got, c.want)
		}
	}
}

func TestIsPlace(t *testing.T) {
	for text, want := range map[string]bool{
		"Leeds, UK": true, "Austin, TX 78701": true, "Remote": true, "Leeds LS1 4AP": true, "Hamilton, NJ": true,
		"Leeds General Infirmary": false, "Staff Nurse": false, "": false,
	} {
		if IsPlace(text) != want {
			t.Errorf("IsPlace(%q) = %t", text, !want)
		}
	}
}
