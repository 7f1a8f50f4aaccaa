package cli

import "testing"

func TestOnlyADoubleClickOpensTheApp(t *testing.T) {
	type env = map[string]string
	finder := env{"TERM_PROGRAM": "Apple_Terminal", "HOME": "/Users/ana"}
	for _, c := range []struct {
		name    string
		startup startup
		env     env
		want    bool
	}{
		{"Explorer", startup{system: "windows", byExplorer: true, terminal: true}, nil, true},
		{"PowerShell", startup{system: "windows", terminal: true}, nil, false},
		{"Finder", startup{system: "darwin", terminal: true, program: "/Users/ana/Downloads/jobsift", folder: "/Users/ana"}, finder, true},
		{"typed on a Mac", startup{system: "darwin", terminal: true, program: "jobsift", folder: "/Users/ana"}, finder, false},
		{"a Linux file manager", startup{system: "linux"}, env{"WAYLAND_DISPLAY": "wayland-0"}, true},
		{"a terminal on that desktop", startup{system: "linux", terminal: true}, env{"DISPLAY": ":0", "TERM": "xterm"}, false},
		{"piped into a pager there", startup{system: "linux"}, env{"DISPLAY": ":0", "TERM": "xterm"}, false},
		{"an agent's host", startup{system: "linux", piped: true}, env{"DISPLAY": ":0"}, false},
		{"cron", startup{system: "linux"}, nil, false},
	} {
		c.startup.getenv = func(name string) string { return c.env[name] }
		if got := c.startup.byDoubleClick(); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
