package taxonomy

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/sanitize"
	"jobsift/internal/spreadsheet"
	"jobsift/internal/words"
)

// The columns that identify a row's occupation, as spreadsheet.Squeeze spells them.
const (
	onetCode = "onetsoccode"
	escoCode = "concepturi"
)

const (
	maxTitle       = 200
	maxDescription = 4000
	// maxListed bounds each list of one occupation.
	maxListed = 5000
)

// builder is an edition that is being read.
type builder struct {
	Edition
	index map[string]int
}

// row gives a cell by its column's squeezed name; "" if there is no such column.
type row func(column string) string

func judge(cells []string) int {
	has := func(column string) bool {
		return slices.ContainsFunc(cells, func(cell string) bool { return len(cell) < 40 && spreadsheet.Squeeze(cell) == column })
	}
	if has(onetCode) && has("title") || has(escoCode) && has("preferredlabel") && has("iscogroup") {
		return 1
	}
	return 0
}

func (r *Reader) readFile(ctx context.Context, name string, body io.Reader) error {
	r.Report.Send(job.Progress{Kind: "progress", Message: "reading " + sanitize.Printable(name)})
	in, err := spreadsheet.Open(body)
	if err != nil {
		return err
	}
	err = in.Tables(judge, func(t *spreadsheet.Table) error { return r.readTable(ctx, name, t) })
	if missing := (*spreadsheet.NoHeader)(nil); errors.As(err, &missing) {
		return job.Errorf(job.UnsupportedFormat, `it has neither O*NET's columns "O*NET-SOC Code" and "Title" nor ESCO's "conceptUri", "iscoGroup" and "preferredLabel"`)
	}
	return err
}

func (r *Reader) readTable(ctx context.Context, name string, t *spreadsheet.Table) error {
	columns := map[string]int{}
	for i, header := range slices.Backward(t.Header) {
		columns[spreadsheet.Squeeze(header)] = i
	}
	kind := ONET
	edition := ONET
	code := onetCode
	read := readONET
	if _, ok := columns[escoCode]; ok {
		kind = ESCO
		edition = ESCO + "-" + language(name)
		code = escoCode
		read = readESCO
	}
	b := r.builder(kind, edition)
	return t.Each(func(line spreadsheet.Row) error {
		cell := func(column string) string {
			if i, ok := columns[column]; ok && !spreadsheet.Missing(line.Cells[i]) {
				return line.Cells[i]
			}
			return ""
		}
		switch {
		case line.Fault != "":
			r.skip(name, line.Line, line.Fault)
		case cell(code) == "" || cell("title")+cell("preferredlabel") == "":
			r.skip(name, line.Line, "the row has no code or no title")
		default:
			read(b.concept(words.Clip(cell(code), maxTitle)), cell)
		}
		return ctx.Err()
	})
}

func (r *Reader) skip(file string, line int, reason string) {
	r.Skipped++
	if len(r.Skips) < maxSkips {
		r.Skips = append(r.Skips, Skip{file, line, reason})
	}
}

func (r *Reader) builder(kind, name string) *builder {
	if at := slices.IndexFunc(r.editions, func(b *builder) bool { return b.Name == name }); at >= 0 {
		return r.editions[at]
	}
	b := &builder{Edition{Name: name, Kind: kind}, map[string]int{}}
	r.editions = append(r.editions, b)
	return b
}

func (b *builder) concept(code string) *occupation.Concept {
	at, ok := b.index[code]
	if !ok {
		at = len(b.Concepts)
		b.index[code] = len(b.Concepts)
		b.Concepts = append(b.Concepts, occupation.Concept{Code: code})
	}
	return &b.Concepts[at]
}

// language is the code that ends the name of an ESCO file, as in occupations_de.csv. A file that was
// renamed goes by its new name, so that it replaces no other language.
func language(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	parts := words.Split(stem)
	for _, part := range slices.Backward(parts) {
		if len(part) == 2 && part[0] >= 'a' {
			return part
		}
	}
	return words.Clip(strings.Join(parts, "-"), 40)
}

// readONET reads a row of any of O*NET's tables: each repeats the code and the title.
func readONET(c *occupation.Concept, cell row) {
	// Of 15-1252.00, the first five digits name the broad occupation.
	digits := strings.ReplaceAll(c.Code, "-", "")
	c.Group = digits[:min(len(digits), 5)]
	for _, column := range []string{"title", "alternatetitle", "jobtitle", "shorttitle", "reportedjobtitle"} {
		// "Chief Financial Officer (CFO)" is two titles.
		long, short, _ := strings.Cut(cell(column), "(")
		add(&c.Titles, long)
		add(&c.Titles, strings.TrimRight(short, ")"))
	}
	if description := cell("description"); description != "" {
		c.Description = words.Clip(description, maxDescription)
	}
	// Most listed tools are used almost everywhere; those in demand mark the occupation.
	if wanted, _ := spreadsheet.Bool(cell("indemand")); wanted {
		add(&c.Tools, cell("example"))
		add(&c.Tools, cell("workplaceexample"))
	}
	if !strings.EqualFold(cell("relatednesstier"), "supplemental") {
		add(&c.Related, cell("relatedonetsoccode"))
	}
}

func readESCO(c *occupation.Concept, cell row) {
	// A spreadsheet drops the zero that opens the armed forces' groups.
	group := cell("iscogroup")
	c.Group = words.Clip(strings.Repeat("0", max(0, 4-len(group)))+group, 8)
	c.Description = words.Clip(cell("description"), maxDescription)
	for _, column := range []string{"preferredlabel", "altlabels", "hiddenlabels"} {
		for label := range strings.FieldsFuncSeq(cell(column), func(r rune) bool { return r == '\n' || r == '|' }) {
			// The masculine and the feminine form share a label.
			first, second, both := strings.Cut(label, "/")
			if !both || len(second) < len(first)/2 || len(first) < len(second)/2 {
				first, second = label, ""
			}
			add(&c.Titles, first)
			add(&c.Titles, second)
		}
	}
}

func add(list *[]string, item string) {
	item = words.Clip(strings.Join(strings.Fields(item), " "), maxTitle)
	if item != "" && len(*list) < maxListed && !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
