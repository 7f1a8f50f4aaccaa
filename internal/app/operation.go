package app

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"sync"
)

// Spec describes an operation. MCP tools, REST routes and the reference pages derive from it.
type Spec struct {
	Name  string
	Title string
	// Description is written for a model: what it does, its limits, and what to call next. At most 2 KB.
	Description string
	// Toolsets offer the operation over MCP and REST. With none, it is the owner's alone.
	Toolsets []Toolset
	// Writes says that user data may change; Destructive, that some may be replaced or removed.
	Writes, Destructive bool
	// OpenWorld says that it reaches the network; Spends, that it may cost tokens.
	OpenWorld, Spends bool
	// Long work goes on in the background once an impatient caller's time is up.
	Long bool
	// Choices gives the values of each closed list that only this operation takes.
	Choices Choices
}

// Op is an operation with its types erased, for the surfaces that speak JSON.
type Op struct {
	Spec
	Input, Output reflect.Type
	callJSON      func(context.Context, *App, Caller, json.RawMessage) (any, error)
}

// Operation is an operation with its input and output types.
type Operation[I, O any] struct {
	*Op
	handler func(*App, context.Context, I) (O, error)
}

// Define makes an operation. I and O are structs: a field without omitempty is required, and a jsonschema tag describes it.
// The surfaces that speak JSON offer it once it is listed in package catalog.
func Define[I, O any](spec Spec, handler func(*App, context.Context, I) (O, error)) Operation[I, O] {
	o := Operation[I, O]{&Op{Spec: spec, Input: reflect.TypeFor[I](), Output: reflect.TypeFor[O]()}, handler}
	schema := sync.OnceValue(o.InputSchema)
	o.callJSON = func(ctx context.Context, a *App, caller Caller, arguments json.RawMessage) (any, error) {
		return o.dispatch(ctx, a, caller, func() (in I, err error) {
			err = decode(arguments, schema(), &in)
			return in, err
		})
	}
	return o
}

// Call runs the operation through the dispatcher. Its error is always a *job.Error.
func (o Operation[I, O]) Call(ctx context.Context, a *App, caller Caller, in I) (O, error) {
	return o.dispatch(ctx, a, caller, func() (I, error) { return in, nil })
}

// CallJSON is Call for arguments in JSON, which it decodes strictly.
func (o *Op) CallJSON(ctx context.Context, a *App, caller Caller, arguments json.RawMessage) (any, error) {
	return o.callJSON(ctx, a, caller, arguments)
}

// Allows reports whether a caller may use the operation.
func (o *Op) Allows(caller Caller) bool {
	return caller.Owner || slices.ContainsFunc(o.OfferedIn(), caller.Has)
}
