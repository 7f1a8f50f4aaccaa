package normalize

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
)

// placeFromLink takes the town from a link such as /job/Boston-MA/Nurse_R1, where a board's location is only "Main Campus".
// A town counts only with its state or country. A location that counts several, as "3 Locations" does, is more than the link's one.
func (r *reading) placeFromLink(sites []site) {
	link, err := url.Parse(r.URL)
	if err != nil || slices.ContainsFunc(sites, func(s site) bool { return strings.IndexFunc(s.text, unicode.IsDigit) == 0 }) {
		return
	}
	segments := strings.Split(link.Path, "/")
	at := slices.Index(segments, "job") + 1
	if at == 0 || at+1 >= len(segments) {
		return
	}
	parts := strings.FieldsFunc(segments[at], func(r rune) bool { return r == '-' })
	for cut := len(parts) - 1; cut > 0; cut-- {
		said := place.Read(strings.Join(parts[:cut], " ")+", "+strings.Join(parts[cut:], " "), nil)
		if len(said.Places) == 1 && said.Places[0].City != "" && !said.Ambiguous {
			r.place(said.Places, job.Inferred, segments[at])
			return
		}
	}
}
