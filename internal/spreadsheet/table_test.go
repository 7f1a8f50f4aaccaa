package spreadsheet_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"jobsift/internal/job"
	"jobsift/internal/spreadsheet"
)

// TestMain seeds the property tests, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func judge(cells []string) int {
	if slices.Contains(cells, "name") {
		return len(cells)
	}
	return 0
}

func rowsOf(r io.Reader) (rows []spreadsheet.Row, err error) {
	in, err := spreadsheet.Open(r)
	if err != nil {
		return nil, err
	}
	err = in.Tables(judge, func(t *spreadsheet.Table) error {
		return t.Each(func(row spreadsheet.Row) error {
			rows = append(rows, row)
			return nil
		})
	})
	return rows, err
}

// read writes each row as line:cell|cell, and a faulty one as line!.
func read(t *testing.T, data string) string {
	t.Helper()
	rows, err := rowsOf(strings.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		if lines[i] = fmt.Sprintf("%d:%s", row.Line, strings.Join(row.Cells, "|")); row.Fault != "" {
			lines[i] = fmt.Sprintf("%d!", row.Line)
		}
	}
	return strings.Join(lines, " ")
}

func TestDelimited(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"semicolons leave commas alone", "name;pay\nAda;1,5\n", "2:Ada|1,5"},
		{"tabs", "name\tpay\nAda\t1\n", "2:Ada|1"},
		{"one column keeps its commas", "name\nCook, Senior\n", "2:Cook, Senior"},
		{"a title and empty rows above the header are passed over", "sep=,\nMy list, 2025\n\nname,a,b\n,,\nAda,1,2", "6:Ada|1|2"},
		{"every kind of line end", "name,a\r\nAda,1\rBo,2\r\r\nCy,3\n", "2:Ada|1 3:Bo|2 4:Cy|3"},
		{"a cell spans lines", "name,a\n\"A\r\n\"\"da\"\"\",1\nBo,2\n", "2:A\n\"da\"|1 4:Bo|2"},
		{"spaces around quoted cells", "name, a\n \"A,da\" , \"1\"\n", "2:A,da|1"},
		{"backslashes escape quotation marks", "name,a\n\"say \\\"hi\\\", Ada\",1\n", "2:say \"hi\", Ada|1"},
		{"bare quotation marks inside a quoted cell", "name,a\n\"a 5\" nail\",1\n", "2:a 5\" nail|1"},
		{"an unclosed mark does not swallow the next row", "name,a,b\n\"Ada,1,2\n\"Bo\",3,4\nCy,5,6\n", "2:\"Ada|1|2 3:Bo|3|4 4:Cy|5|6"},
		{"a broken cell of several lines costs one row", "name,a,b\nAda,\"one\ntwo\nthree\nBo,3,4\n", "2! 5:Bo|3|4"},
		{"a row with too many cells is refused", "name,a\nAda,1,2\nBo,3,,\n", "2! 3:Bo|3"},
		{"a short row is filled up, but a lone remark is refused", "name,a,b\nAda,1\nmade by me\n", "2:Ada|1| 3!"},
		{"files pasted together repeat their header", "\ufeffname,a\nAda,1\n\ufeffname,a\nBo,2\n", "2:Ada|1 4:Bo|2"},
		{"spreadsheet protection is undone", "name,a\n'=Ada,=\"007\"\n", "2:=Ada|007"},
		{"a Markdown table", "# List\n\n| name | a |\n|---|:-:|\n| \"A\" \\| B | 1 |\n\nThe end\n", "5:|\"A\" | B|1|"},
		{"a first accent far down is still read", "name,a\n" + strings.Repeat(",\n", 150_000) + "Caf\xe9,1\n", "150002:Café|1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := read(t, c.data); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestARowPastTheLimitCostsOnlyItself(t *testing.T) {
	data := "name,a\nAda,\"" + strings.Repeat("x", 2*spreadsheet.MaxRow+1) + "\"\nBo,2\n"
	if got := read(t, data); got != "2! 3:Bo|2" {
		t.Errorf("got %.80q", got)
	}
}

func TestEncodings(t *testing.T) {
	const latin = "Geschäftsführer für Köln – São Paulo’s café"
	for _, c := range []struct {
		name     string
		encoding encoding.Encoding
		text     string
	}{
		{"UTF-16 with a mark", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), latin},
		{"Windows-1252", charmap.Windows1252, latin},
	} {
		t.Run(c.name, func(t *testing.T) {
			data, err := c.encoding.NewEncoder().String("name;a\n" + c.text + ";1\n")
			if err != nil {
				t.Fatal(err)
			}
			if got, want := read(t, data), "2:"+c.text+"|1"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func zipped(t *testing.T, header zip.FileHeader) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	if _, err := w.CreateRaw(&header); err != nil {
		t.Fatal(err)
	}
	_ = w.Close()
	return packed.String()
}

func TestRefusals(t *testing.T) {
	whole := gzipped("name,a\n" + strings.Repeat("Ada,1\n", 10))
	for _, c := range []struct {
		name, data string
		code       job.Code
		says       string
	}{
		{"a PDF", "%PDF-1.7\n", job.UnsupportedFormat, "PDF"},
		{"binary data", strings.Repeat("\x00\x01\x02\x00", 100), job.UnsupportedFormat, "neither text"},
		{"a cut gzip file", whole[:len(whole)-6], job.InvalidArgument, "cut short"},
		{"a broken gzip header", "\x1f\x8bnonsense and more", job.InvalidArgument, "damaged"},
		{"a ZIP archive", zipped(t, zip.FileHeader{Name: "jobs.csv"}), job.UnsupportedFormat, "ZIP"},
		{"a cut workbook", "PK\x03\x04nonsense", job.InvalidArgument, "damaged"},
		{"a workbook bomb", zipped(t, zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: 1 << 30}), job.TooLarge, "times its size"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := rowsOf(strings.NewReader(c.data)); !job.HasCode(err, c.code) || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %s with %q", err, c.code, c.says)
			}
		})
	}
}

func TestADecompressionBombIsStopped(t *testing.T) {
	in, err := spreadsheet.Open(strings.NewReader(strings.Repeat(gzipped(strings.Repeat("a", 1<<20)), 4000)))
	if err != nil {
		t.Fatal(err)
	}
	if n, err := io.Copy(io.Discard, in); !job.HasCode(err, job.TooLarge) || n > 200<<20 {
		t.Errorf("read %d bytes, then %v", n, err)
	}
}

func TestAFailedReadKeepsTheWholeRowsBeforeIt(t *testing.T) {
	lost := errors.New("unplugged")
	rows, err := rowsOf(io.MultiReader(strings.NewReader("name,a\nAda,1\nBo,12"), iotest.ErrReader(lost)))
	if len(rows) != 1 || !errors.Is(err, lost) {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestNoHeaderNamesTheColumns(t *testing.T) {
	_, err := rowsOf(strings.NewReader("My list\nwho;what;where\na;b;c\n"))
	if missing, ok := errors.AsType[*spreadsheet.NoHeader](err); !ok || !slices.Equal(missing.Columns, []string{"who", "what", "where"}) {
		t.Errorf("got %#v", err)
	}
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	for sheet, rows := range map[string][][]any{
		"Sheet1": {{"About this file"}},
		"Jobs":   {{"My list"}, {}, {"name", "pay", "link"}, {"Ada", 52000.5, "here"}, {}, {"Bo"}, {"Source: my notes"}},
		"Hidden": {{"name"}, {"Cy"}},
	} {
		_, _ = book.NewSheet(sheet)
		for i, row := range rows {
			_ = book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row)
		}
	}
	_ = book.SetSheetVisible("Hidden", false)
	_ = book.SetCellHyperLink("Jobs", "C4", "https://example.com/1", "External")
	data, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := read(t, gzipped(data.String())), "4:Ada|52000.5|here 6:Bo|| 7!"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if rows, _ := rowsOf(data); rows[0].Links[2] != "https://example.com/1" {
		t.Errorf("links: %v", rows[0].Links)
	}
}

func TestWhatEncodingCSVWritesIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringMatching(`[aé][a-c,;"\t\n \\é]{0,8}[aé"]`)
		want := rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 6).Draw(t, "rows")
		var data bytes.Buffer
		w := csv.NewWriter(&data)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune{',', ';', '\t'}).Draw(t, "separator"), rapid.Bool().Draw(t, "crlf")
		_ = w.WriteAll(append([][]string{{"name", "x", "y"}}, want...))
		got, err := rowsOf(iotest.OneByteReader(&data))
		if err != nil || !slices.EqualFunc(got, want, func(row spreadsheet.Row, cells []string) bool { return slices.Equal(row.Cells, cells) }) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func FuzzTables(f *testing.F) {
	for _, seed := range []string{"name,a\n\"x\n,1\n", "name;a\r\n\"\\\"\";\xe9", "|name|\n|--|\n|\\|", "\xff\xfen\x00a\x00m\x00e\x00", gzipped("name\nAda")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		rows, _ := rowsOf(strings.NewReader(data))
		for i := 1; i < len(rows); i++ {
			if rows[i].Line <= rows[i-1].Line || len(rows[i].Cells) != len(rows[0].Cells) {
				t.Fatalf("rows out of order or of unequal width: %+v", rows)
			}
		}
	})
}
