package pages

import (
	"fmt"
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"jobsift/internal/app"
)

// bookmarklet is the address of a bookmark that sends the page in view to this server. The page's data travels in the
// fragment, which static/bookmark.html hands on; nothing is stored until the person confirms it.
func bookmarklet(v *visit) template.URL {
	scheme := "http"
	if v.r.TLS != nil || v.r.Header.Get("X-Forwarded-Proto") == "https" {
		scheme = "https"
	}
	source, _ := files.ReadFile("static/bookmarklet.js") // It is embedded.
	var code strings.Builder
	for line := range strings.Lines(string(source)) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "//") {
			code.WriteString(line)
		}
	}
	landing := strconv.Quote(scheme + "://" + v.r.Host + "/app/static/bookmark.html")
	call := fmt.Sprintf("(%s)(%s)", code.String(), landing)
	return template.URL("javascript:" + url.PathEscape(call))
}

var bookmarkView = newView[bool]("bookmark.html")

// receivePage is the page whose script sends on what the bookmark took.
func receivePage(v *visit) error { return bookmarkView.render(v, "Save a job", false) }

func previewPosting(v *visit) error {
	out, err := call(v, app.PreviewPosting, app.PreviewPostingInput{Data: v.r.Form["data"], Text: v.field("text"), URL: v.field("url")})
	if err != nil {
		return err
	}
	v.draft = &draft{form: "paste", values: url.Values{
		"title": {out.Title}, "company": {out.Company}, "location": {out.Location}, "url": {out.URL}, "text": {out.Text},
	}}
	return bookmarkView.render(v, "Save a job", true)
}
