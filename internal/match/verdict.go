// Package match decides how well a job fits a person: gates, then a score from 0 to 100, with the
// explanation of both. It is pure: the same profile, job and setting always give the same verdict.
package match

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
)

// Gates lists the gates in the order in which a job meets them.
var Gates = []Gate{
	GateClosed, GateLineOfWork, GatePlace, GateSeniority, GateEmployment, GatePay, GateSponsorship, GateRequirements, GateAge, GateExclusions,
}

// Drop says which gate dropped a job, and on what evidence.
type Drop struct {
	Gate Gate   `json:"gate"`
	Why  string `json:"why"`
}

// Factor is one part of a score. The points of all factors add up to the score.
type Factor struct {
	Name   string  `json:"name"`
	Points float64 `json:"points"`
	// Max is the most that the factor can give; 0 for one that only adjusts.
	Max    float64 `json:"max"`
	Detail string  `json:"detail,omitempty"`
}

// Verdict is the whole judgement of one job. A dropped job keeps the score that it would have had.
type Verdict struct {
	Score     float64  `json:"score"`
	Factors   []Factor `json:"factors"`
	Reasons   []string `json:"reasons"`
	Tradeoffs []string `json:"tradeoffs"`
	DroppedBy *Drop    `json:"dropped_by"`
}
