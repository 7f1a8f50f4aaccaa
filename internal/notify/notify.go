// Package notify posts a digest of jobs to a Slack, Discord or ntfy webhook.
package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"jobsift/internal/fetch"
	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const patience = 20 * time.Second

// Item is one job of a digest. Score is nil for the result of a search.
type Item struct {
	job.Summary
	Score *float64 `json:"score,omitempty"`
	// Also are the ids of the copies that the item stands for.
	Also []string `json:"-"`
}

// Webhook is an address to post to. Its path is a secret, so no error shows more than its host.
type Webhook struct {
	url     *url.URL
	service service
}

// service says how one kind of receiver takes a message, and keeps a posting's words from acting in it.
type service struct {
	name, contentType string
	// limit is the most bytes of text that it shows whole.
	limit  int
	escape func(string) string
	body   func(text string) ([]byte, error)
}

type discordMessage struct {
	Content  string              `json:"content"`
	Mentions map[string][]string `json:"allowed_mentions"`
	Flags    int                 `json:"flags"`
}

// suppressEmbeds is Discord's flag against a preview of every link.
const suppressEmbeds = 1 << 2

func serviceOf(u *url.URL) service {
	host := u.Hostname()
	switch {
	case strings.HasSuffix(host, ".slack.com") || strings.HasPrefix(u.Path, "/services/") || strings.HasPrefix(u.Path, "/hooks/"):
		return service{"Slack", "application/json", 3900, strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace,
			func(text string) ([]byte, error) { return json.Marshal(map[string]string{"text": text}) }}
	case strings.HasPrefix(u.Path, "/api/") && strings.Contains(u.Path, "/webhooks/"):
		return service{"Discord", "application/json", 1950, sanitize.Markdown, func(text string) ([]byte, error) {
			return json.Marshal(discordMessage{text, map[string][]string{"parse": {}}, suppressEmbeds})
		}}
	}
	return service{"ntfy", "text/plain; charset=utf-8", 3900, sanitize.Printable, func(text string) ([]byte, error) { return []byte(text), nil }}
}

// Parse reads a webhook's address, and tells Slack and Discord by it. Any other gets plain text, as ntfy takes it.
func Parse(address string) (Webhook, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" {
		return Webhook{}, job.Errorf(job.InvalidArgument, "the webhook is not an http or https address").
			WithHint("Give a Slack or Discord webhook's URL, or an ntfy topic's, such as https://ntfy.sh/my-topic.")
	}
	return Webhook{u, serviceOf(u)}, nil
}

// Service names the kind of receiver.
func (w Webhook) Service() string { return w.service.name }

// Post sends one message with as many items as the receiver shows, and counts the rest in it. It gives the number shown.
func (w Webhook) Post(ctx context.Context, heading string, items []Item) (shown int, err error) {
	text, shown := w.digest(heading, items)
	return shown, w.send(ctx, text)
}

func (w Webhook) send(ctx context.Context, text string) error {
	body, err := w.service.body(text)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url.String(), strings.NewReader(string(body)))
	if err != nil {
		return fetch.Explain(w.url.Host, err).Cause
	}
	request.Header.Set("Content-Type", w.service.contentType)
	request.Header.Set("User-Agent", fetch.UserAgent)
	client := fetch.Network{}.Client(w.url)
	defer client.CloseIdleConnections()
	// A redirect would turn the POST into a GET, which succeeds and delivers nothing.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if err != nil {
		return undelivered(fetch.Explain(w.url.Host, err).Error(), true)
	}
	_ = response.Body.Close()
	if status := response.StatusCode; status >= http.StatusMultipleChoices {
		return undelivered(fmt.Sprintf("%s answered %d", w.url.Host, status), status == http.StatusTooManyRequests || status >= http.StatusInternalServerError)
	}
	return nil
}

func undelivered(cause string, retryable bool) error {
	err := job.Errorf(job.SourceUnavailable, "the digest was not delivered: %s", cause).WithHint("Check the webhook's address. The jobs are still new, so the next run sends them.")
	err.Retryable = retryable
	return err
}

func (w Webhook) digest(heading string, items []Item) (text string, shown int) {
	text = w.service.escape(heading)
	for i, item := range items {
		parts := []string{item.Title, item.Company, words.Clip(item.Location, 60)}
		if item.Salary != nil {
			parts = append(parts, item.Salary.String())
		}
		if item.Via != "" {
			parts = append(parts, "via "+item.Via)
		}
		line := strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
		if item.Score != nil {
			line = fmt.Sprintf("%.0f  %s", *item.Score, line)
		}
		entry := strings.TrimRight("\n\n"+w.service.escape(line)+"\n"+strings.NewReplacer("<", "%3C", ">", "%3E").Replace(item.URL), "\n")
		// The first job is always shown, so that no job can hold up those behind it.
		if i == 0 {
			entry = words.Clip(entry, w.service.limit-len(text))
		}
		if i > 0 && len(text)+len(entry) > w.service.limit {
			return fmt.Sprintf("%s\n\n…and %d more", text, len(items)-i), i
		}
		text += entry
	}
	return text, len(items)
}
