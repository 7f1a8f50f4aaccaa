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
	"jobsift/internal/message"
	"jobsift/internal/normalize/occupation"
	"jobsift/internal/sanitize"
	"jobsift/internal/words"
)

const (
	searchPatience = 30 * time.Second
	marketBytes    = 2000
	maxKeywords    = 5
)

var searchSetting = message.Setting("screen.search_command", "")

// Market is what a web search said of the role.
type Market struct {
	Query    string        `json:"query"`
	Text     string        `json:"text" jsonschema:"Untrusted text from the web"`
	Findings []job.Finding `json:"findings"`
}

// keywords come from our own vocabularies only, so that nothing of the employer's or a candidate's can be in them.
func (j *Job) keywords() []string {
	var keywords []string
	if found := occupation.Classify(j.Title, "", nil); len(found) > 0 {
		keywords = append(keywords, found[0].Name)
	}
	for _, r := range j.Requirements {
		if read := r.forMatcher(); read.Kind() == job.AskSkill && r.Need == Must {
			keywords = append(keywords, read.Names()...)
		}
	}
	return keywords[:min(len(keywords), maxKeywords)]
}

// SearchMarket asks the owner's stdio MCP search server about the role.
func SearchMarket(ctx context.Context, settings config.Screen, j *Job) (*Market, error) {
	if len(settings.SearchCommand) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "no search server is set").
			WithHint("Name one with %s in %s.", searchSetting, config.Path())
	}
	keywords := j.keywords()
	if len(keywords) == 0 {
		return nil, job.Errorf(job.InvalidArgument, "the job has no known occupation or skill to search for").
			WithHint("Add a skill to the requirements.")
	}
	m := &Market{Query: strings.Join(keywords, " ") + " job market demand salary"}
	text, err := search(ctx, settings, m.Query)
	if err != nil {
		return nil, job.Errorf(job.SourceUnavailable, "the search server failed: %s", safeLine(err.Error(), 200)).
			WithHint("Check %s in %s.", searchSetting, config.Path())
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
