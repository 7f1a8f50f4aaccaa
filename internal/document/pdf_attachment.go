package document

import (
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"jobsift/internal/words"
)

// attachedEuropass lays out the XML that the Europass editor attaches to its PDFs; "" when there is none.
func attachedEuropass(engine pdfium.Pdfium, pdf references.FPDF_DOCUMENT) string {
	const mostAttachments = 5
	for i := range mostAttachments {
		attached, err := engine.FPDFDoc_GetAttachment(&requests.FPDFDoc_GetAttachment{Document: pdf, Index: i})
		if err != nil {
			return ""
		}
		file, err := engine.FPDFAttachment_GetFile(&requests.FPDFAttachment_GetFile{Attachment: attached.Attachment})
		if err != nil || len(file.Contents) > maxPartBytes {
			continue
		}
		text, _ := Decode(file.Contents)
		if plain, ok := europassText(text); ok {
			return plain
		}
	}
	return ""
}

// isShown reports whether an attached resume says what the pages say. No reader sees an attachment, so one that
// adds words of its own is not used. Labels and the English names of languages and countries make a small difference.
func isShown(attached, pages string) bool {
	const mostUnseen = 15
	seen := map[string]bool{}
	for _, word := range words.Split(pages + " " + layoutWords) {
		seen[word] = true
	}
	unseen := 0
	for _, word := range words.Split(attached) {
		if !seen[word] && strings.Trim(word, "0123456789") != "" {
			seen[word] = true
			unseen++
		}
	}
	return unseen <= mostUnseen && 2*len(attached) > len(pages)
}

// layoutWords are the labels and headings that plainResume adds.
const layoutWords = `name headline address position employer qualification subject school location present native
	objective summary experience education languages skills driving licence licences certifications projects volunteering`
