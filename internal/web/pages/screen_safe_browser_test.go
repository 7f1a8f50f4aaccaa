package pages_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"jobsift/internal/app"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/web/pages/browsertest"
)

const (
	chefJob    = "Chef\nRequirements\n- 3 years as a chef\n- HACCP\n- Menu planning"
	willResume = "Will Turner\nwill@example.com\nExperience\nChef, Harbour Grill, 2015 - present\n- Kept the HACCP records of the quayside kitchen"
	adaResume  = "Ada Lund\nada@example.com\nExperience\nCook, Elm Court, 2024 - present\n- Cooked lunches for ninety"
)

// recruiterBrowser is a browser on the screening pages.
type recruiterBrowser struct {
	*browsertest.Browser
	t *testing.T
}

// files writes pairs of names and texts, and gives their paths.
func (b recruiterBrowser) files(pairs ...string) (paths []string) {
	dir := b.t.TempDir()
	for i := 0; i < len(pairs); i += 2 {
		paths = append(paths, filepath.Join(dir, pairs[i]))
		if err := os.WriteFile(paths[i/2], []byte(pairs[i+1]), 0o600); err != nil {
			b.t.Fatal(err)
		}
	}
	return paths
}

// screenChefs starts a review of two resumes and a damaged file, and gives its path.
func screenChefs(d *screenClient) (recruiterBrowser, string) {
	b := recruiterBrowser{browsertest.New(d.T, d.site), d.T}
	b.Open("/app/screen")
	b.Fill("[name=job]", chefJob)
	b.Click("button.primary")
	b.See("No resume was chosen")
	b.wantValue("[name=job]", chefJob)
	b.Upload("[name=resumes]", b.files("will.txt", willResume, "ada.txt", adaResume, "scan.pdf", "x")...)
	b.Click("button.primary")
	b.See("2 assessed. Will Turner leads")
	return b, browsertest.Eval[string](b.Browser, "location.pathname")
}

func (b recruiterBrowser) wantValue(selector, want string) {
	b.t.Helper()
	if got := browsertest.Eval[string](b.Browser, "document.querySelector(`"+selector+"`).value"); got != want {
		b.t.Errorf("%s holds %.80q, not %.80q", selector, got, want)
	}
}

// agree answers yes to the page's next confirmation.
func (b recruiterBrowser) agree() {
	browsertest.Eval[bool](b.Browser, `Boolean(window.confirm = () => true)`)
}

func TestANoteStaysAndTypedTextSurvivesInABrowser(t *testing.T) {
	d := newScreenClient(t)
	model := llmtest.New(t, func(llmtest.Request) llmtest.Reply { return llmtest.Reply{} })
	model.Misbehave(llmtest.Unauthorized)
	d.app.Config.Model = model.Settings()
	b, review := screenChefs(d)

	b.Click("tbody tr:first-child a")
	b.Fill("[name=note]", "ask about Sundays")
	b.Click("#save-note")
	b.See("Saved the note on Will Turner.")
	b.Click("[value=hold]")
	b.See("On hold: Will Turner.")
	b.Open(review)
	for _, notice := range []string{"Advanced: Will", "Undecided again: Will", "Advanced: Will"} {
		b.Click("tbody tr:first-child [data-decision=advance]")
		b.See(notice)
		b.See("ask about Sundays")
	}

	tooLong := strings.Repeat("word ", 500) + "end"
	b.Click("tbody tr:first-child [type=checkbox]")
	b.Fill("#picked [name=note]", tooLong)
	b.Click("#picked [value=reject]")
	b.See("The note is too long")
	b.wantValue("#picked [name=note]", tooLong)
	b.Fill("#picked [name=note]", "can start in May")
	b.Click("#add-note")
	b.See("ask about Sundays\ncan start in May")

	b.Click("tbody tr:first-child a")
	b.Wait("#save-note")
	b.Fill("[name=note]", tooLong)
	b.Click("#save-note")
	b.See("The note is too long")
	b.wantValue("[name=note]", tooLong)

	b.Open(review)
	b.Fill("[name=changes]", "+pastry +female")
	b.Click("#refine")
	b.See("never counts")
	b.wantValue("[name=changes]", "+pastry +female")
	b.Fill("[name=message]", "Who has run a kitchen?")
	b.Click("#chat button")
	b.Until(`document.querySelector("#chat form[data-draft]")`)
	b.wantValue("[name=message]", "Who has run a kitchen?")
}

func TestForgettingTakesOnePersonAndNothingElseInABrowser(t *testing.T) {
	d := newScreenClient(t, app.ToolsetScreen)
	d.must(os.WriteFile(filepath.Join(d.sample, "resumes", "will.txt"), []byte(willResume), 0o600))
	b, review := screenChefs(d)
	d.post(review+"/decide", "candidate", "Ada", "decision", "hold", "note", "Will call; she will start after Will Turner")
	d.post("/app/console/traffic", "record", "on")
	d.post("/app/console/tools/screen_resumes", "arg.job", chefJob)
	d.get("/app/console/traffic").has("quayside")

	b.Open("/app/screen/people")
	b.agree()
	b.Click(`[aria-label="Forget Will Turner"]`)
	b.See("Forgot 1 candidate")
	b.See(filepath.Join("resumes", "will.txt"))
	d.get("/app/console/traffic").has("screen_resumes").lacks("quayside")
	b.Open(review)
	b.See("Will call; she will start after [forgotten]")
	b.See("scan.pdf is damaged")

	b.Open("/app/screen/people")
	b.agree()
	b.Click(`[aria-label="Delete scan.pdf"]`)
	b.See("Deleted the file.")
	d.get(review).has("1 assessed").lacks("scan.pdf")
}

func TestLaterResumesAndDecisionsInABrowser(t *testing.T) {
	d := newScreenClient(t)
	b, review := screenChefs(d)
	b.Click("tbody tr:nth-child(2) [data-decision=reject]")
	b.See("Rejected: Ada Lund")

	b.Open("/app/screen")
	b.Fill("[name=job]", "waiter")
	b.Fill("[name=from]", browsertest.Eval[string](b.Browser, `document.querySelector("[name=from] [value^=upload]").value`))
	b.Upload("[name=resumes]", b.files("ivo.txt", cookResume)...)
	b.Click("button.primary")
	b.See("3 assessed")
	b.Open(review + "/candidates/2")
	b.See("Rank 2 of 2")

	b.Open(review)
	rewritten := "Ada Lund\nada@example.com\nSummary\nPastry specialist\nExperience\nBaker, Rye & Co, 2019 - present\n- Laminated dough before dawn"
	b.Upload("[name=resumes]", b.files("ada-new.txt", rewritten, "ivo.txt", cookResume)...)
	b.See("1 new candidate joined")
	d.get(review+"?decision=reject").has("3 assessed", "Ada Lund", "Baker")
	b.Upload("[name=resumes]", b.files("ivo.txt", cookResume)...)
	b.See("Nobody is new")
	b.Wait("tbody .badge.info")

	b.Click("#finish")
	b.See("Finished on")
	b.Click("tbody tr:has(.badge.info) [data-decision=hold]")
	b.See("On hold: Ivo Prins")
	b.Until(`!document.querySelector("tbody .badge.info") && !document.body.innerText.includes("Finished on")`)
}

func TestTheGridByKeyboardAndOnAPhone(t *testing.T) {
	d := newScreenClient(t)
	b, review := screenChefs(d)
	b.Click(`.rule-out[value="HACCP"]`)
	b.See("Lacks: HACCP")

	browsertest.Eval[bool](b.Browser, `Boolean(document.querySelector("tbody .mark").focus())`)
	b.Press(kb.ArrowRight + kb.Enter)
	b.Until(`document.querySelector(":popover-open")?.innerText.includes("quayside")`)
	b.Press(kb.ArrowDown)
	b.Until(`document.querySelector(":popover-open")?.innerText.includes("The resume does not say")`)
	b.Press(kb.Escape + "r")
	b.See("Rejected: Ada Lund")
	b.Until(`document.activeElement.ariaLabel === "HACCP: not shown"`)
	b.Press(kb.ArrowUp + "x")
	b.Until(`document.querySelector("#picked output").innerText === "1"`)
	b.Screenshot("screen-keyboard")

	b.Resize(390, 844)
	for _, page := range []string{"/candidates/1", ""} {
		b.Open(review + page)
		b.Until(`document.documentElement.scrollWidth <= 390`)
	}
	b.Until(`[...document.querySelectorAll("tbody .mark, tbody .choices button")].every(e => e.getBoundingClientRect().right <= 390)`)
	b.Click("tbody tr:first-child [data-decision=advance]")
	b.See("Advanced: Will Turner")
	b.Screenshot("screen-phone-cards")
}
