package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

// listMark joins the items of a JSON array within one value.
const listMark = "\x1f"

// row holds the values of one table row or JSON object, by field.
type row struct {
	line   int
	values [fieldCount]string
	from   [fieldCount]*column
}

// set offers a column's value. Two columns of one name, or that the user mapped to one field, are joined.
func (r *row) set(c *column, value string) {
	if c.Example == "" && value != "" {
		c.Example = strings.Clone(words.Clip(strings.ReplaceAll(value, listMark, ", "), 80))
	}
	if c.field == noField {
		return
	}
	// NA is also Namibia and North America.
	if place := c.field >= locationField && c.field <= countryField; spreadsheet.Missing(value) && (!place || value != "NA") {
		value = ""
	}
	switch rival := r.from[c.field]; {
	case rival != nil && c.rank == rival.rank && (c.rank < 0 || c.Name == rival.Name):
		if value != "" {
			c.used = true
			r.values[c.field] = strings.TrimPrefix(r.values[c.field]+listMark+value, listMark)
		}
	case rival == nil || replaces(c, value, rival, r.values[c.field]):
		r.values[c.field] = value
		r.from[c.field] = c
	}
}

// replaces reports whether a column's value stands instead of a rival's. The surer column wins even when it is empty, since
// the other may mean something else. But any text is better than none, and a date better than "2 days ago".
func replaces(c *column, value string, rival *column, held string) bool {
	if c.rank >= 0 && rival.rank >= 0 {
		switch c.field {
		case descriptionField:
			if (value == "") != (held == "") {
				return held == ""
			}
		case postedField, closesField:
			if isDate := spreadsheet.ParseDate(value, false).Valid(); isDate != spreadsheet.ParseDate(held, false).Valid() {
				return isDate
			}
		}
	}
	return c.rank < rival.rank
}

// link takes a cell's hyperlink, which people put on a word such as "Link", or on the title.
func (r *row) link(c *column, target string) {
	switch {
	case c.field == urlField || c.field == applyURLField:
		r.values[c.field] = target
	case c.field == titleField && r.from[urlField] == nil:
		r.values[urlField] = target
	}
}

// text gives a field's value, its items joined by separator.
func (r *row) text(f field, separator string) string {
	return strings.ReplaceAll(r.values[f], listMark, separator)
}

// first gives a field's value, or the first of its items.
func (r *row) first(f field) string {
	value, _, _ := strings.Cut(r.values[f], listMark)
	return value
}

// add turns a row into a record.
func (f *fileReader) add(r *row) error {
	if r.values[titleField] == "" {
		return f.skip(r.line, "the title is empty")
	}
	if r.values[descriptionField] == "" && spreadsheet.Total(r.values[titleField]) {
		return f.skip(r.line, "it is a total of the other rows")
	}
	for _, c := range r.from {
		if c != nil {
			c.used = true
		}
	}
	record := job.Record{
		Source: f.source, ExternalID: wholeID(r.text(idField, " ")),
		Title: r.text(titleField, " "), Company: r.first(companyField), Department: r.text(departmentField, ", "),
		Description: r.description(), URL: spreadsheet.Link(r.first(urlField)), ApplyURL: spreadsheet.Link(r.first(applyURLField)),
		Workplace: r.text(workplaceField, ", "), EmploymentType: r.text(employmentField, ", "), Seniority: r.text(seniorityField, ", "),
		Experience: r.text(experienceField, ", "), Skills: items(r.values[skillsField]),
	}
	record.URL = cmp.Or(record.URL, record.ApplyURL)
	record.LocalID = record.ExternalID != "" && len(record.ExternalID) < shortestGlobalID
	if record.Experience != "" && strings.Trim(record.Experience, "0123456789+-–., ") == "" {
		record.Experience += " years"
	}
	if remote, ok := spreadsheet.Bool(r.values[remoteField]); ok {
		record.Remote = &remote
	} else {
		record.Workplace = cmp.Or(record.Workplace, r.text(remoteField, ", "))
	}
	record.Locations, record.Addresses = r.places()
	record.Pay, record.PayText = r.pay()
	f.adapt(r, &record)
	if f.layout.Producer == "" {
		f.keepApart(&record)
	}
	return f.date(record, r)
}

// keepApart gives a record an id of its own if another vacancy of the file has its id or link,
// as rows do that all point to one careers page. Otherwise the first would swallow the rest.
func (f *fileReader) keepApart(record *job.Record) {
	identity := cmp.Or(record.ExternalID, record.URL)
	if identity == "" {
		return
	}
	key := xxhash.Sum64String(identity)
	vacancy := xxhash.Sum64String(record.Title + listMark + record.Company + listMark + strings.Join(record.Locations, listMark))
	if first, taken := f.claimed[key]; !taken {
		f.claimed[key] = vacancy
	} else if first != vacancy {
		record.ExternalID = fmt.Sprintf("%s#%016x", words.Clip(identity, 400), vacancy)
		record.LocalID = false
	}
}

// shortestGlobalID is the length from which an id is taken to be unique beyond its file, as a UUID or a hash is.
const shortestGlobalID = 16

// wholeID undoes what a spreadsheet does to a numeric id. One that it rounded to 1.0093E+12 is no id any more.
func wholeID(id string) string {
	if mantissa, _, rounded := strings.Cut(id, "E+"); rounded && strings.Trim(mantissa, "0123456789.,") == "" {
		return ""
	}
	if digits := strings.TrimSuffix(id, ".0"); strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return id
}

func (r *row) description() string {
	text := r.text(descriptionField, "\n\n")
	for _, part := range []struct {
		field   field
		heading string
	}{{responsibilitiesField, "Responsibilities"}, {requirementsField, "Requirements"}} {
		if r.values[part.field] != "" {
			text = strings.TrimSpace(text + "\n\n" + part.heading + ":\n" + r.text(part.field, "\n"))
		}
	}
	return text
}

func (r *row) places() (locations, addresses []string) {
	parts := slices.DeleteFunc([]string{r.first(cityField), r.first(regionField), r.first(countryField)}, func(part string) bool { return part == "" })
	if r.values[locationField] != "" {
		locations = strings.Split(r.values[locationField], listMark)
	}
	switch {
	case len(parts) == 0 || len(locations) > 1:
		return locations, nil
	case len(locations) == 0:
		return []string{strings.Join(parts, ", ")}, nil
	case r.values[cityField] == "":
		parts = append([]string{locations[0]}, parts...)
	}
	return locations, []string{strings.Join(parts, ", ")}
}

// items splits a list, which in a table may be written as Python or JSON prints it.
func items(value string) (found []string) {
	separators := ",;|\n"
	if strings.Contains(value, listMark) {
		separators = listMark
	}
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		item = strings.Trim(item, ` []{}"'`)
		if item != "" {
			found = append(found, item)
		}
	}
	return found
}
