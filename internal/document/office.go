package document

import (
	"archive/zip"
	"bytes"
	"errors"
	"image/color"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"jobsift/internal/job"
)

const (
	// maxPartBytes and maxDepth bound what a small archive can unfold into.
	maxPartBytes = 20 << 20
	maxDepth     = 200
)

var errTooLarge = errors.New("too large")

func readOffice(name string, data []byte) (format string, found extract, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", found, damaged(name, "its archive is cut short or spoilt")
	}
	kind, _ := readPart(archive, "mimetype")
	main, _ := fs.Glob(archive, "word/document*.xml")
	switch {
	case len(main) > 0:
		format = DOCX
		found, err = readDOCX(archive, main[0])
	case bytes.Contains(kind, []byte("opendocument.text")):
		if manifest, _ := readPart(archive, "META-INF/manifest.xml"); bytes.Contains(manifest, []byte("encryption-data")) {
			return "", found, encrypted(name)
		}
		format = ODT
		found, err = readODT(archive)
	case isLinkedInExport(archive):
		format = LinkedInExport
		found, err = readLinkedIn(archive)
	default:
		return "", found, unsupported(name, "is an archive, but no text document")
	}
	switch {
	case errors.Is(err, errTooLarge):
		err = job.Errorf(job.TooLarge, "%s unpacks to more than %d MB of text", name, maxPartBytes>>20).WithHint("Save it as PDF.")
	case err != nil:
		err = damaged(name, "its text cannot be unpacked")
	}
	return format, found, err
}

func readPart(archive fs.FS, name string) ([]byte, error) {
	part, err := archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = part.Close() }()
	data, err := io.ReadAll(io.LimitReader(part, maxPartBytes+1))
	if len(data) > maxPartBytes {
		return nil, errTooLarge
	}
	return data, err
}

func parsePart(archive fs.FS, name string) (*node, error) {
	data, err := readPart(archive, name)
	if err != nil {
		return nil, err
	}
	return parseXML(data)
}

// look is how text appears. An ink that is not set suits any ground; a ground that is not set is white.
type look struct {
	ink, ground string
	points      float64
	vanished    bool
	// unknownGround marks text over a shape or in a styled table, whose colour is not worked out.
	unknownGround bool
}

func (l look) hidden() bool {
	ink, inked := parseColour(l.ink)
	ground, filled := parseColour(l.ground)
	if !filled {
		ground = color.RGBA{R: 255, G: 255, B: 255}
	}
	return l.vanished || l.points > 0 && l.points < tinyPoints || inked && (filled || !l.unknownGround) && contrast(ink, ground) < faintest
}

func (l *look) fill(colour string) {
	if _, ok := parseColour(colour); ok {
		l.ground = colour
	}
}

func parseColour(hex string) (color.RGBA, bool) {
	hex = strings.TrimPrefix(hex, "#")
	value, err := strconv.ParseUint(hex, 16, 24)
	return color.RGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value)}, err == nil && len(hex) == 6
}

// sheet collects a document's visible text.
type sheet struct {
	text      []byte
	hidden    int
	inPassage bool
}

func (s *sheet) write(text string, l look) {
	switch {
	case strings.TrimSpace(text) == "":
		s.text = append(s.text, text...)
	case !l.hidden():
		s.text = append(s.text, text...)
		s.inPassage = false
	case !s.inPassage:
		s.hidden++
		s.inPassage = true
	}
}

// joinCells puts a table's row, written from the offset start, on one line, unless its cells are whole columns.
func (s *sheet) joinCells(start, cells int) {
	if row := strings.TrimSpace(string(s.text[start:])); strings.Count(row, "\n") < cells {
		s.text = append(s.text[:start], strings.ReplaceAll(row, "\n", "\t")+"\n"...)
	}
}

func (s *sheet) extract() extract {
	var b strings.Builder
	for line := range strings.Lines(string(s.text)) {
		var cells []string
		for cell := range strings.SplitSeq(line, "\t") {
			cell = strings.TrimSpace(cell)
			if cell != "" {
				cells = append(cells, cell)
			}
		}
		if len(cells) > 1 && len([]rune(cells[0])) == 1 { // a typed bullet
			cells = append([]string{cells[0] + " " + cells[1]}, cells[2:]...)
		}
		line = strings.Join(cells, Apart)
		if line != "-" {
			b.WriteString(line + "\n")
		}
	}
	return extract{text: b.String(), hidden: s.hidden}
}
