package config

// DefaultMCPAddr is where mcp --http listens, and where --require-mcp looks, unless told otherwise.
const DefaultMCPAddr = "127.0.0.1:8765"

// Files sets up the files toolset and its client.
type Files struct {
	Root string `toml:"root" env:"JOBSIFT_ROOT" doc:"The folder that the files toolset is confined to."`
	Addr string `toml:"mcp_addr" env:"JOBSIFT_MCP_ADDR" doc:"Where mcp --http listens when it is given no address; 127.0.0.1:8765 unless set."`
	URL  string `toml:"mcp_url" env:"JOBSIFT_MCP_URL" doc:"The MCP server through which screening reaches files; the local folder unless set."`
}
