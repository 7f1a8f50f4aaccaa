package taxonomy

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jobsift/internal/job"
)

const escoHeader = "conceptUri,iscoGroup,preferredLabel,altLabels,description\n"

var download = map[string]string{
	"db/Occupation Data.txt":     "O*NET-SOC Code\tTitle\tDescription\n99-1011.00\tQuibblers\tTune quibs.\n\tNameless\tx\n",
	"db/Alternate Titles.txt":    "O*NET-SOC Code\tTitle\tAlternate Title\tShort Title\n99-1011.00\tQuibblers\tChief Zorbist (CZ)\tn/a\n",
	"db/Related Occupations.txt": "O*NET-SOC Code\tTitle\tRelated O*NET-SOC Code\n99-1011.00\tQuibblers\t99-1012.00\n",
	"db/Technology Skills.txt":   "O*NET-SOC Code\tTitle\tExample\tIn Demand\n99-1011.00\tQuibblers\tQuibCAD\tY\n99-1011.00\tQuibblers\tMail\tN\n",
	"db/Read Me.txt":             "not a table",
	"esco/occupations_de.csv":    escoHeader + "urn:1,110,Quibbler/Quibblerin,\"Zorbist\nFlumper\",Stimmt Quibs.\n",
	".old/occupations_fr.csv":    "not a table",
}

func TestReadsAFolderAndAnArchiveAlike(t *testing.T) {
	folder, packed := t.TempDir(), t.TempDir()
	var body bytes.Buffer
	archive := zip.NewWriter(&body)
	for name, content := range download {
		entry, err := archive.Create(name)
		must(t, err)
		_, err = entry.Write([]byte(content))
		must(t, err)
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	must(t, archive.Close())
	must(t, os.WriteFile(filepath.Join(packed, "download.zip"), body.Bytes(), 0o600))
	for _, path := range []string{folder, packed, filepath.Join(packed, "download.zip")} {
		var r Reader
		must(t, r.ReadPath(t.Context(), path))
		editions, err := r.Editions()
		must(t, err)
		if len(editions) != 2 || editions[0].Name != "onet" || editions[1].Name != "esco-de" || r.Skipped != 1 || r.Skips[0].Line != 3 {
			t.Fatalf("%s: %+v, skips %v", path, editions, r.Skips)
		}
		onet, esco := editions[0].Concepts[0], editions[1].Concepts[0]
		if !slices.Equal(onet.Titles, []string{"Quibblers", "Chief Zorbist", "CZ"}) || !slices.Equal(onet.Tools, []string{"QuibCAD"}) || len(onet.Related) != 1 || onet.Description != "Tune quibs." {
			t.Errorf("O*NET: %+v", onet)
		}
		if !slices.Equal(esco.Titles, []string{"Quibbler", "Quibblerin", "Zorbist", "Flumper"}) || esco.Group != "0110" || editions[1].Titles() != 4 {
			t.Errorf("ESCO: %+v", esco)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		want    job.Code
	}{
		"another table":   {"title,company\nClerk,Northwind\n", job.UnsupportedFormat},
		"only a header":   {escoHeader, job.UnsupportedFormat},
		"only bad rows":   {escoHeader + "urn:1,110,,,\n", job.InvalidArgument},
		"a cut-short zip": {"PK\x03\x04abc", job.InvalidArgument},
	} {
		var r Reader
		err := r.ReadStream(t.Context(), "renamed.csv", strings.NewReader(c.content))
		if err == nil {
			_, err = r.Editions()
		}
		if !job.HasCode(err, c.want) || job.AsError(err).Hint.IsZero() {
			t.Errorf("%s: %v, want %s", name, err, c.want)
		}
	}
	if err := new(Reader).ReadPath(t.Context(), filepath.Join(t.TempDir(), "none")); !job.HasCode(err, job.NotFound) {
		t.Errorf("a missing path: %v", err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
