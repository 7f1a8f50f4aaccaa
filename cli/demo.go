package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"jobsift/internal/job"
	"jobsift/internal/sanitize"
	"jobsift/internal/version"
	"jobsift/labels"
)

// demoResult is what one step showed, or why it did not hold.
type demoResult struct {
	Step   string `json:"step"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

type demoReport struct {
	OK    bool         `json:"ok"`
	Steps []demoResult `json:"steps"`
}

func demoCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Start the MCP server on the sample, call its tools and check every answer", Args: cobra.NoArgs,
		Long: "Starts this program as an MCP server, on a throw-away store and folder, and drives it with the official client. It exits 0 only if every step held.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			report, err := s.runDemo(cmd.Context())
			if err == nil {
				err = show(s, report, renderDemo)
			}
			if err == nil && !report.OK {
				err = job.Errorf(job.CheckFailed, "a step of the demo did not hold").WithHint("This is a fault in jobsift; the failed step says what it saw.")
			}
			return err
		},
	}
}

func renderDemo(v *view, report demoReport) {
	for _, step := range report.Steps {
		mark := v.paint(green, "ok    ")
		if !step.OK {
			mark = v.paint(red, "FAIL  ")
		}
		v.wrap(mark+pad(step.Step, 23), sanitize.Printable(step.Detail))
	}
}

func (s *session) runDemo(ctx context.Context) (report demoReport, err error) {
	root, err := os.MkdirTemp("", "jobsift-demo-")
	if err != nil {
		return report, err
	}
	defer func() { _ = os.RemoveAll(root) }()
	resumes, subErr := fs.Sub(labels.FS, "resumes")
	program, programErr := os.Executable()
	if err := cmp.Or(subErr, programErr, os.CopyFS(root, resumes)); err != nil {
		return report, err
	}
	server := exec.Command(program, "mcp", "--sample", "--toolsets", "jobs,files,screen", "--root", root, "--allow-write")
	server.Stderr = s.stderr
	client, err := sdk.NewClient(&sdk.Implementation{Name: "jobsift-demo", Version: version.Number}, nil).Connect(ctx, &sdk.CommandTransport{Command: server}, nil)
	if err != nil {
		return report, job.Errorf(job.CheckFailed, "the server did not start: %w", err).WithHint("Run `jobsift --sample mcp` to see why.")
	}
	defer func() { err = cmp.Or(err, client.Close()) }()
	d := &demo{ctx: ctx, client: client}
	report.OK = true
	for _, step := range demoSteps {
		d.failure = nil
		detail, held := step.run(d)
		if d.failure != nil {
			detail = d.failure.Error()
			held = false
		}
		report.OK, report.Steps = report.OK && held, append(report.Steps, demoResult{step.name, held, detail})
	}
	return report, ctx.Err()
}

// demo is the client, the first failure of the running step, and what earlier steps found.
type demo struct {
	ctx      context.Context
	client   *sdk.ClientSession
	failure  error
	jobID    string
	jobTitle string
	resumes  []string
}

type demoArguments = map[string]any

// demoTry calls a tool and reads its answer; a coded failure comes back as a *job.Error.
func demoTry[O any](d *demo, tool string, arguments demoArguments) (out O, err error) {
	result, err := d.client.CallTool(d.ctx, &sdk.CallToolParams{Name: tool, Arguments: arguments})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok {
		result = &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: string(refusal.Data)}}}
	} else if err != nil {
		return out, err
	}
	var body []byte
	for _, content := range result.Content {
		if text, ok := content.(*sdk.TextContent); ok {
			body = append(body, text.Text...)
		}
	}
	var failure struct{ Error *job.Error }
	switch {
	case !result.IsError:
		err = json.Unmarshal(body, &out)
		return out, err
	case json.Unmarshal(body, &failure) == nil && failure.Error != nil:
		return out, failure.Error
	}
	return out, errors.New(string(body))
}

// demoCall is demoTry for a call that must succeed.
func demoCall[O any](d *demo, tool string, arguments demoArguments) O {
	out, err := demoTry[O](d, tool, arguments)
	d.failure = cmp.Or(d.failure, err)
	return out
}

func (d *demo) refused(tool string, arguments demoArguments, code job.Code) bool {
	_, err := demoTry[struct{}](d, tool, arguments)
	return job.HasCode(err, code)
}

func (d *demo) resource(uri string) string {
	result, err := d.client.ReadResource(d.ctx, &sdk.ReadResourceParams{URI: uri})
	d.failure = cmp.Or(d.failure, err)
	if err != nil || len(result.Contents) == 0 {
		return ""
	}
	return result.Contents[0].Text
}
