package job

import "time"

// Record is what one source published, in the source's own words: nothing in it is cleaned or
// trusted. The store keeps it, so its JSON names are part of the file format: add, never rename.
type Record struct {
	// Source is KIND:BOARD or KIND where the content tells them, else a file's name.
	Source string `json:"source"`
	// ExternalID is the source's own id. When it is empty the URL stands in, else a hash of the content.
	ExternalID string `json:"external_id,omitempty"`
	// LocalID marks an ExternalID that only numbers a file's rows, and so may be reused by an unrelated file.
	LocalID bool `json:"local_id,omitempty"`
	// Direct marks a posting from the employer's own board.
	Direct bool `json:"direct,omitempty"`
	// Via names a source whose terms ask for credit wherever its postings are shown.
	Via string `json:"via,omitempty"`

	Title      string `json:"title"`
	Company    string `json:"company,omitempty"`
	Department string `json:"department,omitempty"`
	// Locations are the places as a reader sees them, one entry or several.
	Locations []string `json:"locations,omitempty"`
	// Addresses are structured places ("City, Region, Country") that help to resolve Locations, index for index.
	Addresses []string `json:"addresses,omitempty"`
	// Nearby is where the employer's other postings are, or else the main country of the file or source.
	// It is set only beside a location with several readings, and is no part of what the source published.
	Nearby []Place `json:"nearby,omitempty"`
	// Description is text, Markdown or HTML.
	Description string `json:"description,omitempty"`
	URL         string `json:"url,omitempty"`
	// ApplyURL is the employer's own link, where an aggregator gives it.
	ApplyURL string    `json:"apply_url,omitempty"`
	PostedAt time.Time `json:"posted_at,omitzero"`
	// ClosesAt is the stated closing date. Midnight in UTC stands for the whole of that day.
	ClosesAt time.Time `json:"closes_at,omitzero"`

	// Pay is pay declared as numbers; PayText is pay declared as words.
	Pay     *Pay   `json:"pay,omitempty"`
	PayText string `json:"pay_text,omitempty"`
	// Remote is a board's yes-or-no flag. Workplace, EmploymentType, Seniority and Experience are its words.
	Remote         *bool    `json:"remote,omitempty"`
	Workplace      string   `json:"workplace,omitempty"`
	EmploymentType string   `json:"employment_type,omitempty"`
	Seniority      string   `json:"seniority,omitempty"`
	Experience     string   `json:"experience,omitempty"`
	Skills         []string `json:"skills,omitempty"`
}

// Posting is a Record after cleaning and reading: every text in it is safe to show.
type Posting struct {
	Title    string
	Company  string
	Location string
	// Text is the description as plain text, with hostile passages redacted.
	Text string
	// Language is the ISO 639-1 code of Text; empty if it cannot be told.
	Language string
	// URL and ApplyURL are empty when the source gave none or an unsafe one.
	URL      string
	ApplyURL string
	PostedAt time.Time
	Facts    Facts
	Evidence []Evidence
	// Requirements are read from Text, and go with it.
	Requirements []Requirement
	Findings     []Finding
}

// FindingKind names a kind of hostile or risky content.
type FindingKind string

// The kinds of finding.
const (
	FindingInjection     FindingKind = "injection"
	FindingSecretRequest FindingKind = "secret_request"
	FindingCommand       FindingKind = "command"
	FindingURL           FindingKind = "url"
	FindingHiddenText    FindingKind = "hidden_text"
	// FindingCut says that the text was too long to keep whole.
	FindingCut FindingKind = "cut"
)

// Finding says what was taken out of a field. It never quotes the text.
type Finding struct {
	Kind  FindingKind `json:"kind"`
	Field string      `json:"field"`
	Count int         `json:"count"`
}
