package source

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// closedSites let no program list their jobs, so they are never asked.
const closedSites = "linkedin indeed glassdoor ziprecruiter monster wellfound xing stepstone"

// CheckProbe refuses the addresses that are known to be of no use.
func CheckProbe(u *url.URL) error {
	for site := range strings.FieldsSeq(closedSites) {
		if slices.Contains(strings.Split(strings.ToLower(u.Hostname()), "."), site) {
			return job.Errorf(job.UnsupportedFormat, "%s offers no feed that jobsift may read", u.Hostname()).
				WithHint("Paste one posting with %s, import an export, or add the employer's own careers page.", message.Do("add_posting"))
		}
	}
	return nil
}

// Probe tells which source a page of no known kind stands for. address is what was asked for, final where it led.
func Probe(address *url.URL, final string, body []byte) (Ref, error) {
	if u, err := url.Parse(final); err == nil {
		if ref, ok := locateURL(u); ok {
			return ref, nil
		}
	}
	if ref, ok := onOwnHost(address, final, body); ok {
		return ref, nil
	}
	if isFeedRoot(markupRoot(body)) {
		return Ref{&anyFeed, address.String()}, nil
	}
	boards := LinkedBoards(string(body))
	page := scanPage(body)
	switch {
	case len(boards) == 1:
		return boards[0], nil
	case len(page.postings) > 0:
		return Ref{&anyPage, address.String()}, nil
	case len(boards) > 1:
		names := make([]string, min(len(boards), 10))
		for i := range names {
			names[i] = boards[i].Name()
		}
		return Ref{}, job.Errorf(job.InvalidArgument, "the page at %s links to %d boards", address.Hostname(), len(boards)).
			WithHint("Add those you want by name: %s.", strings.Join(names, ", "))
	}
	if feed, err := address.Parse(page.jobFeed); err == nil && page.jobFeed != "" {
		return anyFeed.ref(feed.String())
	}
	return Ref{}, job.Errorf(job.UnsupportedFormat, "the page at %s has no job board, feed or JobPosting data that jobsift knows", address.Hostname()).
		WithHint("Open one of its jobs, and give the address that its Apply button leads to.")
}

// onOwnHost recognises a vendor's careers site that runs under the employer's own host name.
func onOwnHost(address *url.URL, final string, body []byte) (Ref, bool) {
	if led, err := url.Parse(final); err == nil && led.Host != "" {
		address = led
	}
	for _, kind := range Kinds {
		ref := Ref{kind, strings.ToLower(address.Hostname())}
		if kind.boardAt != nil {
			ref.Board = kind.boardAt(address)
		}
		marked := func(mark string) bool { return bytes.Contains(body, []byte(mark)) }
		if slices.ContainsFunc(kind.siteMarks, marked) && ref.valid() {
			return ref, true
		}
	}
	return Ref{}, false
}
