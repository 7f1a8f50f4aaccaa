package rerank

import (
	"fmt"
	"slices"
	"strings"

	"jobsift/internal/rank"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

// judgement is what a model writes of one job.
type judgement struct {
	ID       string       `json:"id"`
	Score    float64      `json:"score"`
	Reasons  []rank.Point `json:"reasons,omitempty"`
	Concerns []rank.Point `json:"concerns,omitempty"`
}

const (
	mostPoints = 4
	pointBytes = 240
)

func (j judgement) checkScore() error {
	if j.Score < 0 || j.Score > 100 {
		return fmt.Errorf("the score of %s is %g, not from 0 to 100", words.Clip(j.ID, 40), j.Score)
	}
	return nil
}

// verdict keeps the points that the posting bears out. The model has read untrusted text, so its own words are cleaned like a posting's.
func (j judgement) verdict(posting string) rank.ModelVerdict {
	v := rank.ModelVerdict{Score: j.Score}
	posting = words.Key(posting)
	checked := func(points []rank.Point) []rank.Point {
		kept := []rank.Point{}
		for _, p := range points {
			if !quotes(posting, p.Quote) {
				v.Unverified++
				continue
			}
			p.Text, _ = sanitize.Line("model", p.Text, pointBytes)
			p.Quote, _ = sanitize.Line("model", strings.Trim(p.Quote, `"“” `), pointBytes)
			if p.Text != "" && len(kept) < mostPoints {
				kept = append(kept, p)
			}
		}
		return kept
	}
	reasons := checked(j.Reasons)
	concerns := checked(j.Concerns)
	v.Reasons, v.Concerns = reasons, concerns
	return v
}

// quotes reports whether a quote stands in a posting's words.Key. Case and punctuation are forgiven, and an ellipsis may skip words.
func quotes(posting, quote string) bool {
	for part := range strings.SplitSeq(strings.ReplaceAll(quote, "...", "…"), "…") {
		key := words.Key(part)
		if !slices.ContainsFunc([]rune(key), unspaced) && key != "" {
			key = " " + key + " "
		}
		at := strings.Index(" "+posting+" ", key)
		if at < 0 {
			return false
		}
		posting = posting[min(max(at+len(key)-2, 0), len(posting)):]
	}
	return true
}

// unspaced reports whether r may be of a script that puts no spaces between words, from Thai upwards.
func unspaced(r rune) bool { return r >= 0x0E00 }
