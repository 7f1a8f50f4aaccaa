package document

import (
	"slices"
	"strings"

	"jobsift/internal/language"
)

var postingHeadings = language.NewTopic("headings")

// The most words of a heading without a colon and with one, and of a sentence that leads into a list.
const (
	plainHeadingWords = 9
	colonHeadingWords = 14
	leadInWords       = 35
	// longestHeading is the same limit in bytes, which spares reading a paragraph.
	longestHeading = 250
)

// ReadPosting reads the plain text of a job description.
func ReadPosting(text string) Outline {
	code := language.Detect(text)
	r := postingReader{book: postingHeadings.In(code)}
	lines := r.splitRuns(joinWrapped(linesOf(text)))
	for i := range lines {
		r.label(&lines[i], i+1 < len(lines) && lines[i+1].Bullet)
	}
	return Outline{Language: code, Lines: lines}
}

// postingReader is the state between one line and the next.
type postingReader struct {
	book    *language.Book
	section Section
	heading string
	// empty says that no line has followed the heading yet, and divided that a smaller heading was the first to.
	empty, divided bool
}

// headingWords is what the words of a possible heading say.
type headingWords struct {
	section Section
	count   int
	// sure is false when the only sign is a noun that list items hold too, such as "experience".
	sure bool
	// whole says that it has no word that headings do not have.
	whole bool
	// personal says that it speaks of "you" or "us", as the heading of a main section does.
	personal, figures bool
}

func (r *postingReader) words(text string) headingWords {
	s := r.book.Read(unnumbered(text))
	w := headingWords{count: len(s.Tokens), personal: s.Has("pronoun")}
	w.figures = slices.ContainsFunc(s.Tokens, func(t language.Token) bool { return t.Figures })
	covered := 0
	for _, h := range s.Longest() {
		if h.From <= covered {
			covered = h.To
		}
		section := Section(h.Value)
		switch {
		case h.Kind == "noun" && w.section == "":
			w.section = section
		case h.Kind != "heading":
		case !w.sure, section == Preferred && !w.section.Boilerplate(), section == Required && w.section == Duties:
			w.section = section
			w.sure = true
		}
	}
	w.whole = covered == w.count
	return w
}

func (r *postingReader) label(line *Line, listFollows bool) {
	var own Section
	switch label, rest, colon := cutLabel(line.Text); {
	case len(label) > longestHeading:
	case rest != "":
		own = r.readLabel(line, label, listFollows)
	case colon || !line.Bullet:
		r.readHeading(line, label, colon, listFollows)
	}
	r.empty = line.IsHeading
	line.Heading = r.heading
	line.Section = r.section
	if own != "" {
		line.Section = own
	}
}

// readLabel reads "Nice to have: Go". The label speaks for its own line, unless a list follows or boilerplate ends with it.
func (r *postingReader) readLabel(line *Line, label string, listFollows bool) Section {
	const longestLabel = 70
	if len(label) > longestLabel {
		return ""
	}
	w := r.words(label)
	named := w.whole || w.sure && !line.Bullet && w.personal
	switch {
	case w.section == "" || !named:
		return ""
	case r.inList() && (!w.sure || line.Bullet && w.section != Preferred && w.section != Required):
		// "Experience: 3 years" among the wishes is a wish, and "- Benefits: run the plan" among the duties a duty.
		return ""
	case r.section == Benefits && line.Bullet:
		return ""
	}
	line.Label = label
	if !line.Bullet && (listFollows || r.section.Boilerplate() && !w.section.Boilerplate()) {
		r.open(w.section, label)
	}
	return w.section
}

// readHeading reads a line that may be a heading, or a sentence that leads into a list.
func (r *postingReader) readHeading(line *Line, text string, colon, listFollows bool) {
	sentence := !colon && (strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "..") || strings.HasSuffix(text, "。"))
	if sentence || !colon && len(text) > longestHeading/2 {
		return
	}
	w := r.words(text)
	most := plainHeadingWords
	if colon || listFollows {
		most = colonHeadingWords
	}
	setOff := colon || listFollows || line.marked || inCapitals(text)
	short := w.count <= most && !w.figures
	inList := r.inList()
	phrased := w.sure && short && (setOff || w.personal && !startsLower(text) && w.count <= 7)
	leadsIn := w.sure && (colon || listFollows) && !w.figures && (!inList || w.section != Duties)
	switch {
	case line.Bullet && !w.whole, w.count > leadInWords:
	case w.section != "" && w.whole, phrased:
		// "Education" right under "Preferred" is a part of it, and "Bonus" among the benefits is money.
		if r.empty && !w.sure && inList || r.section == Benefits && w.section == Preferred && w.count == 1 && !listFollows {
			r.divided = true
		} else {
			r.open(w.section, text)
		}
		line.IsHeading = true
	case leadsIn, w.section != "" && short && setOff && !inList:
		r.open(w.section, text)
		line.IsHeading = short
	case short && w.count <= plainHeadingWords && (colon || listFollows || line.marked):
		r.readUnknownHeading(text, w)
		// "Experience with one of these:" asks for something itself.
		line.IsHeading = w.section == "" || !colon
	}
}

// readUnknownHeading takes "Team leadership" for a part of the duties or requirements above it,
// and "What gets you hired" for a new section.
func (r *postingReader) readUnknownHeading(text string, w headingWords) {
	r.divided = r.divided || r.empty
	ends := w.personal || r.section == Preferred && !r.divided && w.section == "" || r.section.Boilerplate() && !r.divided
	if ends && !r.empty || r.section == "" {
		r.open("", text)
	}
}

// inList reports whether the lines so far are requirements, wishes or duties.
func (r *postingReader) inList() bool { return r.section != "" && !r.section.Boilerplate() }

func (r *postingReader) open(section Section, heading string) {
	r.section = section
	r.heading = heading
	r.divided = false
}
