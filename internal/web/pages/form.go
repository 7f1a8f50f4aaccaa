package pages

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// choice is an option of a select, or one of several checkboxes.
type choice struct {
	Value  string
	Chosen bool
}

func choices[S ~string](values []S, chosen ...string) []choice {
	list := make([]choice, len(values))
	for i, value := range values {
		list[i] = choice{string(value), slices.Contains(chosen, string(value))}
	}
	return list
}

// decimal is a number of the form or the query; nil if it is empty.
func (v *visit) decimal(name string) (*float64, error) {
	if v.field(name) == "" {
		return nil, nil
	}
	n, err := parseDecimal(name, v.field(name))
	return &n, err
}

func parseDecimal(name, text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, notANumber(name, text)
	}
	return n, nil
}

// mostText bounds an upload that is read whole.
const mostText = 16 << 20

func (v *visit) uploadedText(name string) (string, error) {
	file, err := v.upload(name)
	switch {
	case err != nil:
		return "", err
	case file == nil:
		return "", job.Errorf(job.InvalidArgument, "no file was given").WithHint("Choose one.")
	case file.Size > mostText:
		return "", job.Errorf(job.TooLarge, "the file is over %d MB", mostText>>20).WithHint("Split it into several.")
	}
	text, err := io.ReadAll(file.Body)
	return string(text), err
}

// with is the address of this page with one value of its query replaced.
func (v *visit) with(name, value string) string {
	query := v.r.URL.Query()
	query.Set(name, value)
	return v.r.URL.Path + "?" + query.Encode()
}

// pager links to the rest of a list.
type pager struct{ First, Next string }

func (v *visit) pager(nextCursor string) (p pager) {
	if v.field("cursor") != "" {
		p.First = v.with("cursor", "")
	}
	if nextCursor != "" {
		p.Next = v.with("cursor", nextCursor)
	}
	return p
}

// pairs reads a field of lines such as "Stelle = title". The example is for the hint.
func (v *visit) pairs(name, example string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, line := range v.items(name, "\n") {
		at := strings.LastIndex(line, "=")
		if at < 1 {
			return nil, job.Errorf(job.InvalidArgument, "the line %q has no equals sign", words.Clip(line, 60)).
				WithHint("Write one on each line, such as %s.", example)
		}
		pairs[strings.TrimSpace(line[:at])] = strings.TrimSpace(line[at+1:])
	}
	return pairs, nil
}
