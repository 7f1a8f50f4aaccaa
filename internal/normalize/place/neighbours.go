package place

import "jobsift/internal/job"

// Neighbours counts where the postings of one file or source are, to settle a name such as "Liverpool" in another of them.
// The zero value is ready to use.
type Neighbours struct {
	countries map[string]int
}

// Add counts a record's locations that have one reading.
func (n *Neighbours) Add(r *job.Record) {
	if n.countries == nil {
		n.countries = map[string]int{}
	}
	for _, location := range r.Locations {
		for _, p := range Parse(location) {
			n.countries[p.Country]++
		}
	}
}

// Of gives a record's Nearby.
func (n *Neighbours) Of(_ *job.Record) []job.Place {
	for country, count := range n.countries {
		if len(n.countries) == 1 && count > 1 && country != "" {
			return []job.Place{{Country: country}}
		}
	}
	return nil
}
