package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	maxReplyBytes = 32 << 20
	// transportRetries is openai-go's, and the only layer that sends a request again unchanged.
	transportRetries    = 2
	longestRetrySeconds = 60
	// shortestSecret tells a key from a placeholder such as "ollama", which is also an ordinary word in a reply.
	shortestSecret = 8
)

// exchange is what came of one request and its retries.
type exchange struct {
	attempts, status int
	body             []byte
}

// send posts one request through a bare openai-go client. NewClient would read keys and headers from the
// environment. go.mod holds openai-go at v3.24: its init functions make the linker keep 7,000 functions
// there, and 33,000 (20 MB more) in v3.105, whatever is called.
func (e *Endpoint) send(ctx context.Context, meter *Meter, model, path string, request any) (exchange, error) {
	var x exchange
	body, err := json.Marshal(request)
	if err != nil {
		return x, err
	}
	options := []option.RequestOption{
		option.WithBaseURL(e.Settings.BaseURL), option.WithMiddleware(x.observe),
		option.WithMaxRetries(transportRetries),
		option.WithRequestTimeout(time.Duration(e.Settings.TimeoutSeconds * float64(time.Second))),
	}
	if key := e.Settings.APIKey; key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	giveNotice(ctx, e.Address, model)
	client := openai.Client{Options: options}
	err = client.Post(ctx, path, body, new([]byte))
	meter.requested(e.Address, model, x.attempts)
	x.body = []byte(e.withoutKey(string(x.body)))
	switch {
	case err == nil:
		return x, nil
	case ctx.Err() != nil:
		return x, ctx.Err()
	}
	return x, e.explain(x, err)
}

// observe keeps the raw reply, as servers shape their errors in many ways. It gives an error under HTTP 200
// the status that it should have had, so that openai-go retries it or not like any other.
func (x *exchange) observe(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	*x = exchange{attempts: x.attempts + 1}
	response, err := next(request)
	if err != nil {
		return nil, err
	}
	x.body, err = io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if message, code := complaint(x.body); message != "" && response.StatusCode == http.StatusOK {
		response.StatusCode = code
		if code < 400 || code > 599 {
			response.StatusCode = http.StatusBadGateway
		}
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	if seconds >= longestRetrySeconds {
		response.Header.Set("X-Should-Retry", "false") // openai-go would ignore so long a wait, and try again at once
	}
	x.status = response.StatusCode
	response.Body = io.NopCloser(bytes.NewReader(x.body))
	return response, nil
}

// complaint reads the message, and a numeric code if there is one, from any shape of error body.
func complaint(body []byte) (message string, code int) {
	type fault struct {
		Message, Param string
		Code           json.RawMessage
	}
	var reply struct {
		fault
		Error, Detail, Choices, Data json.RawMessage
	}
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0] // as Gemini sends it
	}
	_ = json.Unmarshal(body, &reply) // a member of another type leaves the rest readable
	present := func(member json.RawMessage) bool { return len(member) > len("null") }
	found := reply.fault
	switch {
	case present(reply.Choices) || present(reply.Data):
		return "", 0
	case present(reply.Error):
		_ = json.Unmarshal(reply.Error, &found) // an error that is no object is quoted whole
		if found.Message == "" {
			found.Message = strings.Trim(string(reply.Error), `"`)
		}
	case present(reply.Detail):
		found.Message = strings.Trim(string(reply.Detail), `"`)
	}
	if found.Param != "" && !strings.Contains(found.Message, found.Param) {
		found.Message += " (" + found.Param + ")"
	}
	code, _ = strconv.Atoi(strings.Trim(string(found.Code), `"`))
	return found.Message, code
}

// explain names the cause of a failed request and the next step. It wraps nothing: the causes hold URLs and keys.
func (e *Endpoint) explain(x exchange, cause error) error {
	if errors.Is(cause, context.DeadlineExceeded) {
		return job.Errorf(job.ModelUnavailable, "%s gave no answer in %g seconds", e.Address, e.Settings.TimeoutSeconds).
			WithHint("Raise %s if the model is only slow.", message.Setting("model.timeout_seconds", "")).WithRetry()
	}
	if x.status < http.StatusBadRequest {
		if inner, ok := errors.AsType[*url.Error](cause); ok {
			cause = inner.Err
		}
		return job.Errorf(job.ModelUnavailable, "cannot reach %s: %s", e.Address, e.quote(cause.Error())).
			WithHint("Check that the server is running, and %s.", message.Setting("model.base_url", "")).WithRetry()
	}
	said, _ := complaint(x.body)
	failure := job.Errorf(job.ModelUnavailable, "%s answered %d: %s", e.Address, x.status, e.quote(cmp.Or(said, http.StatusText(x.status))))
	switch x.status {
	case http.StatusUnauthorized, http.StatusForbidden:
		return failure.WithHint("Check %s. A key is sent only to the endpoint that is set in the same place.", message.Setting("model.api_key", ""))
	case http.StatusPaymentRequired:
		return failure.WithHint("Add credit to the account.")
	case http.StatusNotFound:
		return failure.WithHint("Check the model's name, and that the base URL ends as the server wants, usually in /v1.")
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity:
		return failure.WithHint("Check the model's name, and that %s is no more than it takes.", message.Setting("model.context_tokens", ""))
	}
	return failure.WithHint("Try again later: what is paid for is cached.").WithRetry()
}

// keyLike matches a key as servers echo it, often with its middle starred out.
var keyLike = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bsk-[\w*.-]{6,}|\S*\*{4,}\S*`) })

// quote makes a server's words safe to show.
func (e *Endpoint) quote(message string) string {
	if key := e.Settings.APIKey; key != "" {
		message = regexp.MustCompile(`(^|\W)`+regexp.QuoteMeta(key)+`($|\W)`).ReplaceAllString(message, "${1}[key]${2}") // even a short one
	}
	message = keyLike().ReplaceAllString(e.withoutKey(message), "[key]")
	return words.Clip(strings.Join(strings.Fields(sanitize.Printable(message)), " "), 300)
}

func (e *Endpoint) withoutKey(text string) string {
	if len(e.Settings.APIKey) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, e.Settings.APIKey, "[key]")
}
