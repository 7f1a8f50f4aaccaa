package pages

import (
	"cmp"
	"slices"

	"jobsift/internal/app"
	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

const (
	profileCookie = "jobsift_profile"
	yearSeconds   = 365 * 24 * 60 * 60
)

// person is the profile that this browser works with. Its Name is empty while none is stored.
type person struct {
	Name    string
	Profile job.Profile
	// Names are those of all stored profiles.
	Names []string
	// Here is the page to come back to.
	Here string
}

func (p person) ref() app.ProfileRef { return app.ProfileRef{ProfileName: p.Name} }

// person gives the profile of the page that the request came from, else the one that was last chosen in this browser,
// else the default one, else the first.
func (v *visit) person() (person, error) {
	stored, err := call(v, app.ListProfiles, struct{}{})
	p := person{Here: v.r.URL.Path}
	if err != nil {
		return p, err
	}
	for _, named := range stored.Profiles {
		p.Names = append(p.Names, named.Name)
	}
	pinned := v.field(profileField)
	at := slices.Index(p.Names, cmp.Or(pinned, v.cookie(profileCookie)))
	switch {
	case at < 0 && pinned != "":
		return p, job.Errorf(job.NotFound, "the profile “%s” has been removed", words.Clip(pinned, 60)).
			WithHint("Go on with another one under %s.", message.Do("get_candidate_profile"))
	case len(p.Names) == 0:
		return p, nil
	case at < 0:
		at = max(0, slices.Index(p.Names, job.DefaultProfile))
	}
	p.Name = p.Names[at]
	p.Profile = stored.Profiles[at].Profile
	v.shownPerson = p
	return p, nil
}

// personal makes a handler of a page that needs a profile. Without one, it asks for it.
func personal(h func(*visit, person) error) handler {
	return func(v *visit) error {
		p, err := v.person()
		switch {
		case err != nil:
			return err
		case p.Name == "":
			return noProfileView.render(v, "No profile yet", struct{}{})
		}
		return h(v, p)
	}
}

var noProfileView = newView[struct{}]("no_profile.html")

func useProfile(v *visit) error {
	named, err := call(v, app.GetProfile, app.ProfileName{Name: v.field("profile")})
	if err != nil {
		return err
	}
	v.setCookie(profileCookie, named.Name, yearSeconds)
	return v.back("/app/shortlist")
}
