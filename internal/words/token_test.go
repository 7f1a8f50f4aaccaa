package words

import (
	"slices"
	"testing"
)

func TestTokensAreWordsWithOffsets(t *testing.T) {
	text := "Café, C++17 — привет 営業x"
	var got []string
	for _, token := range Tokens(nil, text) {
		got = append(got, text[token.Start:token.End])
	}
	if want := []string{"Café", "C", "17", "привет", "営", "業", "x"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAHashIgnoresCaseAndAccentsButNotOrder(t *testing.T) {
	hash := func(text string) (phrase uint64) {
		for _, token := range Tokens(nil, text) {
			phrase = Chain(phrase, token.Hash)
		}
		return phrase
	}
	if hash("GESTÃO, Straße cafe\u0301 ДА") != hash("gestao strasse café да") || hash("a b") == hash("b a") {
		t.Error("the hashes do not follow Fold")
	}
}
