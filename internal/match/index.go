package match

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
)

// The gate index holds canonical tokens for each job, so that FTS5 can do the gates' first pass.
// A query here finds every job that the gate would pass, and the gate itself has the last word.
const (
	// OpenJobs and ClosedJobs are queries that divide the store. A closed job has no other token.
	OpenJobs   = "open"
	ClosedJobs = "closed"

	noPlace = "p_none"
	// maxCells is the widest commute, in cells of one degree, that is still worth asking the index about.
	maxCells = 40
	// manyYears is the number from which the years that jobs ask for share a token.
	manyYears = 10
)

// Tokens gives what the gate index holds for a job.
func Tokens(j *job.Job, open bool) []string {
	if !open {
		return []string{ClosedJobs}
	}
	f := &j.Facts
	tokens := []string{OpenJobs, dateToken(j)}
	for _, token := range occupation.Tokens(j.Title, f.Occupations) {
		tokens = append(tokens, workToken(token))
	}
	if len(f.Places) == 0 {
		tokens = append(tokens, noPlace)
	}
	for _, p := range slices.Concat(f.Places, f.PossiblePlaces) {
		if p.City != "" {
			tokens = append(tokens, cellToken(cell(p.Lat), cell(p.Lon)), cityToken(p.Country))
		}
		if p.Country != "" && (p.City == "" || p.Remote || f.Workplace == job.Remote) {
			tokens = append(tokens, countryToken(p.Country))
		}
		if p.Area != "" {
			tokens = append(tokens, areaToken(p.Area))
		}
	}
	for _, fact := range []string{string(f.Workplace), string(f.Seniority), string(f.EmploymentType)} {
		if fact != "" {
			tokens = append(tokens, FactQuery(fact))
		}
	}
	if f.Seniority == "" {
		tokens = append(tokens, yearsToken(f.YearsMin))
	}
	return tokens
}

// yearsToken stands for the level of a job that names none.
func yearsToken(years *int) string {
	if years == nil {
		return "y_none"
	}
	return fmt.Sprint("y_", min(*years, manyYears))
}

func workToken(token string) string { return "w_" + token }

// cityToken marks a job in some city of a country; countryToken, one that is remote there or names no city.
func cityToken(country string) string    { return "p_city_" + strings.ToLower(country) }
func countryToken(country string) string { return "p_all_" + strings.ToLower(country) }

func areaToken(area string) string { return fmt.Sprintf("p_area_%x", area) }

func cell(degrees float64) int { return int(math.Floor(degrees)) }

func cellToken(lat, lon int) string { return fmt.Sprintf("p_%d_%d", lat+90, (lon+540)%360) }

// FactQuery finds the open jobs with a workplace, a level or an employment type.
func FactQuery[S ~string](value S) string { return "f_" + string(value) }

// cellsAround covers a circle; it gives nil for one too wide to list.
func cellsAround(p job.Place, km float64) []string {
	const kmPerDegree = 111
	north := km / kmPerDegree
	east := north / math.Max(0.01, math.Cos(math.Min(90, math.Abs(p.Lat)+north)*math.Pi/180))
	if (2*north+1)*(2*east+1) > maxCells {
		return nil
	}
	var tokens []string
	for lat := cell(p.Lat - north); lat <= cell(p.Lat+north); lat++ {
		for lon := cell(p.Lon - east); lon <= cell(p.Lon+east); lon++ {
			tokens = append(tokens, cellToken(lat, lon))
		}
	}
	return tokens
}

// PlaceQuery finds at least the open jobs in, around or remote from these places. It is OpenJobs where the index cannot narrow them.
func PlaceQuery(places []job.Place, km float64) string {
	tokens := []string{noPlace}
	for _, p := range places {
		if p.Country == "" {
			return OpenJobs
		}
		around := []string{cityToken(p.Country)}
		if p.City != "" {
			around = cellsAround(p, km)
		}
		if around == nil {
			return OpenJobs
		}
		tokens = append(append(tokens, around...), countryToken(p.Country))
		for _, area := range place.AreasOf(p.Country) {
			tokens = append(tokens, areaToken(area))
		}
	}
	if len(places) == 0 {
		return OpenJobs
	}
	return anyOf(tokens)
}

func anyOf(tokens []string) string {
	tokens = slices.Compact(slices.Sorted(slices.Values(tokens)))
	return `("` + strings.Join(tokens, `" OR "`) + `")`
}

// AllOf joins queries, leaving out those that do not narrow.
func AllOf(queries ...string) string {
	queries = slices.DeleteFunc(slices.Clone(queries), func(q string) bool { return q == OpenJobs })
	if len(queries) == 0 {
		return OpenJobs
	}
	return strings.Join(queries, " AND ")
}
