package llm

import (
	"strings"
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

// Encoding names the tokenizer that Count uses.
const Encoding = "o200k_base"

// The chat format wraps each message in a few tokens, and opens the answer with a few more.
const (
	tokensPerMessage = 4
	tokensPerPrompt  = 3
)

var encoder = sync.OnceValue(codec.NewO200kBase)

// Count is the number of tokens in text.
func Count(text string) int {
	n, _ := encoder().Count(text) // it fails only in a strict mode, which is off
	return n
}

// Clip cuts text to about limit tokens, and marks the cut with an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	_, pieces, _ := encoder().Encode(text)
	if len(pieces) <= limit {
		return text
	}
	return strings.ToValidUTF8(strings.Join(pieces[:max(limit-1, 0)], ""), "") + "…"
}
