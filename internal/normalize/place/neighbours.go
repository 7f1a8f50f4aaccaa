package place

import (
	"maps"
	"slices"
	"strings"
	"unique"

	"jobsift/internal/job"
)

// Neighbours counts where the postings of one file or source are, to settle a name such as "Liverpool" in another of them.
// The zero value is ready to use. It is not safe for concurrent use.
type Neighbours struct {
	locations map[string]Location
	// countries counts postings; employers holds the regions of each employer's.
	countries map[string]int
	employers map[string][]unique.Handle[job.Place]
	postings  int
}

// Past these sizes a file has shown where it is, and memory stays bounded.
const (
	mostLocations = 20_000
	mostEmployers = 50_000
	// mostRegions is the number from which an employer's regions say nothing, and only its countries count.
	mostRegions = 12
)

func (n *Neighbours) read(location string) Location {
	if l, ok := n.locations[location]; ok {
		return l
	}
	if n.locations == nil || len(n.locations) >= mostLocations {
		n.locations = map[string]Location{}
	}
	l := Read(location, nil)
	n.locations[strings.Clone(location)] = l
	return l
}

// Add counts a record's places that are in no doubt.
func (n *Neighbours) Add(r *job.Record) {
	if n.countries == nil {
		n.countries = map[string]int{}
		n.employers = map[string][]unique.Handle[job.Place]{}
	}
	counted := false
	for _, location := range slices.Concat(r.Locations, r.Addresses) {
		l := n.read(location)
		if len(l.Possible) > 0 || l.Hinted {
			continue
		}
		for _, p := range l.Places {
			if p.Country == "" {
				continue
			}
			if !counted {
				n.countries[p.Country]++
				n.postings++
				counted = true
			}
			// An ambiguous name would vouch for its own likeliest reading.
			if !l.Ambiguous {
				n.addEmployer(r.Company, job.Place{Country: p.Country, Region: p.Region})
			}
		}
	}
}

func (n *Neighbours) addEmployer(company string, region job.Place) {
	regions, known := n.employers[company]
	if company == "" || !known && len(n.employers) >= mostEmployers {
		return
	}
	if len(regions) >= mostRegions {
		region.Region = ""
	}
	if shared := unique.Make(region); !slices.Contains(regions, shared) {
		n.employers[strings.Clone(company)] = append(regions, shared)
	}
}

// Of gives a record's Nearby: the regions of its employer's postings, or else the country that most postings are in.
// It is nil if no location of the record is ambiguous. A record that has a Nearby keeps it.
func (n *Neighbours) Of(r *job.Record) []job.Place {
	if len(r.Nearby) > 0 || !slices.ContainsFunc(r.Locations, func(location string) bool { return n.read(location).Ambiguous }) {
		return r.Nearby
	}
	var nearby []job.Place
	for _, region := range n.employers[r.Company] {
		nearby = append(nearby, region.Value())
	}
	const leastPostings, leastShare = 2, 0.6
	for _, country := range slices.Sorted(maps.Keys(n.countries)) {
		count := n.countries[country]
		isMain := count >= leastPostings && float64(count) >= leastShare*float64(n.postings)
		if isMain && len(nearby) == 0 {
			nearby = append(nearby, job.Place{Country: country})
		}
	}
	return nearby
}
