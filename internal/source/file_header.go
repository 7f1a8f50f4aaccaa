package source

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"jobsift/internal/language"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

// field is a part of a posting that a column can fill. Its name is Fields[field].
type field int

const (
	noField field = iota
	idField
	titleField
	companyField
	departmentField
	locationField
	cityField
	regionField
	countryField
	descriptionField
	responsibilitiesField
	requirementsField
	urlField
	applyURLField
	postedField
	closesField
	salaryField
	salaryMinField
	salaryMaxField
	currencyField
	periodField
	remoteField
	workplaceField
	employmentField
	seniorityField
	experienceField
	skillsField
	siteField
	salarySourceField
	fieldCount
)

// Fields names what a column can be mapped to. The first leaves it out.
var Fields = [fieldCount]string{
	"ignore", "id", "title", "company", "department", "location", "city", "region", "country",
	"description", "responsibilities", "requirements", "url", "apply_url", "posted_at", "closes_at",
	"salary", "salary_min", "salary_max", "salary_currency", "salary_period",
	"remote", "workplace", "employment_type", "seniority", "experience", "skills", "site", "salary_source",
}

// The kinds of header in the language files, surest first.
const (
	sureHeader   = "column"
	vagueHeader  = "vague"
	unsureHeader = "unsure"
)

var (
	headers     = spreadsheet.NamesOf(sureHeader, vagueHeader, unsureHeader)
	fillerWords = spreadsheet.NamesOf("filler")
	listKeys    = spreadsheet.NamesOf("list")
)

// looseHeaders holds the headers by their looseKey.
var looseHeaders = sync.OnceValue(func() spreadsheet.Names {
	loose := spreadsheet.Names{}
	for _, entry := range spreadsheet.Vocabulary.Entries(language.Any) {
		meaning := headers()[spreadsheet.Squeeze(entry.Phrase)]
		key := looseKey(entry.Phrase)
		if rival, taken := loose[key]; key != "" && meaning.Kind == entry.Kind && (!taken || meaning.Rank < rival.Rank) {
			loose[key] = meaning
		}
	}
	return loose
})

// looseKey is the same for "data_publicacao" and "Data de publicação", and for "job_posted_at_datetime_utc" and "posted".
func looseKey(header string) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range header {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	kept := slices.DeleteFunc(words.Split(spaced.String()), fillerWords().Has)
	slices.Sort(kept)
	return strings.Join(kept, " ")
}

// readHeader gives what a header or a JSON key means, and its remark in brackets. One that is listed as it stands is
// surer than one of its kind that is only like a listed one.
func readHeader(name string) (meaning spreadsheet.Meaning, remark string) {
	meaning, remark = headers().Find(name)
	// In {"job": {"company": ...}} the outer key only wraps the posting.
	outer, inner, nested := strings.Cut(name, ".")
	if meaning.Name == "" && nested && headers()[spreadsheet.Squeeze(outer)].Name == Fields[titleField] {
		meaning, remark = headers().Find(inner)
	}
	step := 2 * slices.Index([]string{sureHeader, vagueHeader, unsureHeader}, meaning.Kind)
	if meaning.Name == "" && len(name) <= 60 {
		bare, _, _ := strings.Cut(name, "(")
		meaning = looseHeaders()[looseKey(bare)]
		step = 2*slices.Index([]string{sureHeader, vagueHeader, unsureHeader}, meaning.Kind) + 1
	}
	meaning.Rank += max(step, 0) * len(headers())
	return meaning, remark
}

func fieldNamed(name string) field { return field(max(0, slices.Index(Fields[:], name))) }

// hasTitle reports whether columns, one for each field, are those of postings. A bare "name" needs company to be a title.
func hasTitle(from *[fieldCount]*column) bool {
	title := from[titleField]
	if title == nil || !title.unsure {
		return title != nil
	}
	others := 0
	for _, c := range from[titleField+1:] {
		if c != nil {
			others++
		}
	}
	return others >= 3 || from[descriptionField] != nil
}
