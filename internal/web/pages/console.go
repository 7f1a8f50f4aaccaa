package pages

// Console is what the console needs of the MCP server.
type Console struct{}
