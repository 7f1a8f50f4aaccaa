package duplicate

import "slices"

// Verdict says how surely two postings are one vacancy.
type Verdict int

// The verdicts, weakest first.
const (
	// Apart is another employer's posting or another role, or one of which too little is known.
	Apart Verdict = iota
	// Sibling is surely another vacancy of the employer's: in another place, with another text, or for another shift or team.
	Sibling
	// Revised is the same board's same text with other terms: a second vacancy, or a repost if the first has ended.
	Revised
	// Likely has nothing against it, but a text or a city is missing, or a title is reworded. It counts only without a rival.
	Likely
	// Same has the same text and place, or the same link.
	Same
)

// likelyDays is how far apart two postings' dates may be when no text ties them.
const likelyDays = 45

// agreement is what one kind of evidence says.
type agreement int

const (
	silent agreement = iota
	agrees
	differs
)

// pair is two postings with what their places and texts say.
type pair struct {
	a, b        *Fingerprint
	oneBoard    bool
	where, text agreement
}

// Compare weighs two postings. It is symmetric.
func Compare(a, b *Fingerprint) Verdict {
	if a.Title == 0 || b.Title == 0 {
		return Apart
	}
	p := pair{a: a, b: b, oneBoard: a.Source == b.Source && (a.Host == b.Host || a.Host == 0 || b.Host == 0)}
	p.where = a.place(b, p.oneBoard)
	p.text = a.Text.compare(&b.Text)
	linked, numbered := a.sharesLink(b)
	oneTitle := a.Title == b.Title || numbered && !p.oneBoard && (a.titleWithin(b) || b.titleWithin(a))
	oneEmployer := numbered || a.mayShareEmployer(b)
	switch {
	case !oneTitle && !oneEmployer:
		return Apart
	case !oneTitle:
		return p.underTwoTitles()
	case !oneEmployer:
		return p.underTwoNames()
	case p.where == differs || p.text == differs && (!linked || p.oneBoard):
		return Sibling
	case linked:
		return Same
	case p.marksConflict():
		return Sibling
	case p.oneBoard:
		return p.onOneBoard()
	}
	return p.onTwoBoards()
}

func (p pair) marksConflict() bool {
	departments := p.oneBoard && p.a.Department != p.b.Department && p.a.Department != 0 && p.b.Department != 0
	return departments || p.a.Marks.conflict(&p.b.Marks, p.a.Text.isTranslationOf(&p.b.Text))
}

// byPlace is the verdict on one text: a city against its country, or against no place, may have rivals.
func (p pair) byPlace() Verdict {
	if p.where == agrees {
		return Same
	}
	return Likely
}

func (p pair) postedTogether() bool {
	a, b := p.a.PostedDay, p.b.PostedDay
	return a == 0 || b == 0 || max(a-b, b-a) <= likelyDays
}

func (p pair) onTwoBoards() Verdict {
	a, b := p.a, p.b
	switch {
	case p.text == agrees && (a.Employers[0] != 0 || a.Text.Words >= fewestWords):
		return p.byPlace()
	case a.Employers[0] == 0, a.Employers[0] != b.Employers[0] && p.where != agrees, !p.postedTogether():
		return Apart
	}
	return Likely
}

// onOneBoard asks for more, since a board that gives two postings two ids usually means it.
func (p pair) onOneBoard() Verdict {
	a, b := p.a, p.b
	oneName := a.Employers[0] == b.Employers[0]
	switch {
	case max(a.Text.Words, b.Text.Words) < fewestWords:
		return Apart
	case p.text == agrees && a.termsDiffer(b):
		return Revised
	case p.text == agrees && (oneName || a.Text.isCloseTo(&b.Text)):
		return p.byPlace()
	case p.text != silent, !oneName, a.Employers[0] == 0, p.where != agrees, a.termsDiffer(b), !p.postedTogether():
		return Apart
	case a.Direct && !a.Text.isTranslationOf(&b.Text):
		return Apart // Its text is yet to be fetched.
	}
	return Likely
}

// underTwoNames weighs one title under two names of employers: a parent and its brand, or a name and none.
func (p pair) underTwoNames() Verdict {
	a, b := p.a, p.b
	unnamed := a.Employers[0] == 0 || b.Employers[0] == 0
	// Within one board or file, a text that names neither employer is a template that many may use.
	template := p.oneBoard && !unnamed && !a.Text.NamesEmployer && !b.Text.NamesEmployer
	branches := a.Brand == b.Brand && (a.Branch || b.Branch)
	if p.where != agrees || a.Direct && b.Direct || template || branches ||
		!a.Text.isCloseTo(&b.Text) || p.marksConflict() || p.oneBoard && a.termsDiffer(b) {
		return Apart
	}
	return Same
}

// underTwoTitles weighs two titles of one employer. An agency's or an employer's standard text is the same for many jobs,
// so the titles must also be two wordings of one.
func (p pair) underTwoTitles() Verdict {
	a, b := p.a, p.b
	if a.Employers[0] == 0 || !a.Text.isCloseTo(&b.Text) {
		return Apart
	}
	reordered := a.titleWithin(b) && b.titleWithin(a) && !a.LongTitle && !b.LongTitle
	switch {
	case p.where == differs || p.marksConflict():
		return Sibling
	case reordered && (!p.oneBoard || !a.termsDiffer(b)):
		return p.byPlace()
	case p.oneBoard || a.Direct && b.Direct || !a.rewords(b):
		return Sibling
	}
	return Likely
}

func (f *Fingerprint) sharesLink(other *Fingerprint) (linked, numbered bool) {
	for _, l := range f.Links {
		if l.Hash != 0 && slices.Contains(other.Links[:], l) {
			linked = true
			numbered = numbered || l.Numbered
		}
	}
	return linked, numbered
}

// mayShareEmployer reports whether one name is the other, or the start of it: "Marvell" and "Marvell Technology".
func (f *Fingerprint) mayShareEmployer(other *Fingerprint) bool {
	a, b := f.Employers[0], other.Employers[0]
	return a == b || a != 0 && b != 0 && (slices.Contains(f.Employers[:], b) || slices.Contains(other.Employers[:], a))
}

func (f *Fingerprint) termsDiffer(other *Fingerprint) bool {
	for i, term := range f.Terms {
		if term != 0 && other.Terms[i] != 0 && term != other.Terms[i] {
			return true
		}
	}
	return false
}
