package pages_test

import (
	"os"
	"path/filepath"
	"testing"

	"jobsift/internal/web/pages/browsertest"
)

func TestScreeningInABrowser(t *testing.T) {
	d := newScreenClient(t)
	files, err := filepath.Glob(filepath.Join(d.sample, "resumes", "*"))
	d.must(err)
	for n := len(files); n < 200; n++ {
		file, text := applicant(n)
		files = append(files, filepath.Join(d.sample, file))
		d.must(os.WriteFile(files[n], []byte(text), 0o600))
	}
	b := browsertest.New(t, d.site)
	b.Open("/app/screen")
	b.Screenshot("screen-empty")
	b.Fill("[name=job]", d.sampleJob())
	b.Upload("[name=resumes]", files...)
	b.Click("button.primary")
	b.See("200 assessed. Imke Valkenburg leads")

	b.Click("tbody tr:first-child td:nth-of-type(5) .mark")
	b.Until(`document.querySelector(":popover-open")?.innerText.includes("Introduced Kafka and an outbox")`)
	b.Screenshot("screen-grid")

	b.Fill("input[name=changes]", "?python -kafka")
	b.Click("#refine")
	b.See("Moved:")
	b.Click("tbody tr:nth-child(30) [value=hold]")
	b.Until(`document.activeElement.closest("tr")?.querySelector("[aria-pressed=true]")?.innerText === "Hold"`)
	b.Until(`(r => r.top > 0 && r.bottom < innerHeight)(document.activeElement.getBoundingClientRect())`)
	b.Screenshot("screen-decided")

	b.Click("tbody tr:nth-child(1) [type=checkbox]")
	b.Until(`document.getElementById("compare").disabled`)
	b.Click("tbody tr:nth-child(3) [type=checkbox]")
	b.Screenshot("screen-picked")
	b.Click("#compare")
	b.See("Only Imke Valkenburg shows")
	b.Screenshot("screen-compare")

	b.Click(".side-by-side h2 a")
	b.See("Your decision")
	b.Fill("[name=note]", "knows ledgers")
	b.Click("[value=advance]")
	b.See("Advanced: Imke Valkenburg.")
	b.Screenshot("screen-candidate")
	b.Click("#interview")
	b.See("Your resume does not show Python")
	b.Screenshot("screen-interview")

	b.Click(".crumbs a:last-child")
	b.Click("#read")
	b.See("Suggested: advance")
	b.Screenshot("screen-reading")
	b.Click(".crumbs a:last-child")
	b.Click("#finish")
	b.Wait("#log")
	d.get(browsertest.Eval[string](b, `document.getElementById("log").getAttribute("href")`)).has(`"note": "knows ledgers"`, `"decision": "hold"`)

	b.Resize(390, 844)
	b.Scheme("dark")
	b.Until(`document.documentElement.scrollWidth <= 390`)
	b.Screenshot("screen-phone")
}
