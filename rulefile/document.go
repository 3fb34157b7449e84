package rulefile

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/overland/overland"
)

// A document is a TOML file as a tree that keeps what decoding into Go values would lose:
// the order of keys, and where each one is.
type document struct {
	name string
	text []byte
	root *node
}

// A node is a table, a list or a single value.
type node struct {
	parent *node
	key    string // empty for an item of a list
	offset int
	kind   unstable.Kind
	text   string  // of a single value
	items  []*node // of a table or a list
	byKey  map[string]*node
}

func parse(name string, text []byte) (*document, error) {
	doc := &document{name: name, text: text, root: &node{kind: unstable.Table}}
	var parser unstable.Parser
	parser.Reset(text)
	table := doc.root
	for parser.NextExpression() {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			if err := doc.assign(table, expression); err != nil {
				return nil, err
			}
		case unstable.Table:
			table = doc.root.descend(expression.Key())
		case unstable.ArrayTable:
			at := doc.root.descend(expression.Key())
			return nil, doc.errorAt(at, "write a table with single brackets and a name, such as [moves.walk]")
		}
	}
	if err := parser.Error(); err != nil {
		return nil, doc.syntaxError(err)
	}
	return doc, nil
}

// checkStrictly finds what the parser lets by, such as a table given twice or a misspelt number.
// Its time is quadratic in the number of keys, so it comes last, when the limits on rules have held.
func (doc *document) checkStrictly() error {
	if err := toml.Unmarshal(doc.text, new(map[string]any)); err != nil {
		return doc.syntaxError(err)
	}
	return nil
}

func (doc *document) assign(table *node, pair *unstable.Node) error {
	n := table.descend(pair.Key())
	if n.kind != unstable.Table || len(n.items) > 0 {
		return doc.errorAtOffset(int(pair.Raw.Offset), n.path()+": given twice")
	}
	return doc.fill(n, pair.Value())
}

func (doc *document) fill(n *node, value *unstable.Node) error {
	n.kind, n.text = value.Kind, string(value.Data)
	if value.Kind == unstable.InlineTable {
		n.kind = unstable.Table
	}
	for children := value.Children(); children.Next(); {
		var err error
		if child := children.Node(); child.Kind == unstable.KeyValue {
			err = doc.assign(n, child)
		} else {
			item := &node{parent: n, offset: max(n.offset, int(child.Raw.Offset))}
			n.items = append(n.items, item)
			err = doc.fill(item, child)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// descend follows a dotted key, making the tables that are not there yet.
func (n *node) descend(keys unstable.Iterator) *node {
	for keys.Next() {
		key := string(keys.Node().Data)
		if n.holdsKeywords() {
			key = strings.ToLower(key)
		}
		if n.byKey[key] == nil {
			if n.byKey == nil {
				n.byKey = map[string]*node{}
			}
			n.byKey[key] = &node{parent: n, key: key, offset: int(keys.Node().Raw.Offset), kind: unstable.Table}
			n.items = append(n.items, n.byKey[key])
		}
		n = n.byKey[key]
	}
	return n
}

// holdsKeywords tells the top level and tables like [moves.walk] from those whose keys are the user's names.
func (n *node) holdsKeywords() bool {
	return n.parent == nil || n.parent.parent != nil && n.parent.parent.parent == nil
}

func (n *node) path() string {
	var keys []string
	for ; n.parent != nil; n = n.parent {
		if n.parent.kind == unstable.Table {
			keys = append(keys, n.key)
		}
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

func (doc *document) errorAt(n *node, problem string) error {
	return doc.errorAtOffset(n.offset, n.path()+": "+problem)
}

func (doc *document) errorAtOffset(offset int, problem string) error {
	before := doc.text[:offset]
	return &Error{
		File:    doc.name,
		Line:    1 + bytes.Count(before, []byte("\n")),
		Column:  1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
		Problem: problem,
	}
}

// locate gives a mistake that [overland.Rules.Validate] found its place in the file.
func (doc *document) locate(err error) error {
	at := doc.root
	mistake, ok := errors.AsType[*overland.RuleError](err)
	if ok {
		for _, key := range mistake.Key {
			if at.byKey[key] == nil {
				break
			}
			at = at.byKey[key]
		}
	}
	if at == doc.root {
		return &Error{File: doc.name, Problem: err.Error()}
	}
	// A problem with one name among several quotes that name first.
	_, rest, _ := strings.Cut(mistake.Problem, `"`)
	for _, item := range at.items {
		if strings.HasPrefix(rest, strconv.Quote(cmp.Or(item.key, item.text))[1:]) {
			return doc.errorAtOffset(item.offset, err.Error())
		}
	}
	return doc.errorAtOffset(at.offset, err.Error())
}
