package llm

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf8"

	_ "embed"

	"github.com/klauspost/compress/zstd"
	"github.com/pkoukk/tiktoken-go"
)

// Encoding names the tokenizer that Count uses.
const Encoding = "o200k_base"

// The chat format wraps each message in a few tokens, and opens the answer with a few more.
const (
	tokensPerMessage = 4
	tokensPerPrompt  = 3
)

// vocabulary is written by tools/pack.
//
//go:embed o200k_base.zst
var vocabulary []byte

// wordPattern is how the encoding cuts a text before it merges bytes.
const wordPattern = `[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|` +
	`[^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|` +
	`\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+`

// A test reads the vocabulary, so a fault in it is a panic.
var encoder = sync.OnceValue(func() *tiktoken.Tiktoken {
	table, err := zstd.DecodeTo(nil, vocabulary)
	if err != nil {
		panic(err)
	}
	ranks := make(map[string]int, 200_000)
	for len(table) > 0 {
		length, start := binary.Uvarint(table)
		end := start + int(length)
		ranks[string(table[start:end])] = len(ranks)
		table = table[end:]
	}
	merger, err := tiktoken.NewCoreBPE(ranks, nil, wordPattern)
	if err != nil {
		panic(err)
	}
	return tiktoken.NewTiktoken(merger, nil, nil)
})

// encode goes in stretches that end before a space, as merging takes time by the square of a word's length.
func encode(text string) []int {
	const stretch = 1024
	var tokens []int
	for len(text) > stretch {
		end := strings.LastIndexByte(text[:stretch], ' ')
		if end <= 0 {
			end = stretch
		}
		for !utf8.RuneStart(text[end]) && end > stretch-utf8.UTFMax {
			end--
		}
		tokens = append(tokens, encoder().EncodeOrdinary(text[:end])...)
		text = text[end:]
	}
	return append(tokens, encoder().EncodeOrdinary(text)...)
}

// Count is the number of tokens in text.
func Count(text string) int { return len(encode(text)) }

// Clip cuts text to about limit tokens, and marks the cut with an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	tokens := encode(text)
	if len(tokens) <= limit {
		return text
	}
	return strings.ToValidUTF8(encoder().Decode(tokens[:max(limit-1, 0)]), "") + "…"
}
