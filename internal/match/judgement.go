// Package match decides how well a job fits a person. It is pure: the same input always gives the same answer.
//
// A Person holds a job's requirements against a resume or a typed profile, and gives a Fit. A Matcher adds what the
// person wants: gates that drop a job, signals that score it from 0 to 100, and the explanation of both.
package match

import (
	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Gate names a reason to drop a job. A gate drops only on a known contradiction.
type Gate string

// The gates.
const (
	GateClosed       Gate = "closed"
	GateLineOfWork   Gate = "line_of_work"
	GatePlace        Gate = "place"
	GateSeniority    Gate = "seniority"
	GateEmployment   Gate = "employment_type"
	GatePay          Gate = "pay"
	GateSponsorship  Gate = "sponsorship"
	GateRequirements Gate = "requirements"
	GateAge          Gate = "age"
	GateExclusions   Gate = "exclusions"
	GateFilters      Gate = "filters"
	GateApplied      Gate = "applied"
	GateShown        Gate = "already_shown"
)

// Gates lists the gates in the order in which a job meets them.
var Gates = []Gate{
	GateClosed, GateLineOfWork, GatePlace, GateSeniority, GateEmployment, GatePay, GateSponsorship, GateRequirements,
	GateAge, GateExclusions, GateFilters, GateApplied, GateShown,
}

// Drop says which gate dropped a job, and on what evidence.
type Drop struct {
	Gate Gate            `json:"gate"`
	Why  message.Message `json:"why"`
}

// Judgement is all that a Matcher says of one job. A dropped job keeps the score that it would have had.
type Judgement struct {
	Score float64 `json:"score"`
	// Verdict says whether the person could get the job. Whether they want it, by place or pay, is for DroppedBy to say.
	Verdict   job.Verdict       `json:"verdict" jsonschema:"strong, stretch or no"`
	Factors   []job.Factor      `json:"factors"`
	Reasons   []message.Message `json:"reasons"`
	Tradeoffs []message.Message `json:"tradeoffs"`
	DroppedBy *Drop             `json:"dropped_by"`
	// Requirements is the table behind the factor "requirements".
	Requirements []Row `json:"-"`
}
