package source

import (
	"jobsift/internal/message"

	"maps"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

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
	// unsure marks a header such as "name", which is the title only among a posting's other columns.
	unsure bool
	used   bool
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
		meaning, _ := headers().Find(to)
		if meaning.Name == "" && to != Fields[noField] {
			return nil, job.Errorf(job.InvalidArgument, "column %q is mapped to %q, which is no field", words.Clip(name, 60), words.Clip(to, 60)).
				WithHint("Write COLUMN=FIELD. The fields are: %s.", strings.Join(Fields[:], ", "))
		}
		m.chosen[mapKey(name)] = fieldNamed(meaning.Name)
		m.absent[mapKey(name)] = name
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
	meaning, unit := readHeader(name)
	c := column{
		Column: Column{Name: words.Clip(name, 80)}, field: fieldNamed(meaning.Name),
		rank: meaning.Rank, unit: unit, unsure: meaning.Kind == unsureHeader,
	}
	if chosen, ok := m.chosen[mapKey(name)]; ok {
		c.field = chosen
		c.rank = -1
		c.unsure = false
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
			m.byName[strings.Clone(name)] = c
			m.seen = append(m.seen, c)
		}
	}
	return c
}

// judge counts the fields that a row would fill if it were the header; 0 without a title.
func (m *mapping) judge(cells []string) int {
	var r row
	filled := map[field]bool{}
	for _, cell := range cells {
		if c := m.understand(cell); c.field != noField {
			r.set(&c, "")
			filled[c.field] = true
		}
	}
	if !hasTitle(&r.from) {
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

// leftOut names the columns that hold something and fill no field.
func (m *mapping) leftOut() (names []string) {
	for _, c := range m.seen {
		if !c.used && c.Name != "" && c.Example != "" {
			names = append(names, c.Name)
		}
	}
	return names
}

func (m *mapping) names() []string {
	names := make([]string, len(m.seen))
	for i, c := range m.seen {
		names[i] = c.Name
	}
	return names
}

func (m *mapping) warnings() (warnings []message.Message) {
	for _, name := range slices.Sorted(maps.Values(m.absent)) {
		if len(m.seen) > 0 {
			warnings = append(warnings, message.New("%s names the column %q, which the file lacks; the nearest is %q",
				message.Argument("map", ""), name, words.Nearest(name, m.names())))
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
