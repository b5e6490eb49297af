package tomlfile

import (
	"iter"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// place is where a value is written. Places make a tree of the same shape as the values.
type place struct {
	offset int            // at which it is first named
	value  unstable.Range // of a text, a number or the like
	keys   map[string]*place
	items  []*place
}

// expressions yields the headers and the assignments of a valid text. Each is good only until the next.
func expressions(text string) iter.Seq[*unstable.Node] {
	return func(yield func(*unstable.Node) bool) {
		var parser unstable.Parser
		parser.Reset([]byte(text))
		for parser.NextExpression() {
			if !yield(parser.Expression()) {
				return
			}
		}
	}
}

// locate returns the place of a valid text's top table.
func locate(text string) *place {
	top := new(place)
	table := top
	for e := range expressions(text) {
		switch e.Kind {
		case unstable.Table:
			table = top.follow(e)
		case unstable.ArrayTable:
			table = top.follow(e).addItem(int(e.Child().Raw.Offset))
		default:
			table.follow(e).fill(e.Value())
		}
	}
	return top
}

// follow returns the place that the dotted key of a header or an assignment leads to.
func (p *place) follow(e *unstable.Node) *place {
	for parts := e.Key(); parts.Next(); {
		if len(p.items) > 0 {
			p = p.items[len(p.items)-1] // [hint.text] belongs to the latest [[hint]]
		}
		if p.keys == nil {
			p.keys = map[string]*place{}
		}
		name := string(parts.Node().Data)
		if p.keys[name] == nil {
			p.keys[name] = &place{offset: int(parts.Node().Raw.Offset)}
		}
		p = p.keys[name]
	}
	return p
}

func (p *place) addItem(offset int) *place {
	item := &place{offset: offset}
	p.items = append(p.items, item)
	return item
}

// fill notes where a value is, and all that it holds.
func (p *place) fill(value *unstable.Node) {
	if value.Kind != unstable.Array && value.Kind != unstable.InlineTable {
		p.value = value.Raw
	}
	for children := value.Children(); children.Next(); {
		if child := children.Node(); value.Kind == unstable.InlineTable {
			p.follow(child).fill(child.Value())
		} else {
			p.addItem(max(int(child.Raw.Offset), p.offset)).fill(child) // the parser gives a list no offset
		}
	}
}

// Set returns a valid text with a key set to a value, which is written as TOML. The key is "name" or
// "table.name", in lower case. Comments and all other lines stay as they are. A key cannot be added to a
// table in braces, nor take the place of a list or a table, so the caller must parse the result.
func Set(text, key, value string) string {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	table, name := splitKey(key)
	header, insertAt, line := "", -1, name+" = "+value
	for e := range expressions(text) {
		written, end := keyOf(e)
		if e.Kind == unstable.KeyValue {
			written, end = joinKey(header, written), int(e.Raw.Offset+e.Raw.Length)
		} else {
			header = written
		}
		nextLine := end + strings.Index(text[end:], "\n") + 1
		switch {
		case written == key && e.Kind == unstable.KeyValue && e.Value().Raw.Length > 0:
			return text[:e.Value().Raw.Offset] + value + text[end:]
		case header == table:
			insertAt = nextLine
		case header == "" && strings.HasPrefix(written, table+"."):
			insertAt, line = nextLine, key+" = "+value
		}
	}
	switch {
	case table == "":
		return line + "\n" + text
	case insertAt < 0:
		return text + "\n[" + table + "]\n" + line + "\n"
	}
	return text[:insertAt] + line + "\n" + text[insertAt:]
}

// keyOf returns the key of a header or an assignment, and the offset at which it ends.
func keyOf(e *unstable.Node) (key string, end int) {
	for parts := e.Key(); parts.Next(); {
		part := parts.Node()
		key, end = joinKey(key, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return key, end
}

// Quote writes a text as a TOML value.
func Quote[T ~string](text T) string {
	line, _ := toml.Marshal(map[string]T{"x": text}) // every text can be written
	return strings.TrimSpace(strings.TrimPrefix(string(line), "x ="))
}
