package document

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

func TestADocumentPastALimitIsRefused(t *testing.T) {
	page := string(pdfOf(at(50, 700, "Ward nurse"), ""))
	long := strings.Replace(page, "[3 0 R]/Count 1", "["+strings.Repeat("3 0 R ", 101)+"]/Count 101", 1)
	for name, c := range map[string]struct{ data, want string }{
		"a.pdf":  {long, "has 101 pages; the most is 100"},
		"a.txt":  {strings.Repeat("Cared for patients.\n", 6000), "more than 100 KB of text"},
		"a.docx": {string(docxOf(strings.Repeat(paragraph("Cared for patients."), 6000))), "more than 100 KB of text"},
	} {
		if _, err := Read(t.Context(), name, []byte(c.data)); !job.HasCode(err, job.TooLarge) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLinkedInsExportIsReadWithoutOtherPeople(t *testing.T) {
	d, err := Read(t.Context(), "export.zip", zipOf(
		"Basic/Profile.csv", "First Name,Last Name,Headline,Summary,Geo Location\nAsha,Rao,Planner,,\"Pune, India\"\n",
		"Basic/Positions.csv", "Company Name,Title,Description,Location,Started On,Finished On\nAcme,Buyer,Cut costs.  Led five.,,Jan 2020,\n",
		"Basic/Skills.csv", "Name\nSAP\nExcel\n",
		"Basic/Connections.csv", "First Name,Email Address\nOther,other@example.com\n",
	))
	want := "Name: Asha Rao\nHeadline: Planner\nAddress: Pune, India\nEXPERIENCE\nPosition: Buyer | Employer: Acme | Jan 2020 – Present\n" +
		"- Cut costs.\n- Led five.\nSKILLS\nSAP, Excel"
	if err != nil || d.Text != want {
		t.Errorf("got %q, %v", d.Text, err)
	}
}

func TestAEuropassAttachmentCountsOnlyIfThePagesShowIt(t *testing.T) {
	pdf := func(description string) []byte {
		xml := "<Candidate><CandidatePerson><GivenName>Ines</GivenName></CandidatePerson><CandidateProfile><EmployerHistory><PositionHistory>" +
			"<PositionTitle>Welder</PositionTitle><Description>" + description + "</Description></PositionHistory></EmployerHistory></CandidateProfile></Candidate>"
		attached := fmt.Sprintf("/Pages 2 0 R/Names<</EmbeddedFiles<</Names[(attachment.xml)<</F(attachment.xml)/EF<</F 5 0 R>>>>]>>>>>> endobj\n"+
			"5 0 obj <</Length %d>> stream\n%s\nendstream endobj", len(xml), xml)
		return []byte(strings.Replace(string(pdfOf(at(50, 700, "Ines")+at(50, 680, "Welder"), "")), "/Pages 2 0 R>> endobj", attached, 1))
	}
	for description, want := range map[string]string{
		"": "Name: Ines\nEXPERIENCE\nPosition: Welder",
		"a b c d e f g h i j k l m n o p q r s t u v w": "Ines\nWelder",
	} {
		if d, err := Read(t.Context(), "a.pdf", pdf(description)); err != nil || d.Text != want {
			t.Errorf("got %q, %v", d.Text, err)
		}
	}
}

func TestLaTeX(t *testing.T) {
	const start = "\\documentclass{article}\n\\newcommand{\\entry}[4]{#1}\n\\begin{document}\n"
	d, err := Read(t.Context(), "a.tex", []byte(start+`\textbf{Jo Ry\'an} \\ \href{mailto:jo@example.com}{Mail} $|$ linkedin.com/in/jo
\section*{Experience}\vspace{-2pt}
\entry{Cook}{2019 -- 2021}
  {Fish \& Chips}{York}
% \item Scala
\begin{itemize}[leftmargin=0.1in] \item Cut waste
  by 30\% \end{itemize}
\end{document}`))
	want := "Jo Ryán\njo@example.com | [link removed]\nEXPERIENCE\nCook | 2019 – 2021 | Fish & Chips | York\n- Cut waste by 30%"
	if err != nil || d.Text != want || !slices.Equal(d.Links, []string{"linkedin.com/in/jo"}) {
		t.Errorf("got %q, %q, %v", d.Text, d.Links, err)
	}
	if _, err := Read(t.Context(), "a.tex", []byte(start+`\input{jobs}\end{document}`)); !job.HasCode(err, job.UnsupportedFormat) {
		t.Errorf("a source in several files gave %v", err)
	}
}
