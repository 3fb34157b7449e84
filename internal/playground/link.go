package playground

import (
	"bytes"
	"compress/zlib"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// A link's fragment is "v1." and then a [Scene] as JSON, in zlib, in unpadded URL-safe base64.
// People keep links, so a new format needs a new version, and the old ones must still open.
const (
	linkVersion = "v1"
	// maxLink is half of what Chromium allows an address.
	maxLink = 1 << 20
)

var (
	errLinkDamaged = errors.New("this link is damaged; it may have been cut short")
	errLinkTooNew  = errors.New("this link is from a newer version of Overland")
	errLinkTooLong = errors.New("this scene is too large for a link; save the map and the rules instead")
)

func makeLink(_ context.Context, scene Scene) (any, error) {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(scene), packer.Close()); err != nil {
		return nil, err
	}
	link := linkVersion + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > maxLink {
		return nil, errLinkTooLong
	}
	return link, nil
}

func followLink(_ context.Context, link string) (any, error) {
	version, data, found := strings.Cut(link, ".")
	switch {
	case !found || len(version) < 2 || strings.TrimRight(version, "0123456789") != "v":
		return nil, errLinkDamaged
	case version != linkVersion:
		return nil, errLinkTooNew
	}
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
	if err != nil {
		return nil, errLinkDamaged
	}
	var scene Scene
	text, err := io.ReadAll(io.LimitReader(unpacker, maxBody))
	if err != nil || json.Unmarshal(text, &scene) != nil {
		return nil, errLinkDamaged
	}
	grid, err := gridOf(scene.Rows)
	if err != nil {
		return nil, err
	}
	if !scene.From.point().In(grid.Bounds()) || !scene.To.point().In(grid.Bounds()) {
		return nil, errLinkDamaged
	}
	return scene, nil
}
