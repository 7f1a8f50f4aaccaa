package fetch

import (
	"context"
	"net/http"
	"net/url"
	"sync"

	"github.com/temoto/robotstxt"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// robotsAgent is the name by which a robots.txt can address jobsift.
const robotsAgent = "jobsift"

// siteRules is one site's robots.txt, fetched once.
type siteRules struct {
	once    sync.Once
	group   *robotstxt.Group
	failure *Failure
}

// rulesFor gives the rules that allow a URL, or a Failure if they forbid it or the site cannot say.
func (f *Fetcher) rulesFor(ctx context.Context, client *http.Client, u *url.URL) (*robotstxt.Group, *Failure) {
	address := &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}
	stored, _ := f.robots.LoadOrStore(address.String(), new(siteRules))
	rules := stored.(*siteRules)
	rules.once.Do(func() {
		reply, failure := f.attempt(ctx, client, Request{}, address)
		// As RFC 9309 has it, a file that is missing allows everything, and a server that fails allows nothing.
		if failure != nil && (failure.Status == 0 || failure.Status == http.StatusTooManyRequests || failure.Status >= 500) {
			rules.failure = failure
			return
		}
		parsed, err := robotstxt.FromBytes(reply.Body)
		if err != nil {
			parsed = new(robotstxt.RobotsData)
		}
		rules.group = parsed.FindGroup(robotsAgent)
	})
	if rules.failure != nil {
		// Callers add hints of their own to a failure.
		failure := *rules.failure
		failure.Cause = new(*failure.Cause)
		return nil, &failure
	}
	if !rules.group.Test(u.RequestURI()) {
		return nil, &Failure{Forbidden: true, Cause: job.Errorf(job.PermissionDenied, "the robots.txt of %s does not let programs read that address", u.Hostname()).
			WithHint("Save the page in a browser and read it with %s.", message.Do("import"))}
	}
	return rules.group, nil
}
