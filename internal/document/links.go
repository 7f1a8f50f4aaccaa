package document

import (
	"regexp"
	"slices"
	"strings"

	"jobsift/internal/sanitize"
)

var (
	webAddress  = regexp.MustCompile(`(?:https?://|\bwww\.)[^\s|<>()"]+|\b[a-z\d.-]+\.(?:com|org|net|io|me|dev)/[^\s|<>()"]+`)
	profilePage = regexp.MustCompile(`linkedin\.com/in/.|xing\.com/profile/.|(?:github\.com|gitlab\.com|behance\.net|orcid\.org)/[^/]+/?$`)
)

// ownLinks gives the links that are likely the writer's own: those in the first lines, and profile pages anywhere.
func ownLinks(format, raw string) []string {
	const topLines, mostLinks = 6, 10
	if format == HTML {
		raw = sanitize.Clean(raw)
	}
	var links []string
	seen := 0
	for line := range strings.Lines(raw) {
		if strings.TrimSpace(line) != "" {
			seen++
		}
		for _, link := range webAddress.FindAllString(line, mostLinks) {
			link = strings.TrimRight(link, ".,;*")
			safe := sanitize.Link(link) != "" || sanitize.Link("https://"+link) != ""
			if safe && len(links) < mostLinks && (seen <= topLines || profilePage.MatchString(link)) && !slices.Contains(links, link) {
				links = append(links, link)
			}
		}
	}
	return links
}
