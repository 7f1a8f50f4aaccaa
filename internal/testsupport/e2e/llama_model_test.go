package e2e_test

import (
	"bytes"
	encoding "encoding/binary"
	"fmt"
	"slices"
)

// tinyModel is a llama of one layer whose weights are set by hand. It knows single bytes, and whole answers as one token each.
// It gives the first answer that the server's grammar allows, or afterTool once a tool's result is in the prompt, and then stops.
type tinyModel struct {
	answers   []string
	afterTool string
}

const width = 32

// The meaning of the first dimensions. The others tell bytes apart, so that texts have different embeddings.
const (
	dimAlways = iota
	dimAnswered
	dimToolResult
	dimSawToolResult
	dimFirstFree
)

const chatTemplate = `{%- if tools %}<|im_start|>system
{% if messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}
<tools>
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}</tools>
Call one with <tool_call>
{"name": <function-name>, "arguments": <args-json-object>}
</tool_call><|im_end|>
{% endif %}
{%- for message in messages %}
{%- if message.role == 'tool' %}<|im_start|>user
<tool_response>
{{ message.content }}
</tool_response><|im_end|>
{% elif not (tools and loop.first and message.role == 'system') %}<|im_start|>{{ message.role }}
{% if message.content %}{{ message.content }}{% endif %}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endif %}
{%- endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`

func toolCall(name, arguments string) string {
	return fmt.Sprintf("<tool_call>\n{\"name\": %q, \"arguments\": %s}\n</tool_call>", name, arguments)
}

// gguf gives the model in llama.cpp's file format.
func (m tinyModel) gguf() []byte {
	const normal, unknown, control, userDefined, singleByte = 1, 2, 3, 4, 6
	const end, toolResult = 2, 3
	tokens := []string{"<unk>", "<|im_start|>", "<|im_end|>", "<tool_response>"}
	kinds := []int32{unknown, control, control, userDefined}
	for b := range 256 {
		tokens = append(tokens, fmt.Sprintf("<0x%02X>", b))
		kinds = append(kinds, singleByte)
	}
	firstAnswer := len(tokens)
	for _, answer := range append([]string{m.afterTool}, m.answers...) {
		tokens = append(tokens, answer)
		kinds = append(kinds, normal)
	}
	in := make([]float32, len(tokens)*width)
	out := make([]float32, len(tokens)*width)
	for token := range tokens {
		in[token*width+dimAlways] = 1
		in[token*width+dimFirstFree+token%(width-dimFirstFree)] = 0.2
		if token >= firstAnswer {
			in[token*width+dimAnswered] = 1e6
		}
		if token > firstAnswer {
			out[token*width+dimAlways] = 10 * float32(len(tokens)-token)
		}
	}
	in[toolResult*width+dimToolResult] = 1
	out[end*width+dimAnswered] = 100
	out[firstAnswer*width+dimSawToolResult] = 100
	// With no queries or keys, attention is the mean of the context, which the values turn into "a tool has answered".
	values := make([]float32, width*width)
	values[dimToolResult] = 1000
	mixing := make([]float32, width*width)
	mixing[dimSawToolResult*width] = 100
	zeros := make([]float32, width*width)
	ones := slices.Repeat([]float32{1}, width)

	var f ggufFile
	f.set("general.architecture", "llama")
	f.set("llama.context_length", uint32(32768))
	f.set("llama.embedding_length", uint32(width))
	f.set("llama.feed_forward_length", uint32(width))
	f.set("llama.block_count", uint32(1))
	f.set("llama.attention.head_count", uint32(1))
	f.set("llama.attention.layer_norm_rms_epsilon", float32(1e-5))
	f.set("tokenizer.ggml.model", "llama")
	f.set("tokenizer.ggml.tokens", tokens)
	f.set("tokenizer.ggml.token_type", kinds)
	f.set("tokenizer.ggml.bos_token_id", uint32(0))
	f.set("tokenizer.ggml.add_space_prefix", false)
	f.set("tokenizer.ggml.eos_token_id", uint32(end))
	f.set("tokenizer.chat_template", chatTemplate)
	for name, weights := range map[string][]float32{
		"token_embd": in, "output": out, "output_norm": ones, "blk.0.attn_norm": ones, "blk.0.ffn_norm": ones,
		"blk.0.attn_q": zeros, "blk.0.attn_k": zeros, "blk.0.attn_v": values, "blk.0.attn_output": mixing,
		"blk.0.ffn_gate": zeros, "blk.0.ffn_up": zeros, "blk.0.ffn_down": zeros,
	} {
		f.addTensor(name+".weight", weights)
	}
	return f.bytes()
}

type ggufFile struct {
	settings, index, data bytes.Buffer
	keys, tensors         uint64
}

func put(to *bytes.Buffer, values ...any) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			put(to, uint64(len(text)), []byte(text))
		} else {
			_ = encoding.Write(to, encoding.LittleEndian, value)
		}
	}
}

func (f *ggufFile) set(key string, value any) {
	const aUint32, anInt32, aFloat32, aBool, aString, aList uint32 = 4, 5, 6, 7, 8, 9
	f.keys++
	put(&f.settings, key)
	switch value := value.(type) {
	case uint32:
		put(&f.settings, aUint32, value)
	case bool:
		put(&f.settings, aBool, value)
	case float32:
		put(&f.settings, aFloat32, value)
	case string:
		put(&f.settings, aString, value)
	case []int32:
		put(&f.settings, aList, anInt32, uint64(len(value)), value)
	case []string:
		put(&f.settings, aList, aString, uint64(len(value)))
		for _, text := range value {
			put(&f.settings, text)
		}
	}
}

// addTensor adds rows of the model's width, as 32-bit floats.
func (f *ggufFile) addTensor(name string, weights []float32) {
	f.tensors++
	put(&f.index, name, uint32(2), uint64(width), uint64(len(weights)/width), uint32(0), uint64(f.data.Len()))
	put(&f.data, weights)
}

func (f *ggufFile) bytes() []byte {
	const version, alignment = 3, 32
	var file bytes.Buffer
	put(&file, []byte("GGUF"), uint32(version), f.tensors, f.keys, f.settings.Bytes(), f.index.Bytes())
	put(&file, make([]byte, -file.Len()&(alignment-1)), f.data.Bytes())
	return file.Bytes()
}
