package language

import (
	"testing"
	"time"
)

func TestDetect(t *testing.T) {
	for want, text := range map[Code]string{
		"en": "We are looking for a nurse who will join our team on the night shift and care for the patients of the ward.",
		"pt": "Estamos procurando uma pessoa enfermeira para trabalhar com a nossa equipe no turno da noite e cuidar dos pacientes.",
		"de": "Wir suchen eine Pflegefachkraft, die unser Team in der Nachtschicht unterstützt und sich um die Patienten kümmert.",
		"pl": "Poszukujemy pielęgniarki, która dołączy do naszego zespołu na nocnej zmianie i będzie opiekować się pacjentami.",
		"tr": "Gece vardiyasında ekibimize katılacak ve servisteki hastaların bakımını üstlenecek bir hemşire arıyoruz.",
		"ja": "【仕事内容】月次決算業務全般【応募資格】経理の実務経験三年以上、日商簿記二級必須",
		Any:  "Requirements: Python, Kubernetes, Terraform, fluent German, a valid CPA license, extra credit",
	} {
		if got := Detect(text); got != want {
			t.Errorf("%q is in %q, want %q", text, got, want)
		}
	}
	if turkish := Code("tr"); turkish.Supported() || turkish.Name() != "Turkish" {
		t.Errorf("tr is %q, supported: %v", turkish.Name(), turkish.Supported())
	}
}

func TestAWordCountsOnlyInItsLanguage(t *testing.T) {
	for _, c := range []struct {
		code Code
		word string
		want time.Month
	}{
		{"pt", "MARCO", time.March}, {"pt", "October", time.October}, {"pt", "out.", time.October},
		{English, "out", 0}, {"tr", "out", 0}, {Any, "out", time.October}, {English, "may day", 0},
	} {
		if got := Month(c.code, c.word); got != c.want {
			t.Errorf("%q in %q is month %d, want %d", c.word, c.code, got, c.want)
		}
	}
	if got := MonthName("de", time.March) + MonthName("tr", time.March); got != "MärzMarch" {
		t.Errorf("names: %q", got)
	}
}

func TestStem(t *testing.T) {
	for code, forms := range map[Code][2]string{
		English: {"Nurses", "nursing"}, "pt": {"programação", "programar"}, "de": {"Kenntnisse", "Kenntnissen"},
		"pl": {"programista", "programisty"},
	} {
		if a, b := Stem(code, forms[0]), Stem(code, forms[1]); a != b {
			t.Errorf("%s: %q and %q", code, a, b)
		}
	}
}

func TestLongestKeepsTheEarliestAndLongest(t *testing.T) {
	b, err := bookOf("a: work, work history\nb: work history, history lesson\nc: lesson")
	if err != nil {
		t.Fatal(err)
	}
	s := b.Read("Work history lesson")
	got := ""
	for _, h := range s.Longest() {
		got += h.Kind + ":" + s.Text(h.From, h.To) + ";"
	}
	if want := "a:Work history;b:Work history;c:lesson;"; got != want {
		t.Errorf("got %q", got)
	}
}
