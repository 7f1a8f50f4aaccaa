package pages

import (
	"cmp"
	"slices"

	"jobsift/internal/match"
)

// names words those of the program's names and values that are no plain words as they stand.
var names = map[string]string{
	"true": "Yes", "false": "No",
	"onsite": "On site", "full_time": "Full-time", "part_time": "Part-time", "mid": "Mid-level",
	"years_min": "Years asked", "employment_type": "Contract", "seniority": "Level", "sponsorship": "Sponsors a visa",
	"salary": "Pay", "closes_at": "Closing date", "posted_at": "Posting date",
	"main": "A job", "side": "Side work", "student": "Internship or student job", "volunteer": "Volunteering", "break": "A break",
	"cover": "Cover letter", "follow_up": "Follow-up", "thanks": "Thank-you note", "referral": "Asking for a referral",
	"pdf": "PDF", "docx": "Word", "md": "Markdown", "json": "JSON Resume",
	"not_shown": "Not shown", "injection": "Instructions aimed at an AI", "secret_request": "A request for secrets", "url": "Links",
}

// nameOf writes a name such as line_of_work as a person would.
func nameOf(name string) string { return cmp.Or(names[name], capital(spaced(name))) }

// gateNames says why a gate rules a job out.
var gateNames = map[match.Gate]string{
	match.GateClosed: "Closed", match.GateLineOfWork: "Other work", match.GatePlace: "Too far", match.GateSeniority: "Other level",
	match.GateEmployment: "Other terms", match.GatePay: "Pay too low", match.GateSponsorship: "No visa",
	match.GateRequirements: "Needs more", match.GateAge: "Too old", match.GateExclusions: "You said no",
	match.GateFilters: "Filtered out", match.GateApplied: "Applied", match.GateShown: "Seen before",
}

func gateName(gate match.Gate) string { return cmp.Or(gateNames[gate], nameOf(string(gate))) }

// mustCount counts the requirements that are musts.
type mustCount struct{ Met, All int }

// countMusts gives nil for a job without any.
func countMusts(rows []match.Row) *mustCount {
	var count mustCount
	for _, row := range rows {
		if row.Must {
			count.All++
		}
		if row.Must && row.Status == match.Met {
			count.Met++
		}
	}
	if count.All == 0 {
		return nil
	}
	return &count
}

func anyUnshown(rows []match.Row) bool {
	return slices.ContainsFunc(rows, func(row match.Row) bool { return row.Status == match.NotShown })
}
