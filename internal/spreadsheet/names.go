package spreadsheet

import (
	"strings"

	"jobsift/internal/words"
)

// Names maps the ways in which people spell something, such as a column's header, to one name.
type Names map[string]Meaning

// Meaning is what a spelling stands for. Of two spellings of one Name, the lower Rank is the surer.
type Meaning struct {
	Name string
	Rank int
}

// ParseNames reads lines of "name: spelling, spelling". A name may have several lines, and spells itself. # opens a comment line.
func ParseNames(text string) Names {
	names := Names{}
	for line := range strings.Lines(text) {
		name, spellings, ok := strings.Cut(line, ":")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		for spelling := range strings.SplitSeq(name+","+spellings, ",") {
			if key := Squeeze(spelling); key != "" && names[key].Name == "" {
				names[key] = Meaning{name, len(names)}
			}
		}
	}
	return names
}

// Find looks a spelling up, if need be without a remark in brackets, which it gives too: "Salary (EUR)".
func (n Names) Find(spelling string) (meaning Meaning, remark string) {
	if len(spelling) > 100 {
		return Meaning{}, ""
	}
	meaning = n[Squeeze(spelling)]
	if at := strings.IndexAny(spelling, "(["); at > 0 {
		if remark = strings.Trim(spelling[at:], "()[] "); meaning.Name == "" {
			meaning = n[Squeeze(spelling[:at])]
		}
	}
	return meaning, remark
}

// Squeeze is the same for "Job Title", "job_title" and "jobTitle".
func Squeeze(spelling string) string { return strings.Join(words.Split(spelling), "") }
