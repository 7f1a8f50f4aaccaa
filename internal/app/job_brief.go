package app

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"jobsift/internal/document"
	"jobsift/internal/message"
	"jobsift/internal/words"
)

// What a brief reply keeps of jobs.
const (
	descriptionPage = 8000
	latestEvents    = 10
	// jobsInReply is how many of a batch share one reply, and leastExcerpt the fewest bytes of text that each gets.
	jobsInReply  = 4
	leastExcerpt = 700
	// In a batch, these lists are cut.
	batchSkills, batchPlaces, batchLinks = 10, 3, 1
)

// fit cuts the jobs to what their reader can take.
func (out *DetailsOutput) fit(ctx context.Context, in DetailsInput) {
	first := &out.Jobs[0]
	first.Description = strings.ToValidUTF8(first.Description[min(in.Offset, len(first.Description)):], "")
	if !CallerOf(ctx).Brief {
		return
	}
	for i := range out.Jobs {
		d := &out.Jobs[i]
		d.Evidence = nil // it quotes the description
		d.History = d.History[max(0, len(d.History)-latestEvents):]
		if len(in.JobIDs) == 1 {
			d.cutToPage(in.Offset)
		} else if d.cutToShare(ReplyBytes / min(len(out.Jobs), jobsInReply)) {
			out.Hint = message.New("Long postings are cut to their requirements and duties. Ask for one id to get all of it.")
		}
	}
	out.Jobs = out.Jobs[:max(len(CutToReply(ctx, out.Jobs)), min(len(out.Jobs), jobsInReply))]
}

func (d *Details) cutToPage(offset int) {
	if len(d.Description) > descriptionPage {
		d.Description = strings.ToValidUTF8(d.Description[:descriptionPage], "")
		d.Truncated = true
		d.NextOffset = offset + len(d.Description)
	}
}

// cutToShare brings a job near a number of bytes, and reports whether it had to.
func (d *Details) cutToShare(bytes int) bool {
	size := func() int {
		encoded, _ := json.Marshal(d) // it is only texts and numbers
		return len(encoded)
	}
	if size() <= bytes {
		return false
	}
	description := d.Description
	d.Description = ""
	d.Truncated = true
	d.History = nil
	d.Links = d.Links[:min(len(d.Links), batchLinks)]
	d.Facts.Skills = d.Facts.Skills[:min(len(d.Facts.Skills), batchSkills)]
	d.Facts.Places = d.Facts.Places[:min(len(d.Facts.Places), batchPlaces)]
	d.Description = requirementsAndDuties(description, max(leastExcerpt, bytes-size()))
	return true
}

// requirementsAndDuties gives a description if it fits, and else the lines that tell most of the work.
func requirementsAndDuties(description string, bytes int) string {
	const longestLine = 160
	if len(description) <= bytes {
		return description
	}
	outline := document.ReadPosting(description)
	linesOf := func(heading string, section document.Section) string {
		text := ""
		for _, line := range outline.Lines {
			if line.Section == section && !line.IsHeading {
				text += "- " + words.Clip(line.Text, longestLine) + "\n"
			}
		}
		if text == "" {
			return ""
		}
		return heading + "\n" + text
	}
	duties := linesOf("Duties:", document.Duties)
	asked := linesOf("Requirements:", document.Required) + linesOf("Nice to have:", document.Preferred)
	asked = words.Clip(asked, max(bytes*2/3, bytes-len(duties)))
	return words.Clip(cmp.Or(strings.TrimSpace(asked+"\n"+duties), description), bytes)
}
