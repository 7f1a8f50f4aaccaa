package app

import (
	"cmp"
	"context"
	"encoding/json"
	"time"
)

// CallTool runs the operation that a client names. A name that does not exist is audited as "unknown": it is the client's text.
func (a *App) CallTool(ctx context.Context, caller Caller, name string, arguments json.RawMessage) (any, error) {
	started := time.Now()
	op, err := Lookup(caller, name)
	if err == nil {
		return op.CallJSON(ctx, a, caller, arguments)
	}
	if !caller.Owner() {
		caller.RequestID = cmp.Or(caller.RequestID, NewID())
		a.audit(caller, "unknown", started, err)
	}
	return nil, err
}
