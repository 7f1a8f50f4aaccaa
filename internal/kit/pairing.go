package kit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/resume"
	"jobsift/internal/words"
)

// Pairing is one resume held against one job: what every document of an application is made from.
type Pairing struct {
	Job    *job.Job
	Career job.Career
	Fit    match.Fit
	// Lines are the bullets of the roles and projects, in the resume's order.
	Lines []Line

	requirements []job.Requirement
	now          time.Time
}

// Line is one bullet of the resume, and what it proves.
type Line struct {
	ID     string   `json:"id" jsonschema:"r2.3 is the third bullet of the second role; p stands for a project"`
	Text   string   `json:"text"`
	Proves []string `json:"proves,omitempty" jsonschema:"The openings of the posting's lines that it answers"`

	source match.Source
	// rows are the places in Fit.Requirements of what it proves.
	rows      []int
	relevance float64
}

// Pair holds the resume of a profile against a job.
func Pair(j *job.Job, requirements []job.Requirement, profile job.Profile, now time.Time) (*Pairing, error) {
	if profile.Career == nil {
		return nil, job.Errorf(job.InvalidArgument, "this profile holds no resume, and a document is made only from what a resume says").
			WithHint("Store your resume with %s.", message.Do("save_profile"))
	}
	p := &Pairing{Job: j, Career: *profile.Career, requirements: requirements, now: now}
	p.Fit = match.NewPerson(profile, now).Fit(requirements)
	for i, role := range p.Career.Roles {
		p.addLines("r", job.PartExperience, i, role.Bullets)
	}
	for i, project := range p.Career.Projects {
		p.addLines("p", job.PartProjects, i, project.Bullets)
	}
	return p, nil
}

func (p *Pairing) addLines(prefix string, part job.Part, index int, bullets []string) {
	const quotedBytes, mostQuoted = 70, 2
	for n, text := range bullets {
		line := Line{ID: fmt.Sprintf("%s%d.%d", prefix, index+1, n+1), Text: text}
		line.source = match.Source{Part: part, Index: index, Bullet: n}
		if part == job.PartProjects || p.Career.Roles[index].Kind != job.RoleBreak {
			line.rows, line.relevance = p.weigh(job.Career{Projects: []job.Project{{Bullets: []string{text}}}}, line.source)
			line.relevance += p.namedSkills(skillsIn(text))
		}
		// A figure makes a proof more convincing.
		if strings.ContainsFunc(text, unicode.IsDigit) {
			line.relevance *= 1.25
		}
		for _, row := range line.rows[:min(len(line.rows), mostQuoted)] {
			line.Proves = append(line.Proves, Opening(p.Fit.Requirements[row].Text, quotedBytes))
		}
		p.Lines = append(p.Lines, line)
	}
}

// weigh holds one line against the job on its own, as the whole resume's table quotes only the best few lines.
// It gives the requirements that the line proves, best proved first, and how much it is worth to this job.
func (p *Pairing) weigh(alone job.Career, source match.Source) (rows []int, relevance float64) {
	// A line that the whole table quotes is among the best for its requirement.
	const quotedBonus, bestBonus = 0.3, 0.3
	// Words in common prove less than a named skill does.
	const looseShare = 0.5
	worths := make([]float64, len(p.requirements))
	alone.Language = p.Career.Language
	for i, row := range match.NewPerson(job.Profile{Career: &alone}, p.now).Fit(p.requirements).Requirements {
		whole := p.Fit.Requirements[i]
		quotedAt := slices.Index(whole.Sources, source)
		if whole.Status == match.NotMet || len(row.Evidence) == 0 && quotedAt < 0 {
			continue
		}
		worth := row.Credit
		if quotedAt >= 0 {
			worth += quotedBonus
		}
		if quotedAt == 0 {
			worth += bestBonus
		}
		if !slices.ContainsFunc(row.Shown, isHardSkill) {
			worth *= looseShare
		}
		worths[i] = worth
		relevance += worth * p.weightOf(i)
		if row.Status == match.Met || quotedAt >= 0 && whole.Status == match.Met {
			rows = append(rows, i)
		}
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(worths[b], worths[a]) })
	return rows, relevance
}

func isHardSkill(name string) bool {
	return slices.Contains(skill.Resolve(name), name) && !skill.Soft(name)
}

func (p *Pairing) weightOf(row int) float64 {
	const wishShare = 0.4
	if !p.requirements[row].Must {
		return wishShare * p.requirements[row].Weight
	}
	return p.requirements[row].Weight
}

// namedSkills is the worth of skills that the posting names anywhere, also among its duties.
func (p *Pairing) namedSkills(names []string) (worth float64) {
	const each = 0.25
	for _, wanted := range p.Job.Facts.Skills {
		if slices.Contains(names, wanted.Name) && !skill.Soft(wanted.Name) {
			worth += each
		}
	}
	return worth
}

func skillsIn(text string) (names []string) {
	for _, mention := range skill.Find(text) {
		names = append(names, mention.Name)
	}
	return names
}

func (p *Pairing) line(id string) *Line {
	at := slices.IndexFunc(p.Lines, func(l Line) bool { return strings.EqualFold(l.ID, strings.TrimSpace(id)) })
	if at < 0 {
		return nil
	}
	return &p.Lines[at]
}

// entryOf names the role or the project that a line stands under.
func (p *Pairing) entryOf(source match.Source) string {
	if source.Part == job.PartProjects {
		return p.Career.Projects[source.Index].Name
	}
	role := p.Career.Roles[source.Index]
	return joined(", ", role.Title, role.Employer)
}

// isWork reports whether a line is of paid work or a project. Volunteering and breaks can tell of a private life.
func (p *Pairing) isWork(l Line) bool {
	return l.source.Part == job.PartProjects || p.Career.Roles[l.source.Index].IsWork()
}

// WorkLines gives the lines that a model or an agent may read, without addresses, links or phone numbers.
func (p *Pairing) WorkLines() (lines []Line) {
	for _, l := range p.Lines {
		if p.isWork(l) {
			l.Text = resume.WithoutContacts(l.Text)
			lines = append(lines, l)
		}
	}
	return lines
}

// joined puts a separator between the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Opening gives as many whole words of a text as fit in so many bytes.
func Opening(text string, bytes int) string {
	clipped := words.Clip(text, bytes)
	if at := strings.LastIndexByte(clipped, ' '); clipped != text && at > 0 {
		return strings.TrimRight(clipped[:at], " ,;:—–-") + "…"
	}
	return clipped
}
