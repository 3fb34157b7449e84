package mapfile

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/overland/overland/internal/textfile"
)

type tmxGroup struct {
	Name   string     `xml:"name,attr"`
	Layers []tmxLayer `xml:"layer"`
	Groups []tmxGroup `xml:"group"`
}

type tmxLayer struct {
	Name string `xml:"name,attr"`
	Data struct {
		Encoding    string `xml:"encoding,attr"`
		Compression string `xml:"compression,attr"`
		tmxChunk
		Chunks []tmxChunk `xml:"chunk"`
	} `xml:"data"`
}

type tmxChunk struct {
	area
	Text  []byte `xml:",chardata"`
	Tiles []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

func (s *source) readTMX(r io.Reader) (*Map, error) {
	var document struct {
		tiledMap
		tmxGroup
	}
	if err := s.decodeXML(r, "map", &document); err != nil {
		return nil, err
	}
	document.addTMX(&document.tmxGroup)
	return s.readTiled(&document.tiledMap)
}

func (t *tiledMap) addTMX(group *tmxGroup) {
	for _, layer := range group.Layers {
		parts := layer.Data.Chunks
		if !t.Infinite {
			parts = []tmxChunk{layer.Data.tmxChunk}
		}
		var chunks []chunk
		for _, part := range parts {
			c := chunk{area: part.area, encoding: layer.Data.Encoding, compression: layer.Data.Compression, text: part.Text}
			for _, tile := range part.Tiles {
				c.listed = append(c.listed, tile.GID)
			}
			chunks = append(chunks, c)
		}
		t.addLayer(group.Name, layer.Name, chunks)
	}
	for i := range group.Groups {
		t.addTMX(&group.Groups[i])
	}
}

func (s *source) decodeXML(r io.Reader, root string, document any) error {
	limited := &io.LimitedReader{R: r, N: maxDocumentSize}
	decoder := xml.NewDecoder(bufio.NewReaderSize(limited, textfile.BufferSize))
	for {
		token, err := decoder.Token()
		start, isElement := token.(xml.StartElement)
		if isElement && start.Name.Local != root {
			return s.errorf("a Tiled %s starts with <%s>, and this file with %s", root, root, textfile.Quote(start.Name.Local))
		} else if isElement {
			err = decoder.DecodeElement(document, &start)
		}
		line, _ := decoder.InputPos()
		syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
		switch {
		case limited.N == 0:
			return s.errorf("the file is larger than the limit of %d MiB", maxDocumentSize>>20)
		case isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
			return textfile.Errorf(s.name, line, 0, "%v", errCutShort)
		case err != nil:
			return textfile.Errorf(s.name, line, 0, "%v", orCutShort(err))
		case isElement:
			return nil
		}
	}
}
