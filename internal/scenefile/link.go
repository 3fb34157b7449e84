package scenefile

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// maxLink is half of what Chromium allows an address.
const maxLink = 1 << 20

var (
	errLinkDamaged = errors.New("this link is damaged; it may have been cut short")
	errLinkTooLong = errors.New("this scene is too large for a link; save it as a file instead")
)

// Link returns the fragment of a link: "v", the version, a point, and the scene as JSON, in zlib, in unpadded URL-safe base64.
func (s Scene) Link() (string, error) {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(s), packer.Close()); err != nil {
		return "", err
	}
	link := fmt.Sprintf("v%d.%s", Version, base64.RawURLEncoding.EncodeToString(packed.Bytes()))
	if len(link) > maxLink {
		return "", errLinkTooLong
	}
	return link, nil
}

// FollowLink returns the scene in a link of any version so far.
func FollowLink(link string) (Scene, error) {
	prefix, data, found := strings.Cut(link, ".")
	version, err := strconv.Atoi(strings.TrimPrefix(prefix, "v"))
	switch {
	case !found || err != nil:
		return Scene{}, errLinkDamaged
	case version > Version:
		return Scene{}, errTooNew
	}
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
	if err != nil {
		return Scene{}, errLinkDamaged
	}
	scene, err := decode(unpacker)
	if err != nil {
		return Scene{}, errLinkDamaged
	}
	return scene, nil
}
