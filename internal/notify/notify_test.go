package notify

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func receiver(t *testing.T, status int) (address string, received *string) {
	t.Helper()
	received = new(string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		*received = r.Method + " " + r.Header.Get("Content-Type") + " " + string(body)
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
	}))
	t.Cleanup(server.Close)
	return server.URL, received
}

func post(t *testing.T, address string, items ...Item) error {
	t.Helper()
	hook, err := Parse(address)
	if err != nil {
		return err
	}
	_, err = hook.Post(t.Context(), "1 new job", items)
	return err
}

var cook = Item{Summary: job.Summary{Title: "Cook <!channel> *now*", Company: "Crumb", URL: "https://example.com/1", Via: "A Board", Salary: &job.Pay{Min: 20, Max: 20, Currency: "EUR"}}, Score: new(91.2)}

func TestEachServiceGetsItsOwnShapeAndThePostingStaysText(t *testing.T) {
	for path, want := range map[string]string{
		"/services/T/B/x":   `POST application/json {"text":"1 new job\n\n91  Cook \u0026lt;!channel\u0026gt; *now* · Crumb · 20 EUR · via A Board\nhttps://example.com/1"}`,
		"/api/webhooks/1/x": `\\*now\\* · Crumb · 20 EUR · via A Board\nhttps://example.com/1","allowed_mentions":{"parse":[]}`,
		"/topic":            "POST text/plain; charset=utf-8 1 new job\n\n91  Cook <!channel> *now* · Crumb",
	} {
		address, received := receiver(t, http.StatusNoContent)
		if err := post(t, address+path, cook); err != nil || !strings.Contains(*received, want) {
			t.Errorf("%s: %v\n got %s\nwant %s", path, err, *received, want)
		}
	}
}

func TestALongDigestCountsWhatItLeavesOut(t *testing.T) {
	address, received := receiver(t, http.StatusOK)
	if err := post(t, address+"/topic", slices.Repeat([]Item{cook}, 200)...); err != nil || len(*received) > 4096 || !strings.HasSuffix(*received, " more") {
		t.Errorf("%v: %d bytes", err, len(*received))
	}
}

func TestAFailureIsCodedAndKeepsTheSecret(t *testing.T) {
	for status, retryable := range map[int]bool{http.StatusNotFound: false, http.StatusFound: false, http.StatusTooManyRequests: true} {
		address, _ := receiver(t, status)
		err := post(t, address+"/s3cret", cook)
		if !job.HasCode(err, job.SourceUnavailable) || job.AsError(err).Retryable != retryable || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%d: %v", status, err)
		}
	}
	if err := post(t, "my-topic"); !job.HasCode(err, job.InvalidArgument) {
		t.Errorf("no address: %v", err)
	}
}

func TestPostSaysHowManyItemsItHadRoomFor(t *testing.T) {
	address, received := receiver(t, http.StatusOK)
	hook, err := Parse(address + "/topic")
	if err != nil {
		t.Fatal(err)
	}
	shown, err := hook.Post(t.Context(), "200 new", slices.Repeat([]Item{cook}, 200))
	if err != nil || shown == 200 || shown != strings.Count(*received, "Crumb") {
		t.Errorf("%d shown, %v", shown, err)
	}
}
