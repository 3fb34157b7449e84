module github.com/overland/overland/internal/playground/browser

go 1.26.0

require github.com/coder/websocket v1.8.15
