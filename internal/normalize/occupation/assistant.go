package occupation

import (
	"slices"

	"jobsift/internal/job"
)

// acrossProfession scales the similarity between a profession and its assistants, who share most of its words.
const acrossProfession = 0.6

// isAssistantOf reports whether an occupation assists another, or the one of which the other is a specialism.
func (o *occupation) isAssistantOf(other *occupation) bool {
	return slices.ContainsFunc(o.assists, func(profession *occupation) bool { return profession == other || other.isKindOf(profession) })
}

func (r reading) isAssistant() bool { return r.head >= 0 && r.terms[r.head].assists }

// assists reports whether a title is that of an assistant to the person whom another title names.
func (r reading) assists(other reading) bool {
	if !r.isAssistant() || other.head < 0 || other.terms[other.head].generic {
		return false
	}
	return r.has(other.terms[other.head].text)
}

// isAcross reports whether the likeliest occupation of a job assists the wanted one, or is assisted by it.
func (v *vocabulary) isAcross(wanted *occupation, occupations []job.Occupation) bool {
	if wanted == nil || len(occupations) == 0 || v.byName[occupations[0].Name] == nil {
		return false
	}
	given := v.byName[occupations[0].Name]
	return given.isAssistantOf(wanted) || wanted.isAssistantOf(given)
}
