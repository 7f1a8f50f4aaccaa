package pages

import (
	"slices"
	"strings"
)

type menuItem struct {
	Name, Path, Icon string
	Current          bool
}

// menu is a job seeker's pages, and apart from them what is seldom needed.
type menu struct{ Main, Setup, Tools []menuItem }

func menuAt(path string) menu {
	m := menu{
		Main: []menuItem{
			{Name: "Today", Path: "/app/today", Icon: "sun"},
			{Name: "Shortlist", Path: "/app/shortlist", Icon: "funnel"},
			{Name: "Search", Path: "/app/search", Icon: "search"},
			{Name: "Applications", Path: "/app/applications", Icon: "board"},
			{Name: "Insights", Path: "/app/insights", Icon: "chart"},
			{Name: "Profile", Path: "/app/profile", Icon: "person"},
			{Name: "Sources", Path: "/app/sources", Icon: "feed"},
		},
		Setup: []menuItem{
			{Name: "Settings", Path: "/app/settings", Icon: "sliders"},
			{Name: "Your data", Path: "/app/data", Icon: "store"},
		},
		Tools: []menuItem{
			{Name: "Screening", Path: "/app/screen", Icon: "people"},
			{Name: "Runs", Path: "/app/runs", Icon: "clock"},
			{Name: "Console", Path: "/app/console", Icon: "terminal"},
		},
	}
	for _, items := range [][]menuItem{m.Main, m.Setup, m.Tools} {
		for i := range items {
			items[i].Current = strings.HasPrefix(path, items[i].Path)
		}
	}
	return m
}

// InTools reports whether the current page is one of the tools, whose group is otherwise folded.
func (m menu) InTools() bool {
	return slices.ContainsFunc(m.Tools, func(item menuItem) bool { return item.Current })
}
