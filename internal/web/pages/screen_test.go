package pages_test

import (
	"archive/zip"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/llm/llmtest"
	"jobsift/internal/screen"
)

const cookResume = "Ivo Prins\nExperience\nChef, Harbour Grill, 2015 - present\n- Ran a kitchen of nine"

// review screens the sample's resumes for its job, and gives the review's path.
func (d *screenClient) review(more ...string) string {
	d.Helper()
	return d.post("/app/screen", append([]string{"job", d.sampleJob(), "from", "root"}, more...)...).is(http.StatusOK).has("10 assessed").path
}

// applicant is the nth of any number of different resumes.
func applicant(n int) (file, text string) {
	letters := strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprintf("%03d", n))
	return letters + ".txt", fmt.Sprintf("Pat Q%s\nExperience\nBackend Engineer, Firm %s, %d - present\n- Built services in %s", letters, letters, 2010+n%14, []string{"Go", "PHP", "Java"}[n%3])
}

func TestAReviewFromTheFormToTheLog(t *testing.T) {
	d := newScreenClient(t)
	d.get("/app/screen").is(http.StatusOK).lacks("Earlier reviews", `name="staged"`)
	review := d.review()
	d.get(review).has("Imke Valkenburg", "Introduced Kafka and an outbox", "not met", "Needs a search server").lacks(`id="chat"`)

	d.post(review+"/refine", "changes", "-kafka ?python").has("Dropped: Kafka; nice-to-have: Python.", "TUNDE AKINWALE 3 → 2", "↑ 1", "↓ 1")
	d.get(review).has("↑ 1")
	d.post(review+"/refine", "changes", "?cobol").has("kept their order").lacks("↑")
	d.post(review+"/refine", "changes", "-java").has("Avoid: Java", `class="asked avoid"`)
	d.post(review+"/refine", "changes", "+female").has("never counts")

	d.post(review+"/decide", "candidate", "Imke", "decision", "advance", "note", "knows ledgers").has("Advanced: Imke Valkenburg.", "knows ledgers")
	rejected := d.post(review+"/decide", "candidate", "9", "candidate", "10", "decision", "reject", "back", review+"?decision=reject")
	rejected.has("Rejected: 2 candidates.").lacks("knows ledgers")
	d.post(review+"/decide", "candidate", "9", "decision", "undecided").has("Undecided again")
	d.post(review+"/decide", "decision", "hold").has("No candidate was named")
	d.get(review + "?decision=hold").has("Nobody is here")

	d.get(review+"/candidates/1").has("Rank 1 of 10", "Line of work", "knows ledgers", "imke@example.com")
	d.post(review+"/compare", "candidate", "1", "candidate", "Marta").has("Only Imke Valkenburg shows", "Lead Java Developer")
	d.post(review+"/compare", "candidate", "1").has("takes 2 to 5")
	d.post(review + "/candidates/Imke/interview").has("does not show Python")
	d.post(review+"/read", "web_search", "on").has("Suggested: advance", "2021-03 to now", "No search server is set")

	d.post(review+"/finish").has("1 advanced, 0 on hold, 1 rejected", "Download the decision log", "review-log-")
	log := d.get(review+"/export?format=json").has(`"note": "knows ledgers"`, `"action": "refine"`).lacks(`"action": "explain"`)
	if n := strings.Count(log.body, `"action": "compare"`); n != 1 {
		t.Errorf("the comparison is logged %d times; only its POST may write", n)
	}
	d.get(review + "/export?format=csv").has("1,Imke Valkenburg")
	d.get(review + "/export?format=xml").is(http.StatusBadRequest)

	d.get("/app/screen").has("Earlier reviews", "Finished", "1 advanced")
	d.post(review + "/remove").has("Removed the review").lacks("Earlier reviews")
}

func TestTwoHundredUploadsAndAZip(t *testing.T) {
	d := newScreenClient(t)
	form := []string{"job_file:job.md", d.sampleJob(), "resumes:scan.pdf", "not a PDF"}
	for n := range 200 {
		file, text := applicant(n)
		form = append(form, "resumes:"+file, text)
	}
	review := d.upload("/app/screen", form...).has("200 assessed", "scan.pdf is damaged", "cursor=50").path
	d.get(review+"?cursor=150").has(`"place">200<`, "cursor=100").lacks("cursor=200")

	var archive strings.Builder
	w := zip.NewWriter(&archive)
	part, _ := w.Create("cvs/ivo.txt")
	_, _ = io.WriteString(part, cookResume)
	d.must(w.Close())
	d.upload(review+"/resumes", "resumes:more.zip", archive.String(), "resumes:bad.zip", "PK").has("1 new candidate joined", "201 assessed", "bad.zip is damaged")
	d.upload(review+"/resumes", "resumes:bad.zip", "PK").has("bad.zip is damaged", "201 assessed")

	_, rest, _ := strings.Cut(d.get("/app/screen").body, `<option value="upload-`)
	set, _, _ := strings.Cut(rest, `"`)
	d.post("/app/screen", "job", "chef", "from", "upload-"+set).has("Ivo Prins leads")
}

func TestARequirementIsDroppedWholeAndOnce(t *testing.T) {
	d := newScreenClient(t)
	const line = "Built settlement ledgers - ideally for card payments"
	review := d.post("/app/screen", "job", "Backend Engineer\nRequirements\n- Go\n- "+line, "from", "root").has(`value="` + line + `"`).path
	d.post(review+"/refine", "drop", line).has("Dropped: " + line + ".").lacks("need avoid")
	d.post(review+"/refine", "drop", line).has("is not a requirement").lacks("need avoid")
}

func TestAFolderIsReadAgain(t *testing.T) {
	d := newScreenClient(t)
	review := d.review()
	d.post(review + "/resumes").has("Nobody is new")
	d.must(os.WriteFile(filepath.Join(d.sample, "resumes", "ivo.txt"), []byte(cookResume), 0o600))
	d.post(review+"/resumes").has("1 new candidate", ">New<")
}

func TestAMistakeNamesItsCause(t *testing.T) {
	d := newScreenClient(t)
	d.upload("/app/screen", "resumes:cv.txt", cookResume).is(http.StatusBadRequest).has("One job is needed")
	d.post("/app/screen", "job", "pastry chef").is(http.StatusBadRequest).has("No resume was chosen")
	d.upload("/app/screen", "job", "123 45", "resumes:cv.txt", cookResume).has("has no words")
	d.upload("/app/screen", "job", "chef", "from", "root", "resumes:cv.txt", cookResume).is(http.StatusBadRequest).has("not both")
	d.post("/app/screen", "job", "chef", "from", "../..").has("no set of uploaded resumes")
	d.upload("/app/screen", "job", "chef", "resumes:scan.pdf", "x").has("No resume was assessed", "scan.pdf is damaged")
	for _, step := range []string{"", "/candidates/1", "/candidates/1/original", "/compare", "/export"} {
		d.get("/app/screen/none" + step).is(http.StatusNotFound)
	}
	for _, step := range []string{"/refine", "/decide", "/chat", "/finish", "/read", "/resumes", "/remove", "/candidates/1/interview"} {
		d.post("/app/screen/none" + step).is(http.StatusNotFound)
	}
}

func TestAStrangersFileIsOnlyEverTextOrADownload(t *testing.T) {
	d := newScreenClient(t)
	const page = "<h1>Mal Ware</h1><p>Chef &lt;img src=x onerror=alert(1)&gt;</p><script>alert(2)</script><p hidden>Kafka and Go</p>"
	review := d.upload("/app/screen", "job", "chef", "resumes:<b>cv.html", page).has("Flagged").lacks("<img src=x", "<b>cv").path
	d.get(review+"/candidates/1").has("hidden text").lacks("<img src=x", "<script>alert")
	original := d.get(review + "/candidates/" + screen.ResumeID([]byte(page)) + "/original")
	if h := original.header; original.body != page || h.Get("Content-Type") != "application/octet-stream" ||
		h.Get("Content-Disposition") != "attachment; filename=_b_cv.html" || h.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("got %v: %s", h, original.body)
	}
}

func TestForgettingAPerson(t *testing.T) {
	d := newScreenClient(t)
	review := d.review()
	d.get("/app/screen/people").has("Imke Valkenburg", "imke-valkenburg.md")
	d.post("/app/screen/people/forget", "person", "Imke").is(http.StatusBadRequest).has("Nobody is called exactly")
	d.post("/app/screen/people/forget", "person", "Imke Valkenburg").has("Forgot 1 candidate", "Yours to delete", "imke-valkenburg.md").lacks("Imke")
	d.get(review).has("9 assessed").lacks("Imke")
	d.post("/app/screen/people/forget", "person", "Imke").is(http.StatusNotFound)
	d.post("/app/screen/people/forget", "all", "1").has("Forgot 9 candidates", "No resume is stored")
}

// serveSearch makes the test's own binary a stdio search server.
func serveSearch(t *testing.T) {
	server := sdk.NewServer(&sdk.Implementation{Name: "search"}, nil)
	sdk.AddTool(server, &sdk.Tool{Name: "search"}, func(context.Context, *sdk.CallToolRequest, map[string]string) (*sdk.CallToolResult, any, error) {
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: "Demand is high."}}}, nil, nil
	})
	_ = server.Run(t.Context(), &sdk.StdioTransport{})
}

func TestWebSearchIsAToggle(t *testing.T) {
	if flag.Arg(0) == "serve" {
		serveSearch(t)
		return
	}
	d := newScreenClient(t)
	review := d.review()
	d.get(review).has(`name="web_search" disabled`)
	d.app.Config.Screen.SearchCommand = []string{os.Args[0], "-test.run=" + t.Name(), "serve"}
	d.get(review).has(`name="web_search">`)
	d.post(review + "/read").lacks("Demand is high")
	d.post(review+"/read", "web_search", "on").has("Demand is high.", "PostgreSQL Kafka")
}

func TestAModelJoinsAReviewOnlyWhenAsked(t *testing.T) {
	d := newScreenClient(t)
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		switch text := r.Text(); {
		case strings.Contains(text, "how well the resume fits"):
			return llmtest.JSON(screen.Opinion{Score: 70, Reason: "A fair match."})
		case strings.Contains(text, "Read the resume closely"):
			return llmtest.Reply{Content: `{"assessment": "Steady work.", "strengths": [], "concerns": []}`}
		}
		return llmtest.Reply{Content: "Candidate 1 has <b>led</b> a team."}
	})
	d.app.Config.Model = model.Settings()
	d.get("/app/screen").has(`name="staged"`)
	if d.post(d.review() + "/read").has("Suggested"); len(model.Take()) > 0 {
		t.Error("the model was called unasked")
	}
	review := d.review("staged", "on")
	d.get(review + "/candidates/1").has("A fair match.")
	d.post(review+"/read", "candidate", "1").has("Steady work.")
	d.post(review+"/chat", "message", "Who has led?").has("Who has led?", "Imke Valkenburg has led a team.").lacks("<b>led")
}
