package pages

import (
	"html/template"
	"path"

	"jobsift/internal/match"
	"jobsift/internal/screen"
)

// screenLook is how a status or a decision is drawn: a tone of the stylesheet, and a sign that needs no colour.
type screenLook struct{ Tone, Sign string }

var decisionLooks = map[screen.Decision]screenLook{
	screen.Advance: {"good", "Advanced"},
	screen.Hold:    {"warn", "On hold"},
	screen.Reject:  {"bad", "Rejected"},
}

var screenFormats = template.FuncMap{
	"base":         path.Base,
	"decisions":    func() []screen.Decision { return []screen.Decision{screen.Advance, screen.Hold, screen.Reject} },
	"decisionLook": func(d screen.Decision) screenLook { return decisionLooks[d] },
	"checkLook":    checkLook,
	"fall":         func(rise int) int { return -rise },
}

func checkLook(check screen.Check) screenLook {
	switch {
	case check.Status == match.Met && check.Need == screen.Avoid:
		return screenLook{"bad", "!"}
	case check.Need == screen.Avoid:
	case check.Status == match.Met:
		return screenLook{"good", "✓"}
	case check.KnockOut || check.Status == match.NotMet:
		return screenLook{"bad", "✕"}
	case check.Status == match.Partly:
		return screenLook{"warn", "~"}
	}
	return screenLook{"", "·"}
}
