module github.com/overland/overland/bench

go 1.26.0

require github.com/overland/overland v0.0.0

require (
	github.com/pelletier/go-toml/v2 v2.4.3 // indirect
	go.yaml.in/yaml/v3 v3.0.6 // indirect
)

require (
	codeberg.org/anaseto/gruid v0.28.0
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/overland/overland => ../
