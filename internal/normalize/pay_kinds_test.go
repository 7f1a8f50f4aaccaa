package normalize

import (
	"strings"
	"testing"

	"jobsift/internal/job"
	"jobsift/internal/normalize/place"
	"jobsift/internal/sanitize"
)

// checkRows checks one fact for rows of "description | location | want". The location may be left out.
func checkRows(t *testing.T, fact string, show func(job.Facts) string, rows string) {
	t.Helper()
	var examples []example
	for row := range strings.Lines(strings.TrimSpace(rows)) {
		cells := strings.Split(strings.TrimSpace(row)+" ", " | ")
		last := len(cells) - 1
		r := says(strings.ReplaceAll(cells[0], "⏎", "\n"))
		if last == 2 {
			r.Locations = []string{cells[1]}
		}
		examples = append(examples, example{cells[0], r, strings.TrimSpace(cells[last])})
	}
	check(t, fact, show, examples)
}

func checkPay(t *testing.T, rows string) {
	t.Helper()
	checkRows(t, "salary", func(f job.Facts) string { return optional(f.Pay) }, rows)
}

func TestPayIsWhatIsStatedOrUnknown(t *testing.T) {
	checkPay(t, `
		Salary: $8,500 per month | Guadalajara, Mexico | 8,500 MXN/month
		Pay: $18,000 - $22,000 monthly | Puebla, Mexico | 18,000–22,000 MXN/month
		Salary: $120,000 - $150,000 per year | Guadalajara, Mexico | 120,000–150,000/year
		Salary: $1,400,000 per month | Santiago, Chile | 1,400,000 CLP/month
		Salary: $4,000 per month | Bogotá, Colombia | 4,000 USD/month
		Gross yearly basic salary minimum 39.645,46,-- euros (daily allowances and extra hours are on top) | Linz, Austria | from 39,645.46 EUR/year
		Salary: £31,000 (weekly team lunch included) | Leeds, UK | 31,000 GBP/year
		Une prime de 30% de votre rémunération mensuelle.⏎Fourchette de rémunération: 26-36K€ selon profil | Lyon | 26,000–36,000 EUR/year
		Salaire : 28 000 € sur 13 mois | Lyon | 28,000 EUR/year
		Salary of $62,000, paid twice a month. | 62,000 USD/year
		The salary is $58,000 twice a month by direct deposit. | 58,000 USD/year
		Monthly salary: $30,000 | 30,000 USD/month
		Compensation: $21,000 per quarter |
		Salary: $2,100 biweekly |
		Sueldo: $7,000 quincenales | Puebla, Mexico |
		Pay: $32.500 per hour | 32.50 USD/hour
		Pay rate: $28.125 - $31.750 hourly | 28.13–31.75 USD/hour
		Pay: $10.00 per year |
		Salary: 70000 min - 90000 | 70,000–90,000 USD/year`)
}

func TestPayScales(t *testing.T) {
	checkPay(t, `
		Salary: Step 1 $52,340 through Step 12 $78,900 annually. | 52,340–78,900 USD/year
		Pay is Grade 6 point 25 (£33,966) rising to point 30 (£39,347). | York, UK | 33,966–39,347 GBP/year
		Salary £29,970 rising to £36,483 per annum | Derby, UK | 29,970–36,483 GBP/year
		Salary range: $61,000 - $76,000 - $91,000 | 61,000–91,000 USD/year
		Pay range: Minimum: $22.10 Midpoint: $27.60 Maximum: $33.15 per hour | 22.10–33.15 USD/hour
		Salary⏎Minimum: $54,000⏎Midpoint: $66,000⏎Maximum: $78,000 | 54,000–78,000 USD/year
		Min Hiring Rate $17.50⏎Max Hiring Rate $18.50 | 17.50–18.50 USD/hour
		Base pay ranges from $88,000/year in our lowest cost market up to $151,000/year in our highest. | 88,000–151,000 USD/year
		Base pay ranges from $48.10/hour in our lowest market up to $160,000/year in our highest. | up to 160,000 USD/year
		Pay: $56.25/hour to $173,000/year | up to 173,000 USD/year
		Salary of $80,000 and up to $95,000 in bonus. | 80,000 USD/year`)
}

func TestAMinimumIsNoCeiling(t *testing.T) {
	checkPay(t, `
		The minimum annual salary for this job is $71,000. | from 71,000 USD/year
		Pay: $24 an hour or more | from 24 USD/hour
		Wir bieten ein Bruttomonatsgehalt von € 2.900,- mit Bereitschaft zur Überzahlung. | Wien | from 2,900 EUR/month
		Salaire : 2 100 € minimum | Nantes | from 2,100 EUR/month
		Salario superior a 30.000 € anuales | Bilbao | from 30,000 EUR/year
		The maximum salary is £48,000. | Hull, UK | up to 48,000 GBP/year`)
}

func TestWhatIsNoPayByTheHourOrYear(t *testing.T) {
	checkPay(t, `
		Pay: $45 - $60 per session |
		We pay $55 a visit. |
		Rate: $40/appointment |
		Pay: $30 per completed survey |
		Pay: $0.62 - $0.70 per mile |
		Honorar und Vergütung: 35 € pro Unterrichtseinheit | Köln |
		Great pay plus $6,000 per year in tuition assistance. |
		Good wages, and $12,000 a year towards childcare. |
		Competitive salary with $7,500 annually for college. |
		Weekly pay! Earn $18 - $21. | 18–21 USD/hour
		Same day pay: $16 - $18 | 16–18 USD/hour
		Weekly pay: $1,800 | 1,800 USD/week
		Pay: $60 per clinical hour | 60 USD/hour`)
}

func TestPayInManyLanguages(t *testing.T) {
	checkPay(t, `
		月給25万5000円〜32万円 | Osaka, Japan | 255,000–320,000 JPY/month
		時給１，３００円以上 | Osaka, Japan | from 1,300 JPY/hour
		給与：年俸600〜900万円（賞与含む） | Tokyo, Japan | 6,000,000–9,000,000 JPY/year
		月給30万円～ | Nagoya, Japan | from 300,000 JPY/month
		급여: 월 280만원 이상 | Busan, South Korea | from 2,800,000 KRW/month
		연봉 3천만원~5천만원 | Seoul, South Korea | 30,000,000–50,000,000 KRW/year
		薪资：15-25K·13薪 | Shenzhen, China | 15,000–25,000 CNY/month
		年薪30-50万 | Beijing, China | 300,000–500,000 CNY/year
		月薪 45,000~60,000元 | Taipei, Taiwan | 45,000–60,000 TWD/month
		Wynagrodzenie: od 8 000 do 12 000 zł brutto / mies. | Poznań | 8,000–12,000 PLN/month
		Stawka 140 - 170 PLN/h netto | Gdańsk | 140–170 PLN/hour
		Månadslön: 38 000 - 44 000 kr | Malmö | 38,000–44,000 SEK/month
		RAL 28.000 - 32.000 € | Milano | 28,000–32,000 EUR/year
		Mzda 45 000 - 55 000 Kč měsíčně | Brno | 45,000–55,000 CZK/month
		Bruttó bér: 600 000 - 750 000 Ft/hó | Budapest | 600,000–750,000 HUF/month
		Зарплата от 120 000 руб. в месяц | Moscow, Russia | from 120,000 RUB/month
		Palkka 3 200 - 3 800 €/kk | Tampere | 3,200–3,800 EUR/month
		Gaji Rp 8 juta - 12 juta per bulan | Jakarta | 8,000,000–12,000,000 IDR/month`)
}

func TestPayInATitle(t *testing.T) {
	check(t, "salary", func(f job.Facts) string { return optional(f.Pay) }, []example{
		{"after several words", titled("Business Development Manager | North Side | $85k-$100k + Car", ""), "85,000–100,000 USD/year"},
		{"one figure", titled("Payroll Officer (up to $70,000)", ""), "up to 70,000 USD/year"},
		{"by the day", titled("Scrum Master - 6 months - $700 p/d", ""), "700 USD/day"},
		{"by the hour", titled("Forklift Driver $24 p/h", ""), "24 USD/hour"},
		{"a bonus", titled("Dental Hygienist - $20,000 Sign-On Bonus", ""), ""},
		{"a bonus named first", titled("Driver, bonus $25,000", ""), ""},
		{"the size of the firm", titled("CFO for a $20M business", ""), ""},
	})
}

func TestPayBands(t *testing.T) {
	const bands = "Base salary by place:\n- New York: $150,000 - $180,000\n- Colorado: $120,000 - $140,000\n- Texas: $110,000 - $130,000"
	checkRows(t, "salary", func(f job.Facts) string { return optional(f.Pay) }, strings.ReplaceAll(bands, "\n", "⏎")+" | Denver, CO | 120,000–140,000 USD/year")
	r := says(bands, "Remote - US")
	read := Posting(&r).Facts
	for home, want := range map[string]float64{"Austin, TX": 110_000, "Boulder, CO": 120_000, "Yonkers, NY": 150_000} {
		if got := PayFor(&read, place.Parse(home)); got.Min != want {
			t.Errorf("in %s the pay is %v, want from %v; bands: %v", home, got, want, read.PayBands)
		}
	}
}

func TestFactsAreReadBeforeALongTextIsCut(t *testing.T) {
	r := says(strings.Repeat("You will plan the work with a small team and report on it.\n", 2000) + "Salary: $90,000 a year. We do not sponsor visas.")
	p := Posting(&r)
	if got := optional(p.Facts.Pay) + " " + optional(p.Facts.Sponsorship); got != "90,000 USD/year false" {
		t.Errorf("pay and sponsorship: %s", got)
	}
	if len(p.Text) > sanitize.MaxText || len(p.Findings) != 1 || p.Findings[0].Kind != job.FindingCut {
		t.Errorf("%d bytes are kept, with the findings %v", len(p.Text), p.Findings)
	}
}
