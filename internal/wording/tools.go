package wording

import (
	"fmt"
	"strings"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/message"
)

// Tools words steps for an MCP or REST client that has some toolsets: as a tool to call, as a tool that the owner
// can turn on, or else as a command for the person to run.
func Tools(toolsets []app.Toolset) *message.Wording {
	client := app.Caller{Toolsets: toolsets}
	return &message.Wording{Step: func(step message.Step) string {
		switch step.Kind {
		case message.KindOperation:
			return tool(client, step)
		case message.KindArgument:
			return argument(step)
		}
		return setting(step)
	}}
}

func tool(client app.Caller, step message.Step) string {
	op, err := catalog.Lookup(client, step.Name)
	if err != nil {
		return command(step) + " (the person runs it)"
	}
	var details []string
	for _, given := range step.Arguments {
		details = append(details, argument(given))
	}
	if !op.Allows(client) {
		details = append(details, "the owner turns it on by adding "+string(op.Toolsets[0])+" to --toolsets")
	}
	if len(details) == 0 {
		return op.Name
	}
	return op.Name + " (" + strings.Join(details, "; ") + ")"
}

func argument(step message.Step) string {
	if step.Value == "" {
		return step.Name
	}
	return fmt.Sprintf("%s %q", step.Name, step.Value)
}
