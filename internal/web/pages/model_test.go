package pages

import (
	"context"
	"strings"
	"testing"

	"jobsift/internal/app"
	"jobsift/internal/config"
	"jobsift/internal/llm/llmtest"
	"jobsift/internal/rerank"
	"jobsift/mcp"
)

func modelClient(t *testing.T) (*client, *llmtest.Server) {
	c, model := sampleClient(t), llmtest.New(t, llmtest.Ranker)
	c.app.Config.Model = model.Settings()
	c.app.ConnectAgent(func(ctx context.Context, id string) (rerank.Tools, error) {
		return mcp.NewServer(c.app, []app.Toolset{app.ToolsetJobs}, "1").OpenSession(ctx, id)
	})
	return c, model
}

func TestAModelRunIsCountedFirstAndPaidForOnce(t *testing.T) {
	c, model := modelClient(t)
	c.get("/app/shortlist/model?top=3").says(200, "prompt tokens", model.URL, "Exactly what would be sent").lacks(llmtest.Key)
	if sent := model.Take(); len(sent) > 0 {
		t.Fatalf("the plan sent %d requests", len(sent))
	}
	result := c.post("/app/shortlist/model", "top", "3").finished().says(200, "The model's order (staged)", "The model gives it 50")
	if rows := strings.Count(result.body, "<article"); rows != 3 || len(model.Take()) == 0 {
		t.Errorf("%d rows", rows)
	}
	c.post("/app/shortlist/model", "top", "3").finished().says(200, "0 tokens in 0 requests; the cache saved")
	c.post("/app/jobs/"+result.firstJob()+"/label", "grade", "yes", "back", result.path).says(200, `aria-pressed="true" data-key="y"`)
	c.get("/app/runs?kind=model").says(200, "tokens saved by the cache", " saved</span>", "The cache")
	c.post("/app/runs/clear-cache").says(200, "Cleared").lacks(`id="cache"`)
	c.get("/app/runs?id=nothing").says(404)
}

func TestAFailingModelLeavesTheScoresOrder(t *testing.T) {
	c, model := modelClient(t)
	model.Misbehave(llmtest.Unauthorized)
	failed := c.post("/app/shortlist/model").finished().says(200, "without the model", "Kestrel Health").lacks(llmtest.Key)
	if banners := strings.Count(failed.body, `class="notice`); banners != 1 {
		t.Errorf("%d banners: %s", banners, failed.text())
	}
	c.get("/app/runs?kind=model").says(200, "Failed")
	c.post("/app/shortlist/ask", "question", "How many?").finished().at("/app/shortlist/model").says(200, "notice bad").lacks(llmtest.Key)
	c.post("/app/shortlist/model", "mode", "oracle").finished().says(200, "is not one of")
	c.post("/app/shortlist/model", "top", "many").says(400)
	c.get("/app/shortlist/model?top=many").says(400)
	c.get("/app/shortlist/model?mode=oracle").says(400)
}

func TestAQuestionIsAnsweredWithTheTools(t *testing.T) {
	c, _ := modelClient(t)
	c.post("/app/shortlist/ask", "question", "How many jobs are stored?").finished().says(200, "How many jobs are stored?", "147", "A model wrote this")
}

func TestAModelIsSetWithoutATerminalAndItsKeyIsNeverShown(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for _, setting := range new(config.Config).Settings() {
		if setting.Env != "" {
			t.Setenv(setting.Env, "")
		}
	}
	c, model := sampleClient(t), llmtest.New(t, llmtest.Ranker)
	endpoint := model.Settings().BaseURL
	c.get("/app/settings").submit("model", "model.name", "small", "model.base_url", "nonsense", "model.api_key", llmtest.Key).says(400, `value="nonsense"`).lacks(llmtest.Key)
	c.post("/app/settings", "model.name", "small", "model.base_url", endpoint, "model.api_key", llmtest.Key).says(200, "Remove this key").lacks(llmtest.Key)
	c.post("/app/settings", "model.name", "large", "model.base_url", endpoint, "model.api_key", "").says(200, "Remove this key")
	c.post("/app/shortlist/model", "top", "1").finished().says(200, "The model gives it")
	if sent := model.Take()[0]; sent.Model != "large" || sent.Authorization != "Bearer "+llmtest.Key {
		t.Errorf("sent %s with %q", sent.Model, sent.Authorization)
	}
	c.post("/app/settings", "model.api_key", "", "remove.model.api_key", "on").says(200, `value="large"`).lacks("Remove this key")
}

func TestTheScheduleIsSetOnAPageAndItsWebhookIsNeverShown(t *testing.T) {
	c := newClient(t)
	c.app.Config.File = tempFile(t, "config.toml", "")
	c.get("/app/settings").submit("schedule", "schedule.every", "6h", "schedule.webhook", "nonsense").says(400, `value="6h" selected`)
	c.get("/app/settings").submit("schedule", "schedule.every", "6h", "schedule.webhook", c.url+"/secret").says(200, "Remove this address").lacks("/secret")
	if got := c.app.Settings().Schedule; got.Every != "6h" || got.Webhook != c.url+"/secret" {
		t.Errorf("got %+v", got)
	}
}
