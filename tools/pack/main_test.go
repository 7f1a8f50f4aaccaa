package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/tiktoken-go/tokenizer/codec"

	"jobsift/internal/llm"
)

func TestThePackedTablesAreThoseOfTheLibraries(t *testing.T) {
	for path, read := range tables {
		packed, err := os.ReadFile(filepath.Join("..", "..", path))
		if err != nil {
			t.Fatal(err)
		}
		want, err := read()
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := zstd.DecodeTo(nil, packed); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: go run ./tools/pack", path)
		}
	}
}

func TestTokensAreCountedAsAnotherImplementationCountsThem(t *testing.T) {
	for _, text := range []string{"", "Senior Nurse (ICU), £36,500 a year.\n\n  We'll train you!", "Enfermeira em São Paulo; 東京の看護師 <|endoftext|>"} {
		if want, _ := codec.NewO200kBase().Count(text); llm.Count(text) != want {
			t.Errorf("%q has %d tokens, not %d", text, llm.Count(text), want)
		}
	}
	if n := llm.Count(strings.Repeat("a", 400_000)); n != 50_000 {
		t.Errorf("one long word has %d tokens", n)
	}
}
