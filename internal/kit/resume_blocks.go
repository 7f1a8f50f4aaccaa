package kit

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/typeset"
)

// section is a heading and what stands under it.
type section struct {
	heading string
	part    job.Part
	blocks  []typeset.Block
}

// resumeBlocks lays a career out under its own headings, in its own order.
func resumeBlocks(c job.Career) []typeset.Block {
	blocks := letterhead(c)
	if areBrief(c.Identity.Details) {
		blocks = addBlock(blocks, typeset.Contacts, joined(typeset.Separator, c.Identity.Details...))
		c.Identity.Details = nil
	}
	sections := slices.Concat(
		[]section{textSection(c, job.PartObjective, c.Objective), textSection(c, job.PartSummary, c.Summary)},
		roleSections(c),
		[]section{projectSection(c), educationSection(c), licenceSection(c), skillSection(c), languageSection(c)},
		otherSections(c),
	)
	// A section without a heading of the person's goes to the top if it is the summary, and else to the end.
	position := func(s section) int {
		at := slices.IndexFunc(c.Headings, func(h job.Heading) bool { return h.Text == s.heading })
		if at < 0 && s.heading != "" && s.part != job.PartSummary && s.part != job.PartObjective {
			return len(c.Headings)
		}
		return at
	}
	slices.SortStableFunc(sections, func(a, b section) int { return cmp.Compare(position(a), position(b)) })
	heading := ""
	for _, s := range sections {
		if len(s.blocks) > 0 && s.heading != heading {
			heading = s.heading
			blocks = append(blocks, typeset.Block{Kind: typeset.Heading, Text: headingCase(c, heading)})
		}
		blocks = append(blocks, s.blocks...)
	}
	return blocks
}

// areBrief reports whether personal details suit a line under the contacts. "EU citizen" does, and a sentence on one's family does not.
func areBrief(details []string) bool {
	const lineLength, mostWords = 100, 4
	isSentence := func(detail string) bool {
		return len(strings.Fields(detail)) > mostWords && !strings.Contains(detail, ":")
	}
	return len(joined(typeset.Separator, details...)) <= lineLength && !slices.ContainsFunc(details, isSentence)
}

// letterhead opens both the resume and the letter.
func letterhead(c job.Career) (blocks []typeset.Block) {
	who := c.Identity
	contacts := slices.Concat([]string{cmp.Or(who.Address, who.Place)}, who.Phones, who.Emails, who.Links)
	blocks = addBlock(blocks, typeset.Name, joined(", ", who.Name, who.Letters))
	blocks = addBlock(blocks, typeset.Tagline, c.Headline)
	return addBlock(blocks, typeset.Contacts, joined(typeset.Separator, contacts...))
}

// addBlock adds one block for each line of the text, and none for no text.
func addBlock(blocks []typeset.Block, kind typeset.Kind, texts ...string) []typeset.Block {
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if text := strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")); text != "" {
			blocks = append(blocks, typeset.Block{Kind: kind, Text: text})
		}
	}
	return blocks
}

func addEntry(blocks []typeset.Block, dates job.Dates, title string, details ...string) []typeset.Block {
	details = slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
	if title == "" && len(details) > 0 {
		title = details[0]
		details = details[1:]
	}
	if title != "" || dates.String() != "" {
		blocks = append(blocks, typeset.Block{Kind: typeset.Entry, Text: title, Aside: dates.String()})
	}
	return addBlock(blocks, typeset.Subline, joined(typeset.Separator, details...))
}

// headingOf gives the person's heading for a part, or else the usual one in the resume's language.
func headingOf(c job.Career, part job.Part) string {
	for _, heading := range c.Headings {
		if heading.Part == part {
			return heading.Text
		}
	}
	return phrase(language.Code(c.Language), "heading", string(part))
}

// headingCase writes a heading that jobsift adds in capitals if the person's are.
func headingCase(c job.Career, heading string) string {
	if len(c.Headings) > 0 && c.Headings[0].Text == strings.ToUpper(c.Headings[0].Text) {
		return strings.ToUpper(heading)
	}
	return heading
}

// textSection has no heading where the person gave it none.
func textSection(c job.Career, part job.Part, text string) section {
	s := section{part: part, blocks: addBlock(nil, typeset.Line, text)}
	if slices.ContainsFunc(c.Headings, func(h job.Heading) bool { return h.Part == part }) {
		s.heading = headingOf(c, part)
	} else if len(s.blocks) > 0 {
		s.blocks[0].Kind = typeset.Paragraph
	}
	return s
}

func roleSections(c job.Career) (sections []section) {
	for _, role := range c.Roles {
		heading := cmp.Or(role.Heading, headingOf(c, job.PartExperience))
		if len(sections) == 0 || sections[len(sections)-1].heading != heading {
			sections = append(sections, section{heading: heading, part: job.PartExperience})
		}
		s := &sections[len(sections)-1]
		s.blocks = addEntry(s.blocks, role.Dates, role.Title, role.Employer, role.Detail, role.Place)
		s.blocks = addBlock(s.blocks, typeset.Line, role.Bullets[:role.Intro]...)
		s.blocks = addBlock(s.blocks, typeset.Bullet, role.Bullets[role.Intro:]...)
	}
	return sections
}

func newSection(c job.Career, part job.Part) section {
	return section{heading: headingOf(c, part), part: part}
}

func projectSection(c job.Career) section {
	s := newSection(c, job.PartProjects)
	for _, project := range c.Projects {
		s.blocks = addEntry(s.blocks, project.Dates, project.Name)
		s.blocks = addBlock(s.blocks, typeset.Bullet, project.Bullets...)
	}
	return s
}

func educationSection(c job.Career) section {
	s := newSection(c, job.PartEducation)
	for _, e := range c.Education {
		title := e.Title
		if !strings.Contains(strings.ToLower(title), strings.ToLower(e.Subject)) {
			title = joined(", ", title, e.Subject)
		}
		s.blocks = addEntry(s.blocks, e.Dates, title, e.School, e.Place)
		s.blocks = addBlock(s.blocks, typeset.Bullet, e.Bullets...)
	}
	return s
}

func licenceSection(c job.Career) section {
	s := newSection(c, job.PartLicences)
	for _, licence := range c.Licences {
		// The letters after the name stand there already.
		if !strings.Contains(c.Identity.Letters, licence.Text) {
			s.blocks = addBlock(s.blocks, typeset.Bullet, licence.Text)
		}
	}
	return s
}

func skillSection(c job.Career) section {
	s := newSection(c, job.PartSkills)
	for _, group := range c.Skills {
		block := typeset.Block{Kind: typeset.Line, Text: joined(", ", group.Items...)}
		if group.Label != "" {
			block.Label = group.Label + ":"
		}
		s.blocks = append(s.blocks, block)
	}
	return s
}

func languageSection(c job.Career) section {
	s := newSection(c, job.PartLanguages)
	var texts []string
	for _, spoken := range c.Languages {
		texts = append(texts, spoken.Text)
	}
	s.blocks = addBlock(nil, typeset.Line, joined(typeset.Separator, slices.Compact(texts)...))
	return s
}

func otherSections(c job.Career) (sections []section) {
	for _, other := range slices.Concat(c.Other, c.Identity.Sections) {
		sections = append(sections, section{heading: other.Heading, part: job.PartOther, blocks: addBlock(nil, typeset.Line, other.Lines...)})
	}
	details := addBlock(nil, typeset.Line, c.Identity.Details...)
	return append(sections, section{heading: phrase(language.Code(c.Language), "heading", "details"), part: job.PartOther, blocks: details})
}
