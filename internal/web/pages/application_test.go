package pages

import (
	"strings"
	"testing"
)

func TestAnApplicationMovesThroughItsStages(t *testing.T) {
	c := sampleClient(t)
	id := c.get("/app/shortlist").firstJob()
	page := c.post("/app/jobs/"+id+"/track", "stage", "saved").at("/app/applications").says(200, "Saved 1", "Applied →").find(`href="(/app/applications/\w{12})"`)
	c.post("/app/applications", "id", id, "stage", "applied", "on", "2020-01-06", "follow_up", "2020-01-13", "note", "Spoke to the team lead").says(200, "Applied 1", "1 follow-up due", "1 note")
	c.get("/app/jobs/"+id).says(200, "Spoke to the team lead", "6 Jan 2020")

	was := c.get(page).find(`name="follow_up_was" value="([^"]+)"`)
	c.post("/app/applications", "id", id, "stage", "interviewing", "follow_up", was, "follow_up_was", was).says(200, "Interviewing 1", "Follow up ").lacks("follow-up due")
	c.post("/app/applications", "id", id, "follow_up", "", "follow_up_was", was).says(200).lacks("Follow up ")
	c.get("/app/shortlist").says(200, `href="/app/applications">Interviewing<`)

	c.post("/app/applications", "id", id, "stage", "rejected").says(200, "Rejected 1")
	c.post(page+"/forget").says(200, "no longer tracked", "Nothing is tracked yet")
	c.get(page).says(404)
	c.post(page + "/forget").says(404)
	c.post("/app/applications", "title", "Baker").says(400)
	c.post("/app/jobs/"+id+"/track", "stage", "pondering").says(400)
}

func TestApplicationsTravelAsATable(t *testing.T) {
	c := newClient(t)
	c.upload("/app/applications/import", "file", "mine.csv", "title,company,status\nBaker,Crumb,applied\n,Nameless,applied\n").says(200, "1 new", "mine.csv: left out 1 row", "Applied 1")
	if file := c.get("/app/applications/export").says(200); !strings.Contains(file.body, "Baker,Crumb") {
		t.Errorf("got %s", file.body)
	}
	c.post("/app/applications/import").says(400, "No file was given.")
}
