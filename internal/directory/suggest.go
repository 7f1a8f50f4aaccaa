package directory

import (
	"cmp"
	"slices"

	"jobsift/internal/duplicate"
	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/normalize/place"
	"jobsift/internal/words"
)

// sectors has the words by which a job title ("worker") and an employer's name ("name") give away their sector.
var sectors = language.NewTopic("employers")

// The points that each kind of sign gives an employer. What a board or the store showed outweighs what a name suggests.
const (
	pointsFittingJobs = 8.0
	pointsSampledJob  = 6.0
	pointsSampledNear = 2.0
	pointsTown        = 2.0
	pointsSector      = 1.5
	pointsRegion      = 1.0
	// sameWork is the least similarity of titles that counts as the person's line of work.
	sameWork      = 0.6
	usualRadiusKm = 50.0
)

// Seeker is whom employers are suggested for.
type Seeker struct {
	work     *occupation.Target
	homes    []job.Place
	radius   float64
	remote   bool
	sectors  []string
	excluded []string
	// fitting counts, by employer, the stored jobs that pass the profile's gates.
	fitting map[string]int
}

// NewSeeker prepares a profile. fitting names the employer of each stored job that passes its gates.
func NewSeeker(p job.Profile, fitting []string) *Seeker {
	s := &Seeker{radius: *cmp.Or(p.Radius(), new(usualRadiusKm)), remote: p.RemoteRequired, fitting: map[string]int{}}
	if len(p.TargetTitles) > 0 {
		s.work = occupation.NewTarget(p.TargetTitles, p.Skills, nil)
	}
	for _, location := range p.Locations {
		s.homes = append(s.homes, place.Parse(location)...)
	}
	for _, title := range p.TargetTitles {
		s.sectors = append(s.sectors, sectorsOf("worker", title)...)
	}
	for _, company := range p.ExcludeCompanies {
		s.excluded = append(s.excluded, duplicate.Employer(company))
	}
	for _, company := range fitting {
		s.fitting[duplicate.Employer(company)]++
	}
	return s
}

func sectorsOf(kind, text string) (found []string) {
	for _, hit := range sectors.In(language.Any).Read(text).Hits {
		if hit.Kind == kind {
			found = append(found, hit.Value)
		}
	}
	return found
}

// Suggestion is an employer, and why it may suit.
type Suggestion struct {
	job.Employer
	Reasons []message.Message
	points  float64
}

func (s *Suggestion) add(points float64, reason message.Message) {
	s.points += points
	s.Reasons = append(s.Reasons, reason)
}

// Suggest gives the employers that there is a reason for, best first.
func (s *Seeker) Suggest(all []job.Employer) []Suggestion {
	var suggestions []Suggestion
	for _, e := range all {
		key := duplicate.Employer(e.Name)
		if key == "" || slices.Contains(s.excluded, key) {
			continue
		}
		suggestion := Suggestion{Employer: e}
		if jobs := s.fitting[key]; jobs > 0 {
			suggestion.add(pointsFittingJobs+min(float64(jobs), 10)/10, message.New("stored jobs of this employer that fit you: %d", jobs))
		}
		// Once a board has been seen, its name says nothing more.
		if e.SampledAt.IsZero() {
			s.judgeName(&suggestion)
		} else {
			s.judgeSample(&suggestion)
		}
		if suggestion.points > 0 {
			suggestions = append(suggestions, suggestion)
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(b.points, a.points) })
	return suggestions
}

func (s *Seeker) judgeName(e *Suggestion) {
	if slices.ContainsFunc(sectorsOf("name", e.Name), func(sector string) bool { return slices.Contains(s.sectors, sector) }) {
		e.add(pointsSector, message.New("its name suggests your line of work"))
	}
	name := words.Split(e.Name)
	for _, home := range s.homes {
		switch {
		case words.HasPhrase(name, words.Split(home.City)):
			e.add(pointsTown, message.New("its name has %s", home.City))
			return
		case words.HasPhrase(name, words.Split(home.Region)):
			e.add(pointsRegion, message.New("its name has %s", home.Region))
			return
		}
	}
}

func (s *Seeker) judgeSample(e *Suggestion) {
	near, fitting := 0, 0
	for _, opening := range e.Sample {
		if !s.reaches(opening.Location) {
			continue
		}
		near++
		if s.work == nil || s.work.Similarity(opening.Title, occupation.Classify(opening.Title, "", nil)) >= sameWork {
			fitting++
		}
	}
	switch {
	case fitting > 0:
		share := float64(fitting) / float64(len(e.Sample))
		e.add(pointsSampledJob+share, message.New("its board showed your line of work in your place: %d of %d jobs", fitting, len(e.Sample)))
	case near > 0 && len(s.homes) > 0:
		e.add(pointsSampledNear, message.New("its board showed other work in your place: %d of %d jobs", near, len(e.Sample)))
	}
}

// reaches reports whether a job's location is within the person's commute, or is a wider place that they live in.
func (s *Seeker) reaches(location string) bool {
	places := place.Parse(location)
	for _, home := range s.homes {
		for _, at := range places {
			commute := !s.remote && at.City != "" && home.City != "" && place.Km(at, home) <= s.radius
			if commute || at.City == "" && place.Holds(at, home) || home.City == "" && place.Holds(home, at) {
				return true
			}
		}
	}
	return len(s.homes) == 0
}
