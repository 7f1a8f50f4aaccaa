package ingest

import (
	"context"
	"errors"
	"net/http"

	"jobsift/internal/fetch"
	"jobsift/internal/source"
)

func (v *visit) call(query source.Query) source.Call {
	return source.Call{Query: query, Keys: v.sync.Keys, Token: v.token}
}

// signIn trades the user's keys for a token, for a kind that wants one. It lasts for the visit, and is never stored.
func (v *visit) signIn(ctx context.Context) error {
	request, needed, err := v.ref.SignIn(v.sync.Keys)
	if !needed || err != nil {
		return err
	}
	reply, err := v.fetch(ctx, request)
	if err != nil {
		return err
	}
	v.token, err = v.ref.ParseToken(reply.Body)
	return err
}

// fetch makes a request. One that the board cannot process is made again in the board's other spelling, if it has one.
func (v *visit) fetch(ctx context.Context, request fetch.Request) (fetch.Reply, error) {
	v.result.Requests++
	request.Endpoint = v.endpoint
	respell := v.ref.Kind.Respell
	if v.respelt {
		request.URL = respell(request.URL)
	}
	reply, err := v.sync.Fetcher.Do(ctx, request)
	failure, failed := errors.AsType[*fetch.Failure](err)
	if failed && failure.Status == http.StatusUnprocessableEntity && respell != nil && respell(request.URL) != request.URL {
		v.respelt = true
		return v.fetch(ctx, request)
	}
	return reply, err
}

// follow fetches another address of the source's, at the same pace as its list.
func (v *visit) follow(ctx context.Context, address string) (fetch.Reply, error) {
	request, err := v.ref.Request(v.call(source.Query{}))
	if err != nil {
		return fetch.Reply{}, err
	}
	request.URL = address
	request.Body = ""
	return v.fetch(ctx, request)
}
