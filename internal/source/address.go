package source

import (
	"net/url"
	"slices"
	"strings"

	"jobsift/internal/job"
)

// isSlug reports whether a name can stand in a host's name or a path without changing their structure.
func isSlug(name string) bool { return isNameOf(name, "-_") }

// isPathName also allows what a path can escape.
func isPathName(name string) bool { return isNameOf(name, "-_. ") && !strings.Contains(name, "..") }

func isHostName(name string) bool { return isNameOf(name, "-.") && strings.Contains(name, ".") }

func isNameOf(name, signs string) bool {
	other := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(signs, r)
	}
	return name != "" && len(name) <= 100 && !strings.ContainsFunc(name, other) && !strings.ContainsRune(signs, rune(name[0]))
}

// tenantOf gives the one label that host has before domain, unless it is the vendor's own.
func tenantOf(host, domain string) (string, bool) {
	label, ok := strings.CutSuffix(host, "."+domain)
	own := slices.Contains([]string{"www", "app", "api", "apply", "jobs", "help", "support", "docs", "cdn", "assets", "scripts", "resources"}, label)
	return label, ok && !own && isSlug(label)
}

// segmentAfter gives the segment that follows a marker in a path.
func segmentAfter(path []string, marker string) (string, bool) {
	if i := slices.Index(path, marker); i >= 0 && i+1 < len(path) {
		return path[i+1], true
	}
	return "", false
}

// onHosts locates a feed that has no boards by its hosts.
func onHosts(hosts ...string) func(string, []string, url.Values) (string, bool) {
	return func(host string, _ []string, _ url.Values) (string, bool) {
		return "", slices.Contains(hosts, strings.TrimPrefix(host, "www."))
	}
}

// boardIn gives the board that a link names, by one kind's locate.
func boardIn(link string, locate func(string, []string, url.Values) (string, bool)) string {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil {
		return ""
	}
	if board, ok := locate(strings.ToLower(u.Hostname()), pathSegments(u), u.Query()); ok {
		return board
	}
	return ""
}

// pathSegments always gives at least one segment, which may be empty.
func pathSegments(u *url.URL) []string { return strings.Split(strings.Trim(u.Path, "/"), "/") }

// boardOfRecords gives the first board that the records' links name.
func boardOfRecords(records []job.Record, locate func(string, []string, url.Values) (string, bool)) string {
	for i := range records {
		if board := boardIn(records[i].URL, locate); board != "" {
			return board
		}
	}
	return ""
}
