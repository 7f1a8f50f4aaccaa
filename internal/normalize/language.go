package normalize

import (
	"slices"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/job"
	"jobsift/internal/language"
)

// Language gives a language's English name from any common spelling or code; unknown ones come back trimmed.
func Language(name string) string {
	t := scanFor(languageNames, language.Any, name)
	if names := slices.Concat(t.names("language"), t.names("code")); len(names) > 0 {
		return names[0]
	}
	return strings.TrimSpace(name)
}

// Languages gives the English names of the languages that a plain text names, such as a resume's list of them.
func Languages(text string) []string {
	return scanFor(languageNames, language.Any, text).names("language")
}

// LanguagesRequired gives the languages that a job description, as plain text, requires, as in Facts.Languages.
func LanguagesRequired(text string) []string {
	return values(distinct(scanOutline(document.ReadPosting(text), nil).languages()))
}

func (r *reading) readLanguages() {
	claims := r.title.requirements("language", job.Declared, func(s *sentence, run series) bool {
		apart := run.from > 0 && s.Gap(run.from) != "" && (run.to == len(s.Tokens) || s.Gap(run.to) != "")
		return apart || s.Within("speaks", run.from-2, run.to+2)
	})
	claims = append(claims, r.body.languages()...)
	// A posting that also says it all in English is open to those who read only that.
	const someEnglish = 0.04
	code := r.outline.Language
	switch name := code.Name(); {
	case name == "" || code == language.English || language.EnglishShare(r.Text) >= someEnglish:
	case code.Supported():
		claims = append(claims, claim{value: name, origin: job.Inferred, quote: "the posting is written in " + name})
	default:
		// Such a language is no requirement, since the detector takes Slovak for Czech, and a wrong one could drop the job.
		const notice = "jobsift reads little of this language, so most facts stay unknown"
		r.cite("written_in", claim{value: name, origin: job.Inferred, quote: notice})
	}
	r.Facts.Languages = r.require("languages", claims)
}

func (t text) languages() []claim {
	const before, after = 7, 4
	return t.requirements("language", job.FromText, func(s *sentence, run series) bool {
		return s.section != document.Benefits && (s.section != document.Company || s.Has("you")) &&
			(s.Within("speaks", run.from-before, run.to+after) || s.Within("must", run.to, run.to+after))
	})
}
