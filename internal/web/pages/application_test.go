package pages

import (
	"strings"
	"testing"
)

func TestAnApplicationMovesThroughItsStages(t *testing.T) {
	c := sampleClient(t)
	id := c.get("/app/shortlist").firstJob()
	move := "/app/applications/" + id + "/move"
	page := c.post(move, "stage", "saved").at("/app/applications").says(200, "Saved 1", "Applied →").find(`href="(/app/applications/\w{12})"`)
	c.get(page).submit("news", "stage", "applied", "on", "2020-01-06", "follow_up", "2020-01-13", "note", "Spoke to the team lead")
	c.get("/app/applications").says(200, "Applied 1", "1 follow-up due", "1 note")
	c.get("/app/jobs/"+id).says(200, "Spoke to the team lead", "6 Jan 2020")

	c.post(page+"/followed-up", "back", "/app/applications").says(200, "2 notes").lacks("Follow up ")
	c.post(move, "stage", "interviewing").says(200, "Interviewing 1", "Follow up ")
	c.post(move, "stage", "applied").says(200, "Interviewing 1", "stays there")
	c.get("/app/jobs/"+id).says(200, `value="interviewing" selected`)

	c.post(move, "stage", "rejected").says(200, "Rejected 1").submit("undo").says(200, "Interviewing 1").lacks("Rejected 1")
	c.post(page+"/forget").says(200, "no longer tracked", "Nothing is tracked yet")
	c.get(page).says(404)
	c.post(page + "/forget").says(404)
	c.post("/app/applications", "title", "Baker").says(400)
	c.post(move, "stage", "pondering").says(400)
}

func TestUndoingTheFirstMoveLeavesNothing(t *testing.T) {
	c := newClient(t)
	added := c.get("/app/applications").submit("elsewhere", "title", "Baker", "company", "Crumb", "url", "crumb.example.com/jobs")
	added.says(200, "Applied 1").submit("undo").says(200, "Nothing is tracked yet")
}

func TestTextOutlivesTheApplicationThatItWasFor(t *testing.T) {
	c := newClient(t)
	path := c.post("/app/applications", "title", "Baker", "company", "Crumb").find(`href="(/app/applications/\w{12})"`)
	page := c.get(path)
	c.post(path + "/forget")
	page.submit("news", "note", "Ask <Sam> about nights").says(404, "What you typed", "Ask <Sam> about nights")
}

func TestApplicationsTravelAsATable(t *testing.T) {
	c := newClient(t)
	c.upload("/app/applications/import", "file", "mine.csv", "title,company,status\nBaker,Crumb,applied\n,Nameless,applied\n").says(200, "1 new", "mine.csv: left out 1 row", "Applied 1")
	if file := c.get("/app/applications/export").says(200); !strings.Contains(file.body, "Baker,Crumb") {
		t.Errorf("got %s", file.body)
	}
	c.post("/app/applications/import").says(400, "No file was given.")
}
