package job

// Career is a resume taken apart. Every text is the resume's own, in its order, so that it can be quoted as
// evidence and a resume can be written from it again. Fields marked as worked out are jobsift's reading.
type Career struct {
	// Identity is all that says who the person is. No other field holds a name or a contact of theirs.
	Identity Identity `json:"identity,omitzero"`
	// Language is the code of the language that the resume is written in, such as "pt"; "" when unknown.
	Language string `json:"language,omitempty"`
	// Headline is the title that the person gives themself at the top.
	Headline string `json:"headline,omitempty"`
	// Objective says what the person wants. It is no evidence of what they can do.
	Objective string `json:"objective,omitempty"`
	Summary   string `json:"summary,omitempty"`

	Roles     []Role           `json:"roles,omitempty"`
	Education []Education      `json:"education,omitempty"`
	Licences  []Licence        `json:"licences,omitempty"`
	Languages []SpokenLanguage `json:"languages,omitempty"`
	Skills    []SkillGroup     `json:"skills,omitempty"`
	Projects  []Project        `json:"projects,omitempty"`
	// Other holds the sections, and the loose lines, that fit nowhere above.
	Other []OtherSection `json:"other,omitempty"`
	// Headings are the resume's headings in its order.
	Headings []Heading `json:"headings,omitempty"`
}

// Identity is who a person is and how to reach them. It never reaches a model, a score or an MCP reply unasked.
type Identity struct {
	Name string `json:"name,omitempty"`
	// Letters follow the name, as "RN, BSN" does.
	Letters string   `json:"letters,omitempty"`
	Emails  []string `json:"emails,omitempty"`
	Phones  []string `json:"phones,omitempty"`
	Links   []string `json:"links,omitempty"`
	// Address is as written, street included. Place is the part of it that names a known town, region or country.
	Address string `json:"address,omitempty"`
	Place   string `json:"place,omitempty"`
	// Details are the other personal lines, such as a date of birth or a nationality.
	Details []string `json:"details,omitempty"`
	// Sections are the personal sections as they stand: references and interests.
	Sections []OtherSection `json:"sections,omitempty"`
}

// WithoutIdentity gives the career without the person's name, contacts and personal details.
// Its free text, such as Summary, can still be personal.
func (c Career) WithoutIdentity() Career {
	c.Identity = Identity{}
	return c
}

// Part names a kind of section of a resume.
type Part string

// The parts of a resume.
const (
	PartObjective    Part = "objective"
	PartSummary      Part = "summary"
	PartExperience   Part = "experience"
	PartVolunteering Part = "volunteering"
	PartEducation    Part = "education"
	PartLicences     Part = "licences"
	PartLanguages    Part = "languages"
	PartSkills       Part = "skills"
	PartProjects     Part = "projects"
	PartOther        Part = "other"
)

// Heading is a heading as written, and the part of the career that stands under it.
type Heading struct {
	Text string `json:"text"`
	Part Part   `json:"part"`
}

// RoleKind says how a role counts.
type RoleKind string

// The kinds of role.
const (
	// RoleMain is a person's job. An empty kind means the same.
	RoleMain RoleKind = "main"
	// RoleSide is work beside a main job.
	RoleSide RoleKind = "side"
	// RoleStudent is an internship, an apprenticeship, a placement, or a job held while studying.
	RoleStudent   RoleKind = "student"
	RoleVolunteer RoleKind = "volunteer"
	// RoleBreak is time out of work, such as parental leave. It adds no years and is no evidence.
	RoleBreak RoleKind = "break"
)

// RoleKinds lists every RoleKind.
var RoleKinds = []RoleKind{RoleMain, RoleSide, RoleStudent, RoleVolunteer, RoleBreak}

// Role is one position, or one break between two.
type Role struct {
	Title    string `json:"title,omitempty"`
	Employer string `json:"employer,omitempty"`
	Place    string `json:"place,omitempty"`
	// Detail is the rest of the role's heading, such as a unit, a team or "part-time".
	Detail  string   `json:"detail,omitempty"`
	Dates   Dates    `json:"dates,omitzero"`
	Bullets []string `json:"bullets,omitempty"`
	// Intro counts the first of Bullets that stand as plain lines above the list, such as a word on the employer.
	Intro int `json:"intro,omitempty"`
	// Heading is the heading that the role stands under, as written.
	Heading string `json:"heading,omitempty"`
	// Kind is worked out, and so is Occupation: a name from the built-in vocabulary, "" when unknown.
	Kind       RoleKind `json:"kind,omitempty"`
	Occupation string   `json:"occupation,omitempty"`
}

// Education is one degree or course of training.
type Education struct {
	// Title is the qualification as written, such as "BSc in Nursing", and Subject its field, such as "Nursing".
	Title   string   `json:"title,omitempty"`
	Subject string   `json:"subject,omitempty"`
	School  string   `json:"school,omitempty"`
	Place   string   `json:"place,omitempty"`
	Dates   Dates    `json:"dates,omitzero"`
	Bullets []string `json:"bullets,omitempty"`
	// Degree and Unfinished are worked out.
	Degree     Degree `json:"degree,omitempty"`
	Unfinished bool   `json:"unfinished,omitempty"`
}

// Degree is a level of education; "" when unknown.
type Degree string

// The degrees. DegreeAssociate stands also for finished vocational training.
const (
	DegreeSchool    Degree = "school"
	DegreeAssociate Degree = "associate"
	DegreeBachelor  Degree = "bachelor"
	DegreeMaster    Degree = "master"
	DegreeDoctorate Degree = "doctorate"
)

// Degrees lists every Degree, lowest first.
var Degrees = []Degree{DegreeSchool, DegreeAssociate, DegreeBachelor, DegreeMaster, DegreeDoctorate}

// Licence is one licence or certificate. All but Text is worked out.
type Licence struct {
	Text string `json:"text"`
	// Names are the usual abbreviations of the known licences that Text names, such as RN.
	Names []string `json:"names,omitempty"`
	// Region is the state or country that issued it, such as "Texas".
	Region string `json:"region,omitempty"`
	// NotHeld marks one that has lapsed, or that the person is still working toward.
	NotHeld bool `json:"not_held,omitempty"`
}

// Fluency says how well a person speaks a language; "" when the resume does not say.
type Fluency string

// The fluencies. On the European scale, A1 and A2 are basic, B1 is intermediate, and B2 to C2 are fluent.
const (
	FluencyBasic        Fluency = "basic"
	FluencyIntermediate Fluency = "intermediate"
	FluencyFluent       Fluency = "fluent"
	FluencyNative       Fluency = "native"
)

// SpokenLanguage is one entry of a list of languages. Name, in English, and Level are worked out.
type SpokenLanguage struct {
	Text  string  `json:"text"`
	Name  string  `json:"name,omitempty"`
	Level Fluency `json:"level,omitempty"`
}

// SkillGroup is one line of a list of skills, such as "Databases: PostgreSQL, Redis".
type SkillGroup struct {
	Label string   `json:"label,omitempty"`
	Items []string `json:"items"`
}

// Project is one piece of work outside a role.
type Project struct {
	Name    string   `json:"name,omitempty"`
	Dates   Dates    `json:"dates,omitzero"`
	Bullets []string `json:"bullets,omitempty"`
}

// OtherSection is a section as it stands, such as awards or publications.
type OtherSection struct {
	Heading string   `json:"heading,omitempty"`
	Lines   []string `json:"lines"`
}
