package source

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
)

const (
	adpSite = "https://workforcenow.adp.com/mascsr/default"
	adpAPI  = adpSite + "/careercenter/public/events/staffing/v1/job-requisitions"
	// adpMainCentre is the career centre of an address that names none.
	adpMainCentre = "19000101_000001"
)

// An ADP board is CID/CCID, the two ids in a Workforce Now careers address. Saved replies of MyJobs are read too.
var adp = Kind{
	Name: "adp", Class: ClassEmployer, Robots: true, Example: "adp:CID/19000101_000001", Covers: "workforcenow.adp.com/...?cid=CID&ccId=19000101_000001",
	Interval: time.Hour, Gap: 500 * time.Millisecond, Pages: 50, parse: parseADP,
	replyMarks:  []string{"jobRequisitions.itemID", "jobRequisitions.reqId", "jobRequisitions=[]"},
	detailMarks: []string{"itemID requisitionDescription"},
	validBoard: func(board string) bool {
		client, centre, _ := strings.Cut(board, "/")
		return isSlug(client) && isSlug(centre)
	},
	locate: func(host string, _ []string, query url.Values) (string, bool) {
		ours := host == "workforcenow.adp.com" || host == "workforcenow.cloud.adp.com"
		return query.Get("cid") + "/" + cmp.Or(query.Get("ccId"), adpMainCentre), ours
	},
	request: func(c Call) (fetch.Request, error) {
		// $skip counts from 1.
		return getURL(adpAPI + adpQuery(c.Board) + "&$top=20&$skip=" + strconv.Itoa(c.Offset+1))
	},
	detailURL: func(board string, listed job.Record) string {
		return adpAPI + "/" + url.PathEscape(listed.ExternalID) + adpQuery(board)
	},
	parseDetail: func(body []byte, board string) (job.Record, error) {
		var requisition adpJob
		err := decodeLoosely(body, &requisition)
		return requisition.record(board), err
	},
	employerIn: func(string) string { return "" },
}

func adpQuery(board string) string {
	client, centre, _ := strings.Cut(board, "/")
	return "?cid=" + client + "&ccId=" + centre + "&lang=en_US&locale=en_US"
}

type adpCode struct{ CodeValue, ShortName, LongName string }

type adpRate struct {
	AmountValue  looseNumber
	CurrencyCode string
}

// adpJob holds the fields of both Workforce Now and MyJobs.
type adpJob struct {
	ItemID, ReqID                                             looseText
	RequisitionTitle, PublishedJobTitle                       string
	RequisitionDescription, JobDescription, JobQualifications string
	PostDate, PostingDate                                     looseTime
	WorkLevelCode                                             ldValue
	CareerSiteDomains                                         []string
	PayGradeRange                                             struct{ MinimumRate, MaximumRate adpRate }
	CustomFieldGroup                                          struct {
		StringFields []struct {
			StringValue string
			NameCode    adpCode
		}
	}
	RequisitionLocations []struct {
		NameCode adpCode
		Address  struct {
			CityName                          string
			CountrySubdivisionLevel1, Country adpCode
		}
	}
}

func parseADP(body []byte, board string) (Listing, error) {
	var reply struct {
		Meta            struct{ TotalNumber int }
		JobRequisitions []adpJob
	}
	err := decodeRows(body, &reply, &reply.JobRequisitions)
	return Listing{Total: reply.Meta.TotalNumber, Records: recordsOf(reply.JobRequisitions, func(j *adpJob) job.Record { return j.record(board) })}, err
}

func (j *adpJob) record(board string) job.Record {
	record := job.Record{
		ExternalID: string(cmp.Or(j.ItemID, j.ReqID)), Title: cmp.Or(j.RequisitionTitle, j.PublishedJobTitle),
		Description: cmp.Or(j.RequisitionDescription, j.JobDescription) + titledHTML("Qualifications", j.JobQualifications),
		PostedAt:    cmp.Or(j.PostDate.at, j.PostingDate.at), EmploymentType: j.WorkLevelCode.text("shortName"),
		// The worded range has the period, which the figures lack.
		PayText: j.custom("SalaryRange"),
	}
	low, high := j.PayGradeRange.MinimumRate, j.PayGradeRange.MaximumRate
	if record.PayText == "" {
		record.Pay = declaredPay(low.AmountValue, high.AmountValue, cmp.Or(low.CurrencyCode, high.CurrencyCode), "")
	}
	switch {
	case board != "":
		id := cmp.Or(j.custom("ExternalJobID"), record.ExternalID)
		record.URL = adpSite + "/mdf/recruitment/recruitment.html" + adpQuery(board) + "&jobId=" + url.QueryEscape(id)
	case len(j.CareerSiteDomains) > 0:
		record.URL = "https://myjobs.adp.com/" + url.PathEscape(j.CareerSiteDomains[0]) + "/cx/job/" + url.PathEscape(record.ExternalID)
	}
	for _, place := range j.RequisitionLocations {
		at := place.Address
		addPlace(&record, cmp.Or(addressOf(at.CityName, at.CountrySubdivisionLevel1.CodeValue, at.Country.LongName), place.NameCode.ShortName), "")
	}
	return record
}

func (j *adpJob) custom(name string) string {
	for _, field := range j.CustomFieldGroup.StringFields {
		if field.NameCode.CodeValue == name {
			return field.StringValue
		}
	}
	return ""
}
