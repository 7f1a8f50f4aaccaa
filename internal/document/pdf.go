package document

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
)

const (
	// A file of more than maxPages is refused; pdfPatience ends the reading of a hostile one.
	maxPages    = 100
	pdfPatience = time.Minute
)

func readPDF(ctx context.Context, name string, data []byte) (extract, error) {
	pool, err := pdfiumFor(data)
	if err != nil {
		return extract{}, err
	}
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return extract{}, errors.Join(ctx.Err(), err)
	}
	limited, cancel := context.WithTimeout(ctx, pdfPatience)
	defer cancel()
	spare := context.AfterFunc(limited, func() { _ = engine.Kill() })
	found, err := readPages(engine, data)
	if spare() {
		_ = engine.Close()
	}
	switch {
	case ctx.Err() != nil:
		return found, ctx.Err()
	case limited.Err() != nil:
		return found, job.Errorf(job.TooLarge, "%s is too intricate to read within a minute", name).
			WithHint("Print it to a new PDF, or save it as DOCX.")
	case found.pages > maxPages:
		return found, job.Errorf(job.TooLarge, "%s has %d pages; the most is %d", name, found.pages, maxPages).
			WithHint("Save only the pages that matter as a new file.")
	case errors.Is(err, errTooLarge):
		return found, tooMuchText(name)
	case errors.Is(err, pdfiumerrors.ErrPassword) || errors.Is(err, pdfiumerrors.ErrSecurity):
		return found, encrypted(name)
	case err != nil:
		return found, damaged(name, "its pages cannot be found")
	}
	return found, nil
}

func readPages(engine pdfium.Pdfium, data []byte) (extract, error) {
	opened, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return extract{}, err
	}
	counted, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil {
		return extract{}, err
	}
	found := extract{pages: counted.PageCount}
	if found.pages > maxPages {
		return found, errTooLarge
	}
	var text strings.Builder
	for i := range found.pages {
		page := pdfPage{engine, requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}}}
		all, err := page.words()
		if err != nil {
			return found, err
		}
		visible, hidden, err := page.visible(all)
		if err != nil {
			return found, err
		}
		found.hidden += hidden
		text.WriteString(layOut(visible))
		if text.Len() > sanitize.MaxText {
			return found, errTooLarge
		}
	}
	found.text = text.String()
	if attached := attachedEuropass(engine, opened.Document); attached != "" && isShown(attached, found.text) {
		found.text = attached
	}
	return found, nil
}
