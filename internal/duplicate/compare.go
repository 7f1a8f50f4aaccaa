package duplicate

import "slices"

// Verdict says how surely two postings are one vacancy.
type Verdict int

// The verdicts, weakest first.
const (
	// Apart is another employer's posting or another role, or one of which too little is known.
	Apart Verdict = iota
	// Sibling is the same role, but in another place or with another text.
	Sibling
	// Revised is the same board's same text with other terms: a second vacancy, or a repost if the first has ended.
	Revised
	// Likely has nothing against it, but a text or a city is missing. It counts only where it has no rival.
	Likely
	// Same has the same text and place, or the same link.
	Same
)

const (
	// fewestWords is the shortest text that tells one vacancy from another.
	fewestWords = 20
	// One employer's different roles often share half their text, so a copy must share clearly more.
	copyOverlap = 0.7
	// A board that shows only part of the text has about this much of that part in the whole.
	excerptShare = 0.7
	// likelyDays is how far apart two postings' dates may be when no text ties them.
	likelyDays = 45
)

// Compare weighs two postings. It is symmetric.
func Compare(a, b *Fingerprint) Verdict {
	oneBoard := a.Source == b.Source && (a.Host == b.Host || a.Host == 0 || b.Host == 0)
	linked, numbered := a.sharesLink(b)
	switch {
	case a.Title == 0 || b.Title == 0:
		return Apart
	case a.Title != b.Title && (!numbered || oneBoard || !a.titleWithin(b) && !b.titleWithin(a)):
		return Apart
	case !numbered && !a.mayShareEmployer(b):
		return Apart
	}
	where, text := a.place(b, oneBoard), a.text(b)
	switch {
	case where == differs || text == differs && (!linked || oneBoard):
		return Sibling
	case linked:
		return Same
	case oneBoard && (text != agrees || a.Words < fewestWords || a.Employers[0] != b.Employers[0]):
		return Apart
	case oneBoard && a.termsDiffer(b):
		return Revised
	case text == agrees && (a.Employers[0] != 0 || a.Words >= fewestWords):
		if where == agrees {
			return Same
		}
		return Likely
	case a.Employers[0] == 0 || a.Employers[0] != b.Employers[0] && where != agrees:
		return Apart
	case a.PostedDay != 0 && b.PostedDay != 0 && max(a.PostedDay-b.PostedDay, b.PostedDay-a.PostedDay) > likelyDays:
		return Apart
	}
	return Likely
}

// agreement is what one kind of evidence says.
type agreement int

const (
	silent agreement = iota
	agrees
	differs
)

func agreeIf(same bool) agreement {
	if same {
		return agrees
	}
	return differs
}

func (f *Fingerprint) sharesLink(other *Fingerprint) (linked, numbered bool) {
	for _, l := range f.Links {
		if l.Hash != 0 && slices.Contains(other.Links[:], l) {
			linked, numbered = true, numbered || l.Numbered
		}
	}
	return linked, numbered
}

// mayShareEmployer reports whether one name is the other, or the start of it: "Marvell" and "Marvell Technology".
func (f *Fingerprint) mayShareEmployer(other *Fingerprint) bool {
	a, b := f.Employers[0], other.Employers[0]
	return a == b || a != 0 && b != 0 && (slices.Contains(f.Employers[:], b) || slices.Contains(other.Employers[:], a))
}

func (f *Fingerprint) sharedWords(other *Fingerprint) (count int) {
	for _, word := range f.TitleWords {
		if word != 0 && slices.Contains(other.TitleWords[:], word) {
			count++
		}
	}
	return count
}

// titleWithin reports whether the other title only adds words to this one, and none that changes the level.
func (f *Fingerprint) titleWithin(other *Fingerprint) bool {
	return f.Level == other.Level && f.sharedWords(other) == f.sharedWords(f)
}

func (f *Fingerprint) termsDiffer(other *Fingerprint) bool {
	for i, term := range f.Terms {
		if term != 0 && other.Terms[i] != 0 && term != other.Terms[i] {
			return true
		}
	}
	return false
}

func (f *Fingerprint) text(other *Fingerprint) agreement {
	fewer, more := float64(min(f.Words, other.Words)), float64(max(f.Words, other.Words))
	if fewer == 0 || fewer < fewestWords && more >= 2*fewestWords {
		return silent
	}
	overlap := f.MinHash.overlap(&other.MinHash)
	share := overlap * (fewer + more) / (1 + overlap) / fewer
	return agreeIf(overlap >= copyOverlap || more >= 2*fewer && share >= excerptShare)
}

// place compares where the two are. One board spells a place one way, so there any difference is meant.
func (f *Fingerprint) place(other *Fingerprint, oneBoard bool) agreement {
	if oneBoard {
		if f.TitlePlace != other.TitlePlace && f.TitlePlace != 0 && other.TitlePlace != 0 {
			return differs
		}
		return agreeIf(f.Sites == other.Sites && (f.Location == other.Location || f.Sites[0].City != 0))
	}
	// A town with no region may have been resolved to its namesake.
	if f.Town != 0 && f.Town == other.Town && (f.Bare != other.Bare || f.Location == other.Location && f.TitlePlace == other.TitlePlace) {
		return agrees
	}
	if f.Sites[0] == (site{}) || other.Sites[0] == (site{}) {
		if f.Sites == other.Sites && f.Location != 0 && other.Location != 0 && (f.Terms[0] == 0 || f.Terms[0] != other.Terms[0]) {
			return differs
		}
		return silent
	}
	found := differs
	for _, a := range f.Sites {
		for _, b := range other.Sites {
			switch {
			case a == site{} || b == site{}:
			case a == b:
				return agrees
			case a.holds(b) || b.holds(a):
				found = silent
			}
		}
	}
	return found
}

// holds reports whether inner may lie in s. An area may hold any country.
func (s site) holds(inner site) bool {
	if s.Country == 0 {
		return inner.Country != 0
	}
	return s.Country == inner.Country && (s.Region == 0 || s.Region == inner.Region) && (s.City == 0 || s.City == inner.City)
}
