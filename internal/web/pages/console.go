package pages

import (
	"net/http"
	"runtime"
	"slices"
	"time"

	"jobsift/internal/app"
	"jobsift/internal/app/catalog"
	"jobsift/internal/job"
)

// Console is what the console needs of the MCP server.
type Console struct {
	// URL is the server's address, without a path.
	URL     string
	Started time.Time
	// MCP serves Streamable HTTP without sessions, as /mcp does.
	MCP http.Handler
	// Observe shows see every JSON-RPC message from then on. It is called once, when the owner first turns the log on.
	Observe func(see func(Message))

	traffic trafficLog
}

// inConsole guards a page that needs the MCP server.
func inConsole(h handler) handler {
	return func(v *visit) error {
		if v.Console == nil {
			return job.Errorf(job.NotFound, "this server has no console").WithHint("Start it with `jobsift serve`.")
		}
		return h(v)
	}
}

// offeredTools are those that an MCP client is offered with some toolsets.
func offeredTools(toolsets ...app.Toolset) []*app.Op {
	return catalog.Offered(app.Caller{Surface: "mcp", Brief: true, Toolsets: toolsets})
}

type toolsetStatus struct {
	Name  app.Toolset
	On    bool
	Tools []*app.Op
}

type serverStatus struct {
	URL, Version, Platform, Started string
	Uptime                          time.Duration
	MemoryMB                        uint64
	Store, Root, Model              string
	Token, Recording                bool
	Stats                           app.StatsOutput
	Tools                           int
	Toolsets                        []toolsetStatus
}

var serverStatusView = newView[serverStatus]("console.html")

func showServerStatus(v *visit) error {
	stats, err := call(v, app.CorpusStats, struct{}{})
	if err != nil {
		return err
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	settings := v.App.Settings()
	page := serverStatus{
		URL: v.Console.URL, Version: v.Version, Platform: runtime.Version() + " on " + runtime.GOOS + "/" + runtime.GOARCH,
		Started: job.Stamp(v.Console.Started), Uptime: v.App.Now().Sub(v.Console.Started).Round(time.Second), MemoryMB: (memory.Sys - memory.HeapReleased) >> 20,
		Store: v.App.Store.Path(), Root: settings.Files.Root, Model: settings.Model.Name, Token: settings.Token != "",
		Recording: v.Console.traffic.since(0).Recording, Stats: stats, Tools: len(offeredTools(v.Toolsets...)),
	}
	for _, toolset := range append(slices.Clone(app.Toolsets), app.ToolsetWrite) {
		page.Toolsets = append(page.Toolsets, toolsetStatus{toolset, slices.Contains(v.Toolsets, toolset), offeredTools(toolset)})
	}
	return serverStatusView.render(v, "Console", page)
}
