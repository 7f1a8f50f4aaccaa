package app

import (
	"context"
	"encoding/json"
	"reflect"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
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
	// handler takes a pointer to the input, and gives one to the output.
	handler func(*App, context.Context, any) (any, error)
	schema  func() *jsonschema.Schema
}

// Operation is an operation with its input and output types.
type Operation[I, O any] struct{ *Op }

// Define makes an operation. I and O are structs: a field without omitempty is required, and a jsonschema tag describes it.
// The surfaces that speak JSON offer it once it is listed in package catalog.
func Define[I, O any](spec Spec, handler func(*App, context.Context, I) (O, error)) Operation[I, O] {
	return Operation[I, O]{newOp(spec, reflect.TypeFor[I](), reflect.TypeFor[O](), func(a *App, ctx context.Context, in any) (any, error) {
		typed, _ := in.(*I)
		out, err := handler(a, ctx, *typed)
		return &out, err
	})}
}

func newOp(spec Spec, input, output reflect.Type, handler func(*App, context.Context, any) (any, error)) *Op {
	o := &Op{Spec: spec, Input: input, Output: output, handler: handler}
	o.schema = sync.OnceValue(o.InputSchema)
	return o
}

// Call runs the operation through the dispatcher. Its error is always a *job.Error.
func (o Operation[I, O]) Call(ctx context.Context, a *App, caller Caller, in I) (out O, err error) {
	result, err := o.call(ctx, a, caller, &in)
	if typed, ok := result.(*O); ok {
		out = *typed
	}
	return out, err
}

func (o *Op) call(ctx context.Context, a *App, caller Caller, in any) (any, error) {
	return o.dispatch(ctx, a, caller, func() (any, error) { return in, nil })
}

// CallJSON is Call for arguments in JSON, which it decodes strictly.
func (o *Op) CallJSON(ctx context.Context, a *App, caller Caller, arguments json.RawMessage) (any, error) {
	result, err := o.dispatch(ctx, a, caller, func() (any, error) {
		in := reflect.New(o.Input).Interface()
		return in, decode(arguments, o.schema(), in)
	})
	if result == nil {
		return reflect.Zero(o.Output).Interface(), err
	}
	return reflect.ValueOf(result).Elem().Interface(), err
}

// Allows reports whether a caller may use the operation.
func (o *Op) Allows(caller Caller) bool {
	return caller.Owner || slices.ContainsFunc(o.OfferedIn(), caller.Has)
}
