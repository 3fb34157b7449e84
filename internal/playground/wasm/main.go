//go:build js && wasm

// Wasm answers the playground's requests in a web worker, for the static site.
package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall/js"
	"time"

	"github.com/overland/overland/internal/playground"
)

func main() {
	api, cancels := playground.API(nil), map[int]context.CancelFunc{}
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := args[0].Get("data")
		id := message.Get("id").Int()
		if message.Get("cancel").Truthy() {
			if cancel := cancels[id]; cancel != nil {
				cancel()
			}
			return nil
		}
		ctx, cancel := context.WithTimeout(context.Background(), playground.MaxTime)
		cancels[id] = cancel
		go func() {
			defer cancel()
			defer delete(cancels, id)
			answer(&yielding{ctx, time.Now()}, api, message)
		}()
		return nil
	}))
	select {}
}

func answer(ctx context.Context, api http.Handler, message js.Value) {
	reply := httptest.NewRecorder()
	api.ServeHTTP(reply, httptest.NewRequestWithContext(ctx, http.MethodPost, "/"+message.Get("path").String(), strings.NewReader(message.Get("body").String())))
	body := js.Global().Get("Uint8Array").New(reply.Body.Len())
	js.CopyBytesToJS(body, reply.Body.Bytes())
	js.Global().Call("postMessage", map[string]any{"id": message.Get("id"), "status": reply.Code, "body": body}, []any{body.Get("buffer")})
}

// A worker has one thread, and hears of no new or cancelled request while a search has it.
// So a search gives it up now and then, when it asks its context whether to go on.
type yielding struct {
	context.Context
	since time.Time
}

func (y *yielding) Err() error {
	const timeSlice = 8 * time.Millisecond
	if time.Since(y.since) > timeSlice {
		awaitEventLoop()
		y.since = time.Now()
	}
	return y.Context.Err()
}

// awaitEventLoop waits for a message to itself, since a browser delays a timer by 4 ms.
func awaitEventLoop() {
	arrived := make(chan struct{})
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		close(arrived)
		return nil
	})
	defer listener.Release()
	channel := js.Global().Get("MessageChannel").New()
	defer channel.Get("port1").Call("close")
	channel.Get("port1").Set("onmessage", listener)
	channel.Get("port2").Call("postMessage", nil)
	<-arrived
}
