// Package labels embeds the sample: invented postings, a profile with its grades and resume, and resumes with a job to screen them for.
package labels

import "embed"

// FS holds the sample, laid out as an evaluation set. README.md describes its files.
//
//go:embed *.jsonl closed.txt qrels.tsv profiles resumes job.md resume.md
var FS embed.FS
