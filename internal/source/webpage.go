package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html"

	"jobsift/internal/job"
	"jobsift/internal/plaintext"
	"jobsift/internal/words"
)

var anyPage = Kind{
	Name: "page", Class: ClassAddress, Example: "page:https://example.org/careers", Covers: "any page with schema.org JobPosting data", Interval: time.Hour, Gap: time.Second,
	Robots: true, request: requestAddress, parse: parsePage, replyMarks: []string{"@type hiringOrganization title", "@graph.hiringOrganization"},
}

func parsePage(body []byte, address string) (Listing, error) {
	page := scanPage(body)
	if len(page.postings) == 0 {
		return Listing{}, job.Errorf(job.NotFound, "the page holds no JobPosting data").WithHint("If its jobs are gone for good, remove the source.")
	}
	base := cmp.Or(page.canonical, page.shared, address)
	listing := Listing{Records: recordsOf(page.postings, func(posting *ldValue) job.Record {
		record := posting.record()
		own := absoluteLink(base, record.URL)
		if own == "" && len(page.postings) == 1 {
			own = base
		}
		record.URL = cmp.Or(own, base)
		record.ExternalID = cmp.Or(posting.at("identifier").text("value"), own, words.Key(record.Title+" "+strings.Join(record.Locations, " ")))
		return record
	})}
	// Some pages give every posting the same identifier or link.
	uses := map[string]int{}
	for _, record := range listing.Records {
		uses[record.ExternalID]++
	}
	for i, record := range listing.Records {
		if uses[record.ExternalID] > 1 {
			listing.Records[i].ExternalID += " " + words.Key(record.Title+" "+strings.Join(record.Locations, " "))
		}
	}
	if own := cmp.Or(base, listing.Records[0].URL); linkHost(own) != "" {
		listing.board = own
	}
	return listing, nil
}

// scannedPage is what a page says of itself: its postings, its addresses, and a feed of jobs that it offers.
type scannedPage struct {
	postings                   []ldValue
	canonical, shared, jobFeed string
}

func scanPage(body []byte) (page scannedPage) {
	body = trimLead([]byte(plaintext.Decode(body)))
	if bytes.HasPrefix(body, []byte("{")) || bytes.HasPrefix(body, []byte("[")) {
		page.addBlock(body)
		return page
	}
	for tokens := html.NewTokenizer(bytes.NewReader(body)); tokens.Next() != html.ErrorToken; {
		tag, more := tokens.TagName()
		name := string(tag)
		if name != "script" && name != "link" && name != "meta" {
			continue
		}
		attrs := map[string]string{}
		for more {
			var key, value []byte
			key, value, more = tokens.TagAttr()
			attrs[string(key)] = strings.TrimSpace(string(value))
		}
		about := strings.ToLower(attrs["href"] + attrs["title"])
		switch kind := strings.ToLower(attrs["type"]); {
		case name == "script" && strings.HasPrefix(kind, "application/ld+json") && tokens.Next() == html.TextToken:
			page.addBlock(tokens.Raw())
		case attrs["rel"] == "canonical" && linkHost(attrs["href"]) != "":
			page.canonical = attrs["href"]
		case cmp.Or(attrs["property"], attrs["name"]) == "og:url" && linkHost(attrs["content"]) != "":
			page.shared = attrs["content"]
		case (strings.Contains(kind, "rss") || strings.Contains(kind, "atom")) && (strings.Contains(about, "job") || strings.Contains(about, "vacanc")):
			page.jobFeed = attrs["href"]
		}
	}
	return page
}

// addBlock reads a block of JSON-LD, also with raw control characters in its strings or a CDATA wrapper around it.
func (p *scannedPage) addBlock(block []byte) {
	if wrapped := bytes.Index(block[:min(len(block), 40)], []byte("CDATA[")); wrapped >= 0 {
		block = block[wrapped+len("CDATA["):]
	}
	block = block[max(bytes.IndexAny(block, "{["), 0):]
	var root ldValue
	if json.NewDecoder(bytes.NewReader(bytes.Map(func(r rune) rune { return max(r, ' ') }, block))).Decode(&root) == nil {
		p.collect(root)
	}
}

func (p *scannedPage) collect(v ldValue) {
	for _, item := range v.list() {
		fields, _ := item.value.(map[string]any)
		if slices.ContainsFunc(item.at("@type").texts(), func(kind string) bool { return strings.HasSuffix(kind, "JobPosting") }) {
			p.postings = append(p.postings, item)
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			p.collect(ldValue{fields[key]})
		}
	}
}
