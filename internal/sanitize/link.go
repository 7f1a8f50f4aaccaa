package sanitize

import (
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"jobsift/internal/job"
)

// maxLink is the longest link that is shown.
const maxLink = 2048

// Link gives a listing's link if it is safe to show, else "". A safe link is HTTPS to a public host, without
// credentials. Plain http is upgraded and spaces are escaped; otherwise the link stays as it was given.
func Link(raw string) string {
	link := strings.TrimSpace(raw)
	if hasPrefixFold(link, "http://") {
		host := link[len("http://"):]
		path := ""
		if end := strings.IndexAny(host, "/?#"); end >= 0 {
			path = host[end:]
			host = host[:end]
		}
		link = "https://" + strings.TrimSuffix(host, ":80") + path
	}
	link = strings.ReplaceAll(link, " ", "%20")
	unsafe := func(r rune) bool {
		return r == utf8.RuneError || invisible(r) || unicode.IsSpace(r) || strings.ContainsRune("\\<>\"`", r)
	}
	if len(link) > maxLink || !hasPrefixFold(link, "https://") || strings.ContainsFunc(link, unsafe) {
		return ""
	}
	// Only the host is parsed: browsers follow a path with a stray percent sign, which url.Parse refuses.
	origin := link
	if end := strings.IndexAny(link[len("https://"):], "/?#"); end >= 0 {
		origin = link[:len("https://")+end]
	}
	if u, err := url.Parse(origin); err != nil || u.User != nil || !publicHost(u.Hostname()) {
		return ""
	}
	return link
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

var privateSuffixes = strings.Fields("localhost local localdomain internal intranet lan home corp private arpa onion")

func publicHost(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return PublicAddress(address)
	}
	if utf8.RuneCountInString(host) != len(host) {
		// A browser maps full-width digits and dots before it resolves a name.
		ascii, err := idna.Lookup.ToASCII(host)
		if err != nil {
			return false
		}
		host = ascii
	}
	labels := strings.Split(strings.ToLower(strings.TrimSuffix(host, ".")), ".")
	last := labels[len(labels)-1]
	// A last label that opens with a digit makes the host an address in disguise, such as 0x7f.1.
	return len(labels) > 1 && !slices.Contains(labels, "") && last[0] >= 'a' && last[0] <= 'z' && !slices.Contains(privateSuffixes, last)
}

// reserved are the ranges that netip counts as global unicast but that lead to no public host, or may wrap a private one.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"::/96", "64:ff9b::/32", "2001::/32", "2001:db8::/32", "2002::/16", "fec0::/10",
}

// PublicAddress reports whether an address belongs to the public internet.
func PublicAddress(address netip.Addr) bool {
	address = address.Unmap()
	return address.IsGlobalUnicast() && !address.IsPrivate() && address.Zone() == "" &&
		!slices.ContainsFunc(reserved, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) })
}

// dropLinks replaces the links in running text. A bare name such as Booking.com is no link.
func (p *pass) dropLinks(text string) string {
	var b strings.Builder
	kept := 0
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != ':' && c != '.' || i+1 == len(text) || text[i+1] == ' ' {
			continue
		}
		start := linkStart(text[kept:], i-kept)
		if start < 0 {
			continue
		}
		end := len(text)
		if length := strings.IndexFunc(text[i:], endsLink); length >= 0 {
			end = i + length
		}
		b.WriteString(text[kept : kept+start])
		b.WriteString(LinkRemoved)
		p.note(job.FindingURL)
		kept = i + max(1, len(strings.TrimRight(text[i:end], ".,;:!?)]'*")))
		i = kept - 1
	}
	if kept == 0 {
		return text
	}
	return b.String() + text[kept:]
}

func endsLink(r rune) bool { return r <= ' ' || r == '<' || r == '>' || r == '"' || r >= 0x2000 }

var (
	// linkEndings are the top-level domains that make a lower-case name with a path a link.
	linkEndings = strings.Fields(`com org net io ai co ly gl me gov edu dev app xyz info biz site link page top
		ru cn de fr nl es br pt uk ca us eu in sg au gg to be sh example`)
	// notHosts are technologies that people list with slashes.
	notHosts = []string{"asp.net", "vb.net", "ado.net", "socket.io"}
)

// linkStart gives where the link starts that text[at], a colon or a dot, belongs to; -1 if there is none.
func linkStart(text string, at int) int {
	const longestHost = 253
	start := at
	inName := func(c byte) bool { return isWord(c) || text[at] == '.' && (c == '.' || c == '-') }
	for start > 0 && at-start < longestHost && inName(text[start-1]) {
		start--
	}
	before := text[start:at]
	after := text[at+1 : min(len(text), at+20)]
	var is bool
	if text[at] == ':' {
		for _, scheme := range []string{"https", "http"} {
			if len(before) > len(scheme) && strings.HasSuffix(before, scheme) {
				start = at - len(scheme)
			}
		}
		mediaType := strings.HasPrefix(after, "text/") || strings.HasPrefix(after, "image/") || strings.HasPrefix(after, "application/")
		is = strings.HasPrefix(after, "//") || before == "javascript" && after[0] != '\n' || before == "data" && mediaType
	} else {
		ending, path, _ := strings.Cut(after, "/")
		host := slices.Contains(linkEndings, ending) && before == strings.ToLower(before) && !slices.Contains(notHosts, before+"."+ending)
		is = strings.EqualFold(before, "www") && isWord(after[0]) || host && path != "" && isWord(path[0])
	}
	if !is || before == "" {
		return -1
	}
	return start
}
