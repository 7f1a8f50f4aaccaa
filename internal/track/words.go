package track

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/language"
	"jobsift/internal/words"
)

var vocabulary = language.NewTopic("applications")

// anyLanguage has the words of every language, since a header or a status is too short to tell its own.
func anyLanguage() *language.Book { return vocabulary.In(language.Any) }

// notAnApplication is the status of a row that a person decided against, such as "Skip" or "Do not apply".
const notAnApplication job.ApplicationStage = "ignored"

// readStatus reads a stage as people write it, such as "2nd interview scheduled" or "Rejected after phone screen".
// Of several stages the furthest stands. It gives "" where none is named, or a denial makes the meaning doubtful.
func readStatus(text string) job.ApplicationStage {
	// A date or a round's number after the status says nothing of the stage.
	text = strings.TrimRight(strings.ReplaceAll(words.Clip(text, 200), "_", " "), "0123456789-/.(): ")
	if value, ok := anyLanguage().Value("status", strings.Join(words.Split(text), " ")); ok {
		return job.ApplicationStage(value)
	}
	var furthest job.ApplicationStage
	sentence := anyLanguage().Read(text)
	sentence.Hits = slices.DeleteFunc(sentence.Hits, func(h language.Hit) bool { return h.Kind != "stage" && h.Kind != "denial" })
	for _, hit := range sentence.Longest() {
		stage := job.ApplicationStage(hit.Value)
		switch {
		case hit.Kind == "denial":
			return ""
		case furthest == "" || Before(furthest, stage):
			furthest = stage
		}
	}
	return furthest
}

// ParseStage reads a stage that a person typed: one of job.ApplicationStages, or their own words for it.
func ParseStage(text string) (job.ApplicationStage, error) {
	stage := readStatus(text)
	if stage != "" && stage != notAnApplication {
		return stage, nil
	}
	err := job.Errorf(job.InvalidArgument, "%q is not a stage", words.Clip(text, 60))
	if meant := misspelledStage(text); meant != "" {
		return "", err.WithHint("Did you mean %q?", meant)
	}
	return "", err.WithHint("The stages are %s.", StageNames())
}

// misspelledStage gives the stage that one word is a slip of the finger away from. A phrase gets no guess, nor a word
// with a prefix: the nearest to "no apply" and to "unapplied" is their opposite.
func misspelledStage(text string) job.ApplicationStage {
	word := words.Key(words.Clip(text, 40))
	nearest := words.Nearest(word, job.ApplicationStages)
	if word == "" || strings.Contains(word, " ") || word[0] != nearest[0] || words.Distance(word, string(nearest)) > 2 {
		return ""
	}
	return nearest
}

// StageNames lists the stages, for help and hints.
func StageNames() string {
	names := make([]string, len(job.ApplicationStages))
	for i, stage := range job.ApplicationStages {
		names[i] = string(stage)
	}
	return strings.Join(names, ", ")
}
