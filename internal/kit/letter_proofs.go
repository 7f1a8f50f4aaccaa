package kit

import (
	"cmp"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/match"
	"jobsift/internal/message"
	"jobsift/internal/normalize/skill"
	"jobsift/internal/typeset"
)

// Proofs gives the strongest lines for the job, each chosen to prove what those before it do not, in the resume's order.
func (p *Pairing) Proofs(most int) []Line {
	// repeatShare is what a requirement is still worth once another line has proved it.
	const repeatShare = 0.3
	var chosen []Line
	proved := map[int]bool{}
	worth := func(l Line) float64 {
		total := p.strength(l)
		for _, row := range l.rows {
			if proved[row] {
				total -= (1 - repeatShare) * p.weightOf(row)
			}
		}
		return total
	}
	left := slices.DeleteFunc(slices.Clone(p.Lines), func(l Line) bool { return p.isIntroduction(l) || !p.isWork(l) })
	for len(chosen) < most && len(left) > 0 {
		best := slices.MaxFunc(left, func(a, b Line) int { return cmp.Compare(worth(a), worth(b)) })
		// Two are enough where the third would have nothing to do with the job.
		if len(chosen) >= 2 && best.relevance == 0 {
			break
		}
		chosen = append(chosen, best)
		left = slices.DeleteFunc(left, func(l Line) bool { return l.ID == best.ID })
		for _, row := range best.rows {
			proved[row] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Lines), func(l Line) bool {
		return !slices.ContainsFunc(chosen, func(c Line) bool { return c.ID == l.ID })
	})
}

// addProofs quotes bullets under their roles. They are not turned into sentences: only a reader of the language could do that safely.
func (w *letterWriter) addProofs(most int) {
	if len(w.Sentences) > 0 {
		var texts []string
		for _, sentence := range w.Sentences {
			texts = append(texts, sentence.Text)
			for _, id := range sentence.Lines {
				if !slices.ContainsFunc(w.letter.Proofs, func(l Line) bool { return l.ID == w.line(id).ID }) {
					w.letter.Proofs = append(w.letter.Proofs, *w.line(id))
				}
			}
		}
		w.add(typeset.Paragraph, texts...)
		return
	}
	proofs := w.Proofs(most)
	w.letter.Proofs = proofs
	if len(proofs) == 0 {
		w.add(typeset.Paragraph, w.say("blank", "proof"))
		return
	}
	if !slices.ContainsFunc(proofs, func(l Line) bool { return l.relevance > 0 }) {
		w.warn(message.New("No line of the resume answers a requirement of this job, so the draft quotes your strongest recent work."))
	}
	note := ""
	if own := language.Code(w.Career.Language); own != language.Any && own != w.Language {
		note = w.say("blank", "translation")
		w.warn(message.New("The draft is in %s and your resume in %s. Translate the quoted lines, or choose another %s.",
			w.Language.Name(), own.Name(), message.Argument("language", "")))
	}
	for i, proof := range proofs {
		switch {
		case i == 0:
			w.add(typeset.Paragraph, w.say("proof", "first", "{entry}", w.entryName(proof.source)), note)
		case proof.source.Part != proofs[i-1].source.Part || proof.source.Index != proofs[i-1].source.Index:
			w.add(typeset.Paragraph, w.say("proof", "next", "{entry}", w.entryName(proof.source)))
		}
		w.add(typeset.Bullet, proof.Text)
	}
}

// entryName gives "my work as Nurse at Elm Clinic", or as much of it as the resume states.
func (w *letterWriter) entryName(source match.Source) string {
	if source.Part == job.PartProjects {
		name := w.Career.Projects[source.Index].Name
		if name == "" {
			return w.say("entry", "work")
		}
		return w.say("entry", "project", "{project}", name)
	}
	role := w.Career.Roles[source.Index]
	form := "work"
	switch {
	case role.Title != "" && role.Employer != "":
		form = "role and employer"
	case role.Title != "":
		form = "role"
	case role.Employer != "":
		form = "employer"
	}
	return w.say("entry", form, "{role}", role.Title, "{employer}", role.Employer)
}

// currentRole names the person's present work, unless a proof is about to.
func (w *letterWriter) currentRole() string {
	for i, role := range w.Career.Roles {
		if !role.Dates.Current || !role.IsWork() || role.Title == "" || role.Employer == "" {
			continue
		}
		quoted := slices.ContainsFunc(w.Proofs(3), func(l Line) bool { return l.source.Part == job.PartExperience && l.source.Index == i })
		if quoted {
			return ""
		}
		return w.say("cover", "now", "{role}", role.Title, "{employer}", role.Employer)
	}
	return ""
}

// sharedSkills names, in the person's own spelling, what the posting asks for and the resume shows.
func (w *letterWriter) sharedSkills() string {
	const most = 5
	var names []string
	for _, row := range w.Fit.Requirements {
		if row.Status != match.Met && row.Status != match.Partly {
			continue
		}
		for _, asked := range skill.Find(row.Text) {
			own := spellingIn(row, func(own string) bool { return own == asked.Name })
			// A name without a capital, such as "selling", may be a verb of a bullet.
			isName := own != strings.ToLower(own) && len(strings.Fields(own)) <= 3 && !opensALine(row, own)
			if isName && !skill.Soft(asked.Name) && !slices.Contains(names, own) {
				names = append(names, own)
			}
		}
	}
	if len(names) < 2 {
		return ""
	}
	return w.say("cover", "skills", "{skills}", listOf(w.Language, names[:min(len(names), most)]))
}

func opensALine(row match.Row, word string) bool {
	return slices.ContainsFunc(row.Evidence, func(quote string) bool { return quote != word && strings.HasPrefix(quote, word) })
}

// licences names those that the job asks for and the person holds.
func (w *letterWriter) licences() string {
	var held []string
	for _, row := range w.Fit.Requirements {
		for i, source := range row.Sources {
			text := strings.TrimSuffix(row.Evidence[i], ".")
			if row.Status == match.Met && row.Kind == job.AskLicence && source.Part == job.PartLicences && !slices.Contains(held, text) {
				held = append(held, text)
			}
		}
	}
	if len(held) == 0 {
		return ""
	}
	return w.say("cover", "licences", "{licences}", strings.Join(held, "; "))
}
