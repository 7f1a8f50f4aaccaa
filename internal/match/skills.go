package match

import (
	"cmp"
	"math"
	"slices"

	"jobsift/internal/job"
)

const (
	// transferable is the credit for a skill that is akin to one of the person's.
	transferable = 0.4
	// indirectCap is the most of a full match that akin skills can give, and that the profile's own phrases can.
	indirectCap = 0.3
	// coreMissing scales the factor when the title or the source's own list names a tool, and none of the person's skills.
	coreMissing = 0.6
	// With no skill in common, the fit falls from unknownSkills, where a posting names none, towards learnable. It is
	// halfway there when the skills named weigh fewSkills, as about three do.
	unknownSkills, learnable, fewSkills = 0.7, 1.0 / 3, 5.0
)

func needWeight(s job.Skill) float64 {
	switch {
	case s.Need == job.Required || s.Declared:
		return 1
	case s.Need == job.Preferred:
		return 0.5
	}
	return 0.75
}

// skillsFit asks two things: how much of what the person offers the job wants, and how much of what it
// wants they have. The second makes a long list of keywords cost a posting more than it gains.
func (m *Matcher) skillsFit(j *job.Job, s *sheet) float64 {
	set := &m.skills
	var wanted, met, used, transferred float64
	var hasCore, lacksCore bool
	for _, asked := range j.Facts.Skills {
		standing := set.standing(asked.Name)
		weight := needWeight(asked) * standing.weight
		switch standing.kin {
		case soft:
			continue
		case own:
			met, used = met+weight, used+weight
		case shown:
			met, transferred = met+weight, transferred+weight*transferable
		case narrower, related:
			met, transferred = met+weight*transferable, transferred+weight*transferable
		case foreign:
		}
		wanted += weight
		// The line of work has its own factor: in "Backend Engineer (.NET)", the core skill is .NET.
		if asked.Declared && (standing.kin == own || !slices.Contains(set.ofTitles, asked.Name)) {
			hasCore, lacksCore = hasCore || standing.kin >= narrower, lacksCore || standing.kin < narrower && standing.tool
		}
	}
	phrased := 0.0
	for i := range set.phrases {
		phrased += phraseWeight * float64(s.phrases>>i&1)
	}
	if len(set.names) > 0 {
		phrased = min(phrased, indirectCap*set.enough)
	}
	if s.explains() {
		set.describe(j, s)
	}
	offered := min(1, (used+min(transferred, indirectCap*set.enough)+phrased)/set.enough)
	// A profile lists a person's main skills, not all: meeting half of a posting's list is as good as it gets.
	fit := math.Sqrt(offered)
	if wanted > 0 {
		fit = 0.7*fit + 0.3*min(1, 2*met/wanted)
	} else {
		s.detail("names no skill that jobsift knows")
	}
	// Tools that a posting leaves out or that a person has yet to learn say little against them, and the less the fewer it names.
	fit += (1 - fit) * (learnable + (unknownSkills-learnable)*fewSkills/(fewSkills+wanted))
	if lacksCore && !hasCore {
		s.detail("its core skill is not among yours")
		fit *= coreMissing
	}
	return fit
}

func (set *skillSet) describe(j *job.Job, s *sheet) {
	asked := slices.Clone(j.Facts.Skills)
	slices.SortStableFunc(asked, func(a, b job.Skill) int { return cmp.Compare(needWeight(b), needWeight(a)) })
	var have, akin, lack []string
	for _, a := range asked {
		switch kin := set.standing(a.Name).kin; {
		case kin == own:
			have = append(have, a.Name)
		case kin == shown || kin == narrower:
			akin = append(akin, a.Name)
		case kin == foreign && a.Need == job.Required || kin != soft && a.Declared:
			lack = append(lack, a.Name)
		}
	}
	for i, p := range set.phrases {
		if s.phrases>>i&1 == 1 {
			have = append(have, p.text)
		}
	}
	switch {
	case len(have) > 0:
		s.reason("asks for your %s", some(have, 5))
	case len(akin) > 0:
		s.reason("asks for %s, close to your skills", some(akin, 3))
	case len(asked) > 0:
		s.tradeoff("names none of your skills")
	}
	if len(lack) > 0 {
		s.tradeoff("also wants %s", some(lack, 3))
	}
}
