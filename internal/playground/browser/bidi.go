// Package browser drives the playground in Chromium and Firefox as a person would, over WebDriver BiDi, which both speak.
// It is a module of its own, so that users of the library do not download what it needs.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// patience is how long anything may take. It is long, for a busy machine.
const patience = 90 * time.Second

// A Reporter is told of failures, and cleans up at the end. A test is one.
type Reporter interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
	TempDir() string
}

type object = map[string]any

// A connection sends one command at a time, and notes the events that come meanwhile.
type connection struct {
	socket *websocket.Conn
	mu     sync.Mutex
	lastID int
	// exceptions are those that a page did not catch, and requests the addresses that it asked for.
	exceptions, requests []string
}

func dial(address string) (*connection, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // the socket owns it
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	return &connection{socket: socket}, nil
}

func (c *connection) send(method string, params object, result any) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	c.lastID++
	if err := wsjson.Write(ctx, c.socket, object{"id": c.lastID, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var message struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct {
				Type, Text string
				Request    struct{ URL string }
			}
		}
		switch err := wsjson.Read(ctx, c.socket, &message); {
		case err != nil:
			return fmt.Errorf("%s: %w", method, err)
		case message.Params.Type == "javascript":
			c.exceptions = append(c.exceptions, message.Params.Text)
		case message.Params.Request.URL != "":
			c.requests = append(c.requests, message.Params.Request.URL)
		case message.ID != c.lastID:
		case message.Error != "":
			return fmt.Errorf("%s: %s: %s", method, message.Error, message.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(message.Result, result)
		}
	}
}
