package job

// ApplicationStage says how far an application has come.
type ApplicationStage string

// The stages.
const (
	StageSaved        ApplicationStage = "saved"
	StageApplied      ApplicationStage = "applied"
	StageInterviewing ApplicationStage = "interviewing"
	StageOffer        ApplicationStage = "offer"
	StageRejected     ApplicationStage = "rejected"
	StageWithdrawn    ApplicationStage = "withdrawn"
)

// ApplicationStages lists every ApplicationStage, in the order in which an application can pass them.
var ApplicationStages = []ApplicationStage{StageSaved, StageApplied, StageInterviewing, StageOffer, StageRejected, StageWithdrawn}

// Application is a person's pursuit of one job. Its dates are days, as YYYY-MM-DD.
type Application struct {
	ID string `json:"id"`
	// JobID is empty for a job that is known only by its title and company.
	JobID   string           `json:"job_id,omitempty"`
	Title   string           `json:"title"`
	Company string           `json:"company"`
	URL     string           `json:"url,omitempty"`
	Stage   ApplicationStage `json:"stage"`
	// Since is when it reached its stage; empty if an imported file did not say.
	Since     string        `json:"since,omitempty"`
	FollowUp  string        `json:"follow_up_on,omitempty"`
	Due       bool          `json:"follow_up_due"`
	JobClosed bool          `json:"job_closed,omitempty"`
	History   []StageChange `json:"history"`
	Notes     []Note        `json:"notes"`

	// PostingN is the posting that it hangs on, and JobN the job that this posting belongs to now; both 0 without a JobID.
	PostingN int64 `json:"-"`
	JobN     int64 `json:"-"`
}

// StageChange is one line of an application's history.
type StageChange struct {
	Stage ApplicationStage `json:"stage"`
	On    string           `json:"on,omitempty"`
}

// Note is something that a person wrote down about an application.
type Note struct {
	On   string `json:"on,omitempty"`
	Text string `json:"text"`
}
