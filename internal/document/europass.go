package document

import (
	"cmp"
	"slices"
	"strings"

	bcp47 "golang.org/x/text/language"

	"jobsift/internal/language"
	"jobsift/internal/normalize/place"
)

// europassText reads both of Europass's XML formats: Candidate, in use since 2020, and the earlier SkillsPassport.
func europassText(text string) (string, bool) {
	marked := strings.Contains(text, "CandidatePerson") || strings.Contains(text, "LearnerInfo")
	if !marked || !strings.HasPrefix(strings.TrimSpace(text), "<") {
		return "", false
	}
	root, err := parseXML([]byte(text))
	if err != nil {
		return "", false
	}
	var r plainResume
	if learner := root.find("LearnerInfo"); learner != nil {
		r.skillsPassport(learner)
	} else {
		r.candidate(root)
	}
	return r.String(), len(r.lines) > 0
}

func (r *plainResume) candidate(root *node) {
	person := root.find("CandidatePerson")
	var contacts []string
	person.each("Communication", func(n *node) {
		contacts = append(contacts, n.value("URI"), phoneNumber(n.value("CountryDialing"), n.value("DialNumber")))
	})
	address := joinFilled(", ", person.value("AddressLine"), person.value("CityName"), countryName(person.value("Address", "CountryCode")))
	r.person(joinFilled(" ", person.value("GivenName"), person.value("FamilyName")), "", address, contacts...)

	profile := root.find("CandidateProfile")
	r.paragraphs("Summary", profile.value("ExecutiveSummary"))
	r.section("Experience")
	profile.each("EmployerHistory", func(employer *node) {
		employer.each("PositionHistory", func(n *node) {
			r.entry(resumeEntry{
				position: n.value("PositionTitle"), employer: employer.value("OrganizationName"),
				place:  cmp.Or(candidatePlace(employer), joinFilled(", ", n.value("City"), countryName(n.value("Country")))),
				dates:  cmp.Or(candidatePeriod(n), candidatePeriod(employer)),
				points: []string{n.value("Description")},
			})
		})
	})
	r.section("Education")
	profile.each("EducationOrganizationAttendance", func(n *node) {
		r.entry(resumeEntry{
			qualification: n.value("DegreeName"), school: n.value("OrganizationName"), place: candidatePlace(n),
			dates: candidatePeriod(n), points: []string{n.value("OccupationalSkillsCovered")},
		})
	})
	r.section("Languages")
	person.each("PrimaryLanguageCode", func(n *node) { r.line(languageName(n.value()) + ": native") })
	profile.each("PersonCompetency", func(n *node) {
		if strings.EqualFold(n.value("TaxonomyID"), "language") {
			r.line(joinFilled(": ", languageName(n.value("CompetencyID")), middleLevel(n.values("ScoreText"))))
		}
	})
	r.section("Skills")
	r.line(strings.Join(profile.values("DigitalSkill"), ", "))
	profile.find("Skills").each("PersonCompetency", func(n *node) { r.line(n.value("CompetencyName")) })
	for _, kind := range []string{"OrganisationalSkills", "CommunicationAndInterpersonalSkills", "ManagementAndLeadershipSkills"} {
		r.candidateEntries("Skills", profile.find(kind))
	}
	r.section("Licences")
	r.line(labelled("Driving licence", strings.Join(profile.values("LicenseTypeCode"), ", ")))
	r.candidateEntries("Certifications", profile.find("Certifications"))
	r.candidateEntries("Certifications", profile.find("CourseCertifications"))
	r.candidateEntries("Projects", profile.find("Projects"))
	r.candidateEntries("Volunteering", profile.find("VoluntaryWorks"))
	r.candidateEntries("Publications", profile.find("PublicationHistory"))
}

// candidateEntries writes a list whose entries have a title, dates and a description.
func (r *plainResume) candidateEntries(heading string, list *node) {
	if list == nil {
		return
	}
	r.section(heading)
	for _, n := range list.children {
		name := cmp.Or(n.value("Title"), n.value("CertificationName"))
		r.entry(resumeEntry{name: name, dates: candidatePeriod(n), points: []string{n.value("Description")}})
	}
}

func candidatePeriod(n *node) string { return period(n.value("StartDate"), n.value("EndDate")) }

func candidatePlace(n *node) string {
	return joinFilled(", ", n.value("CityName"), countryName(n.value("Address", "CountryCode")))
}

func (r *plainResume) skillsPassport(learner *node) {
	person := learner.find("Identification")
	contacts := []string{person.value("Email", "Contact")}
	person.each("Telephone", func(n *node) { contacts = append(contacts, n.value("Contact")) })
	person.each("Website", func(n *node) { contacts = append(contacts, n.value("Contact")) })
	address := joinFilled(", ", person.value("AddressLine"), passportPlace(person))
	r.person(joinFilled(" ", person.value("FirstName"), person.value("Surname")), "", address, contacts...)

	heading := "Objective"
	if learner.value("Headline", "Type", "Code") == "personal_statement" {
		heading = "Summary"
	}
	r.paragraphs(heading, learner.value("Headline", "Description", "Label"))
	r.section("Experience")
	learner.each("WorkExperience", func(n *node) {
		r.entry(resumeEntry{
			position: n.value("Position", "Label"), employer: n.value("Employer", "Name"), place: passportPlace(n),
			dates: passportPeriod(n), points: []string{n.value("Activities")},
		})
	})
	r.section("Education")
	learner.each("Education", func(n *node) {
		r.entry(resumeEntry{
			qualification: n.value("Title"), school: n.value("Organisation", "Name"), place: passportPlace(n),
			dates: passportPeriod(n), points: []string{n.value("Activities")},
		})
	})
	r.section("Languages")
	spoken := func(n *node) string { return cmp.Or(languageName(n.value("Code")), n.value("Label")) }
	learner.each("MotherTongue", func(n *node) { r.line(spoken(n) + ": native") })
	learner.each("ForeignLanguage", func(n *node) {
		r.line(joinFilled(": ", spoken(n), middleLevel(strings.Fields(n.value("ProficiencyLevel")))))
	})
	for _, kind := range []string{"JobRelated", "Computer", "Organisational", "Communication", "Other"} {
		r.paragraphs("Skills", learner.value("Skills", kind, "Description"))
	}
	r.section("Licences")
	r.line(labelled("Driving licence", strings.Join(learner.find("Driving").values("Licence"), ", ")))
	learner.each("Achievement", func(n *node) { r.paragraphs(n.value("Title", "Label"), n.value("Description")) })
}

func passportPlace(n *node) string {
	return joinFilled(", ", n.value("Municipality"), countryName(n.value("Country", "Code")))
}

// passportPeriod reads dates such as <From year="2019" month="--03"/>.
func passportPeriod(n *node) string {
	date := func(end *node) string {
		return joinFilled("-", end.attribute("year"), strings.TrimLeft(end.attribute("month"), "-"))
	}
	return period(date(n.find("From")), date(n.find("To")))
}

// middleLevel gives one level, such as B2, for those of listening, reading, speaking and writing.
func middleLevel(levels []string) string {
	if len(levels) == 0 {
		return ""
	}
	return slices.Sorted(slices.Values(levels))[len(levels)/2]
}

func phoneNumber(countryCode, number string) string {
	if countryCode == "" {
		return number
	}
	return "+" + strings.TrimPrefix(countryCode, "+") + " " + number
}

var languageNames = language.NewTopic("common", "languages")

// languageName gives the English name for a code such as "de" or "ger"; anything else stays as it is.
func languageName(code string) string {
	base, err := bcp47.ParseBase(code)
	if err != nil {
		return code
	}
	s := languageNames.In(language.English).Read(base.String())
	if h, ok := s.First("code", 0, 1); ok {
		return h.Value
	}
	return code
}

func countryName(code string) string {
	// The European Union has its own codes for these two.
	code = strings.ToUpper(code)
	return place.CountryName(cmp.Or(map[string]string{"EL": "GR", "UK": "GB"}[code], code))
}
