package pages

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"jobsift/internal/words"
)

// The log holds at most keptMessages, each cut to messageBytes.
const (
	keptMessages = 500
	messageBytes = 16 << 10
)

// Message is a JSON-RPC message between a client and an MCP server.
type Message struct {
	At time.Time
	// Agent marks the built-in agent's session; Incoming, the messages that the client sent.
	Agent, Incoming bool
	// Method is also set on a reply.
	Method string
	Body   json.RawMessage
}

// loggedMessage is a Message as the log shows it. N counts from the server's start; ID pairs a request with its reply.
type loggedMessage struct {
	N, ID                   int
	Time, Method, Subject   string
	Agent, Incoming, Failed bool
	Bytes                   int
	Text                    string
}

// trafficLog keeps the latest messages in memory, and only while it is on.
type trafficLog struct {
	observed  sync.Once
	mu        sync.Mutex
	recording bool
	count     int
	messages  []loggedMessage
}

func (l *trafficLog) add(m Message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.recording {
		return
	}
	var envelope struct {
		ID     int
		Params struct{ Name, URI string }
		Result struct{ IsError bool }
		Error  json.RawMessage
	}
	_ = json.Unmarshal(m.Body, &envelope) // a message of another shape is logged without a subject
	l.count++
	l.messages = append(l.messages, loggedMessage{
		N: l.count, ID: envelope.ID, Time: m.At.Local().Format("15:04:05.000"), Method: m.Method, Subject: words.Clip(cmp.Or(envelope.Params.Name, envelope.Params.URI), 80),
		Agent: m.Agent, Incoming: m.Incoming, Failed: envelope.Result.IsError || envelope.Error != nil,
		Bytes: len(m.Body), Text: words.Clip(indented(string(m.Body)), messageBytes),
	})
	l.messages = slices.Delete(l.messages, 0, max(0, len(l.messages)-keptMessages))
}

// restart empties the log, and turns it on or off.
func (l *trafficLog) restart(recording bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.recording, l.messages = recording, nil
}

type trafficPage struct {
	Recording bool
	// Messages are the latest first, and Last is the N to ask after.
	Messages   []loggedMessage
	Last, Kept int
}

func (l *trafficLog) since(after int) trafficPage {
	l.mu.Lock()
	defer l.mu.Unlock()
	page := trafficPage{Recording: l.recording, Last: l.count, Kept: keptMessages}
	for _, m := range slices.Backward(l.messages) {
		if m.N > after {
			page.Messages = append(page.Messages, m)
		}
	}
	return page
}

var trafficView = newView[trafficPage]("console_traffic.html")

func showTraffic(v *visit) error {
	after, err := v.number("after")
	if err != nil {
		return err
	}
	page := v.Console.traffic.since(after)
	if v.scripted() {
		return trafficView.fragment(v, "messages", page)
	}
	return trafficView.render(v, "Console: traffic", page)
}

func switchTraffic(v *visit) error {
	log := &v.Console.traffic
	record := v.checked("record")
	log.restart(record)
	if record {
		log.observed.Do(func() { v.Console.Observe(log.add) })
	}
	return v.redirect("/app/console/traffic")
}
