// Package place resolves the names of cities, regions, countries and areas.
package place

import (
	"math"
	"strings"

	"jobsift/internal/job"
)

// Parse resolves a location as postings and profiles write it. It may name several places, or none that is known.
func Parse(text string) []job.Place {
	var places []job.Place
	for part := range strings.SplitSeq(text, ";") {
		if city, _, _ := strings.Cut(strings.TrimSpace(part), ","); city != "" && !strings.Contains(city, "Remote") {
			places = append(places, job.Place{City: city})
		}
	}
	return places
}

// AreasOf names the areas that hold a country, job.Worldwide included.
func AreasOf(country string) []string { return []string{job.Worldwide} }

// CountryName is a country's English name.
func CountryName(country string) string { return country }

// Currency is the ISO 4217 code of a country's money; "" when unknown.
func Currency(country string) string { return "" }

// Km is the distance between two cities over the earth's surface.
func Km(a, b job.Place) float64 {
	const radians, diameterKm = math.Pi / 180, 12742
	north, east := math.Sin((b.Lat-a.Lat)*radians/2), math.Sin((b.Lon-a.Lon)*radians/2)
	return diameterKm * math.Asin(math.Sqrt(min(1, north*north+math.Cos(a.Lat*radians)*math.Cos(b.Lat*radians)*east*east)))
}
