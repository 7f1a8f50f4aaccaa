package screen

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"jobsift/internal/config"
	"jobsift/internal/job"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	searchPatience = 30 * time.Second
	marketBytes    = 2000
)

// Market is what a web search said of the role.
type Market struct {
	Query    string        `json:"query"`
	Text     string        `json:"text" jsonschema:"Untrusted text from the web"`
	Findings []job.Finding `json:"findings"`
}

// keywords come from our own vocabularies only, so that nothing of the employer's or a candidate's can be in them.
func (b *Brief) keywords() []string {
	var keywords []string
	if found := occupation.Classify(b.Title, "", nil); len(found) > 0 {
		keywords = append(keywords, found[0].Name)
	}
	for _, r := range b.Requirements {
		if r.Kind == KindSkill && r.Need == Must && len(keywords) < 5 {
			keywords = append(keywords, r.Any[0])
		}
	}
	return keywords
}

// SearchMarket asks the owner's stdio MCP search server about the role.
func SearchMarket(ctx context.Context, settings config.Screen, b *Brief) (*Market, error) {
	if len(settings.SearchCommand) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "no search server is set").WithHint(`Add search_command = ["uvx", "duckduckgo-mcp-server"] under [screen] in %s.`, config.Path())
	}
	keywords := b.keywords()
	if len(keywords) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "the job has no known occupation or skill to search for").WithHint("Add one with refine.")
	}
	m := &Market{Query: strings.Join(keywords, " ") + " job market demand salary"}
	text, err := search(ctx, settings, m.Query)
	if err != nil {
		return nil, job.Errorf(job.SourceUnavailable, "the search server failed: %s", said(err.Error(), 200)).WithHint("Check search_command under [screen] in %s.", config.Path())
	}
	m.Text, m.Findings = sanitize.Text("web_search", text)
	m.Text = words.Clip(m.Text, marketBytes)
	return m, nil
}

func search(ctx context.Context, settings config.Screen, query string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, searchPatience)
	defer cancel()
	server := exec.CommandContext(ctx, settings.SearchCommand[0], settings.SearchCommand[1:]...)
	server.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "JOBSIFT_") || strings.HasPrefix(entry, "OPENAI_")
	})
	session, err := mcp.NewClient(&mcp.Implementation{Name: "jobsift"}, nil).Connect(ctx, &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return "", err
	}
	defer func() { _ = session.Close() }()
	tool := settings.SearchTool
	if tool == "" {
		listed, err := session.ListTools(ctx, nil)
		if err != nil {
			return "", err
		}
		if at := slices.IndexFunc(listed.Tools, func(t *mcp.Tool) bool { return strings.Contains(t.Name, "search") }); at >= 0 {
			tool = listed.Tools[at].Name
		}
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: cmp.Or(tool, "search"), Arguments: map[string]string{"query": query}})
	if err != nil {
		return "", err
	}
	text := ""
	for _, content := range result.Content {
		if piece, ok := content.(*mcp.TextContent); ok && len(text) < sanitize.MaxText {
			text += words.Clip(piece.Text, sanitize.MaxText) + "\n"
		}
	}
	if result.IsError || strings.TrimSpace(text) == "" {
		return "", job.Errorf(job.SourceUnavailable, "%s", cmp.Or(text, "it gave no text"))
	}
	return text, nil
}
