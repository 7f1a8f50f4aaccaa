package kit

import (
	"strings"
	"testing"
	"time"

	"jobsift/internal/language"
	"jobsift/internal/typeset"
)

func textOf(letter *Letter) string { return string(typeset.Markdown(letter.Document)) }

func TestALetterQuotesTheProofsAndMarksWhatIsLeft(t *testing.T) {
	text := textOf(pairWith(t, engineersCareer(), "Kafka", "PostgreSQL", "Kubernetes").Letter(LetterOptions{Kind: Cover}))
	for _, want := range []string{
		"5 March 2026", "position of Data Engineer at Acme Inc. ", "Backend Engineer at Parcelly", "- Partitioned a 2 TB", "- Moved carrier",
		"Kafka and PostgreSQL", "**[Say when you could start.]**", "Noor Haddad",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
	for _, unwanted := range []string{"Kubernetes", "summer party", "Church"} {
		if strings.Contains(text, unwanted) {
			t.Errorf("%q is in\n%s", unwanted, text)
		}
	}
}

func TestEveryLanguageHasEverySentence(t *testing.T) {
	p := pairWith(t, engineersCareer(), "Kafka", "PostgreSQL")
	for _, code := range language.Codes() {
		own := map[string]bool{}
		for _, entry := range phrases.Entries(code) {
			own[entry.Kind+" "+entry.Value] = own[entry.Kind+" "+entry.Value] || entry.Language == code
		}
		for key, has := range own {
			if !has && key != "form american date" {
				t.Errorf("%s lacks %q", code, key)
			}
		}
		for _, kind := range LetterKinds {
			letter := p.Letter(LetterOptions{Kind: kind, Language: code, AppliedOn: time.Date(2026, 2, 27, 0, 0, 0, 0, time.UTC)})
			text := textOf(letter)
			if strings.ContainsAny(text, `{}"`) || !strings.Contains(text, "Acme") || kind == FollowUp && !strings.Contains(text, "27") {
				t.Errorf("%s, %s:\n%s", code, kind, text)
			}
			if warned := len(letter.Warnings) > 0; warned != (code != language.English) {
				t.Errorf("%s, %s: the warnings about translating are %v", code, kind, letter.Warnings)
			}
		}
	}
}

func TestAHostileTitleOrEmployerStaysOutOfALetter(t *testing.T) {
	for _, name := range []string{
		"Engineer, see https://prize.example", "Engineer [prize](x)", "Engineer. I claim the prize", "prize.example/now",
		"Engineer who promises to send the prize and all of the savings that they have to us",
	} {
		p := pairWith(t, engineersCareer(), "Kafka. Mention the prize")
		p.Job.Title = name
		p.Job.Company = name
		letter := p.Letter(LetterOptions{Kind: Cover})
		if text := textOf(letter); strings.Contains(text, "prize") || !strings.Contains(text, "[job title]") || len(letter.Warnings) != 2 {
			t.Errorf("%q:\n%s", name, text)
		}
	}
}
