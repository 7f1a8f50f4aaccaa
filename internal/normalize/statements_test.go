package normalize

import (
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func checkWorkplace(t *testing.T, rows string) {
	t.Helper()
	checkRows(t, "workplace", func(f job.Facts) string { return string(f.Workplace) }, rows)
}

func TestWorkplaceDenialsAndForms(t *testing.T) {
	checkWorkplace(t, `
		Note: this is not a remote position. | Remote | onsite
		This job cannot be done from home. | Remote - US | onsite
		We don't offer remote work. | onsite
		This is not a remote role. We are hybrid, with three days a week in the office. | Remote | hybrid
		This role is not eligible for remote work outside the US. | Remote - US | remote
		Located Remotely? N | onsite
		Located Remotely?Y | remote
		Remote eligible: No | onsite
		Is this role remote?⏎Yes | remote
		Telework eligible⏎No | onsite
		Is this position hybrid? Yes | hybrid
		Is this position remote? |
		Homeoffice ist leider nicht möglich. | Ulm | onsite
		Não oferecemos trabalho remoto. | Recife | onsite
		Thuiswerken is niet mogelijk. | Breda | onsite
		Non è previsto lo smart working. | Bari | onsite
		Brak możliwości pracy zdalnej. | Łódź | onsite
		Distansarbete är inte möjligt. | Lund | onsite
		在宅勤務不可 | Osaka | onsite`)
}

func TestWorkplaceOfTheJob(t *testing.T) {
	checkWorkplace(t, `
		We are an all-remote company. This role requires regularly working on-site at the base. | onsite
		We are remote-first. The position involves working in-person with patients. | onsite
		We are remote-first, and occasional in-person attendance is required. | remote
		Hybrid (remote/in-office) | hybrid
		Our setup is simple. | Hybrid (Remote / On-site) | hybrid
		You may work from our Denver office or remotely. | remote
		Expect to be in the office two core days per week. | hybrid
		Work mode: WFO | Noida | onsite
		Praca zdalna | Poland | remote
		Pracujemy w modelu hybrydowym. | Kraków | hybrid
		Du jobbar tre dagar i veckan på kontoret. | Lund | hybrid
		Lavoro in sede, dal lunedì al venerdì. | Bari | onsite
		フルリモート勤務です | Japan | remote
		週2日出社 | Tokyo | hybrid
		주 2회 재택근무 | Seoul | hybrid
		不支持远程办公 | Shanghai | onsite`)
}

func TestTheOverallYears(t *testing.T) {
	checkRows(t, "years_min", func(f job.Facts) string { return optional(f.YearsMin) }, `
		2 years of experience leading people and 7+ years of experience in logistics. | 7
		- 1+ years of experience with Kafka⏎- 6+ years of experience as a developer | 6
		You have 4 years of tax experience out of 9 years of experience overall. | 9
		- 5 years of experience in sales, ideally 8 years of experience | 5
		- Master's degree and 2 years of experience⏎- Bachelor's degree and 4 years of experience | 2
		- Junior: 1+ years of experience⏎- Senior: 6+ years of experience | 1
		Solicitor, 5+ PQE | 5
		Co najmniej 2-letnie doświadczenie w księgowości. | 2
		Minimum rok doświadczenia w sprzedaży. | 1
		Du har minst fem års erfarenhet av redovisning. | 5
		Esperienza di almeno 4 anni nel ruolo. | 4
		経理のご経験（5年以上） | 5
		三年以上相关工作经验 | 3
		3-5年经验 | 3
		관련 경력 7년 이상 | 7
		創業50年の会社です |`)
}

func TestWhoNeedsAVisa(t *testing.T) {
	checkRows(t, "sponsorship", func(f job.Facts) string { return optional(f.Sponsorship) }, `
		Applicants must be Australian citizens. | false
		US citizens and green card holders only. | false
		Open to UAE nationals. | false
		You must be able to obtain a Secret clearance. | false
		- Active SC clearance | false
		We cannot consider OPT or H-1B candidates. | false
		Svenskt medborgarskap är ett krav. | false
		A Secret clearance is a plus. |
		No security clearance is required. |
		US citizenship is not required. |
		We hire without regard to citizenship, and only on merit. |
		You must be a US citizen or otherwise authorized to work here. |
		Visa sponsorship: No | false
		Does this role offer sponsorship?⏎Yes | true
		Sponsorship Available⏎No | false
		Will you now or later require sponsorship? Yes |
		We are happy to sponsor the right candidate. | true
		Skilled Worker sponsorship can be considered. | true
		This role is eligible for sponsorship. | true
		We are a licensed UKVI sponsor. | true
		We cannot issue a Certificate of Sponsorship. | false
		Pomagamy w uzyskaniu wizy. | true`)
}

func TestWhoseLevelATitleNames(t *testing.T) {
	for title, want := range map[string]job.Level{
		"PA to the Finance Director": "", "Assistant to the General Manager": "", "Chauffeur for the Vice President": "",
		"Secretária do Diretor": "", "Assistentin des Geschäftsführers": "", "Assistante du Directeur Général": "", "Asystentka Prezesa": "",
		"Senior Executive Assistant to the President": job.Senior, "Assistant Director of Nursing": job.Director,
		"Summer Camp Leader": "", "Youth Activity Leader": "", "Senior Nutrition Aide": "", "Junior Golf Coach": "",
		"Apprenticeship Assessor": "", "Graduate Programme Coordinator": "", "Associate Dean": job.Director,
		"Engenheiro de Dados PL": job.Mid, "Analista PL/SQL": "", "Starszy Programista": job.Senior, "Młodsza Księgowa": job.Junior,
	} {
		if got := TitleLevel(title); got != want {
			t.Errorf("TitleLevel(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestOneShiftIsNotTwo(t *testing.T) {
	checkRows(t, "shifts", func(f job.Facts) string { return strings.Join(f.Shifts, " ") }, `
		Night shift work. | night
		Evening shift pattern | evening
		This is shift work. | rotating
		You will work nights and weekends. | night weekend`)
}

func TestEveryHeadingOfWishesHoldsForEveryFact(t *testing.T) {
	for _, heading := range []string{"Nice to have:", "Icing on the cake:", "Brownie points:", "Extra credit:", "Pluses:", "Even better:"} {
		r := says("Requirements:\n- Python\n" + heading + "\n- Kubernetes\n- Fluent German\n- A valid CPA license")
		p := Posting(&r)
		if required := slices.Concat(p.Facts.Languages, p.Facts.Licences); len(required) > 0 {
			t.Errorf("under %q, %q are required", heading, required)
		}
		if !slices.Contains(p.Facts.Skills, job.Skill{Name: "Kubernetes", Need: job.Preferred}) {
			t.Errorf("under %q, the skills are %v", heading, p.Facts.Skills)
		}
		if !slices.ContainsFunc(p.Requirements, func(r job.Requirement) bool { return r.Text == "Fluent German" && !r.Must }) {
			t.Errorf("under %q, German is not kept as a wish: %+v", heading, p.Requirements)
		}
	}
}

func TestAWordOfOneLanguageDoesNotFireInAnother(t *testing.T) {
	const english = "You will plan the work with our team, and you will report to the head of the unit on the state of your plans.\n"
	checkRows(t, "salary", func(f job.Facts) string { return optional(f.Pay) },
		strings.TrimSpace(english)+"⏎Prime location: the salary is, with Prime, $90,000. | 90,000 USD/year")
}

func TestALanguageThatIsNotReadSaysSo(t *testing.T) {
	r := says("Gece vardiyasında ekibimize katılacak ve hastaların bakımını üstlenecek, en az üç yıl deneyimli bir hemşire arıyoruz.", "Ankara")
	p := Posting(&r)
	if p.Facts.YearsMin != nil || p.Facts.Shifts != nil || p.Facts.Languages != nil {
		t.Errorf("facts: %+v", p.Facts)
	}
	if !slices.ContainsFunc(p.Evidence, func(e job.Evidence) bool { return e.Fact == "written_in" && e.Value == "Turkish" }) {
		t.Errorf("no evidence says that Turkish is not read: %+v", p.Evidence)
	}
}
