package source

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const workdayDomain = ".myworkdayjobs.com"

// A Workday board is TENANT.wdN/SITE: none of the three follows from the others.
var workday = Kind{
	Name: "workday", Class: ClassEmployer, Example: "workday:acme.wd5/External", Covers: "acme.wd5.myworkdayjobs.com/External",
	Interval: time.Hour, Gap: 500 * time.Millisecond, Pages: 100, Searches: true, Ceiling: 2000,
	locate: locateWorkday, parse: parseWorkday, parseDetail: parseWorkdayDetail, IDStem: workdayStem, Respell: respellWorkday,
	envelope: "jobPostings", rowMarks: "externalPath bulletFields", replyMarks: []string{"total jobPostings=[]"}, detailMarks: []string{"jobPostingInfo.title"},
	validBoard: func(board string) bool {
		host, site, _ := strings.Cut(board, "/")
		tenant, centre, _ := strings.Cut(host, ".wd")
		return isSlug(tenant) && isSlug(centre) && isSlug(site)
	},
	request: func(c Call) (fetch.Request, error) {
		facets := map[string][]string{}
		if c.Query.Filter != "" {
			facets[c.Query.Filter] = strings.Split(c.Query.Options, ",")
		}
		body, err := json.Marshal(struct {
			Facets map[string][]string `json:"appliedFacets"`
			Limit  int                 `json:"limit"`
			Offset int                 `json:"offset"`
			Search string              `json:"searchText"`
		}{facets, 20, c.Offset, c.Query.What})
		_, api := workdayURLs(c.Board)
		return fetch.Request{URL: api + "/jobs", Body: string(body)}, err
	},
	detailURL: func(board string, listed job.Record) string {
		site, api := workdayURLs(board)
		return api + strings.TrimPrefix(listed.URL, site)
	},
}

func workdayURLs(board string) (site, api string) {
	host, name, _ := strings.Cut(board, "/")
	tenant, _, _ := strings.Cut(host, ".")
	origin := "https://" + host + workdayDomain
	return origin + "/" + name, origin + "/wday/cxs/" + tenant + "/" + name
}

func locateWorkday(host string, segments []string, _ url.Values) (string, bool) {
	if centre, ok := strings.CutSuffix(host, ".myworkdaysite.com"); ok {
		tenant, _ := segmentAfter(segments, "recruiting")
		site, ok := segmentAfter(segments, tenant)
		return tenant + "." + centre + "/" + site, ok
	}
	switch first := segments[0]; {
	case first == "wday" && len(segments) > 3:
		segments = segments[3:]
	case len(segments) > 1 && len(first) == len("en-US") && first[2] == '-':
		segments = segments[1:]
	}
	tenant, ok := strings.CutSuffix(host, workdayDomain)
	return tenant + "/" + segments[0], ok
}

// workdayID takes the requisition from the end of a posting's path, whose start changes with the title.
func workdayID(link string) string {
	if link == "" {
		return ""
	}
	title, requisition, _ := strings.Cut(path.Base(link), "_")
	return cmp.Or(requisition, title)
}

// workdayCopy is a requisition with the suffix that it gains when it is retitled: R167982-1.
var workdayCopy = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*[A-Za-z].*\d{3}|.*\d{5})-\d$`) })

func workdayStem(id string) string { return workdayCopy().ReplaceAllString(id, "$1") }

// respellWorkday serves the tenants whose host has a hyphen where their API has an underscore.
func respellWorkday(address string) string {
	origin, rest, found := strings.Cut(address, "/wday/cxs/")
	tenant, rest, _ := strings.Cut(rest, "/")
	if !found {
		return address
	}
	return origin + "/wday/cxs/" + strings.ReplaceAll(tenant, "-", "_") + "/" + rest
}

type workdayRow struct{ Title, ExternalPath, LocationsText, RemoteType, TimeType string }

// workdayFacet is a filter, a group of filters, or one of a filter's values.
type workdayFacet struct {
	FacetParameter, ID, Descriptor string
	Values                         []workdayFacet
}

func workdayPlaceFilters(facets []workdayFacet) (filters []PlaceFilter) {
	for _, facet := range facets {
		filters = append(filters, workdayPlaceFilters(facet.Values)...)
		if !strings.Contains(strings.ToLower(facet.FacetParameter), "location") {
			continue
		}
		filter := PlaceFilter{Name: facet.FacetParameter}
		for _, value := range facet.Values {
			if value.ID != "" {
				filter.Options = append(filter.Options, FilterOption{ID: value.ID, Name: value.Descriptor})
			}
		}
		filters = append(filters, filter)
	}
	return filters
}

func parseWorkday(body []byte, board string) (Listing, error) {
	var reply struct {
		Total       int
		JobPostings []workdayRow
		Facets      []workdayFacet
	}
	err := decodeRows(body, &reply, &reply.JobPostings)
	// Many boards list rows that have a requisition and nothing else.
	rows := slices.DeleteFunc(slices.Clone(reply.JobPostings), func(row workdayRow) bool { return row.Title+row.ExternalPath == "" })
	listing := Listing{Total: reply.Total, Stubs: len(reply.JobPostings) - len(rows), Filters: workdayPlaceFilters(reply.Facets)}
	listing.Records = recordsOf(rows, func(row *workdayRow) job.Record {
		record := job.Record{ExternalID: workdayID(row.ExternalPath), Title: row.Title, Workplace: row.RemoteType, EmploymentType: row.TimeType}
		site, _ := workdayURLs(board)
		if board != "" {
			record.URL = site + "/" + strings.TrimPrefix(row.ExternalPath, "/")
		}
		// "3 Locations" names none of them, and the first alone would rule out the others.
		if count, _, _ := strings.Cut(row.LocationsText, " "); plainNumber(count) == 0 || strings.Count(row.LocationsText, " ") > 1 {
			addPlace(&record, row.LocationsText, "")
		}
		return record
	})
	return listing, err
}

func parseWorkdayDetail(body []byte, _ string) (job.Record, error) {
	var reply struct {
		JobPostingInfo struct {
			Title, JobDescription, Location, TimeType, RemoteType, ExternalURL string
			AdditionalLocations                                                []string
			StartDate, EndDate                                                 looseTime
			Country                                                            struct{ Descriptor string }
		}
	}
	err := decodeLoosely(body, &reply)
	info := reply.JobPostingInfo
	record := job.Record{
		ExternalID: workdayID(info.ExternalURL), Title: info.Title, Description: info.JobDescription, URL: info.ExternalURL,
		PostedAt: info.StartDate.at, ClosesAt: info.EndDate.at, Workplace: info.RemoteType, EmploymentType: info.TimeType,
	}
	addPlace(&record, info.Location, info.Country.Descriptor)
	for _, place := range info.AdditionalLocations {
		addPlace(&record, place, "")
	}
	return record, err
}
