package job

import "strings"

// Place is a city, a region, a country or an area of several countries: the narrowest field that is set decides.
type Place struct {
	City   string `json:"city,omitempty"`
	Region string `json:"region,omitempty"`
	// Country is an ISO 3166 alpha-2 code.
	Country string `json:"country,omitempty"`
	// Area is a group of countries, such as EMEA or Worldwide.
	Area string `json:"area,omitempty"`
	// Lat and Lon locate a city.
	Lat float64 `json:"lat,omitempty"`
	Lon float64 `json:"lon,omitempty"`
	// Remote marks a place where a remote worker may live, as against an office.
	Remote bool `json:"remote,omitempty"`
}

// Worldwide is the Area that holds every country.
const Worldwide = "Worldwide"

func (p Place) String() string {
	var parts []string
	for _, part := range []string{p.City, p.Region, p.Country, p.Area} {
		if part != "" && (len(parts) == 0 || parts[len(parts)-1] != part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}
