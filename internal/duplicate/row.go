package duplicate

// Edited reports whether two rows that bear one number, in files of one name, are one row before and after an edit.
// In doubt they are not, since that loses nothing. So a row in another place is another row, unless the user has
// said that the files are one list.
func Edited(a, b *Fingerprint, oneList bool) bool {
	linked, numbered := a.sharesLink(b)
	moved := a.Location != 0 && b.Location != 0 && a.Location != b.Location && a.place(b, false) != agrees
	relinked := a.Links[1].Hash != 0 && b.Links[1].Hash != 0
	text := a.Text.compare(&b.Text)
	switch {
	case numbered || linked && !moved:
		return true
	case moved && !oneList:
		return false
	case a.Employers[0] != 0 && b.Employers[0] != 0 && !a.mayShareEmployer(b):
		return false
	case a.Title == b.Title:
		return text != differs || !relinked && (!moved || a.Employers[0] != 0)
	case moved || relinked:
		return false
	}
	shared := a.sharedWords(b)
	return shared == min(a.sharedWords(a), b.sharedWords(b)) || shared > 0 && text == agrees && a.Text.Words >= fewestWords
}

// MayBeOneRow reports whether two postings have one source, title and employer, and not two places.
func MayBeOneRow(a, b *Fingerprint) bool {
	return a.Source == b.Source && a.Title == b.Title && a.Employers == b.Employers &&
		(a.Location == b.Location || a.Location == 0 || b.Location == 0)
}
