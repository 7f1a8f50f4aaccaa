package source

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

// An Oracle board is HOST/SITE, where SITE is a site number such as CX_1001.
var oracle = Kind{
	Name: "oracle", Class: ClassEmployer, Robots: true, Example: "oracle:abcd.fa.us2.oraclecloud.com/CX_1",
	Covers:   "abcd.fa.us2.oraclecloud.com/hcmUI/CandidateExperience/en/sites/CX_1",
	Interval: time.Hour, Gap: 500 * time.Millisecond, Pages: 50, Searches: true, ByPlace: true, Ceiling: 3000,
	request: requestOracle, parse: parseOracle, parseDetail: parseOracleDetail,
	replyMarks: []string{"items.TotalJobsCount"}, detailMarks: []string{"items.ExternalDescriptionStr"},
	validBoard: func(board string) bool {
		host, site, _ := strings.Cut(board, "/")
		return oracleHost.MatchString(host) && isSlug(site)
	},
	locate: func(host string, path []string, _ url.Values) (string, bool) {
		site, ok := segmentAfter(path, "sites")
		return host + "/" + site, ok && oracleHost.MatchString(host)
	},
	detailURL: func(board string, listed job.Record) string {
		return oracleURL(board, "recruitingCEJobRequisitionDetails", "all", `ById;Id="`+oracleText(listed.ExternalID)+`"`)
	},
}

var oracleHost = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]{0,80}\.oraclecloud\d{0,2}\.(com|eu)$`)

func oracleURL(board, resource, expand, finder string) string {
	host, site, _ := strings.Cut(board, "/")
	query := url.Values{"onlyData": {"true"}, "expand": {expand}, "finder": {finder + ",siteNumber=" + site}}
	return "https://" + host + "/hcmRestApi/resources/latest/" + resource + "?" + query.Encode()
}

// oracleText drops the signs that would end a value in a finder.
var oracleText = strings.NewReplacer(`"`, " ", ",", " ", ";", " ", "=", " ").Replace

func requestOracle(c Call) (fetch.Request, error) {
	// Without the order, pages overlap; without the expansion, no rows come.
	finder := fmt.Sprintf("findReqs;limit=200,offset=%d,sortBy=POSTING_DATES_DESC", c.Offset)
	if c.Query.What != "" {
		finder += `,keyword="` + oracleText(c.Query.What) + `"`
	}
	if c.Query.Where != "" {
		finder += ",location=" + oracleText(c.Query.Where)
	}
	return getURL(oracleURL(c.Board, "recruitingCEJobRequisitions", "requisitionList.secondaryLocations", finder))
}

type oracleJob struct {
	ID                                                                             looseText
	Title, PrimaryLocation, WorkplaceTypeCode, JobSchedule                         string
	ExternalDescriptionStr, ExternalResponsibilitiesStr, ExternalQualificationsStr string
	PostedDate, PostingEndDate, ExternalPostedStartDate, ExternalPostedEndDate     looseTime
	SecondaryLocations                                                             []struct{ Name string }
}

func (j *oracleJob) record(board string) job.Record {
	record := job.Record{
		ExternalID: string(j.ID), Title: j.Title, EmploymentType: j.JobSchedule,
		Workplace: map[string]string{"ORA_REMOTE": "remote", "ORA_HYBRID": "hybrid", "ORA_ON_SITE": "on-site"}[j.WorkplaceTypeCode],
		PostedAt:  cmp.Or(j.ExternalPostedStartDate.at, j.PostedDate.at),
		ClosesAt:  cmp.Or(j.ExternalPostedEndDate.at, j.PostingEndDate.at),
		Description: j.ExternalDescriptionStr + titledHTML("Responsibilities", j.ExternalResponsibilitiesStr) +
			titledHTML("Qualifications", j.ExternalQualificationsStr),
	}
	if host, site, ok := strings.Cut(board, "/"); ok {
		record.URL = "https://" + host + "/hcmUI/CandidateExperience/en/sites/" + site + "/job/" + url.PathEscape(record.ExternalID)
	}
	addPlace(&record, j.PrimaryLocation, "")
	for _, place := range j.SecondaryLocations {
		addPlace(&record, place.Name, "")
	}
	return record
}

func parseOracle(body []byte, board string) (Listing, error) {
	var reply struct {
		Items []struct {
			// The reply's own hasMore is wrong, so the total tells whether a page follows.
			TotalJobsCount  int
			RequisitionList []oracleJob
		}
	}
	if err := decodeLoosely(body, &reply); err != nil || len(reply.Items) == 0 {
		return Listing{}, errNoList
	}
	list := reply.Items[0]
	return Listing{Total: list.TotalJobsCount, Records: recordsOf(list.RequisitionList, func(j *oracleJob) job.Record { return j.record(board) })}, nil
}

func parseOracleDetail(body []byte, board string) (job.Record, error) {
	var reply struct{ Items []oracleJob }
	if err := decodeRows(body, &reply, &reply.Items); err != nil {
		return job.Record{}, err
	}
	if len(reply.Items) == 0 {
		return job.Record{}, jobIsGone()
	}
	return reply.Items[0].record(board), nil
}
