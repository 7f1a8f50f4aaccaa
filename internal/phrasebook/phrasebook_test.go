package phrasebook

import (
	"fmt"
	"testing"

	"jobsift/internal/words"
)

func TestTheLongestPhraseStands(t *testing.T) {
	book := Lazy("# note: ignored\nshort: work, été\nlong: Work History\nother: work\n")()
	text := words.Split("My work history, ETE and work")
	if got := fmt.Sprint(book.Find(text)); got != "[{[long] 1 3} {[short] 3 4} {[short other] 5 6}]" {
		t.Errorf("got %s", got)
	}
	if book.Kind("work") != "short" || book.Kind("ignored") != "" || !book.Is("other", "work") || len(book.Kinds("work")) != 2 || !book.Has("long", text) {
		t.Error("the kinds are wrong")
	}
}
