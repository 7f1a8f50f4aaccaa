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

// ukgDetailMark opens the job's JSON in its page.
const ukgDetailMark = "CandidateOpportunityDetail("

// A UKG board is HOST/CODE/GUID, all three from its careers address.
var ukg = Kind{
	Name: "ukg", Class: ClassEmployer, Robots: true, Example: "ukg:recruiting.ultipro.com/ACM1000/GUID", Covers: "recruiting.ultipro.com/ACM1000/JobBoard/GUID",
	Interval: time.Hour, Gap: 500 * time.Millisecond, Pages: 40, Searches: true, Ceiling: 3000,
	request: requestUKG, parse: parseUKG, parseDetail: parseUKGDetail,
	envelope: "opportunities", rowMarks: "Id Title JobCategoryName", replyMarks: []string{"totalCount opportunities=[]"}, detailPageMark: ukgDetailMark,
	validBoard: func(board string) bool {
		parts := strings.Split(board, "/")
		return len(parts) == 3 && ukgHost.MatchString(parts[0]) && isSlug(parts[1]) && isSlug(parts[2])
	},
	locate: func(host string, path []string, _ url.Values) (string, bool) {
		if len(path) < 3 || !strings.EqualFold(path[1], "JobBoard") {
			return "", false
		}
		return host + "/" + path[0] + "/" + path[2], ukgHost.MatchString(host)
	},
	detailURL:  func(_ string, listed job.Record) string { return listed.URL },
	employerIn: func(board string) string { return strings.Split(board, "/")[1] },
}

var ukgHost = regexp.MustCompile(`^(recruiting\d?\.ultipro\.(com|ca)|[a-z0-9-]{1,60}\.rec\.pro\.ukg\.net)$`)

func ukgSite(board string) string {
	cut := strings.LastIndex(board, "/")
	return "https://" + board[:cut] + "/JobBoard" + board[cut:]
}

func requestUKG(c Call) (fetch.Request, error) {
	const body = `{"opportunitySearch":{"Top":100,"Skip":%d,"QueryString":%s,` +
		`"OrderBy":[{"Value":"postedDateDesc","PropertyName":"PostedDate","Ascending":false}],"Filters":[]},` +
		`"matchCriteria":{"PreferredJobs":[],"Educations":[],"LicenseAndCertifications":[],"Skills":[],"hasNoLicenses":false,"SkippedSkills":[]}}`
	return fetch.Request{URL: ukgSite(c.Board) + "/JobBoardView/LoadSearchResults", Body: fmt.Sprintf(body, c.Offset, quotedJSON(c.Query.What))}, nil
}

type ukgJob struct {
	ID, Title, JobCategoryName, BriefDescription, Description, PayRangeCurrencyCode string

	PostedDate      looseTime
	FullTime        *bool
	JobLocationType looseText
	PayRangeVisible bool
	PayRange        struct{ PayRangeMinimum, PayRangeMaximum looseNumber }
	Locations       []struct {
		LocalizedDescription string
		Address              struct {
			City           string
			State, Country struct{ Name string }
		}
	}
}

func (j *ukgJob) record(board string) job.Record {
	record := job.Record{
		ExternalID: j.ID, Title: j.Title, Department: j.JobCategoryName, Description: cmp.Or(j.Description, j.BriefDescription),
		PostedAt: j.PostedDate.at, Workplace: map[looseText]string{"0": "hybrid", "1": "on-site", "2": "remote"}[j.JobLocationType],
	}
	if board != "" {
		record.URL = ukgSite(board) + "/OpportunityDetail?opportunityId=" + url.QueryEscape(j.ID)
	}
	if j.FullTime != nil {
		record.EmploymentType = map[bool]string{true: "full-time", false: "part-time"}[*j.FullTime]
	}
	if j.PayRangeVisible {
		record.Pay = declaredPay(j.PayRange.PayRangeMinimum, j.PayRange.PayRangeMaximum, j.PayRangeCurrencyCode, "")
	}
	for _, place := range j.Locations {
		at := place.Address
		addPlace(&record, cmp.Or(addressOf(at.City, at.State.Name, at.Country.Name), place.LocalizedDescription), "")
	}
	return record
}

func parseUKG(body []byte, board string) (Listing, error) {
	var reply struct {
		TotalCount    int
		Opportunities []ukgJob
	}
	err := decodeRows(body, &reply, &reply.Opportunities)
	return Listing{Total: reply.TotalCount, Records: recordsOf(reply.Opportunities, func(j *ukgJob) job.Record { return j.record(board) })}, err
}

func parseUKGDetail(body []byte, board string) (job.Record, error) {
	var opportunity ukgJob
	found, err := decodeAfter(body, ukgDetailMark, &opportunity)
	if !found {
		return job.Record{}, jobIsGone()
	}
	return opportunity.record(board), err
}
