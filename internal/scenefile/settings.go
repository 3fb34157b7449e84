package scenefile

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"

	"github.com/overland/overland"
	"github.com/overland/overland/internal/textfile"
)

// Settings are the part of a scene that makes a query.
type Settings struct {
	From    Cell             `json:"from"`
	To      Cell             `json:"to"`
	Via     []Cell           `json:"via,omitempty"`
	Visit   []Cell           `json:"visit,omitempty"`
	Block   []Cell           `json:"block,omitempty"`
	Within  float64          `json:"within,omitempty"`
	Facing  Cell             `json:"facing,omitzero"`
	Budget  overland.Amounts `json:"budget,omitempty"`
	Have    overland.Amounts `json:"have,omitempty"`
	Keep    overland.Amounts `json:"keep,omitempty"`
	MaxCost *float64         `json:"maxCost,omitempty"`
	Closest bool             `json:"closest,omitempty"`
}

// A Cell is x and y.
type Cell [2]int

// UnmarshalJSON refuses a list that is not two whole numbers, which would otherwise be cut or filled with zeros.
func (c *Cell) UnmarshalJSON(text []byte) error {
	var numbers []*int
	if json.Unmarshal(text, &numbers) != nil || len(numbers) != 2 || slices.Contains(numbers, nil) {
		return fmt.Errorf("a cell must be [x, y], not %s", textfile.Quote(text))
	}
	*c = Cell{*numbers[0], *numbers[1]}
	return nil
}

// CellOf is the inverse of [Cell.Point].
func CellOf(p image.Point) Cell { return Cell{p.X, p.Y} }

// Point returns the cell as the library takes it.
func (c Cell) Point() image.Point { return image.Pt(c[0], c[1]) }

// Query returns the query under some rules. It leaves out the amounts of resources that they lack,
// which a scene keeps while its rules are being edited.
func (s Settings) Query(rules overland.Rules) overland.Query {
	inForce := func(all overland.Amounts) overland.Amounts {
		amounts := overland.Amounts{}
		for _, resource := range rules.Resources {
			if amount, given := all[resource.Name]; given {
				amounts[resource.Name] = amount
			}
		}
		return amounts
	}
	query := overland.Query{
		From: s.From.Point(), To: []image.Point{s.To.Point()}, Within: s.Within, Facing: s.Facing.Point(),
		Visit: points(s.Visit), Block: points(s.Block),
		Budget: inForce(s.Budget), Have: inForce(s.Have), Keep: inForce(s.Keep),
		MaxCost: s.MaxCost, Closest: s.Closest,
	}
	for _, stop := range s.Via {
		query.Via = append(query.Via, []image.Point{stop.Point()})
	}
	return query
}

func points(cells []Cell) (all []image.Point) {
	for _, cell := range cells {
		all = append(all, cell.Point())
	}
	return all
}
