package duplicate

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"jobsift/internal/words"
)

// linkDigits is the fewest digits of an id in a link: more than a year has.
const linkDigits = 5

// trackingParameters only track a visitor; so do all that start with "utm".
var trackingParameters = strings.Fields(`ref refid referrer source src gh_src lever-source lever-origin trk trackingid
	gclid fbclid msclkid mc_cid mc_eid from campaign iis iisn mode lang locale hl position pagenum`)

// address is a link without what differs between two copies of it.
type address struct {
	host, text string
	// numbered says that it holds an id, and so names one vacancy; listing, that it names a page of many.
	numbered, listing bool
}

func readAddress(link string) address {
	u, err := url.Parse(link)
	if err != nil || u.Host == "" {
		return address{}
	}
	host := strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")
	route := strings.TrimRight(strings.ToLower(u.Path), "/")
	route = strings.TrimSuffix(strings.TrimSuffix(route, "/application"), "/apply")
	last := path.Base(route)
	query := u.Query()
	// An applicant tracker's id is the same on its own site and inside the employer's page.
	for _, id := range []string{last, query.Get("ashby_jid")} {
		if isUUID(id) {
			return address{host: host, text: strings.ToLower(id), numbered: true}
		}
	}
	if id := query.Get("gh_jid"); id != "" {
		return address{host: host, text: "greenhouse " + id, numbered: true}
	}
	if strings.HasSuffix(host, "greenhouse.io") && hasID(last, linkDigits) {
		return address{host: host, text: "greenhouse " + last, numbered: true}
	}
	var kept []string
	for name, values := range query {
		name = strings.ToLower(name)
		if !strings.HasPrefix(name, "utm") && !slices.Contains(trackingParameters, name) {
			kept = append(kept, name+"="+values[0])
		}
	}
	slices.Sort(kept)
	rest := strings.Join(kept, "&") + u.Fragment
	return address{
		host: host, text: host + route + "?" + rest, numbered: hasID(route+rest, linkDigits),
		listing: rest == "" && (route == "" || listed("listing", words.Key(last))),
	}
}

// ListsMany reports whether a link is a careers page or a home page, which cannot stand for one posting.
func ListsMany(link string) bool { return readAddress(link).listing }

func isUUID(text string) bool {
	return len(text) == 36 && strings.Count(text, "-") == 4 && strings.Trim(text, "0123456789abcdefABCDEF-") == ""
}

// hasID reports whether one word of text holds so many digits.
func hasID(text string, least int) bool {
	digits := 0
	for _, c := range []byte(text) {
		switch {
		case c >= '0' && c <= '9':
			digits++
			if digits >= least {
				return true
			}
		case c|0x20 < 'a' || c|0x20 > 'z':
			digits = 0
		}
	}
	return false
}
