package llm

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"jobsift/internal/job"
	"jobsift/internal/message"
)

// Errors to tell apart with errors.Is. They arrive inside a *job.Error.
var (
	// ErrBudget says that the run's tokens do not cover a request. What was answered before stands.
	ErrBudget = errors.New("the token limit is reached")
	// ErrBadAnswer says that one question got no usable answer. Others may still be asked.
	ErrBadAnswer = errors.New("no usable answer")
)

const (
	// failuresInARow is how many questions in a row may get no usable answer.
	failuresInARow = 3
	// leastAnswer is the room for an answer without which a request is not worth paying for.
	leastAnswer = 150
)

// Client is one run's use of an Endpoint: it holds the run's budget, and makes no more requests once
// the model has proved unusable. It is safe for concurrent use.
type Client struct {
	*Endpoint
	limit int

	mu       sync.Mutex
	spent    int
	failures int
	// broken holds, for each model, the error that ended its use.
	broken   map[string]error
	warnings []string
}

// Client starts a run that may spend maxTokens, sent and received; 0 leaves it to the settings, which it cannot exceed.
func (e *Endpoint) Client(maxTokens int) *Client {
	if most := e.Settings.MaxTokens; maxTokens <= 0 || most > 0 && most < maxTokens {
		maxTokens = most
	}
	return &Client{Endpoint: e, limit: maxTokens, broken: map[string]error{}}
}

// Limit is the most tokens that the run may spend; 0 for no limit.
func (c *Client) Limit() int { return c.limit }

// Warnings gives what the person should know of the run so far, each thing once.
func (c *Client) Warnings() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.warnings)
}

func (c *Client) warn(warning string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.Contains(c.warnings, warning) {
		c.warnings = append(c.warnings, warning)
	}
}

// Each calls ask for 0 to n-1, in order and as many at once as the endpoint takes, until one fails.
// Under a token limit it goes one at a time, so that the tokens go to the first.
func (c *Client) Each(ctx context.Context, n int, ask func(ctx context.Context, i int) error) error {
	group, failed := errgroup.WithContext(ctx)
	group.SetLimit(c.Settings.Parallel)
	if c.limit > 0 {
		group.SetLimit(1)
	}
	for i := range n {
		group.Go(func() error {
			if failed.Err() != nil {
				return ctx.Err()
			}
			return ask(ctx, i) // a request that is under way is paid for, so another's failure does not cancel it
		})
	}
	return group.Wait()
}

// reserve sets tokens aside for a request, and gives how many of the answer's wanted tokens the budget allows.
func (c *Client) reserve(model string, prompt, wanted int) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.broken[model]; err != nil {
		return 0, err
	}
	if c.limit > 0 {
		left := c.limit - c.spent - prompt
		if left < min(wanted, leastAnswer) {
			return 0, c.overBudget()
		}
		wanted = min(wanted, left)
	}
	c.spent += prompt + wanted
	return wanted, nil
}

func (c *Client) overBudget() error {
	return job.Errorf(job.TooLarge, "%w (%s)", ErrBudget, job.Amount(float64(c.limit))).
		WithHint("Raise %s or %s, or run again: what is paid for is cached.",
			message.Argument("max_tokens", ""), message.Setting("model.max_tokens", ""))
}

// settle replaces a reservation with what was really spent.
func (c *Client) settle(reserved int, used Usage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.spent += used.Prompt + used.Completion - reserved
}

// abandon ends the run's use of a model.
func (c *Client) abandon(model string, cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.broken[model] = cause
}

// tally counts a question's outcome, and gives the error to report: a failure too many ends the use of the model.
func (c *Client) tally(failure error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if failure == nil {
		c.failures = 0
		return nil
	}
	c.failures++
	if c.failures < failuresInARow {
		return failure
	}
	c.broken[c.Settings.Name] = job.Errorf(job.ModelUnavailable, "%d times in a row, %s", failuresInARow, failure.Error()).
		WithHint("%s", job.AsError(failure).Hint)
	return c.broken[c.Settings.Name]
}
