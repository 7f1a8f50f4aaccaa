package job

import "time"

// Employer is an entry of a directory: a name, and one of that employer's boards.
type Employer struct {
	Name string
	// Source is the name that the board has among the sources.
	Source      string
	Kind, Board string
	// Sample is the board's first page as it was at SampledAt. A board that did not answer has the time alone.
	Sample    []Opening
	SampledAt time.Time
}

// Opening is the little that a sample keeps of a job. Its texts are untrusted: they are counted, and never shown.
type Opening struct {
	Title    string `json:"title"`
	Location string `json:"location,omitempty"`
}

// Address is what adds the board as a source.
func (e Employer) Address() string { return e.Kind + ":" + e.Board }
