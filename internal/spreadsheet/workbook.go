package spreadsheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"jobsift/internal/job"
)

const (
	// A workbook's index is at its end, so the packed file is held in memory; large sheets unpack to temporary files.
	maxWorkbook         = 256 << 20
	maxUnpackedWorkbook = 4 << 30
	// MaxLinkedWorkbook is the largest unpacked workbook whose hyperlinks are read: that loads a sheet whole.
	MaxLinkedWorkbook = 16 << 20
)

func sheets(r io.Reader, judge Judge, visit func(*Table) error) error {
	book, unpacked, err := openWorkbook(r)
	if err != nil {
		return err
	}
	defer func() { _ = book.Close() }()
	missing := &NoHeader{}
	found := false
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		s := sheet{book: book, name: name}
		if unpacked <= MaxLinkedWorkbook {
			s.readLinks()
		}
		err := s.read(judge, missing, func(t *Table) error {
			found = true
			return visit(t)
		})
		if err != nil {
			return err
		}
	}
	if !found {
		return missing
	}
	return nil
}

func openWorkbook(r io.Reader) (book *excelize.File, unpacked uint64, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxWorkbook+1))
	if err != nil {
		return nil, 0, err
	}
	if len(data) > maxWorkbook {
		return nil, 0, job.Errorf(job.TooLarge, "the workbook is larger than %d MB", maxWorkbook>>20).WithHint("Save it as CSV, which has no limit.")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, 0, damaged(err)
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool {
		return strings.HasPrefix(f.Name, "xl/") && strings.HasSuffix(f.Name, "workbook.xml")
	}) {
		return nil, 0, job.Errorf(job.UnsupportedFormat, "it is a ZIP archive or a document, not an XLSX workbook").
			WithHint("Unpack an archive and give its files; save a spreadsheet as .xlsx or CSV.")
	}
	for _, f := range archive.File {
		unpacked += min(f.UncompressedSize64, maxUnpackedWorkbook+1)
	}
	if unpacked > maxUnpackedWorkbook || unpacked > inflationGrace && unpacked > maxInflation*uint64(len(data)) {
		return nil, 0, job.Errorf(job.TooLarge, "the workbook unpacks to more than %d GB, or %d times its size", maxUnpackedWorkbook>>30, maxInflation).
			WithHint("Save it as CSV, which has no limit.")
	}
	if book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpackedWorkbook}); err != nil {
		return nil, 0, damaged(err)
	}
	return book, unpacked, nil
}

type sheet struct {
	book *excelize.File
	name string
	// links holds hyperlinks by row and column.
	links map[int]map[int]string
}

func (s *sheet) readLinks() {
	s.links = map[int]map[int]string{}
	cells, _ := s.book.GetHyperLinkCells(s.name, "External")
	for _, cell := range cells {
		column, line, err := excelize.CellNameToCoordinates(cell)
		if linked, target, _ := s.book.GetCellHyperLink(s.name, cell); linked && err == nil {
			if s.links[line] == nil {
				s.links[line] = map[int]string{}
			}
			s.links[line][column-1] = target
		}
	}
}

func (s *sheet) read(judge Judge, missing *NoHeader, visit func(*Table) error) error {
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = rows.Close() }()
	line := 0
	next := func() (Row, error) {
		if !rows.Next() {
			if err := rows.Error(); err != nil {
				return Row{}, damaged(err)
			}
			return Row{}, io.EOF
		}
		line++
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return Row{}, damaged(err)
		}
		return Row{Line: line, Cells: cells, Links: s.links[line]}, nil
	}
	first, err := firstRows(next)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	at, score := findHeader(first, judge, missing)
	if score == 0 {
		return nil
	}
	t := &Table{Format: "xlsx", Sheet: s.name, Header: first[at].Cells, ragged: true, LinksUnread: s.links == nil}
	if properties, err := s.book.GetWorkbookProps(); err == nil && properties.Date1904 != nil {
		t.Epoch1904 = *properties.Date1904
	}
	t.next = func() (Row, error) {
		at++
		if at < len(first) {
			return first[at], nil
		}
		return next()
	}
	return visit(t)
}
