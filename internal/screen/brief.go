package screen

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/phrasebook"
	"jobsift/internal/words"
)

//go:embed data/job_phrases.txt
var jobPhrasesFile string

var jobPhrases = phrasebook.Lazy(jobPhrasesFile)

const (
	maxRequirements = 40
	maxStatements   = 10
	maxTitleBytes   = 120
)

// Brief is a job as screening sees it.
type Brief struct {
	Title string `json:"title"`
	// Text is the description without what it says of the employer and its benefits.
	Text         string        `json:"text"`
	Requirements []Requirement `json:"requirements"`
	// Dropped are the requirements that the reviewer removed: their words no longer count towards similarity either.
	Dropped []string `json:"dropped,omitempty"`
	// Fingerprint recognises the description itself, should it lie among the resumes.
	Fingerprint term `json:"fingerprint"`
}

// jobLine is a line of a description, with the kind of heading that it stands under.
type jobLine struct {
	text, part string
	split      []string
	bullet     bool
}

// NewBrief reads a cleaned job description, or a few plain words. An empty title is taken from the text.
func NewBrief(title, text string) Brief {
	fingerprint := fingerprintOf(text)
	plain := title == "" && !strings.Contains(strings.TrimSpace(text), "\n")
	if title == "" {
		title, text = splitTitle(text)
	}
	lines := jobLines(text)
	b := Brief{Title: title, Fingerprint: fingerprint}
	for _, line := range lines {
		b.Text += line.text + "\n"
	}
	posting := normalize.Posting(&job.Record{Title: title, Description: text})
	if title != "" && len(posting.Facts.Occupations) > 0 {
		b.add(Requirement{Text: "Work as " + title, Kind: KindRole, Need: Must})
	}
	if years := posting.Facts.YearsMin; years != nil && *years > 0 {
		b.add(yearsRequirement(*years))
	} else if level := normalize.TitleLevel(title); level.Step() > job.Mid.Step() {
		b.add(Requirement{Text: "Level: " + string(level), Kind: KindLevel, Need: Must, Least: level.Step()})
	}
	if plain {
		posting.Facts.Licences = normalize.Licences(title + " " + text)
	}
	for kind, names := range map[Kind][]string{KindLicence: posting.Facts.Licences, KindLanguage: normalize.LanguagesRequired(text)} {
		for _, name := range names {
			b.add(Requirement{Text: name, Kind: kind, Need: Must, Any: strings.Split(name, job.Or)})
		}
	}
	b.addSkills(posting.Facts.Skills, lines, plain)
	b.addStatements(lines)
	b.sort()
	b.Requirements = b.Requirements[:min(len(b.Requirements), maxRequirements)]
	return b
}

func yearsRequirement(years int) Requirement {
	return Requirement{Text: fmt.Sprintf("%d+ years of experience", years), Kind: KindYears, Need: Must, Least: years}
}

func (b *Brief) add(r Requirement) {
	if !slices.ContainsFunc(b.Requirements, func(has Requirement) bool { return words.Key(has.Text) == words.Key(r.Text) }) {
		b.Requirements = append(b.Requirements, r)
	}
}

func (b *Brief) sort() {
	needs, kinds := []Need{Must, Nice, Avoid}, []Kind{KindRole, KindYears, KindLevel, KindLicence, KindLanguage, KindSkill, KindDegree, KindStatement}
	place := func(r Requirement) int { return slices.Index(needs, r.Need)*len(kinds) + slices.Index(kinds, r.Kind) }
	slices.SortStableFunc(b.Requirements, func(x, y Requirement) int { return place(x) - place(y) })
}

// splitTitle takes the title from a description: a labelled line, else one of the first that reads as a title, else a short first one.
func splitTitle(text string) (title, rest string) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) == 1 {
		title = lines[0]
		for _, end := range []string{",", ". ", ";", ":", " with ", " who ", " com ", " con ", " mit ", " avec "} {
			title, _, _ = strings.Cut(title, end)
		}
		if len(title) > maxTitleBytes {
			return "", text
		}
		return strings.TrimSpace(title), text
	}
	head := lines[:min(len(lines), 4)]
	if occupation.IsTitle(lines[0]) && !strings.Contains(lines[0], ":") && len(lines[0]) <= maxTitleBytes {
		return lines[0], strings.Join(lines[1:], "\n")
	}
	for i, line := range head {
		if label, value, ok := strings.Cut(line, ":"); ok && jobPhrases().Is("title", words.Key(label)) && value != "" {
			return words.Clip(strings.TrimSpace(value), maxTitleBytes), strings.Join(slices.Delete(lines, i, i+1), "\n")
		}
	}
	at := slices.IndexFunc(head, func(line string) bool {
		return len(line) <= maxTitleBytes && !strings.HasPrefix(line, "- ") && len(strings.Fields(line)) <= 8 && occupation.IsTitle(line)
	})
	if at < 0 && (len(lines[0]) > maxTitleBytes || jobPhrases().Kind(words.Key(lines[0])) != "") {
		return "", text
	}
	at = max(at, 0)
	return lines[at], strings.Join(slices.Concat(lines[:at], lines[at+1:]), "\n")
}

// jobLines gives a description's lines without its headings and asides.
func jobLines(text string) []jobLine {
	var lines []jobLine
	part := ""
	for raw := range strings.Lines(text) {
		raw = strings.TrimSpace(raw)
		line := jobLine{text: strings.TrimLeft(raw, "-•*·●▪ ")}
		line.bullet, line.split = line.text != raw, words.Split(line.text)
		label, value, labelled := strings.Cut(line.text, ":")
		if split := words.Split(label); !line.bullet && len(split) <= 6 && !strings.HasSuffix(label, ".") {
			switch opened := partOpenedBy(split, labelled); {
			case opened != "" && strings.TrimSpace(value) == "":
				part = opened
				continue
			case opened != "":
				line.part, line.text, line.split = opened, strings.TrimSpace(value), words.Split(value)
			case labelled && strings.TrimSpace(value) == "":
				part = ""
			}
		}
		if line.part == "" {
			line.part = part
		}
		if line.part != "aside" && len(line.split) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

// partOpenedBy gives the kind of a heading. Without a colon, the known phrases must make up half of it.
func partOpenedBy(split []string, colon bool) string {
	known := 0
	for _, found := range jobPhrases().Find(split) {
		if slices.ContainsFunc(found.Kinds, func(kind string) bool { return kind == "nice" || kind == "aside" || kind == "must" || kind == "duties" }) {
			known += found.To - found.From
		}
	}
	for _, part := range []string{"nice", "must", "duties", "aside"} {
		if jobPhrases().Has(part, split) && (colon || known*2 > len(split) || known >= 2) {
			return part
		}
	}
	return ""
}
