package source

import (
	"jobsift/internal/message"

	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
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
	"ignore", "id", "title", "company", "department", "location", "city", "region", "country", "description", "responsibilities", "requirements",
	"url", "apply_url", "posted_at", "salary", "salary_min", "salary_max", "salary_currency", "salary_period",
	"remote", "workplace", "employment_type", "seniority", "experience", "skills", "site", "salary_source",
}

//go:embed file_fields.txt
var fieldsFile string

var aliases = sync.OnceValue(func() spreadsheet.Names { return spreadsheet.ParseNames(fieldsFile) })

// maxKeys bounds the JSON keys that are remembered and reported.
const maxKeys = 500

// column is a header or a key, understood.
type column struct {
	Column
	field field
	// rank orders two columns of one field; the user's own choice is below every alias.
	rank int
	// unit is what a header says of its amounts, as in "Salary (EUR)".
	unit string
	used bool
}

// mapping finds the field of each column of one file.
type mapping struct {
	// chosen is the user's map by squeezed column name; absent holds those that the file has not shown.
	chosen map[string]field
	absent map[string]string
	byName map[string]*column
	seen   []*column
}

// CheckMap refuses a map of columns to fields that names an unknown field.
func CheckMap(columns map[string]string) error {
	_, err := newMapping(columns)
	return err
}

func newMapping(columns map[string]string) (*mapping, error) {
	m := &mapping{chosen: map[string]field{}, absent: map[string]string{}, byName: map[string]*column{}}
	for name, to := range columns {
		meaning, _ := aliases().Find(to)
		at := slices.Index(Fields[:], meaning.Name)
		if at < 0 && to != Fields[noField] {
			return nil, job.Errorf(job.InvalidArgument, "column %q is mapped to %q, which is no field", words.Clip(name, 60), words.Clip(to, 60)).
				WithHint("Write COLUMN=FIELD. The fields are: %s.", strings.Join(Fields[:], ", "))
		}
		m.chosen[mapKey(name)], m.absent[mapKey(name)] = field(max(at, 0)), name
	}
	return m, nil
}

func mapKey(name string) string {
	if key := spreadsheet.Squeeze(name); key != "" {
		return key
	}
	return name
}

func (m *mapping) understand(name string) column {
	meaning, unit := aliases().Find(name)
	// In {"job": {"company": ...}} the outer key only wraps the posting.
	if outer, inner, nested := strings.Cut(name, "."); nested && meaning.Name == "" && aliases()[spreadsheet.Squeeze(outer)].Name == Fields[titleField] {
		meaning, unit = aliases().Find(inner)
	}
	c := column{Column: Column{Name: words.Clip(name, 80)}, field: field(max(0, slices.Index(Fields[:], meaning.Name))), rank: meaning.Rank, unit: unit}
	if len(m.chosen) > 0 {
		if chosen, ok := m.chosen[mapKey(name)]; ok {
			c.field, c.rank = chosen, -1
		}
	}
	if c.field >= salaryField && c.field <= salaryMaxField {
		for _, word := range words.Split(name) {
			if period := spreadsheet.Period(word); period != "" && !strings.Contains(words.Fold(unit), word) {
				c.unit += " per " + string(period)
			}
		}
	}
	return c
}

// key gives the column of a JSON key, or of a header.
func (m *mapping) key(name string) *column {
	c := m.byName[name]
	if c == nil {
		c = new(m.understand(name))
		delete(m.absent, mapKey(name))
		if len(m.seen) < maxKeys {
			m.byName[strings.Clone(name)], m.seen = c, append(m.seen, c)
		}
	}
	return c
}

// judge counts the fields that a row would fill if it were the header; 0 without a title.
func (m *mapping) judge(cells []string) int {
	filled := map[field]bool{}
	for _, cell := range cells {
		if c := m.understand(cell); c.field != noField {
			filled[c.field] = true
		}
	}
	if !filled[titleField] {
		return 0
	}
	return len(filled)
}

// header gives the column of each cell of a header.
func (m *mapping) header(cells []string) []*column {
	columns := make([]*column, len(cells))
	for i, cell := range cells {
		columns[i] = m.key(cell)
	}
	return columns
}

func (m *mapping) columns() (columns []Column) {
	for _, c := range m.seen {
		if c.used {
			c.Field = Fields[c.field]
		}
		if c.Name != "" {
			columns = append(columns, c.Column)
		}
	}
	return columns
}

func (m *mapping) names() []string {
	names := make([]string, len(m.seen))
	for i, c := range m.seen {
		names[i] = c.Name
	}
	return names
}

func (m *mapping) warnings() (warnings []string) {
	for _, name := range slices.Sorted(maps.Values(m.absent)) {
		if len(m.seen) > 0 {
			warnings = append(warnings, fmt.Sprintf("--map names the column %q, which the file lacks; the nearest is %q", name, words.Nearest(name, m.names())))
		}
	}
	return warnings
}

// noTitle is the error for a file whose columns, if it has any, include no title.
func (m *mapping) noTitle(columns []string) error {
	if len(columns) < 2 {
		return job.Errorf(job.UnsupportedFormat, "it holds no table or list of postings").
			WithHint("Import reads CSV, TSV, XLSX, JSON, JSON Lines, feeds and saved pages. For the text of one posting, use %s.", message.Do("add_posting"))
	}
	return job.Errorf(job.UnsupportedFormat, "no column is known as the job title; the columns are: %s", words.Clip(strings.Join(columns, ", "), 400)).
		WithHint("Name it with %s, and check the rest with %s. A table needs a header row.",
			message.Argument("map", "COLUMN=title"), message.Argument("dry_run", ""))
}
