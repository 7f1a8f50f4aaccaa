package job

// ApplicationStage says how far an application has come.
type ApplicationStage string

// The stages.
const (
	StageSaved        ApplicationStage = "saved"
	StageApplied      ApplicationStage = "applied"
	StageScreening    ApplicationStage = "screening"
	StageInterviewing ApplicationStage = "interviewing"
	StageOffer        ApplicationStage = "offer"
	StageAccepted     ApplicationStage = "accepted"
	StageRejected     ApplicationStage = "rejected"
	StageWithdrawn    ApplicationStage = "withdrawn"
	StageNoReply      ApplicationStage = "no_reply"
)

// ApplicationStages lists every ApplicationStage: the open ones in order, then the ways to end.
var ApplicationStages = []ApplicationStage{
	StageSaved, StageApplied, StageScreening, StageInterviewing, StageOffer,
	StageAccepted, StageRejected, StageWithdrawn, StageNoReply,
}

// Ended reports whether the stage is one of the ways in which an application ends.
func (s ApplicationStage) Ended() bool {
	return s == StageAccepted || s == StageRejected || s == StageWithdrawn || s == StageNoReply
}

// Application is a person's pursuit of one job. Its dates are the person's own days, as YYYY-MM-DD.
//
// Each history line, note, contact, interview and document is an entry. An entry's number is unique in its application
// and is never used again, so a number from an old page or reply cannot come to mean something else.
type Application struct {
	ID string `json:"id"`
	// JobID is empty for a job that is known only by its title and company.
	JobID   string `json:"job_id,omitempty"`
	Title   string `json:"title"`
	Company string `json:"company"`
	URL     string `json:"url,omitempty"`
	// Stage and Since repeat the last line of History. Since is empty if an imported file did not say.
	Stage    ApplicationStage `json:"stage"`
	Since    string           `json:"since,omitempty"`
	FollowUp string           `json:"follow_up_on,omitempty"`
	// FollowUpChosen says that the person picked FollowUp, so that no change of stage moves it.
	FollowUpChosen bool          `json:"follow_up_chosen,omitempty"`
	Due            bool          `json:"follow_up_due"`
	JobClosed      bool          `json:"job_closed,omitempty"`
	History        []StageChange `json:"history"`
	Notes          []Note        `json:"notes"`
	Contacts       []Contact     `json:"contacts"`
	Interviews     []Interview   `json:"interviews"`
	Documents      []Attachment  `json:"documents"`

	// LastEntry is the highest number that an entry has had.
	LastEntry int `json:"-"`
	// PostingN is the posting that it is linked to, and JobN the job of that posting; both 0 without a JobID.
	PostingN int64 `json:"-"`
	JobN     int64 `json:"-"`
}

// StageChange is one line of an application's history.
type StageChange struct {
	Entry int              `json:"entry"`
	Stage ApplicationStage `json:"stage"`
	On    string           `json:"on,omitempty"`
	// NoFollowUp says that this stage raises no follow-up: the person cleared it, or the stage was old when it was recorded.
	NoFollowUp bool `json:"-"`
}

// Note is something that a person wrote down about an application.
type Note struct {
	Entry int    `json:"entry"`
	On    string `json:"on,omitempty"`
	Text  string `json:"text"`
}

// Contact is someone at the employer, or someone who can refer the person.
type Contact struct {
	Entry int    `json:"entry"`
	Name  string `json:"name"`
	Role  string `json:"role,omitempty"`
	Email string `json:"email,omitempty"`
	Phone string `json:"phone,omitempty"`
}

// Interview is an appointment. At is a UTC timestamp, and Where an address or a link.
type Interview struct {
	Entry   int    `json:"entry"`
	At      string `json:"at"`
	Minutes int    `json:"minutes"`
	With    string `json:"with,omitempty"`
	Where   string `json:"where,omitempty"`
}

// Attachment is a document that is kept with an application: one that was sent, or the posting's text on that day.
type Attachment struct {
	Entry   int    `json:"entry"`
	Name    string `json:"name"`
	On      string `json:"on"`
	Bytes   int    `json:"bytes"`
	Posting bool   `json:"posting,omitempty"`
	// Content is set only from when the document is added until it is stored.
	Content []byte `json:"-"`
}
