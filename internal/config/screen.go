package config

// Screen sets up the screening of resumes.
type Screen struct {
	SearchCommand []string `toml:"search_command" doc:"The stdio MCP search server that --web-search starts, as a program and its arguments."`
	SearchTool    string   `toml:"search_tool" doc:"That server's tool, which must take a query; the first with search in its name unless set."`
}
