package normalize

import (
	"testing"

	"jobsift/internal/job"
)

func TestMoreWaysToStatePay(t *testing.T) {
	checkPay(t, `
		Grade 3 SCP 5-6 £24,790 - £25,183 pro rata, term time only | Newport | 24,790–25,183 GBP/year
		AUD 95,000 + 11.5% super | Perth, Australia | 95,000 AUD/year
		AED 8000 per month plus accommodation and flights home | Dubai | 8,000 AED/month
		Lön: 35 000 kr/mån | Umeå | 35,000 SEK/month
		Løn: 38.000 - 42.000 kr. pr. måned | Aarhus | 38,000–42,000 DKK/month
		Årslønn: NOK 650 000 - 750 000 | Bergen, Norway | 650,000–750,000 NOK/year
		Maaş: 45.000 - 55.000 TL net (aylık) | Izmir | 45,000–55,000 TRY/month
		Μισθός: 1.200 - 1.500 € μικτά το μήνα | Athens, Greece | 1,200–1,500 EUR/month
		Plaća: 1.400 - 1.800 EUR bruto mjesečno | Zagreb | 1,400–1,800 EUR/month
		Atlyginimas: 2000 - 2600 €/mėn. | Vilnius | 2,000–2,600 EUR/month
		Mzda: od 1 400 EUR/mesiac | Bratislava | from 1,400 EUR/month
		Salaris tot € 5.500 bruto per maand | Utrecht | up to 5,500 EUR/month
		Gehalt bis zu 75.000 € p.a. | Berlin | up to 75,000 EUR/year
		Wynagrodzenie do 15 000 zł brutto miesięcznie | Warszawa | up to 15,000 PLN/month
		Retribuzione a partire da 1.600 € al mese | Roma | from 1,600 EUR/month
		Salario: hasta 40.000€ brutos/año | Madrid | up to 40,000 EUR/year
		Für diese Position gilt ein KV-Mindestgehalt von EUR 42.000 brutto/Jahr. | Linz | from 42,000 EUR/year
		The collective agreement minimum is EUR 3,400 gross per month, with willingness to overpay. | Vienna, Austria | from 3,400 EUR/month
		We are legally required to state a minimum gross salary of €52,000. | Vienna, Austria | from 52,000 EUR/year
		Salary: no less than $66,000 per year. | from 66,000 USD/year
		Salary: over £50,000 | Leeds | from 50,000 GBP/year
		Salário: Até R$ 3.000,00 | Recife | up to 3,000 BRL/month
		Salary: Low $50,000 / Mid $62,000 / High $74,000 | 50,000–74,000 USD/year
		Salary range (min/mid/max): $55,000 / $68,000 / $81,000 | 55,000–81,000 USD/year
		Pay Range Minimum $19.00 Pay Range Maximum $27.00 hourly | 19–27 USD/hour
		Band 6: £37,338 to £44,962 a year pro rata | Leeds | 37,338–44,962 GBP/year
		Salary: M1 (£31,650) - UPS3 (£49,084) | Leeds | 31,650–49,084 GBP/year
		Salary: HEW 6.1 $88,000 to HEW 6.4 $95,000 plus 17% super | Sydney | 88,000–95,000 AUD/year
		The pay starts at $20.00 per hour and tops out at $26.50 per hour. | 20–26.50 USD/hour
		Salary: between $70,000 (entry) and $90,000 (experienced) per year. | 70,000–90,000 USD/year
		The base pay for this position ranges from $33.65/hr in our lowest geographic market up to $120,000/year in our highest geographic market. | up to 120,000 USD/year
		You will care for the people of the ward with our team, and you will report to the nurse.⏎Salario: Starting at euros33.943 | Cork | from 33,943 EUR/year
		Earn $150 per shift |
		Pay: $25 - $40 per lesson |
		Compensation: $300 - $500 per load |
		Pay: $80-$120 each cleaning |
		Pay: $20.00 - $35.00 per point |
		Pay: $1,200 per credit hour |
		Competitive pay and a 401(k) match of up to $6,000 a year. |
		Competitive pay, plus $5,000 a year for conferences. |
		Great pay! We also give $10,000 per year for fertility care. |
		Competitive salary and $3,600 a year HSA contribution. |
		Excellent pay and up to $25,000 in student debt relief. |
		Get paid daily! Pay: $15 - $17 | 15–17 USD/hour
		Weekly pay every Friday: $22 - $25 | 22–25 USD/hour
		Monthly pay cycle. Salary £28,000 - £30,000 | Leeds | 28,000–30,000 GBP/year
		年収 400万円 ～ 650万円 | Tokyo | 4,000,000–6,500,000 JPY/year
		【月給】28万円～45万円＋賞与年2回 | Tokyo | 280,000–450,000 JPY/month
		月薪1.5-2万 | Shanghai | 15,000–20,000 CNY/month
		薪资 8000-12000元/月 | Wuhan | 8,000–12,000 CNY/month
		연봉 3,500~4,500만원 | Seoul | 35,000,000–45,000,000 KRW/year
		시급 10,030원 | Seoul | 10,030 KRW/hour
		Salary: JPY 6M - 9M | Tokyo | 6,000,000–9,000,000 JPY/year
		Salary: AED 12,000 - 15,000 per month | Dubai | 12,000–15,000 AED/month
		Salary: R25 000 - R30 000 per month | Durban | 25,000–30,000 ZAR/month
		เงินเดือน 30,000 - 45,000 บาท | Bangkok | 30,000–45,000 THB/month
		Sueldo: S/ 3,500 mensuales | Lima, Peru | 3,500 PEN/month
		Sueldo: 1,500 soles | Lima, Peru | 1,500 PEN/month
		Salario: Gs. 3.500.000 mensuales para el puesto | Asunción, Paraguay | 3,500,000 PYG/month
		Salaire : Mensuel de 1900.00 Euros à 2200.00 Euros sur 12 mois | Lyon | 1,900–2,200 EUR/month
		Salariu: 5.000 RON net | Iasi | 5,000 RON/month`)
}

func TestMoreWaysToStateTheWorkplace(t *testing.T) {
	checkWorkplace(t, `
		Remote work is not an option for this role. | Remote | onsite
		We are remote-first. This role, however, requires 3 days a week in our Toronto office. | Remote | hybrid
		Work from office. | onsite
		This is an in-person role at our Tampa clinic. | Remote | onsite
		WFH is not available. | onsite
		This position is not eligible for telework. | onsite
		This is NOT a remote job. | Remote | onsite
		Sorry, no remote candidates. | onsite
		The role is not remote-eligible. | Remote | onsite
		Work from home: No | onsite
		Remote: No | Remote | onsite
		Remote Job: No | onsite
		Virtual/Remote: No | onsite
		Remote? Yes | remote
		Work Remotely⏎- No | onsite
		Telework Eligible: No | onsite
		Candidates can be based in our London office or fully remote within the UK. | London | remote
		This role can be done remotely or from our NYC office. | remote
		Choose to work remotely, hybrid or in the office. | remote
		Join us in Austin, or work from home anywhere in Texas. | remote
		You'll spend Tuesdays and Thursdays in the office. | hybrid
		In office three fixed days weekly. | hybrid
		We expect four in-office days per week. | hybrid
		You'll be on site 3 out of 5 days. | hybrid
		You come to the office a minimum of two (2) days per week. | hybrid
		60% office, 40% home. | hybrid
		Work from office, 6 days a week. | Pune | onsite
		5 days WFO | Pune | onsite
		Le poste est en présentiel, sans télétravail. | Lyon | onsite
		Télétravail non autorisé | Lyon | onsite
		Poste 100% télétravail | France | remote
		No hay opción de trabajo remoto. | Madrid | onsite
		Trabajo 100% en remoto | Spain | remote
		Diese Stelle ist nicht remote. | Berlin | onsite
		Kein Home-Office. | Berlin | onsite
		Remote-Arbeit ist bei dieser Stelle ausgeschlossen. | Berlin | onsite
		Je werkt volledig op afstand. | Netherlands | remote
		Praca w 100% zdalna. | Poland | remote
		Praca stacjonarna w biurze. | Łódź | onsite
		Arbetet sker på plats i Malmö. | Malmö | onsite
		Vi erbjuder hybridarbete. | Malmö | hybrid
		Posizione full remote. | Italy | remote
		Vaga 100% presencial, não é home office. | Recife | onsite
		Stillingen er fuldt remote. | Denmark | remote
		Удалённая работа | Moscow, Russia | remote`)
}

func TestMoreWaysToStateYears(t *testing.T) {
	checkRows(t, "years_min", func(f job.Facts) string { return optional(f.YearsMin) }, `
		Must have 5 years supporting executives. | 5
		New grads welcome. | 0
		10+ years overall, including 3+ years in management. | 10
		Two years in a lead role and seven years of total experience. | 7
		Minimum of 2 years of Salesforce experience with 6+ years of overall IT experience. | 6
		Requires 4 years of ICU experience as part of 12 years in nursing. | 12
		NQ-2 PQE | 0
		1) 5 years of experience in payroll | 5
		1、三年以上工作经验 | 3
		1-2 years of experience with children (ages 6 weeks to 12 years) | 1
		Our founder⏎- 10+ years as a CTO⏎Requirements⏎- 4+ years of experience in video | 4
		3+ years' PQE | 3
		PQE: 4-6 years | 4
		Doświadczenie min. 5 lat | 5
		Minst 3 års erfarenhet | 3
		Almeno 2 anni di esperienza | 2
		Mindst 3 års erfaring | 3
		Опыт работы от 3 лет | 3
		실무 경력 3~5년 | 3
		5年以上工作经验 | 5
		営業経験2年以上の方 | 2
		Experience: 3-5 Yrs | 3`)
}

func TestMoreWaysToStateSponsorship(t *testing.T) {
	checkRows(t, "sponsorship", func(f job.Facts) string { return optional(f.Sponsorship) }, `
		We can sponsor. | true
		Sponsorship provided. | true
		We will sponsor H-1B transfers. | true
		We are an A-rated sponsor and issue CoS. | true
		482 visa sponsorship on offer. | true
		Overseas applicants are welcome, we sponsor. | true
		Relocation and visa are taken care of. | true
		Sponsorship can be arranged. | true
		USC or GC only. | false
		Only US Citizens. | false
		GC/USC only | false
		Must be a U.S. person under ITAR. | false
		Requires an active Public Trust or Secret clearance. | false
		Clearance: TS/SCI | false
		Candidates must have permanent work authorization. | false
		Australian citizenship or permanent residency is essential. | false
		This role is only open to Malaysians. | false
		Sole UK nationals only due to DV. | false
		H1B not accepted. | false
		STEM OPT is not supported. | false
		Sponsorship available? N | false
		Visa Sponsorship Available: No | false
		Is visa sponsorship offered?⏎Not available | false
		Work visa sponsor? Yes | true
		We are not able to take on visa holders. | false`)
}

func TestMoreTitlesAndTheirLevels(t *testing.T) {
	for title, want := range map[string]job.Level{
		"Senior Center Cook": "", "Senior Companion": "", "Senior Care Aide": "",
		"Senior Lunch Server": "", "Intern Coordinator": "", "Internships Manager": "",
		"Director of Internships": "director", "Manager, Apprenticeship Programs": "manager", "Head of Graduate Recruitment": "director",
		"Associate Vice Provost": "executive", "Associate General Counsel": "", "Associate Medical Director": "director",
		"Associate Superintendent": "", "Associate Registrar": "", "EA to CEO": "",
		"Personal Assistant for Director of Sales": "", "Executive Assistant, Office of the President": "", "Executive Assistant - Managing Director": "",
		"CEO's Assistant": "", "Secretaria de Gerente General": "", "Assistente de Diretoria": "",
		"Assistenz Geschäftsführer": "", "Assistente del Direttore": "", "Driver to General Manager": "",
		"Girl Scout Troop Leader": "", "Shift Leader": "", "Day Camp Group Leader": "",
		"Advogado Tributário PL": "mid", "Programador Java PL": "mid", "Analista de RH SR": "senior",
		"Junior Varsity Coach": "", "Elementary Principal": "", "Chief Engineer": "",
		"Lead Abatement Worker": "",
	} {
		if got := TitleLevel(title); got != want {
			t.Errorf("TitleLevel(%q) = %q, want %q", title, got, want)
		}
	}
}
