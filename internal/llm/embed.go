package llm

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/message"
	"jobsift/internal/store"
)

const (
	// KindEmbedding is the kind of an embedding in the cache.
	KindEmbedding = "embedding"
	// EmbedTokens is how much of a text is embedded: small models take 512 of their own, shorter tokens.
	EmbedTokens = 380
	embedBatch  = 32
)

// Text is something to embed. Subject is the job's id or the resume's hash, by which it can be forgotten.
type Text struct{ Subject, Content string }

// Vector is an embedding of length 1.
type Vector []float32

// Similarity is the cosine of two embeddings by one model.
func (v Vector) Similarity(other Vector) float64 {
	sum := 0.0
	for i := range min(len(v), len(other)) {
		sum += float64(v[i]) * float64(other[i])
	}
	return sum
}

// pending is a text that the cache lacks, with the places in the result that wait for it.
type pending struct {
	Text
	hash   string
	tokens int
	places []int
}

// Embed gives a vector for the first EmbedTokens of each text. Those that the cache lacks are fetched in batches, each cached as it arrives.
func (c *Client) Embed(ctx context.Context, meter *Meter, texts []Text) ([]Vector, error) {
	if err := c.ReadyToEmbed(); err != nil {
		return nil, err
	}
	vectors, missing, err := c.recallVectors(ctx, meter, texts)
	for batch := range slices.Chunk(missing, embedBatch) {
		if err == nil {
			err = c.embed(ctx, meter, batch, vectors)
		}
	}
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(vectors, func(v Vector) bool { return len(v) != len(vectors[0]) }) {
		return nil, job.Errorf(job.ModelUnavailable, "the embeddings of %s differ in size", c.Settings.EmbeddingModel).
			WithHint("If the name now stands for another model, use %s.", message.Do("clear_cache").With("kind", KindEmbedding))
	}
	return vectors, nil
}

// PlanEmbed is the stage that Embed would record. It calls nothing.
func (c *Client) PlanEmbed(ctx context.Context, meter *Meter, texts []Text) error {
	_, missing, err := c.recallVectors(ctx, meter, texts)
	for batch := range slices.Chunk(missing, embedBatch) {
		meter.requested(c.Address, c.Settings.EmbeddingModel, 1)
		meter.paid(Usage{Prompt: tokensOf(batch)}, false, c.embeddingPrice(tokensOf(batch)))
	}
	return err
}

func (c *Client) recallVectors(ctx context.Context, meter *Meter, texts []Text) (vectors []Vector, missing []*pending, err error) {
	hashes := make([]string, len(texts))
	for i, text := range texts {
		hashes[i] = c.hash(c.Settings.EmbeddingModel, Key{Kind: KindEmbedding, Content: []string{text.Content}})
	}
	entries, err := c.store.Cached(ctx, hashes)
	vectors = make([]Vector, len(texts))
	waiting := map[string]*pending{}
	for i, hash := range hashes {
		if entry, ok := entries[hash]; ok {
			vectors[i] = make(Vector, len(entry.Value)/4)
			_, _ = binary.Decode(entry.Value, binary.LittleEndian, []float32(vectors[i])) // the vector is sized to the bytes
			meter.Hit(Usage{Prompt: entry.PromptTokens})
			continue
		}
		if waiting[hash] == nil {
			content := Clip(texts[i].Content, EmbedTokens)
			if content == "" {
				content = "-" // endpoints refuse an empty text, and its whole batch with it
			}
			waiting[hash] = &pending{Text: Text{texts[i].Subject, content}, hash: hash, tokens: Count(content)}
			missing = append(missing, waiting[hash])
		}
		waiting[hash].places = append(waiting[hash].places, i)
	}
	return vectors, missing, err
}

func (c *Client) embed(ctx context.Context, meter *Meter, batch []*pending, vectors []Vector) error {
	model := c.Settings.EmbeddingModel
	counted := tokensOf(batch)
	if _, err := c.reserve(model, counted, 0); err != nil {
		return err
	}
	fetched, reported, err := c.fetchVectors(ctx, meter, batch)
	if err != nil {
		c.settle(counted, Usage{})
		c.abandon(model, err)
		return err
	}
	used := Usage{Prompt: counted}
	if reported > 0 {
		used.Prompt = reported
	}
	c.settle(counted, used)
	meter.paid(used, reported > 0, c.embeddingPrice(used.Prompt))
	entries := make([]store.CacheEntry, len(batch))
	for i, text := range batch {
		value, _ := binary.Append(nil, binary.LittleEndian, []float32(fetched[i])) // floats have a fixed size
		entries[i] = store.CacheEntry{Key: text.hash, Kind: KindEmbedding, Subject: text.Subject, Endpoint: c.Address, Model: model, PromptTokens: text.tokens, Value: value}
		for _, place := range text.places {
			vectors[place] = fetched[i]
		}
	}
	c.put(ctx, entries)
	return nil
}

// TryEmbedding embeds one word, past the cache, to see that the model answers.
func (c *Client) TryEmbedding(ctx context.Context) error {
	if err := c.ReadyToEmbed(); err != nil {
		return err
	}
	_, _, err := c.fetchVectors(ctx, NewMeter(KindEmbedding), []*pending{{Text: Text{Content: "test"}}})
	return err
}

// sendTexts halves the texts while the server finds them too long: outside English, its tokens can far outnumber ours.
func (e *Endpoint) sendTexts(ctx context.Context, meter *Meter, batch []*pending) (exchange, error) {
	for limit := EmbedTokens; ; limit /= 2 {
		request := embeddingRequest{Model: e.Settings.EmbeddingModel}
		for _, text := range batch {
			request.Input = append(request.Input, Clip(text.Content, limit))
		}
		x, err := e.send(ctx, meter, request.Model, "embeddings", request)
		said, _ := complaint(x.body)
		tooLong := strings.Contains(said, "too large") || strings.Contains(said, "context length")
		if err == nil || !tooLong || limit <= EmbedTokens/4 {
			return x, err
		}
	}
}

// fetchVectors binds vectors to texts by their index, where the server gives one.
func (e *Endpoint) fetchVectors(ctx context.Context, meter *Meter, batch []*pending) (vectors []Vector, tokens int, err error) {
	x, err := e.sendTexts(ctx, meter, batch)
	if err != nil {
		return nil, 0, err
	}
	var reply struct {
		Data []struct {
			Index     *int
			Embedding Vector
		}
		Usage reportedUsage
	}
	if json.Unmarshal(x.body, &reply) != nil || len(reply.Data) != len(batch) {
		return nil, 0, e.foreign("one embedding for each text")
	}
	vectors = make([]Vector, len(batch))
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		length := math.Sqrt(item.Embedding.Similarity(item.Embedding))
		if i < 0 || i >= len(batch) || vectors[i] != nil || length == 0 || len(item.Embedding) != len(reply.Data[0].Embedding) {
			return nil, 0, e.foreign("one embedding for each text")
		}
		for d := range item.Embedding {
			item.Embedding[d] /= float32(length)
		}
		vectors[i] = item.Embedding
	}
	return vectors, reply.Usage.Prompt, nil
}

func (e *Endpoint) embeddingPrice(tokens int) *float64 {
	if e.Settings.EmbeddingPrice == 0 {
		return nil
	}
	return new(float64(tokens) * e.Settings.EmbeddingPrice / 1e6)
}

func tokensOf(batch []*pending) (tokens int) {
	for _, text := range batch {
		tokens += text.tokens
	}
	return tokens
}
