package requirement

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

// summary writes a requirement's asks by their labels. A wish is in brackets, and a count follows its options.
func summary(r job.Requirement) string {
	var asks []string
	for _, ask := range r.Asks {
		label := ask.Label()
		if ask.Count > 1 {
			label += fmt.Sprintf(" x%d", ask.Count)
		}
		if ask.Wish || !r.Must {
			label = "[" + label + "]"
		}
		asks = append(asks, label)
	}
	return strings.Join(asks, "; ")
}

func summaries(title, description string) (all []string) {
	for _, r := range Read(title, description) {
		all = append(all, summary(r))
	}
	return all
}

func TestALineBecomesItsAsks(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"Go":                                  "Go",
		"Strong Python and PostgreSQL skills": "Python; PostgreSQL",
		"One or more of Node.js, Java, Ruby or Go":            "Node.js or Java or Ruby or Go",
		"At least two of Kafka, Spark and Airflow":            "Kafka or Spark or Airflow x2",
		"Experience with tools such as Terraform and Ansible": "Terraform or Ansible",
		"5+ years of Python":                                  "5+ years of Python",
		"3-5 years of experience":                             "3+ years of experience",
		"Python: 2 years":                                     "2+ years of Python",
		"0-2 years of Python":                                 "no experience",
		"18 months of Python":                                 "1.5+ years of Python",
		"SQL required, Python a plus":                         "SQL; [Python]",
		"Experience with SQL, ideally PostgreSQL":             "SQL; [PostgreSQL]",
		"Kubernetes experience is a plus":                     "[Kubernetes]",
		"Bachelor's degree in History or Geography":           "bachelor degree in History or Geography",
		"Bachelor's or Master's degree":                       "bachelor degree",
		"BSN":                                                 "bachelor degree in nursing",
		"Active California RN license":                        "RN in California",
		"Current RN or LPN license":                           "RN or LPN",
		"Fluent German":                                       "German",
		"Experience with harpsichord regilding":               "harpsichord regilding",
		"Passionate, curious and a team player":               "",
		"Excellent written and verbal communication":          "",
		"Must be authorized to work in the US":                "",
		"Able to lift 50 pounds":                              "",
		"Must be 18 years or older":                           "",
		"No previous experience required":                     "",
		"We offer a salary of $90,000 per year":               "",
	} {
		if got := strings.Join(summaries("Clerk", "Requirements:\n- "+line), " / "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestEveryLanguageAsksForYearsAndWelcomesATool(t *testing.T) {
	t.Parallel()
	for code, description := range map[string]string{
		"en": "Requirements:\n- At least 3 years of experience with Python\n- Knowledge of Kafka is a plus\n- A proactive team player",
		"pt": "Requisitos:\n- Mínimo de 3 anos de experiência com Python\n- Conhecimento em Kafka será um diferencial\n- Ser proativo",
		"es": "Requisitos:\n- Al menos 3 años de experiencia con Python\n- Se valorará el conocimiento de Kafka\n- Persona proactiva",
		"de": "Dein Profil:\n- Mindestens 3 Jahre Erfahrung mit Python\n- Kenntnisse in Kafka sind von Vorteil\n- Du bist zuverlässig",
		"fr": "Profil recherché :\n- Vous avez 3 ans d'expérience avec Python\n- La connaissance de Kafka est un plus\n- Vous êtes rigoureux",
		"nl": "Functie-eisen:\n- Je hebt minimaal 3 jaar ervaring met Python\n- Kennis van Kafka is een pré\n- Je bent flexibel",
		"it": "Requisiti:\n- Almeno 3 anni di esperienza con Python\n- Gradita la conoscenza di Kafka\n- Precisione e puntualità",
		"pl": "Wymagania:\n- Minimum 3 lata doświadczenia w Python\n- Mile widziana znajomość Kafka\n- Samodzielność i dokładność",
		"sv": "Kvalifikationer:\n- Du har minst 3 års erfarenhet av Python\n- Kunskap om Kafka är meriterande\n- Du är noggrann",
	} {
		if got := summaries("Developer", description); !slices.Equal(got, []string{"3+ years of Python", "[Kafka]"}) {
			t.Errorf("%s: %q", code, got)
		}
	}
}

func TestRequirementsAreFoundInProseAndUnderAnyHeading(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		description string
		want        []string
	}{
		"prose": {
			"We have been baking for 30 years and our experience shows. You must have two years of experience with Excel. We offer free bread.",
			[]string{"2+ years of Excel"},
		},
		"a heading of the employer's own": {
			"Your superpowers\n- Experience with Kafka\n- Knowledge of Redis\n- Terraform\n\nBenefits\n- Free Kubernetes training",
			[]string{"Kafka", "Redis", "Terraform"},
		},
		"a list that lost its line breaks": {"Requirements\nExperience with JavaScript (daily)Strong SQL skillsKnowledge of Redis", []string{"JavaScript", "SQL", "Redis"}},
		"duties are none":                  {"Responsibilities\n- Run Kafka\n- Tune Redis\n- Write Terraform", nil},
		"a list of wishes":                 {"Requirements\n- Kafka\n\nNice to have\n- Redis", []string{"Kafka", "[Redis]"}},
		"a choice laid out as a list":      {"Requirements\nExperience with one of these:\n- Kafka\n- RabbitMQ", []string{"Kafka or RabbitMQ"}},
		"a colleague's licence":            {"Requirements\n- Work under the supervision of an RN", nil},
	} {
		got := slices.DeleteFunc(summaries("Clerk", c.description), func(s string) bool { return s == "supervision" })
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWhatTheTitleNamesOrAnExpertKnowsIsCore(t *testing.T) {
	t.Parallel()
	found := Read("Rust Developer", "Requirements:\n- Expert in Kafka\n- Git\n- Jira\n- Familiarity with Redis\n- Rust")
	var core []string
	for _, r := range found {
		if r.Core() {
			core = append(core, r.Text)
		}
	}
	if !slices.Equal(core, []string{"Expert in Kafka", "Rust"}) || found[3].Weight >= 1 {
		t.Errorf("core %q of %+v", core, found)
	}
	if got := summaries("Rust Developer", ""); !slices.Equal(got, []string{"Rust"}) {
		t.Errorf("a title alone gives %q", got)
	}
}

func TestWhatIsTypedIsAlwaysARequirement(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"kafka": "Kafka", "go or java": "Go or Java", "3 years of Python": "3+ years of Python", "rn": "RN", "bachelor": "bachelor degree",
		"Massachusetts RN license": "RN in Massachusetts", "ward rounds": "ward rounds", "experience": "experience",
	} {
		if got := summary(Typed("Nurse", text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"Requirements:\n- (Go) or, and: 5+ years (preferred)", "Requirements\n- RN license in\n- one of\n- ( ) / :", "要求\n- 三年"} {
		f.Add("Nurse / RN", seed)
	}
	f.Fuzz(func(t *testing.T, title, description string) {
		for _, r := range append(Read(title, description), Typed(title, description)) {
			if len(r.Asks) == 0 || r.Weight <= 0 {
				t.Errorf("%+v", r)
			}
		}
	})
}
