package llm

import "context"

type noticeKey struct{}

// WithNotice has notice called before each request that is made with the context, with where it goes.
func WithNotice(ctx context.Context, notice func(address, model string)) context.Context {
	return context.WithValue(ctx, noticeKey{}, notice)
}

func giveNotice(ctx context.Context, address, model string) {
	if notice, ok := ctx.Value(noticeKey{}).(func(address, model string)); ok {
		notice(address, model)
	}
}
