package normalize

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jobsift/internal/job"
)

func TestPay(t *testing.T) {
	field := func(text string, location ...string) job.Record {
		return with(says("", location...), func(r *job.Record) { r.PayText = text })
	}
	numbers := func(pay job.Pay, description string, location ...string) job.Record {
		return with(says(description, location...), func(r *job.Record) { r.Pay = &pay })
	}
	check(t, "salary", func(f job.Facts) string { return optional(f.Pay) }, []example{
		{"a range joined by a word", says("The base salary is $118,000 to $142,000 a year."), "118,000–142,000 USD/year"},
		{"dots group thousands", says("Gehalt: 58.000 € - 67.000 € brutto pro Jahr.", "Köln"), "58,000–67,000 EUR/year"},
		{"spaces group thousands", says("Rémunération : entre 42 000 et 48 000 € brut par an.", "Lyon"), "42,000–48,000 EUR/year"},
		{"apostrophes group thousands", says("Lohn: CHF 95'000 - 110'000", "Zürich"), "95,000–110,000 CHF/year"},
		{"a stray space after a comma", says("SALARY: $ 55, 000 - $ 65, 000"), "55,000–65,000 USD/year"},
		{"k before the sign", says("Salaire : 45-55k€", "Paris"), "45,000–55,000 EUR/year"},
		{"Dutch, by the month", says("Een salaris tussen € 3.200,- en € 4.100,- bruto per maand.", "Utrecht"), "3,200–4,100 EUR/month"},
		{"Spanish", says("Salario: 28.000€ - 32.000€ brutos anuales", "Madrid"), "28,000–32,000 EUR/year"},
		{"reais a month", says("Salário: R$ 12.000,00 a R$ 15.500,00 por mês.", "Recife, PE"), "12,000–15,500 BRL/month"},
		{"lakhs", field("12-18 LPA", "Pune"), "1,200,000–1,800,000 INR/year"},
		{"Indian grouping", field("₹6,00,000 - ₹9,00,000 a year", "Pune"), "600,000–900,000 INR/year"},
		{"k and pounds", says("Salary £45k–£55k plus pension.", "Bristol, UK"), "45,000–55,000 GBP/year"},
		{"one k for both ends", field("$90-110k"), "90,000–110,000 USD/year"},
		{"thousands written once", field("$90-110,000"), "90,000–110,000 USD/year"},
		{"an open upper end", field("$95,000+"), "from 95,000 USD/year"},
		{"an open lower end", field("Up to £70,000", "London, UK"), "up to 70,000 GBP/year"},
		{"a plus that adds a bonus opens no end", says("Salary: $95,000 + bonus"), "95,000 USD/year"},
		{"the country's dollar", says("Pay: $88,000 - $104,000 per year.", "Calgary, AB"), "88,000–104,000 CAD/year"},
		{"a code beats the country", says("Pay: $88,000 - $104,000 USD", "Calgary, AB"), "88,000–104,000 USD/year"},
		{"a dollar sign for pesos", says("Sueldo: $25,000 - $30,000 mensuales", "Monterrey"), "25,000–30,000 MXN/month"},
		{"dollars in Mexico", says("Salary: $3,000 per month", "Monterrey"), "3,000 USD/month"},
		{"the country's crown", says("Salary: 45 000 kr per month", "Stockholm"), "45,000 SEK/month"},
		{"cents", says("This role pays $21.50 - $26.75 per hour."), "21.50–26.75 USD/hour"},
		{"a period after each end", says("Compensation $21/hr - $26/hr"), "21–26 USD/hour"},
		{"weekly", says("Travel contract paying $1,900 - $2,300 per week."), "1,900–2,300 USD/week"},
		{"a day rate", says("Day rate: £450 - £550", "Leeds"), "450–550 GBP/day"},
		{"a period that the size leaves open stays unknown", field("$2,400"), "2,400 USD"},
		{"nothing is defaulted", field("PKR 180,000 each month", "Lahore"), "180,000 PKR/month"},
		{"no sign at all", says("The salary range is 120,000 - 140,000."), "120,000–140,000 USD/year"},
		{"each end on its own line", says("Minimum Salary: $80,000\nMaximum Salary: $120,000"), "80,000–120,000 USD/year"},
		{"under a heading", says("Compensation\n- Denver: $90,000 - $110,000"), "90,000–110,000 USD/year"},
		{"the band in the job's money", says("US pay: $150,000 - $170,000 USD\nCanada pay: $130,000 - $150,000 CAD", "Toronto"), "130,000–150,000 CAD/year"},
		{"base beats on-target", says("OTE of $150,000 - $160,000, with a base salary of $80,000."), "80,000 USD/year"},
		{"in the title", titled("Welder - $32/hr", ""), "32 USD/hour"},
		{"funding is not pay", says("We raised $20-30 million last spring. Base pay is $140k-$160k."), "140,000–160,000 USD/year"},
		{"a bonus is not pay", says("Signing bonus of $5,000-$10,000. Base salary $130,000-$150,000."), "130,000–150,000 USD/year"},
		{"a bonus named after its amount", says("Competitive salary and a $25,000 sign-on bonus."), ""},
		{"a deal is not pay", says("You have closed deals of $50K–$150K."), ""},
		{"perks alone", says("We offer a 401k match, a $1,500 learning budget and $100 a month for your gym."), ""},
		{"words only", field("DOE"), ""},
		{"declared pay beats the text", numbers(job.Pay{Min: 70_000, Max: 80_000, Currency: "usd", Period: "yearly"}, "Salary: $60,000"), "70,000–80,000 USD/year"},
		{"swapped ends", numbers(job.Pay{Min: 30, Max: 25, Currency: "€", Period: "hourly"}, ""), "25–30 EUR/hour"},
		{"a placeholder end", numbers(job.Pay{Min: 1, Max: 90_000}, ""), "up to 90,000 USD/year"},
		{"a period that cannot be", numbers(job.Pay{Min: 22, Max: 28, Currency: "USD", Period: job.Year}, ""), "22–28 USD/hour"},
		{"absurd numbers give way to the text", numbers(job.Pay{Min: math.NaN(), Max: 9e10, Currency: "USD"}, "Salary: $60,000"), "60,000 USD/year"},
		{"a currency of unknown size", numbers(job.Pay{Min: 900, Max: 1200, Currency: "JOD", Period: job.Month}, ""), "900–1,200 JOD/month"},
	})
}

func TestPayIsReadBackInAnyNumberFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := float64(rapid.IntRange(20_000, 200_000).Draw(t, "low"))
		want := job.Pay{Min: low, Max: low + float64(rapid.IntRange(0, 90_000).Draw(t, "spread")), Currency: "EUR", Period: job.Year}
		group := rapid.SampledFrom([]string{",", ".", " ", "'", ""}).Draw(t, "group")
		shape := rapid.SampledFrom([]string{"€%s", "%s €", "EUR %s", "%s euros"}).Draw(t, "shape")
		end := func(figure float64) string {
			return fmt.Sprintf(shape, strings.ReplaceAll(job.Amount(figure), ",", group))
		}
		joint := rapid.SampledFrom([]string{" - ", "–", " to ", " bis ", " à "}).Draw(t, "joint")
		r := says("Salary: " + end(want.Min) + joint + end(want.Max) + " per year.")
		if got := Posting(&r).Facts.Pay; got == nil || *got != want {
			t.Fatalf("%s gave %v", r.Description, got)
		}
	})
}
