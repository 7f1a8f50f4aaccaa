package match

import (
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/requirement"
)

func requiring(title string, lines ...string) Text {
	return Text{Requirements: requirement.Read(title, "Requirements:\n- "+strings.Join(lines, "\n- "))}
}

func seeking(p profile, titles ...string) profile {
	p.TargetTitles = titles
	p.YearsExperience = new(job.YearsOf(p.Career.Roles, today))
	return p
}

func TestAMissingCoreRequirementCostsMuchAndIsNamed(t *testing.T) {
	t.Parallel()
	m := New(seeking(backend, "Backend Engineer"), Setting{Now: today})
	j := posting("Backend Engineer", facts{})
	fits := m.Judge(j, requiring(j.Title, "Go", "PostgreSQL"))
	lacks := m.Judge(j, requiring(j.Title, "8+ years of expert Ruby on Rails", "PostgreSQL"))
	ceiling, _ := m.Ceiling(j)
	if fits.Score > ceiling+0.05 || fits.Score-lacks.Score < 20 || fits.Verdict != job.VerdictStrong || lacks.Verdict != job.VerdictNo {
		t.Errorf("ceiling %g, fits %g (%s), lacks %g (%s)", ceiling, fits.Score, fits.Verdict, lacks.Score, lacks.Verdict)
	}
	if said := message.Join("; ", lacks.Tradeoffs...).String(); !strings.Contains(said, "8+ years of Ruby on Rails") {
		t.Errorf("tradeoffs: %s", said)
	}
}

func TestADescriptionsOwnWordsCanBeKeptOutOfTheReasons(t *testing.T) {
	t.Parallel()
	j := posting("Backend Engineer", facts{})
	for _, hide := range []bool{false, true} {
		judged := New(backend, Setting{Now: today, HideDescriptions: hide}).Judge(j, requiring(j.Title, "5 years of harpsichord regilding"))
		if said := message.Join("; ", judged.Tradeoffs...).String(); strings.Contains(said, "harpsichord") == hide {
			t.Errorf("hide %v: %s", hide, said)
		}
	}
}

func TestACareerChangerIsShownEntryJobs(t *testing.T) {
	t.Parallel()
	teacher := seeking(withRoles(role("Teacher", "2016-01", "2026-05")), "Accountant", "Teacher")
	m := New(teacher, Setting{Now: today})
	for title, want := range map[string]map[job.Level]Gate{
		"Accountant": {job.Junior: "", job.Senior: GateSeniority},
		"Teacher":    {job.Junior: GateSeniority, job.Senior: ""},
	} {
		for level, gate := range want {
			if _, got := m.Score(posting(title, facts{Seniority: level}), Text{}); got != gate {
				t.Errorf("%s %s: gate %q, want %q", level, title, got, gate)
			}
		}
	}
}

func TestTheWantedShiftComesFirst(t *testing.T) {
	t.Parallel()
	previous := 101.0
	for _, shifts := range [][]string{{"day"}, nil, {"day", "weekend"}, {"night"}} {
		score := judge(profile{Shifts: []job.Shift{job.DayShift}}, facts{Shifts: shifts}).Score
		if score >= previous {
			t.Errorf("%v scores %g, after %g", shifts, score, previous)
		}
		previous = score
	}
}

func TestWhatAPersonAvoidsDropsOrLowersAJob(t *testing.T) {
	t.Parallel()
	m := New(profile{Avoid: []string{"PHP", "tobacco"}}, Setting{Now: today})
	php := posting("Developer", asks(job.Required, "PHP", "Go"))
	clean, _ := m.Score(posting("Developer", facts{}), Text{})
	choice, _ := m.Score(php, requiring("Developer", "PHP or Go"))
	needed, _ := m.Score(php, requiring("Developer", "PHP"))
	industry, _ := m.Score(posting("Developer", facts{}), Text{Description: "We sell tobacco."})
	if choice >= clean || needed >= choice-15 || industry >= clean-15 || !m.NeedsDescription() {
		t.Errorf("clean %g, one of two %g, needed %g, the industry %g", clean, choice, needed, industry)
	}
	if _, gate := m.Ceiling(posting("PHP Developer", php.Facts)); gate != GateExclusions {
		t.Errorf("in the title: gate %q", gate)
	}
}

func TestALabelCoversTheCopiesOfItsRole(t *testing.T) {
	t.Parallel()
	labelled, copied := posting("Cook", facts{}), posting("Cook", facts{})
	labelled.RoleKey = "alder cook"
	copied.RoleKey = labelled.RoleKey
	copied.N = 2
	if _, gate := New(profile{}, Setting{Marks: []Mark{{labelled, job.GradeNo}}}).Ceiling(copied); gate != GateExclusions {
		t.Errorf("gate %q", gate)
	}
}

// A signal that gave more than it declares would make a large store lose jobs in silence.
func TestNoSignalGivesMoreThanTheBandsAllow(t *testing.T) {
	t.Parallel()
	j := posting("Accountant", facts{})
	setting := Setting{Now: today, Marks: []Mark{{j, job.GradeYes}}, Similarity: NewSimilarity(map[int64]float64{j.N: 1}, []float64{0, 0.1})}
	m := New(profile{TargetTitles: []string{"Bookkeeper"}, Seniority: job.Junior}, setting)
	judged := m.Judge(j, Text{})
	for _, factor := range judged.Factors {
		for _, s := range m.signals {
			if s.name == factor.Name && factor.Points > s.weight+s.gain+0.01 {
				t.Errorf("%s gives %g", s.name, factor.Points)
			}
		}
	}
	if last := judged.Factors[len(judged.Factors)-1]; last.Name != "semantic" || last.Points <= 0 || judged.Score > m.Bands(true)[0].Ceiling {
		t.Errorf("%+v", judged)
	}
}
