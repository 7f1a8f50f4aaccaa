package source

import (
	"cmp"
	"html"
	"net/url"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

var anyFeed = Kind{
	Name: "rss", Class: ClassAddress, Example: "rss:https://example.org/jobs.xml", Covers: "any RSS or Atom feed", Interval: 30 * time.Minute, Gap: time.Second,
	Robots: true, request: requestAddress, parse: parseFeed,
}

func requestAddress(c Call) (fetch.Request, error) { return getURL(c.Board) }

func parseFeed(body []byte, address string) (Listing, error) {
	feed, err := decodeFeed(body)
	base := cmp.Or(address, feed.link("self"), feed.link("alternate"))
	return Listing{board: feed.link("self"), Records: recordsOf(feed.items(), func(item *xmlNode) job.Record {
		record := item.feedRecord()
		record.URL = absoluteLink(base, record.URL)
		// Job feeds extend RSS, each under a namespace of its own, with much the same names.
		record.Company = item.value("company", "companyName", "employer", "organization", "hiringOrganization")
		record.PayText = item.value("salary", "compensation")
		record.EmploymentType = item.value("jobType", "employmentType", "contractType", "type")
		record.Department = item.value("department", "category")
		addPlace(&record, cmp.Or(item.value("location", "jobLocation"), addressOf(item.value("city"), item.value("state", "region"), item.value("country"))), "")
		return record
	})}, err
}

func absoluteLink(base, link string) string {
	if u, err := url.Parse(base); err == nil && link != "" {
		if u, err = u.Parse(link); err == nil {
			return u.String()
		}
	}
	return link
}

func isFeedRoot(root string) bool { return root == "rss" || root == "feed" || root == "rdf" }

// decodeFeed gives the element that holds a feed's title and items.
func decodeFeed(body []byte) (*xmlNode, error) {
	root := new(xmlNode)
	if !isFeedRoot(markupRoot(body)) {
		return root, errNoList
	}
	if err := decodeXML(body, root); err != nil {
		return new(xmlNode), err
	}
	for _, channel := range root.named("channel") {
		root.children = append(root.children, channel.children...)
	}
	return root, nil
}

func (n *xmlNode) items() []xmlNode { return append(n.named("item"), n.named("entry")...) }

func (n *xmlNode) feedRecord() job.Record {
	record := job.Record{
		Title: html.UnescapeString(n.value("title")), URL: n.link("alternate"), Description: n.html("encoded", "content", "description", "summary"),
		PostedAt: boardTime(n.value("pubDate", "published", "date", "updated")),
		ClosesAt: boardTime(n.value("expiresAt", "expirationDate", "closingDate", "deadline", "validThrough")),
	}
	guid := n.value("guid", "id")
	if record.URL == "" && strings.HasPrefix(guid, "http") {
		record.URL = guid
	}
	record.ExternalID = cmp.Or(guid, record.URL, words.Key(record.Title))
	return record
}

// link gives the first link of a relation: Atom's attribute, or RSS's text.
func (n *xmlNode) link(relation string) string {
	for _, link := range n.named("link") {
		var text strings.Builder
		link.write(&text, false)
		if address := cmp.Or(link.attrs["href"], strings.TrimSpace(text.String())); address != "" && cmp.Or(link.attrs["rel"], "alternate") == relation {
			return address
		}
	}
	return ""
}
