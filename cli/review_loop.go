package cli

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/recruiter"
	"jobsift/internal/job"
	"jobsift/internal/words"
)

// loop takes a person's commands until they finish or leave. Every step is stored as it is taken, so leaving loses nothing.
func (r *reviewer) loop(ctx context.Context) error {
	steps := append(reviewSteps(),
		reviewStep{"list", "[N]", "Show the ranking again", 0, (*reviewer).list},
		reviewStep{"quit", "", "Leave; the review is kept", 0, nil})
	lines := make(chan string)
	typed := bufio.NewScanner(r.stdin)
	reading, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		defer close(lines)
		for typed.Scan() {
			select {
			case lines <- typed.Text():
			case <-reading.Done():
				return
			}
		}
	}()
	r.notef("\nTry: explain 1 · compare 1 2 · refine +skill · advance 1 a note · help · done")
	for {
		_, _ = fmt.Fprint(r.stderr, r.errStyle.paint(bold, "review> "))
		line := "quit"
		select {
		case next, open := <-lines:
			if open {
				line = strings.TrimSpace(next)
			}
		case <-ctx.Done():
		}
		step, args, err := stepFor(steps, line)
		switch {
		case err != nil:
		case step == nil && line != "":
			err = show(r.session, steps, renderSteps)
		case step == nil:
		case step.do == nil:
			r.notef("\nThe review is kept: `jobsift screen --review %s` takes it up again.", r.ref.ReviewID)
			return nil
		default:
			if err = step.do(r, ctx, args); err == nil && step.name == "done" {
				return nil
			}
		}
		if err != nil {
			r.fail(job.AsError(err))
		}
	}
}

// stepFor reads a typed line. It gives no step for an empty one or a call for help.
func stepFor(steps []reviewStep, line string) (*reviewStep, []string, error) {
	fields := strings.Fields(line)
	if len(fields) == 0 || slices.Contains([]string{"help", "?", "h"}, line) {
		return nil, nil, nil
	}
	switch {
	case strings.ContainsAny(line[:1], "+-?!"):
		fields = append([]string{"refine"}, fields...)
	case strings.Trim(line, "0123456789") == "":
		fields = []string{"explain", line}
	case line == "exit" || line == "q":
		fields = []string{"quit"}
	}
	names := make([]string, len(steps))
	for i := range steps {
		step := &steps[i]
		names[i] = step.name
		if !strings.EqualFold(step.name, fields[0]) {
			continue
		}
		if len(fields)-1 < step.least {
			return nil, nil, job.Errorf(job.InvalidArgument, "%s needs more", step.name).WithHint("Write: %s %s", step.name, step.usage)
		}
		return step, fields[1:], nil
	}
	word := words.Clip(fields[0], 40)
	unknown := job.Errorf(job.InvalidArgument, "there is no command %q", word)
	if len(fields) > 3 {
		return nil, nil, unknown.WithHint("Put refine before a wish, or chat before a question; help lists the commands.")
	}
	return nil, nil, unknown.WithHint("Did you mean %q? help lists them.", words.Nearest(word, names))
}

func renderSteps(v *view, steps []reviewStep) {
	var pairs [][2]string
	for _, step := range steps {
		pairs = append(pairs, [2]string{step.name + " " + step.usage, step.short})
	}
	v.fields(pairs...)
	v.linef("WHO is a rank, a surname, a file or an id.")
}

func (r *reviewer) list(ctx context.Context, args []string) error {
	rows, err := strconv.Atoi(argument(args, 0))
	if err != nil {
		rows = r.top
	}
	in := recruiter.GetReviewInput{ReviewRef: r.ref, Page: app.Page{Limit: rows}}
	return take(ctx, r, recruiter.GetReview, in, renderScreening(false))
}
