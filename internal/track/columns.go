package track

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// Fields are those that a column can be mapped to.
var Fields = []string{"title", "company", "stage", "applied_on", "saved_on", "since", "follow_up_on", "notes", "url", "contacts"}

// ignoreColumn, as a column's field, leaves the column out.
const ignoreColumn = "ignore"

// header is the field that a column's header stands for. Of two headers of one field, the lower rank wins.
type header struct {
	field string
	rank  int
}

// knownHeaders has our export's headers first, and then those of each language in its file's order.
var knownHeaders = sync.OnceValue(func() map[string]header {
	known := map[string]header{}
	add := func(field, spelling string) {
		if key := headerKey(spelling); known[key].field == "" {
			known[key] = header{field, len(known) + 1}
		}
	}
	for _, field := range slices.Concat(exportHeader, Fields) {
		add(field, field)
	}
	for _, entry := range vocabulary.Entries(language.Any) {
		if entry.Kind == "column" {
			add(entry.Value, entry.Phrase)
		}
	}
	return known
})

// headerKey is the same for "Job Title", "job_title" and "jobTitle".
func headerKey(cell string) string { return strings.Join(words.Split(words.Clip(cell, 200)), "") }

// mapping is what the person said of a file's columns and statuses, by headerKey.
type mapping struct {
	fields map[string]string
	stages map[string]job.ApplicationStage
}

// parseMapping reads pairs of a column and its field, or of a status and its stage.
func parseMapping(pairs map[string]string) (mapping, error) {
	m := mapping{fields: map[string]string{}, stages: map[string]job.ApplicationStage{}}
	for _, written := range slices.Sorted(maps.Keys(pairs)) {
		key := headerKey(written)
		meaning := headerKey(pairs[written])
		field := knownHeaders()[meaning].field
		stage := slices.IndexFunc(job.ApplicationStages, func(s job.ApplicationStage) bool { return headerKey(string(s)) == meaning })
		switch {
		case meaning == ignoreColumn:
			m.fields[key] = ignoreColumn
			m.stages[key] = notAnApplication
		case stage >= 0:
			m.stages[key] = job.ApplicationStages[stage]
		case slices.Contains(Fields, field):
			m.fields[key] = field
		default:
			return m, job.Errorf(job.InvalidArgument, "%q is neither a field nor a stage", words.Clip(pairs[written], 40)).
				WithHint("A column can be %s or %s. A status can be %s.", strings.Join(Fields, ", "), ignoreColumn, StageNames())
		}
	}
	return m, nil
}

func (m mapping) header(cell string) header {
	if field := m.fields[headerKey(cell)]; field != "" {
		return header{field: field}
	}
	if found := knownHeaders()[headerKey(cell)]; found.field != "" {
		return found
	}
	withoutRemark, _, _ := strings.Cut(cell, "(")
	return knownHeaders()[headerKey(withoutRemark)]
}

// columns gives the position of each field in a row; nil if the row is not the header of a list of applications.
func (m mapping) columns(cells []string) map[string]int {
	columns := map[string]int{}
	for i, cell := range cells {
		found := m.header(cell)
		if found.field == "" || found.field == ignoreColumn {
			continue
		}
		if other, taken := columns[found.field]; !taken || found.rank < m.header(cells[other]).rank {
			columns[found.field] = i
		}
	}
	has := func(field string) bool {
		_, ok := columns[field]
		return ok
	}
	if !has("title") || !has("company") || !has("stage") && !has("applied_on") && !has("saved_on") {
		return nil
	}
	return columns
}

// check refuses a mapping of a column that the header lacks: the data that it was meant to bring in would be missed.
func (m mapping) check(cells []string) error {
	for _, key := range slices.Sorted(maps.Keys(m.fields)) {
		found := slices.ContainsFunc(cells, func(cell string) bool { return headerKey(cell) == key })
		if !found && m.fields[key] != ignoreColumn {
			return job.Errorf(job.InvalidArgument, "it has no column %q", key).WithHint("Its columns are: %s.", columnList(cells))
		}
	}
	return nil
}

// stage gives "" for a status that is not understood.
func (m mapping) stage(status string) job.ApplicationStage {
	if stage := m.stages[headerKey(status)]; stage != "" {
		return stage
	}
	return readStatus(status)
}

func columnList(cells []string) message.Message {
	if len(cells) == 0 {
		return message.New("none")
	}
	return message.Text(words.Clip(strings.Join(cells, ", "), 300))
}
