package store

import "context"

// Stats describes what the store holds. The breakdowns count open jobs.
type Stats struct {
	Jobs        int     `json:"jobs"`
	OpenJobs    int     `json:"open_jobs"`
	Postings    int     `json:"postings"`
	Sources     int     `json:"sources"`
	Companies   int     `json:"companies"`
	WithPay     int     `json:"with_pay"`
	Flagged     int     `json:"flagged" jsonschema:"Jobs in which the guard found an instruction, a request for secrets or a command"`
	LastArrival string  `json:"last_arrival,omitempty"`
	Workplaces  []Count `json:"workplaces"`
	Levels      []Count `json:"levels"`
	Occupations []Count `json:"top_occupations"`
	Countries   []Count `json:"top_countries"`
	Employers   []Count `json:"top_companies"`
}

// Count is one row of a breakdown.
type Count struct {
	Name string `json:"name"`
	Jobs int    `json:"jobs"`
}

// Stats counts the store, keeping the top rows of each breakdown.
func (r *Reader) Stats(ctx context.Context, top int) (Stats, error) {
	totals, err := r.q.Totals(ctx)
	if err != nil {
		return Stats{}, err
	}
	stats := Stats{
		Jobs: int(totals.Jobs), OpenJobs: int(totals.OpenJobs), Postings: int(totals.Postings), Sources: int(totals.Sources),
		Companies: int(totals.Companies), WithPay: int(totals.WithPay), Flagged: int(totals.Flagged), LastArrival: totals.Newest,
	}
	facets := map[string]*[]Count{
		"workplace": &stats.Workplaces, "seniority": &stats.Levels, "occupation": &stats.Occupations,
		"country": &stats.Countries, "company": &stats.Employers,
	}
	rows, err := r.q.Breakdowns(ctx)
	for _, row := range rows {
		if counts := facets[row.Facet]; len(*counts) < top {
			*counts = append(*counts, Count{row.Name, int(row.Jobs)})
		}
	}
	return stats, err
}
