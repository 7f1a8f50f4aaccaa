package document

import (
	"archive/zip"
	"encoding/csv"
	"path"
	"slices"
	"strings"
)

// linkedInExport is the archive of LinkedIn's "Get a copy of your data". Only the tables of the person's own
// profile are opened: it also holds their messages and their contacts' addresses.
type linkedInExport struct {
	archive *zip.Reader
	err     error
}

func isLinkedInExport(archive *zip.Reader) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return path.Base(f.Name) == "Positions.csv" || path.Base(f.Name) == "Profile.csv"
	})
}

// rows gives a table's rows by column name; none if the archive lacks the table.
func (x *linkedInExport) rows(table string) []map[string]string {
	at := slices.IndexFunc(x.archive.File, func(f *zip.File) bool { return path.Base(f.Name) == table+".csv" })
	if at < 0 || x.err != nil {
		return nil
	}
	var data []byte
	data, x.err = readPart(x.archive, x.archive.File[at].Name)
	if x.err != nil {
		return nil
	}
	text, _ := Decode(data)
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	var records [][]string
	records, x.err = reader.ReadAll()
	if len(records) == 0 {
		return nil
	}
	var rows []map[string]string
	for _, record := range records[1:] {
		row := map[string]string{}
		for i := range min(len(record), len(records[0])) {
			row[records[0][i]] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func (x *linkedInExport) column(table, name string) []string {
	var values []string
	for _, row := range x.rows(table) {
		values = append(values, row[name])
	}
	return values
}

// linkedInPoints cuts a description into its lines. The export writes a line break as two spaces.
func linkedInPoints(description string) []string { return strings.Split(description, "  ") }

func readLinkedIn(archive *zip.Reader) (extract, error) {
	x := linkedInExport{archive: archive}
	var r plainResume
	for _, row := range x.rows("Profile") {
		contacts := slices.Concat(x.column("Email Addresses", "Email Address"), x.column("PhoneNumbers", "Number"))
		r.person(row["First Name"]+" "+row["Last Name"], row["Headline"], row["Geo Location"], contacts...)
		r.paragraphs("Summary", row["Summary"])
	}
	for _, table := range [][2]string{{"Positions", "Experience"}, {"Volunteering", "Volunteering"}} {
		r.section(table[1])
		for _, row := range x.rows(table[0]) {
			r.entry(resumeEntry{
				position: row["Title"] + row["Role"], employer: row["Company Name"], place: row["Location"],
				dates: period(row["Started On"], row["Finished On"]), points: linkedInPoints(row["Description"]),
			})
		}
	}
	r.section("Education")
	for _, row := range x.rows("Education") {
		r.entry(resumeEntry{
			qualification: row["Degree Name"], school: row["School Name"],
			dates: period(row["Start Date"], row["End Date"]), points: linkedInPoints(row["Notes"]),
		})
	}
	r.section("Projects")
	for _, row := range x.rows("Projects") {
		r.entry(resumeEntry{
			name: row["Title"], dates: period(row["Started On"], row["Finished On"]), points: linkedInPoints(row["Description"]),
		})
	}
	r.section("Certifications")
	for _, row := range x.rows("Certifications") {
		r.line(row["Name"], row["Authority"], row["Started On"])
	}
	r.section("Skills")
	r.line(joinFilled(", ", x.column("Skills", "Name")...))
	r.section("Languages")
	for _, row := range x.rows("Languages") {
		r.line(joinFilled(": ", row["Name"], row["Proficiency"]))
	}
	return extract{text: r.String()}, x.err
}
